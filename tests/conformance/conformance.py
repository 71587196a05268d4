#!/usr/bin/env python3
"""Tries a server's location import against Bubbl's Idempotency page, and then compares it with bubbl-server
on the points that the page leaves open. Needs Python 3.9 or later, and nothing else.

Exits with 0 if no statement fails, 1 if one does, and 2 if it could not run.
"""

from __future__ import annotations

import argparse
import http.client
import json
import sys
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from urllib.parse import urlsplit

EXTERNAL_ID = "idempotency-conformance-test"
NOTICE = f"""\
This will send about 25 imports to {{url}}.
They write one location, in the Atlantic at 30N 40W, with the external_id {EXTERNAL_ID}.
It stays there, and later runs update it. Nothing else is changed."""
NOT_TRIED = "the 24 hours, the length of the wait, quotas, and keys on other paths or in other workspaces"


class CannotRunError(Exception):
    pass


class FailsError(Exception):
    pass


class NotShownError(Exception):
    pass


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: object

    @property
    def succeeded(self) -> bool:
        return 200 <= self.status < 300

    @property
    def is_replay(self) -> bool:
        return self.headers.get("Idempotent-Replayed") == "true"

    def find(self, name: str) -> object:
        """A member of the body at any depth, since the page does not give the body's shape."""
        pending = [self.body]
        for value in pending:
            if isinstance(value, dict):
                if name in value:
                    return value[name]
                pending.extend(value.values())
        return None

    def __str__(self) -> str:
        words = [str(self.status), self.find("code") if self.status >= 400 else None]
        words += ["replayed" if self.is_replay else None]
        words += ["with a mismatch header" if "Idempotent-Request-Mismatch" in self.headers else None]
        return printable(" ".join(str(word) for word in words if word))


def printable(text: str) -> str:
    return text.encode("unicode_escape").decode()[:300]


class Server:
    def __init__(self, url: str, token: str) -> None:
        self.address = urlsplit(url)
        if self.address.scheme not in ("http", "https") or not self.address.hostname:
            raise CannotRunError("Give a URL that starts with http:// or https://.")
        if not (token and token.isascii() and token.isprintable()):
            raise CannotRunError("Give a token of one line of printable ASCII.")
        base = self.address.path.rstrip("/").removesuffix("/locations/import").removesuffix("/platform/v1")
        self.path = f"{base}/platform/v1/locations/import"
        self.url = f"{self.address.scheme}://{self.address.netloc}{self.path}"
        self.token = token

    def send(self, body: object, key: str | None = None, query: str = "", token: str = "") -> Answer:
        """Waits out a rate limit, which says nothing about idempotency."""
        headers = {"Authorization": f"Bearer {token or self.token}", "Content-Type": "application/json"}
        if key is not None:
            headers["Idempotency-Key"] = key
        for _ in range(5):
            answer = self.send_once(json.dumps(body), headers, query)
            if answer.status != 429:
                return answer
            seconds = answer.headers.get("Retry-After", "")
            time.sleep(min(int(seconds), 60) if seconds.isdecimal() else 10)
        raise CannotRunError("The rate limit refused five attempts in a row.")

    def send_once(self, body: str, headers: dict[str, str], query: str) -> Answer:
        # http.client follows no redirect, so the token goes nowhere else.
        kind = http.client.HTTPSConnection if self.address.scheme == "https" else http.client.HTTPConnection
        try:
            connection = kind(self.address.netloc, timeout=60)
            connection.request("POST", self.path + query, body, headers)
            response = connection.getresponse()
            content = response.read()
            connection.close()
        except (OSError, http.client.HTTPException) as error:
            raise CannotRunError(f"No answer from {self.url}: {printable(str(error))}") from error
        try:
            return Answer(response.status, response.headers, json.loads(content))
        except ValueError:
            return Answer(response.status, response.headers, content)


def collection(step: str) -> object:
    properties = {"external_id": EXTERNAL_ID, "name": f"Conformance test: {step}"}
    geometry = {"type": "Point", "coordinates": [-40, 30]}
    feature = {"type": "Feature", "geometry": geometry, "properties": properties}
    return {"type": "FeatureCollection", "features": [feature]}


INVALID = {"type": "FeatureCollection", "features": "none"}


def new_key() -> str:
    return str(uuid.uuid4())


def ran(answer: Answer) -> Answer:
    if not answer.succeeded or answer.is_replay:
        raise FailsError(f"an import that should have run got {answer}")
    return answer


def replayed(retry: Answer, first: Answer) -> None:
    if not retry.is_replay or retry.status != first.status:
        raise FailsError(f"the first request got {first}, and its retry {retry}")
    if retry.body != first.body:
        raise FailsError("the replay has another body than the first answer")


# What the page states. Each docstring is printed.


def updates(server: Server) -> None:
    """Without a key an import runs again, and updates by external_id"""
    created = ran(server.send(collection("again"))).find("created")
    if not isinstance(created, (int, list)):
        raise NotShownError("the answer has no count called created, so look for copies yourself")
    if created:
        raise FailsError("the second import made a copy")


def replays(server: Server) -> None:
    """A retry gets the stored status and body, with Idempotent-Replayed: true"""
    key = new_key()
    first = ran(server.send(collection("retry"), key))
    replayed(server.send(collection("retry"), key), first)


def runs_for_a_new_key(server: Server) -> None:
    """The same body with another key runs as normal"""
    for _ in range(2):
        ran(server.send(collection("new key"), new_key()))


def ignores_the_query(server: Server) -> None:
    """The query string is no part of a key's path"""
    key = new_key()
    first = ran(server.send(collection("query"), key))
    replayed(server.send(collection("query"), key, query="?attempt=2"), first)


def forgets_a_refusal(server: Server) -> None:
    """A refused import stores nothing, so its key can be used again"""
    key = new_key()
    if server.send(INVALID, key).succeeded:
        raise NotShownError("an invalid body was accepted")
    ran(server.send(collection("corrected"), key))


def forgets_a_401(server: Server) -> None:
    """Nor does a 401 store anything"""
    key = new_key()
    refusal = server.send(collection("401"), key, token="not-a-token")
    if refusal.status != 401:
        raise FailsError(f"a bad token got {refusal}")
    ran(server.send(collection("401"), key))


def runs_once_at_a_time(server: Server) -> None:
    """Of four requests at once one runs, and the rest get its answer or a 409"""
    key = new_key()
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: server.send(collection("at once"), key), range(4)))
    firsts = [answer for answer in answers if answer.succeeded and not answer.is_replay]
    if len(firsts) != 1:
        raise FailsError(f"they got {', '.join(map(str, answers))}")
    for answer in answers:
        if answer.status == 409:
            wait = answer.headers.get("Retry-After")
            if answer.find("code") != "request_in_progress" or wait != "2":
                raise FailsError(f"one got {answer} with Retry-After {wait!a}")
        elif answer is not firsts[0]:
            replayed(answer, firsts[0])


def charges_replays(server: Server) -> None:
    """Replays count towards the rate limit"""
    key = new_key()
    answers = [server.send(collection("rate"), key) for _ in range(4)]
    left = [answer.headers.get("X-RateLimit-Remaining", "") for answer in answers]
    if not all(count.isdecimal() for count in left):
        raise NotShownError("the answers have no X-RateLimit-Remaining")
    if int(left[-1]) >= int(left[0]):
        raise NotShownError("X-RateLimit-Remaining did not fall, but it may refill as fast")


STATEMENTS: list[Callable[[Server], None]] = [
    updates,
    replays,
    runs_for_a_new_key,
    ignores_the_query,
    forgets_a_refusal,
    forgets_a_401,
    runs_once_at_a_time,
    charges_replays,
]


def try_statements(server: Server) -> list[str]:
    verdicts = []
    for statement in STATEMENTS:
        verdict = "holds"
        reason = ""
        try:
            statement(server)
        except (FailsError, NotShownError) as error:
            verdict = "FAILS" if isinstance(error, FailsError) else "not shown"
            reason = f": {error}"
        print(f"  {verdict:<10} {statement.__doc__}{reason}", flush=True)
        verdicts.append(verdict)
        if statement is updates and verdict == "FAILS":
            sys.exit("Stopped, because each further import could leave another location.")
    return verdicts


def shape(value: object) -> str:
    """The names in a body, and in its `data`."""
    if not isinstance(value, dict):
        return "not a JSON object"
    names = (f"data({shape(value[name])})" if name == "data" else printable(name) for name in sorted(value))
    return " ".join(names)


def compare_open_points(server: Server) -> int:
    key = f"key-{new_key()}"
    first = server.send(collection("open points"), key)
    refusal = server.send(INVALID)

    def with_key(key: str) -> Answer:
        return server.send(collection("open points"), key)

    report = (
        "available_fields bbox created deleted dry_run errors fields location_ids skipped unchanged updated "
        "warnings"
    )
    points = [
        (
            "Another body under one key",
            server.send(collection("another body"), key),
            "200 replayed with a mismatch header",
        ),
        ("A key that is not a UUID", first, "200"),
        ("That key in capitals", with_key(key.upper()), "200"),
        ("A key of 255 characters", with_key(new_key().ljust(255, "k")), "200"),
        ("A key of 256 characters", with_key(new_key().ljust(256, "k")), "400 invalid_idempotency_key"),
        ("An empty key", with_key(""), "400 invalid_idempotency_key"),
        ("The answer's shape", shape(first.body), f"data({report})"),
        ("An invalid body", refusal, "422 validation_failed"),
        ("A refusal's shape", shape(refusal.body), "code errors message request_id"),
    ]
    for point, there, here in points:
        print(f"  {'same' if str(there) == here else 'differs':<10} {point}")
        print(f"{'':13}  that server:  {there}\n{'':13}  bubbl-server: {here}")
    return sum(str(there) != here for _, there, here in points)


def run(server: Server) -> int:
    print(NOTICE.format(url=server.url), flush=True)
    if sys.stdin.isatty():
        input("Press Enter to go on, or Ctrl-C to stop. ")
    first = server.send(collection("start"))
    if not first.succeeded:
        raise CannotRunError(f"The first import got {first}. Check the URL, and that the token may import.")

    print("\nWhat the page states")
    verdicts = try_statements(server)
    print(f"  Not tried: {NOT_TRIED}.\n\nWhat the page leaves open")
    differences = compare_open_points(server)
    print(
        f"\nStatements: {verdicts.count('holds')} hold, {verdicts.count('FAILS')} fail, "
        f"{verdicts.count('not shown')} not shown. Open points that differ: {differences}."
    )
    return 1 if "FAILS" in verdicts else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the server's address, with or without /platform/v1")
    parser.add_argument("token", help="an API token that may import locations, or - to read it from stdin")
    arguments = parser.parse_args()
    token = sys.stdin.readline() if arguments.token == "-" else arguments.token
    try:
        return run(Server(arguments.url, token.strip()))
    except CannotRunError as error:
        print(error, file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
