// The attempts of one key as a waterfall.

import { h, sized } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { badge } from "../ui/parts.js";
import { statusText, story, toneOf } from "./attempts.js";

/**
 * @param {Api.LogEntry[]} attempts Oldest first.
 * @param {Api.LogEntry} selected
 * @param {(id: string) => string} addressOf
 */
export function timeline(attempts, selected, addressOf) {
  const bars = layOut(attempts);
  const total = Math.max(...bars.map((bar) => bar.start + bar.entry.duration_ms), 0.001);
  const first = Date.parse(attempts[0]?.at ?? selected.at);
  const rows = bars.map(({ entry, start }, index) => {
    const isWaiting = story(entry, attempts).startsWith("Waited");
    const bar = h("i", { class: `${toneOf(entry)} ${isWaiting ? "waiting" : ""}` });
    return h(
      "a",
      { href: addressOf(entry.id), "data-key": entry.id, "aria-current": entry.id === selected.id && "true" },
      h("span", { class: "ordinal" }, String(index + 1)),
      h("span", { class: "story" }, story(entry, attempts)),
      badge(statusText(entry), toneOf(entry)),
      h("span", { class: "track" }, sized(bar, { start: start / total, length: entry.duration_ms / total })),
      h("small", {}, index === 0 ? "start" : `+${duration(Date.parse(entry.at) - first)}`),
    );
  });
  return h(
    "ol",
    { class: "timeline", "aria-label": "Attempts" },
    rows.map((row) => h("li", {}, row)),
  );
}

/**
 * Long idle gaps are drawn short, or a retry after a minute would flatten every bar.
 * @param {Api.LogEntry[]} attempts
 */
function layOut(attempts) {
  const longestGap = Math.max(...attempts.map((entry) => entry.duration_ms)) / 2;
  let [busyUntil, skipped] = [Date.parse(attempts[0]?.at ?? ""), Date.parse(attempts[0]?.at ?? "")];
  return attempts.map((entry) => {
    const arrival = Date.parse(entry.at);
    skipped += Math.max(arrival - busyUntil - longestGap, 0);
    busyUntil = Math.max(busyUntil, arrival + entry.duration_ms);
    return { entry, start: arrival - skipped };
  });
}
