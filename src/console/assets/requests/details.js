import { curlLine, isCutShort } from "../curl.js";
import { reasonText } from "../map/reasons.js";
import { codeBlock, copyButton, copyable } from "../ui/copy.js";
import { h } from "../ui/dom.js";
import { count, dateTime, duration, indented } from "../ui/format.js";
import { badge, facts, placeholder } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { changeOf, statusText, story, toneOf } from "./attempts.js";
import { timeline } from "./timeline.js";

/** @import { Context } from "../shell.js" */

const MOST_ATTEMPTS = 100;

/** @param {Context} context @param {string} id */
export function requestDetails(context, id) {
  const { api, signal } = context;
  return region({
    signal,
    every: 1500,
    async load() {
      const [entry] = (await api.requests({ id })).data;
      if (!entry?.idempotency_key) return { entry, attempts: [] };
      const sameKey = await api.requests({
        idempotency_key: entry.idempotency_key,
        path: entry.path,
        order: "asc",
        limit: MOST_ATTEMPTS,
      });
      return { entry, attempts: sameKey.data.filter((other) => changeOf(other) === changeOf(entry)) };
    },
    draw: ({ entry, attempts }) =>
      entry
        ? details(context, attempts.find((attempt) => attempt.id === id) ?? entry, attempts)
        : placeholder(
            "search",
            "This request is not in the log",
            "The log was cleared, or later requests pushed it out.",
          ),
  }).element;
}

/** @param {Context} context @param {Api.LogEntry} entry @param {Api.LogEntry[]} attempts */
function details({ api, link }, entry, attempts) {
  const isPlatform = entry.path.startsWith("/platform/");
  const isRetried = attempts.length > 1;
  return [
    h(
      "h2",
      { class: "request-line" },
      h("b", {}, entry.method),
      " ",
      entry.path,
      entry.query && h("span", {}, `?${entry.query}`),
    ),
    isRetried && [
      h(
        "h3",
        {},
        `${attempts.length === MOST_ATTEMPTS ? "The first " : ""}${count(attempts.length, "attempt")} with this key`,
      ),
      timeline(attempts, entry, (id) => link("requests", id)),
    ],
    h(
      "div",
      { class: "heading-row" },
      h(
        "h3",
        {},
        isRetried && attempts.includes(entry) ? `Attempt ${attempts.indexOf(entry) + 1}` : "Request",
      ),
      isPlatform && copyButton("the curl line", curlLine(entry, api.knownToken()), "Copy as curl"),
    ),
    facts({
      Answer: [badge(statusText(entry), toneOf(entry)), ` in ${duration(entry.duration_ms)}`],
      Outcome: story(entry, attempts),
      Fault: entry.fault && h("code", {}, entry.fault),
      Arrived: dateTime(entry.at),
      "Idempotency key": entry.idempotency_key && copyable("the key", entry.idempotency_key),
      "Request id": copyable("the request id", entry.id),
      Device: entry.device_id && copyable("the device id", entry.device_id),
      "User agent": entry.user_agent,
    }),
    entry.decisions && decisions(entry.decisions),
    body("Request body", entry.request_body),
    body("Response body", entry.response_body),
  ];
}

/** @param {Api.Decision[]} list */
function decisions(list) {
  const row = (/** @type {Api.Decision} */ { notification_id, shown, reason }) =>
    h(
      "li",
      {},
      badge(shown ? "shown" : "not shown", shown ? "good" : "neutral"),
      h("div", {}, reason && h("div", {}, reasonText(reason)), h("code", {}, notification_id)),
    );
  return [
    h("h3", {}, "Notifications considered"),
    list.length
      ? h("ul", { class: "decisions" }, list.map(row))
      : h("p", { class: "muted" }, "No campaign had a notification for this request."),
  ];
}

/** @param {string} title @param {string | null} text */
function body(title, text) {
  if (!text) return null;
  return [
    h("h3", {}, title, isCutShort(text) && h("small", {}, " · the first 4 KiB")),
    codeBlock(`the ${title.toLowerCase()}`, text, indented(text)),
  ];
}
