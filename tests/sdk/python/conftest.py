"""A workspace for each test. Needs BUBBL_URL and BUBBL_ADMIN_TOKEN."""

import os
from collections.abc import Iterator
from typing import Any

import pytest
import requests

URL = os.environ["BUBBL_URL"]
ADMIN = {"Authorization": f"Bearer {os.environ['BUBBL_ADMIN_TOKEN']}"}


class Workspace:
    def __init__(self) -> None:
        self.url = URL
        self.control_url = f"{URL}/control/v1/workspaces"
        created = self.control("POST", expires_in_seconds=3600)  # Goes by itself if the run is killed.
        self.control_url += f"/{created['id']}"
        self.token: str = created["api_token"]

    def control(self, method: str, path: str = "", /, **body: object) -> Any:
        response = requests.request(method, self.control_url + path, headers=ADMIN, json=body or None)
        assert response.ok, response.text
        return response.json()["data"] if response.content else None


@pytest.fixture
def workspace() -> Iterator[Workspace]:
    workspace = Workspace()
    yield workspace
    for entry in workspace.control("GET", "/requests?limit=1000"):  # pytest shows this only on failure.
        print("{method} {path} {status} key={idempotency_key} {idempotency} fault={fault}".format(**entry))
        for arrow, body in [(">", entry["request_body"]), ("<", entry["response_body"])]:
            if body:
                print(f"  {arrow} {body[:2000]!r}")  # As a literal, so that a terminal acts on none of it.
    workspace.control("DELETE")
