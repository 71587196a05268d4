"""A workspace and a phone for each test. Needs BUBBL_URL and BUBBL_ADMIN_TOKEN, or a control token there."""

import os
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

import pytest
import requests

URL = os.environ["BUBBL_URL"]
ADMIN = {"Authorization": f"Bearer {os.environ['BUBBL_ADMIN_TOKEN']}"}

Point = tuple[float, float]


def send(method: str, url: str, headers: dict[str, str], body: object) -> Any:
    response = requests.request(method, url, headers=headers, json=body or None)
    assert response.ok, response.text
    return response.json()["data"] if response.content else None


@cache
def usual_source() -> str | None:
    """BUBBL_FROM or, for a control token, which can only make copies, its own workspace."""
    if source := os.environ.get("BUBBL_FROM"):
        return source
    if requests.get(f"{URL}/metrics", headers=ADMIN).status_code != 403:
        return None
    return str(send("GET", f"{URL}/control/v1/workspaces?limit=1", ADMIN, None)[0]["id"])


class Workspace:
    def __init__(self, **settings: object) -> None:
        self.url = URL
        self.control_url = f"{URL}/control/v1/workspaces"
        # It goes by itself if the run is killed.
        created = self.control("POST", **{"expires_in_seconds": 3600, "from": usual_source(), **settings})
        self.control_url += f"/{created['id']}"
        self.token: str = created["api_token"]

    def control(self, method: str, path: str = "", /, **body: object) -> Any:
        return send(method, self.control_url + path, ADMIN, body)


@pytest.fixture
def workspace(request: pytest.FixtureRequest) -> Iterator[Workspace]:
    """Takes settings from @pytest.mark.parametrize("workspace", [{"from": "shop"}], indirect=True)."""
    workspace = Workspace(**getattr(request, "param", {}))
    yield workspace
    for entry in workspace.control("GET", "/requests?limit=1000"):  # pytest shows this only on failure.
        print("{method} {path} {status} key={idempotency_key} {idempotency} fault={fault}".format(**entry))
        for arrow, body in [(">", entry["request_body"]), ("<", entry["response_body"])]:
            if body:
                print(f"  {arrow} {body[:2000]!r}")  # As a literal, so that a terminal acts on none of it.
    workspace.control("DELETE")


class Offer:
    """A published campaign with one notification: that of a store at a longitude and latitude, or a push."""

    def __init__(self, workspace: Workspace, at: Point | None = None, **notification: object) -> None:
        self.workspace = workspace
        campaign: dict[str, object] = {"name": str(uuid4()), "type": "push"}
        if at:
            store = {"name": "Store", "geometry": {"type": "Point", "coordinates": at}}
            campaign |= {"type": "geofence", "location_ids": [self.call("POST", "/locations", store)["id"]]}
        self.campaign = f"/campaigns/{self.call('POST', '/campaigns', campaign)['id']}"
        self.id: str = self.call("POST", f"{self.campaign}/notifications", notification)["id"]
        self.call("POST", f"{self.campaign}/publish")

    def stats(self) -> Any:
        return self.call("GET", f"{self.campaign}/stats")["notifications"][0]

    def call(self, method: str, path: str, body: object = None) -> Any:
        return send(
            method, f"{URL}/platform/v1{path}", {"Authorization": f"Bearer {self.workspace.token}"}, body
        )


class Phone:
    def __init__(self, workspace: Workspace, **attributes: object) -> None:
        self.workspace = workspace
        device = workspace.control("POST", "/devices", **attributes)
        self.id: str = device["id"]
        self.credential: dict[str, str] = device["credential"]

    def walk(self, first: Point, *rest: Point) -> list[str]:
        """The headlines that it is shown. `move` has the whole answer."""
        moved = self.move(path={"type": "LineString", "coordinates": [first, *(rest or [first])]})
        return [notification["headline"] for notification in moved["notifications"]]

    def move(self, **where: object) -> Any:
        return self.workspace.control("POST", f"/devices/{self.id}/move", **where)

    def pushes(self) -> Any:
        return self.workspace.control("POST", f"/devices/{self.id}/pushes")

    def report(self, kind: str, /, **data: object) -> None:
        reported = self.workspace.control(
            "POST", f"/devices/{self.id}/events", events=[{"type": kind, "data": data}]
        )
        assert reported["results"][0]["status"] == "accepted", reported

    def answer(self, survey: Offer, /, **values: object) -> None:
        answers = [{"question_id": question, "value": value} for question, value in values.items()]
        self.report("survey.submitted", campaign_notification_id=survey.id, answers=answers)

    def events(self, **query: object) -> Any:
        return self.workspace.control("GET", "/events?" + urlencode({"device_id": self.id, **query}))


@pytest.fixture
def phone(workspace: Workspace) -> Phone:
    return Phone(workspace)


@pytest.fixture
def publish(workspace: Workspace) -> Callable[..., Offer]:
    return partial(Offer, workspace)
