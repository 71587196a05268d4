"""The conformance test passes against this server, and finds each flaw of a stub."""

import json
import subprocess
import sys
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import requests
from conftest import Workspace

SCRIPT = Path(__file__).parents[2] / "conformance" / "conformance.py"
Answer = tuple[int, dict[str, str], object]


def conform(*arguments: str) -> subprocess.CompletedProcess[str]:
    # -S leaves out every installed package.
    command = [sys.executable, "-S", str(SCRIPT), *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)


class Stub:
    """An import that keeps the page's rules, but for one flaw."""

    def __init__(self, flaw: str) -> None:
        self.flaw = flaw
        self.stored: dict[str, Answer] = {}
        self.lock = threading.Lock()
        self.imports = 0

    def answer(self, path: str, token: str, key: str | None, body: str) -> Answer:
        if key is None or (self.flaw == "no lock" and "at once" in body):
            return self.run(token, body)
        scope = {"query in the path": path + key, "body as the key": body}.get(self.flaw, key)
        if scope not in self.stored:
            answer = self.run(token, body)
            if answer[0] == 200 or self.flaw == f"stores a {answer[0]}":
                self.stored[scope] = answer
            return answer
        if self.flaw == "bare 409" and "at once" in body:
            return 409, {}, {"code": "conflict"}
        status, _, content = self.run(token, body) if self.flaw == "runs again" else self.stored[scope]
        headers = {} if self.flaw == "no header" else {"Idempotent-Replayed": "true"}
        return 201 if self.flaw == "other status" else status, headers, content

    def run(self, token: str, body: str) -> Answer:
        if token != "Bearer token":
            return 401, {}, {}
        if not isinstance(json.loads(body)["features"], list):
            return 422, {}, {}
        self.imports += 1
        return 200, {}, {"created": int(self.imports == 1 or self.flaw == "copies"), "id": str(uuid.uuid4())}


@contextmanager
def serving(stub: Stub) -> Iterator[str]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            key = self.headers.get("Idempotency-Key")
            with stub.lock:
                status, headers, content = stub.answer(self.path, self.headers["Authorization"], key, body)
            self.send_response_only(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(content).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_this_server_conforms_does_what_the_script_says_and_keeps_one_location(workspace: Workspace) -> None:
    # The allowance then refills far more slowly than the replays use it.
    workspace.control("PATCH", limits={"requests_per_minute": 40, "imports_per_minute": 40})

    run = conform(workspace.url, workspace.token)

    assert run.returncode == 0, run.stdout + run.stderr
    assert run.stdout.startswith("This will send")
    assert run.stdout.endswith("8 hold, 0 fail, 0 not shown. Open points that differ: 0.\n"), run.stdout
    headers = {"Authorization": f"Bearer {workspace.token}"}
    assert len(requests.get(f"{workspace.url}/platform/v1/locations", headers=headers).json()["data"]) == 1


def test_a_server_may_differ_where_the_page_is_silent() -> None:
    with serving(Stub("none")) as url:
        run = conform(f"{url}/platform/v1/", "token")

    assert run.returncode == 0, run.stdout
    assert "differs    A key of 256 characters" in run.stdout


@pytest.mark.parametrize(
    ("flaw", "statement"),
    [
        ("no header", "A retry gets"),
        ("other status", "A retry gets"),
        ("runs again", "A retry gets"),
        ("body as the key", "The same body"),
        ("query in the path", "The query string"),
        ("stores a 422", "A refused import"),
        ("stores a 401", "Nor does a 401"),
        ("no lock", "Of four requests"),
        ("bare 409", "Of four requests"),
    ],
)
def test_each_flaw_fails_its_statement(flaw: str, statement: str) -> None:
    with serving(Stub(flaw)) as url:
        run = conform(url, "token")

    assert run.returncode == 1
    assert f"FAILS      {statement}" in run.stdout


def test_it_stops_at_the_first_copy() -> None:
    stub = Stub("copies")
    with serving(stub) as url:
        assert conform(url, "token").returncode == 1
    assert stub.imports == 2


def test_it_needs_a_url_and_a_token_that_works() -> None:
    stub = Stub("none")
    with serving(stub) as url:
        assert [conform(*arguments).returncode for arguments in ([], [url], [url, "wrong"])] == [2, 2, 2]
    assert stub.imports == 0
