import time
import uuid
from collections.abc import Sequence
from contextlib import suppress

import httpx

# The seconds between attempts that Bubbl's Idempotency page shows.
BUBBL_BACK_OFF = (2, 4, 8, 16)


class RetryingTransport(httpx.HTTPTransport):
    """Gives each request one key, and repeats it after a lost answer, a 409 or a 5xx."""

    def __init__(self, pauses: Sequence[float] = BUBBL_BACK_OFF) -> None:
        super().__init__()
        self.pauses = pauses

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        request.headers.setdefault("Idempotency-Key", str(uuid.uuid4()))
        request.read()  # A streamed body could be sent only once.
        for pause in self.pauses:
            with suppress(httpx.TransportError):
                response = super().handle_request(request)
                if response.status_code != 409 and response.status_code < 500:
                    return response
                response.close()
            time.sleep(pause)
        return super().handle_request(request)
