"""A correct client for the benchmark of `check`. Its argument is how many requests to send."""

import http.client
import json
import os
import sys
import time

HOST = os.environ["BUBBL_URL"].removeprefix("http://")


def post(path: str, body: object) -> str:
    """The id in the answer, if it has one."""
    headers = {
        "Authorization": f"Bearer {os.environ['BUBBL_API_TOKEN']}",
        "Content-Type": "application/json",
        "Idempotency-Key": os.urandom(16).hex(),
    }
    for attempt in range(6):
        pause = 0.1 * 2**attempt
        try:
            connection = http.client.HTTPConnection(HOST)
            connection.request("POST", f"/platform/v1{path}", json.dumps(body), headers)
            answer = connection.getresponse()
            if answer.status < 300:
                return str(json.load(answer)["data"].get("id"))
            if answer.status < 500 and answer.status not in (409, 429):
                break
            pause = float(answer.getheader("Retry-After", pause))
        except (OSError, http.client.HTTPException):
            pass
        time.sleep(pause)
    sys.exit(f"POST {path} failed")


post("/locations/import", {"type": "Point", "coordinates": [-2.24, 53.48]})
campaign = "/campaigns/" + post("/campaigns", {"name": "Sale"})
for number in range(int(sys.argv[1]) - 4):
    post("/locations", {"name": f"Store {number}", "geometry": {"type": "Point", "coordinates": [-2, 53]}})
post(f"{campaign}/notifications", {"headline": "Hello"})
post(f"{campaign}/publish", {})
