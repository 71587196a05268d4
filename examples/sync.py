"""Imports a store and starts a campaign there. It has a retry bug, which `bubbl-server check` finds."""

import json
import os
import time
import uuid
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def post(path: str, body: object) -> str:
    """Makes a change, and gives the id of what it made."""
    for attempt in range(5):
        key = str(uuid.uuid4())  # The bug: this line belongs above the loop.
        headers = {
            "Authorization": f"Bearer {os.environ['BUBBL_API_TOKEN']}",
            "Content-Type": "application/json",
            "Idempotency-Key": key,
        }
        request = Request(f"{os.environ['BUBBL_URL']}/platform/v1{path}", json.dumps(body).encode(), headers)
        wait = 0.1 * 2**attempt
        try:
            with urlopen(request, timeout=30) as response:
                return str(json.load(response)["data"].get("id"))
        except HTTPError as error:
            if error.code < 500 and error.code not in (409, 429):
                raise SystemExit(f"POST {path}: {error}") from error
            wait = float(error.headers.get("Retry-After", wait))
        except OSError:
            pass
        time.sleep(wait)
    raise SystemExit(f"POST {path}: no success in five attempts")


store = {
    "type": "Feature",
    "geometry": {"type": "Point", "coordinates": [-2.2446, 53.4808]},
    "properties": {"external_id": "store-001", "name": "Market Street", "tags": ["stores"]},
}
post("/locations/import", {"type": "FeatureCollection", "features": [store]})
campaign = post("/campaigns", {"name": "Spring sale", "location_tags": ["stores"]})
post(f"/campaigns/{campaign}/notifications", {"headline": "Welcome in", "body": "10% off today."})
post(f"/campaigns/{campaign}/publish", {})
