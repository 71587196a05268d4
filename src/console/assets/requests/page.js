import { confirmLoss } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { input, searchBox, select } from "../ui/form.js";
import { button, pageHeader, placeholder } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { split } from "../ui/split.js";
import { auditBar } from "./audit.js";
import { requestDetails } from "./details.js";
import { requestList } from "./list.js";

const PAGE_SIZE = 200;
const METHODS = ["GET", "POST", "PATCH", "PUT", "DELETE"];

/** @param {import("../shell.js").Context} context */
export function requestsPage(context) {
  const { api, signal, link } = context;
  const search = searchBox("Search requests", "Key, request id or whole path");
  const method = select(
    "method",
    [["", "Any method"], ...METHODS.map((name) => /** @type {[string, string]} */ ([name, name]))],
    { "aria-label": "Method" },
  );
  const status = input("status", {
    inputmode: "numeric",
    maxlength: 3,
    placeholder: "Status",
    "aria-label": "Status",
  });
  const liveSwitch = h(
    "button",
    { class: "button live", "aria-pressed": "true", onclick: () => setLive(!isLive()) },
    "Live",
  );
  /**
   * The cursors that led to the page in view.
   * @type {string[]}
   */
  let trail = [];
  /** @type {Api.Page<Api.LogEntry> | undefined} */
  let loaded;

  const isLive = () => liveSwitch.ariaPressed === "true";
  const setLive = (/** @type {boolean} */ live) => void (liveSwitch.ariaPressed = String(live));

  async function find() {
    const text = search.value.trim();
    const query = {
      method: method.value,
      status: /^[1-5]\d\d$/.test(status.value) ? status.value : "",
      limit: PAGE_SIZE,
      cursor: trail.at(-1),
    };
    if (text.startsWith("/")) return api.requests({ ...query, path: text });
    const byKey = await api.requests({ ...query, idempotency_key: text });
    const mayBeId = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
    return byKey.data.length === 0 && mayBeId ? api.requests({ ...query, id: text }) : byKey;
  }

  /** @param {string[]} cursors */
  async function turnTo(cursors) {
    [trail, loaded] = [cursors, undefined];
    await list.refresh();
    list.element.parentElement?.scrollTo(0, 0);
  }

  const list = region({
    signal,
    every: 1000,
    async load() {
      const page = loaded && !isLive() ? loaded : await find();
      return { page: (loaded = page), isFiltered: [search, method, status].some((control) => control.value) };
    },
    draw({ page: { data, meta }, isFiltered }) {
      const older = meta.next_cursor;
      const pager = h(
        "div",
        { class: "actions pager" },
        trail.length > 0 && button("Newer", () => turnTo(trail.slice(0, -1)), { icon: "back", key: "newer" }),
        older && button("Older", () => turnTo([...trail, older]), { icon: "next", key: "older" }),
      );
      if (data.length > 0 || trail.length > 0)
        return [requestList(data, (id) => link("requests", id)), pager];
      if (isFiltered)
        return placeholder("search", "No request matches", "A key, an id or a path must match in full.");
      const advice = "Each Platform and device request to this workspace appears here as it is answered.";
      return placeholder(
        "requests",
        "Waiting for the first request",
        advice,
        h("a", { class: "button primary", href: link("connect") }, "Get a curl line"),
      );
    },
  });

  const clear = () =>
    confirmLoss(
      signal,
      "Clear the log",
      "The requests go, and the audit starts afresh. The workspace's data stays.",
      async () => {
        await api.clearRequests();
        location.hash = link("requests");
        await turnTo([]);
      },
    );

  return h(
    "div",
    { class: "page full" },
    pageHeader(
      "Requests",
      "What the server saw, with the attempts of one key drawn together.",
      liveSwitch,
      button("Clear", clear),
    ),
    auditBar(context),
    split({
      signal,
      list: [
        h("search", { class: "filters", oninput: () => void turnTo([]) }, search, method, status),
        list.element,
      ],
      listAddress: link("requests"),
      details: (id, lifetime) => requestDetails({ ...context, signal: lifetime }, id),
    }),
  );
}
