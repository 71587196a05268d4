import { PLATFORM_BASE } from "../api/session.js";
import { h } from "../ui/dom.js";
import { dateTime, duration } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { badge } from "../ui/parts.js";
import { statusText, story, toneOf } from "./attempts.js";

/** @import { Change } from "./attempts.js" */

const MOST_BADGES = 4;

/**
 * One row for a change, however many attempts it took.
 * @param {Change} change
 * @param {(id: string) => string} addressOf
 */
export function requestRow(change, addressOf) {
  const { id, attempts } = change;
  const [first] = attempts;
  const last = attempts.at(-1) ?? first;
  const items = attempts.map((attempt) => attempt.id).join(" ");
  return h(
    "a",
    { class: "row request", href: addressOf(first.id), "data-key": id, "data-items": items },
    h("b", { class: "method" }, first.method),
    h("span", { class: "path", title: first.path }, shortened(first.path)),
    h("span", { class: "statuses" }, statuses(attempts)),
    h("span", { class: "summary" }, summary(change)),
    h(
      "small",
      { class: "when" },
      h("span", {}, duration(last.duration_ms)),
      h("time", { datetime: last.at }, dateTime(last.at)),
    ),
  );
}

/**
 * Ids that are made together begin alike, so their ends are kept. A narrow list also drops the usual base.
 * @param {string} path
 */
function shortened(path) {
  const base = path.startsWith(PLATFORM_BASE) ? PLATFORM_BASE : "";
  const rest = path.slice(base.length).replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{6}/g, "…");
  return [h("span", { class: "base" }, base), rest];
}

/** @param {Api.LogEntry[]} attempts */
function statuses(attempts) {
  const badges = attempts.map((entry) => badge(statusText(entry), toneOf(entry)));
  const hidden = badges.length - MOST_BADGES + 1;
  if (hidden > 1) badges.splice(1, hidden, badge(`+${hidden}`));
  return badges.flatMap((next, index) => (index ? [icon("next"), next] : [next]));
}

/** @param {Change} change */
function summary({ id, attempts }) {
  const [first] = attempts;
  const key =
    id !== first.id && h("span", { class: "key" }, icon("key"), h("span", {}, first.idempotency_key));
  if (attempts.length > 1) return [key, h("span", {}, `${attempts.length} attempts`)];
  const isPlainRead = first.method === "GET" && !first.code && !first.fault;
  return [key, h("span", {}, isPlainRead ? first.query && `?${first.query}` : story(first, attempts))];
}
