// The attempts of one key as a waterfall.

import { h, sized } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { paged } from "../ui/pager.js";
import { badge } from "../ui/parts.js";
import { statusText, story, toneOf } from "./attempts.js";

const ATTEMPTS_A_PAGE = 10;

/**
 * @param {Api.LogEntry[]} attempts Oldest first.
 * @param {Api.LogEntry} selected
 * @param {(id: string) => string} addressOf
 */
export function timeline(attempts, selected, addressOf) {
  const first = Date.parse(attempts[0]?.at ?? selected.at);

  /** @param {Api.LogEntry[]} page @param {number} before */
  function draw(page, before) {
    const bars = layOut(page);
    const total = Math.max(...bars.map((bar) => bar.start + bar.entry.duration_ms), 0.001);
    const rows = bars.map(({ entry, start }, index) => {
      const told = story(entry, attempts);
      const bar = h("i", { class: `${toneOf(entry)} ${told.startsWith("Waited") ? "waiting" : ""}` });
      return h(
        "a",
        {
          href: addressOf(entry.id),
          "data-key": entry.id,
          "aria-current": entry.id === selected.id && "true",
        },
        h("span", { class: "ordinal" }, String(before + index + 1)),
        h("span", { class: "story" }, told),
        badge(statusText(entry), toneOf(entry)),
        h(
          "span",
          { class: "track" },
          sized(bar, { start: start / total, length: entry.duration_ms / total }),
        ),
        h("small", {}, before + index === 0 ? "start" : `+${duration(Date.parse(entry.at) - first)}`),
      );
    });
    return h(
      "ol",
      { class: "timeline", "aria-label": "Attempts" },
      rows.map((row) => h("li", {}, row)),
    );
  }

  const around = Math.max(attempts.indexOf(selected), 0);
  return paged({ name: "attempts", key: selected.id, items: attempts, size: ATTEMPTS_A_PAGE, around, draw });
}

/**
 * Long idle gaps are drawn short, or a retry after a minute would flatten every bar.
 * @param {Api.LogEntry[]} attempts
 */
function layOut(attempts) {
  const longestGap = Math.max(...attempts.map((entry) => entry.duration_ms)) / 2;
  let busyUntil = Date.parse(attempts[0]?.at ?? "");
  let skipped = busyUntil;
  return attempts.map((entry) => {
    const arrival = Date.parse(entry.at);
    skipped += Math.max(arrival - busyUntil - longestGap, 0);
    busyUntil = Math.max(busyUntil, arrival + entry.duration_ms);
    return { entry, start: arrival - skipped };
  });
}
