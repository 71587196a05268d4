import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

/** The seconds between attempts that Bubbl's Idempotency page shows. */
export const BUBBL_BACK_OFF = [2, 4, 8, 16];

/** A `fetch` that gives each request one key, and repeats it after a lost answer, a 409 or a 5xx. */
export function retryingFetch(pauses: number[], timeoutSeconds = 60) {
  return async (request: Request): Promise<Response> => {
    request.headers.set("Idempotency-Key", randomUUID());
    const attempt = () => fetch(request.clone(), { signal: AbortSignal.timeout(timeoutSeconds * 1000) });
    for (const pause of pauses) {
      const response = await attempt().catch(() => undefined);
      if (response && response.status !== 409 && response.status < 500) return response;
      await response?.body?.cancel();
      await sleep(pause * 1000);
    }
    return attempt();
  };
}
