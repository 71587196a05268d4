import { reasonText } from "../campaigns/reasons.js";
import { codeBlock, copyable } from "../ui/copy.js";
import { h } from "../ui/dom.js";
import { count, dateTime, duration, indented, size } from "../ui/format.js";
import { badge, facts, placeholder } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { changeOf, statusText, story, toneOf } from "./attempts.js";
import { sendAgain } from "./send-again.js";
import { timeline } from "./timeline.js";

/** @import { Context } from "../shell.js" */

/** @param {Context} context @param {string} id */
export function requestDetails(context, id) {
  const { api, signal } = context;
  /** @type {{ evidence?: string, attempts: Api.LogEntry[] }} */
  let last = { attempts: [] };

  /**
   * There may be thousands, so they are loaded again only when the latest differ.
   * @param {Api.LogEntry} entry
   */
  async function attemptsOf(entry) {
    if (changeOf(entry) === entry.id) return [entry];
    const sameKey = { idempotency_key: entry.idempotency_key ?? "", path: entry.path };
    const latest = await api.requests({ ...sameKey, limit: 100 });
    const evidence = JSON.stringify(latest.data);
    if (evidence !== last.evidence) {
      const all = latest.meta.next_cursor ? await api.allRequests(sameKey) : latest.data.toReversed();
      last = { evidence, attempts: all.filter((other) => changeOf(other) === changeOf(entry)) };
    }
    return last.attempts;
  }

  return region({
    signal,
    every: 1500,
    async load() {
      const [entry] = (await api.requests({ id })).data;
      return { entry, attempts: entry && !entry.running ? await attemptsOf(entry) : [] };
    },
    draw({ entry, attempts }) {
      if (!entry)
        return placeholder(
          "search",
          "This request is not in the log",
          "The log was cleared, or later requests pushed it out.",
        );
      if (!entry.running)
        return details(context, attempts.find((attempt) => attempt.id === id) ?? entry, attempts);
      const title = entry.fault === "hold" ? "This request is being held" : "This request is still running";
      return [
        requestLine(entry),
        placeholder("clock", title, "Its answer appears here once its work is done."),
      ];
    },
  }).element;
}

/** @param {Api.LogEntry} entry */
const requestLine = ({ method, path, query }) =>
  h("h2", { class: "request-line" }, h("b", {}, method), " ", path, query && h("span", {}, `?${query}`));

/** @param {Context} context @param {Api.LogEntry} entry @param {Api.LogEntry[]} attempts */
function details({ api, link }, entry, attempts) {
  const again = sendAgain(api, entry);
  const isRetried = attempts.length > 1;
  return [
    requestLine(entry),
    isRetried && [
      h("h3", {}, `${count(attempts.length, "attempt")} with this key`),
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
      again.button,
    ),
    again.caveat,
    facts({
      Answer: [badge(statusText(entry), toneOf(entry)), ` in ${duration(entry.duration_ms)}`],
      Outcome: story(entry, attempts),
      Fault: entry.fault && h("code", {}, entry.fault),
      Arrived: dateTime(entry.at),
      "Idempotency key": entry.idempotency_key && copyable("the key", entry.idempotency_key),
      "Request id": copyable("the request id", entry.id),
      Device: entry.device_id && copyable("the device id", entry.device_id),
      "Content type": entry.content_type,
      "User agent": entry.user_agent,
    }),
    entry.decisions && decisions(entry.decisions),
    body("Request body", entry.request_body, entry.request_body_cut, entry.request_bytes),
    body("Response body", entry.response_body, entry.response_body_cut, entry.response_bytes),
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

/** @param {string} title @param {string | null} text @param {boolean} isCut @param {number} bytes */
function body(title, text, isCut, bytes) {
  if (!text && !isCut) return null;
  const extent = text ? `only the start${bytes > 0 ? ` of ${size(bytes)}` : ""}` : "not kept";
  return [
    h("h3", {}, title, isCut && h("small", {}, ` · ${extent}`)),
    text && codeBlock(`the ${title.toLowerCase()}`, text, indented(text)),
  ];
}
