"""Gives each API its own kind of credentials, and each change a key of its own."""

import os
import re
import uuid

import requests
import schemathesis

URL = os.environ["BUBBL_URL"]
ADMIN_TOKEN = os.environ["BUBBL_ADMIN_TOKEN"]
NO_RATE_LIMITS = {"requests_per_minute": None, "imports_per_minute": None}


def create(path: str, body: dict, token: str = "") -> dict:
    response = requests.post(URL + path, json=body, headers={"Authorization": f"Bearer {token}"})
    response.raise_for_status()
    return response.json()["data"]


workspace = create("/control/v1/workspaces", {"demo": True, "limits": NO_RATE_LIMITS}, ADMIN_TOKEN)


@schemathesis.auth(refresh_interval=None).apply_to(path_regex="^/(control|platform)/")
class Bearer:
    def get(self, case: schemathesis.Case, _: schemathesis.AuthContext) -> str:
        return ADMIN_TOKEN if case.path.startswith("/control/") else workspace["api_token"]

    def set(self, case: schemathesis.Case, token: str, _: schemathesis.AuthContext) -> None:
        case.headers["Authorization"] = f"Bearer {token}"


@schemathesis.hook
def before_call(_: schemathesis.HookContext, case: schemathesis.Case, kwargs: dict) -> None:
    """Generated keys repeat, and a replay would hide what the body does. Malformed keys go as they are."""
    if re.fullmatch("[ -~]{1,255}", str(case.headers.get("Idempotency-Key", ""))):
        case.headers["Idempotency-Key"] = str(uuid.uuid4())
