import { dotted, number } from "../ui/format.js";

/** @type {Record<Api.Fault["kind"], { title: string, effect: string, statuses?: number[], seconds?: number }>} */
export const KINDS = {
  drop_response: { title: "Drop the answer", effect: "The work commits, then the connection closes." },
  drop_request: { title: "Drop the request", effect: "The connection closes, and nothing is done." },
  cut_response: { title: "Cut the answer", effect: "The work commits, and half of the body is sent." },
  delay_response: {
    title: "Delay the answer",
    effect: "The work commits, and the answer comes late.",
    seconds: 5,
  },
  error_after: {
    title: "Fail after the work",
    effect: "The work commits, but the client gets an error.",
    statuses: [503, 500, 502, 504],
  },
  error_before: {
    title: "Fail before the work",
    effect: "The client gets an error, and nothing is done.",
    statuses: [503, 401, 403, 409, 422, 429, 500, 502, 504],
  },
  hold: { title: "Hold the key", effect: "The work starts late. Retries wait, then get a 409.", seconds: 15 },
};

/**
 * The usual `Retry-After` of each status that has one.
 * @type {Record<string, number>}
 */
export const RETRY_AFTER = { 409: 2, 429: 1, 503: 1 };

/** @param {Api.Fault} fault */
export const targetOf = ({ method, path }) =>
  method || path ? `${method ?? "Any method to"} ${path ?? "to any path"}` : "Any request";

/** @param {Api.Fault} fault */
export const faultName = (fault) => dotted(KINDS[fault.kind].title, targetOf(fault));

/** @param {Api.Fault} fault */
export function termsOf({
  status,
  code,
  html,
  seconds,
  each_change,
  probability,
  seed,
  remaining,
  fired,
  skip,
}) {
  return dotted(
    status && `Status ${status}`,
    code,
    html && "as HTML",
    seconds && `${seconds} s`,
    each_change && "first attempt of each change",
    probability && `${Number((probability * 100).toPrecision(12))}% chance, seed ${seed}`,
    remaining === null ? "until disarmed" : `${number(remaining)} to go`,
    fired > 0 && `fired ${number(fired)}`,
    skip > 0 && `after ${number(skip)} pass`,
  );
}
