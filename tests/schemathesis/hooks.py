"""Gives each API its own kind of credentials, and each change a key of its own."""

import contextlib
import hmac
import os
import re
import time
import uuid
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import requests
import schemathesis

URL = os.environ["BUBBL_URL"]
ADMIN_TOKEN = os.environ["BUBBL_ADMIN_TOKEN"]
NO_RATE_LIMITS = {"requests_per_minute": None, "imports_per_minute": None, "device_requests_per_minute": None}


def create(path: str, body: dict, token: str = "") -> dict:
    response = requests.post(URL + path, json=body, headers={"Authorization": f"Bearer {token}"})
    response.raise_for_status()
    return response.json()["data"]


workspace = create("/control/v1/workspaces", {"demo": True, "limits": NO_RATE_LIMITS}, ADMIN_TOKEN)


class DeviceSignature(requests.auth.AuthBase):
    """Signs as a new device each time, because some requests erase a device or revoke its key."""

    def __call__(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        install = {"api_key": workspace["sdk_key"], "install_id": str(uuid.uuid4())}
        credential = create("/api/v1/installs", install)["credential"]
        url, now, body = urlsplit(request.url), str(int(time.time())), request.body or b""
        pairs = parse_qsl(url.query, keep_blank_values=True, encoding="latin-1")
        query = urlencode(sorted(pairs, key=lambda pair: pair[0]), quote_via=quote, encoding="latin-1")
        parts = [request.method, url.path[1:], query, now, body]
        signed = b"\n".join(part.encode() if isinstance(part, str) else part for part in parts)
        request.headers["X-Bubbl-Key-Id"] = credential["key_id"]
        request.headers["X-Bubbl-Timestamp"] = now
        request.headers["X-Bubbl-Signature"] = hmac.new(
            credential["secret"].encode(), signed, "sha256"
        ).hexdigest()
        return request


schemathesis.auth.set_from_requests(DeviceSignature()).apply_to(path_regex="^/api/v1/(?!installs)")


@schemathesis.hook.apply_to(path="/api/v1/installs")
def map_body(_: schemathesis.HookContext, body: object) -> object:
    has_key = isinstance(body, dict) and isinstance(body.get("api_key"), str) and body["api_key"]
    return {**body, "api_key": workspace["sdk_key"]} if has_key else body


@schemathesis.auth(refresh_interval=None).apply_to(path_regex="^/(control|platform)/")
class Bearer:
    def get(self, case: schemathesis.Case, _: schemathesis.AuthContext) -> str:
        return ADMIN_TOKEN if case.path.startswith("/control/") else workspace["api_token"]

    def set(self, case: schemathesis.Case, token: str, _: schemathesis.AuthContext) -> None:
        case.headers["Authorization"] = f"Bearer {token}"


@schemathesis.hook
def before_call(_: schemathesis.HookContext, case: schemathesis.Case, kwargs: dict) -> None:
    # Nothing would come to end a wait. Invalid ones go as they are.
    with contextlib.suppress(KeyError, TypeError, ValueError):
        if 0 < float(case.query["wait_seconds"]) <= 120 and not isinstance(case.query["wait_seconds"], bool):
            case.query["wait_seconds"] = 0

    # Generated keys repeat, and a replay would hide what the body does. Malformed keys go as they are.
    if re.fullmatch("[ -~]{1,255}", str(case.headers.get("Idempotency-Key", ""))):
        case.headers["Idempotency-Key"] = str(uuid.uuid4())
