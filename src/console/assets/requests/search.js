// The log's filters, and the requests that they find.

import { PLATFORM_BASE } from "../api/session.js";
import { isId } from "../api/workspace.js";
import { input, momentInput, searchBox, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { byChange } from "./attempts.js";

const PAGE_SIZE = 100;
const METHODS = ["GET", "POST", "PATCH", "PUT", "DELETE"];
const STATUSES = ["2xx", "4xx", "5xx", "dropped"];

export function filterControls() {
  const methods = METHODS.map((name) => /** @type {const} */ ([name, name]));
  const statuses = h(
    "datalist",
    { id: "statuses" },
    STATUSES.map((value) => h("option", { value })),
  );
  return [
    searchBox("Search requests", "Key, path or id"),
    select("method", [["", "Any method"], ...methods], { "aria-label": "Method" }),
    h("label", {}, "Status", input("status", { list: statuses.id, placeholder: "Any" }), statuses),
    h("label", {}, "From", momentInput("since")),
    h("label", {}, "Until", momentInput("until")),
  ];
}

/**
 * @param {import("../api/workspace.js").WorkspaceApi} api
 * @param {import("../ui/view.js").Filter} filter
 * @param {string} [cursor]
 */
export async function findChanges(api, { search, ...filter }, cursor) {
  const status = wholeStatus(filter.status?.toLowerCase() ?? "");
  /** @type {Api.Page<Api.LogEntry>} */
  let found = { data: [], meta: { next_cursor: null } };
  if (status !== undefined) {
    for (const reading of readingsOf(search)) {
      found = await api.requests({ ...filter, ...reading, status, cursor, limit: PAGE_SIZE });
      if (found.data.length > 0) break;
    }
  }
  return { data: byChange(found.data), meta: found.meta };
}

/**
 * The filters that a text may be meant for, the likeliest first.
 * @param {string} [text]
 */
function readingsOf(text = "") {
  const key = { idempotency_key: text };
  if (text.startsWith("/")) return [{ path: text }, { path: PLATFORM_BASE + text }, key];
  return isId(text) ? [{ id: text }, key, { device_id: text }] : [key];
}

/**
 * What is half typed counts as its class. Undefined if it could be no status.
 * @param {string} text
 */
function wholeStatus(text) {
  if (/^([1-5]\d\d)?$/.test(text)) return text;
  if (/^[1-5](\d|xx?)?$/.test(text)) return `${text[0]}xx`;
  return "dropped".startsWith(text) ? "dropped" : undefined;
}
