import { download } from "../ui/copy.js";
import { confirmLoss } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { list } from "../ui/list.js";
import { button, pageHeader, placeholder } from "../ui/parts.js";
import { split } from "../ui/split.js";
import { toast } from "../ui/toast.js";
import { addressView } from "../ui/view.js";
import { auditBar } from "./audit.js";
import { requestDetails } from "./details.js";
import { requestRow } from "./row.js";
import { filterControls, findChanges } from "./search.js";

/** @param {import("../shell.js").Context} context */
export function requestsPage(context) {
  const { api, signal, link } = context;
  const view = addressView(signal, ...filterControls());
  const liveSwitch = h(
    "button",
    { class: "button live", "aria-pressed": "true", onclick: switchLive },
    "Live",
  );
  const isHeld = () => liveSwitch.ariaPressed === "false";

  const changes = list({
    signal,
    name: "Requests",
    view,
    every: 1000,
    steps: ["Newer", "Older"],
    isHeld,
    load: (filter, cursor) => findChanges(api, filter, cursor),
    row: (change) => requestRow(change, (id) => link("requests", id)),
    empty: (isFiltered) =>
      isFiltered
        ? placeholder(
            "search",
            "No request matches",
            "A key or an id must match in full. In a path, * stands for a segment. A status is such as 404, 4xx or dropped.",
          )
        : placeholder(
            "requests",
            "Waiting for the first request",
            "Each Platform and device request to this workspace appears here as it is answered.",
            h("a", { class: "button primary", href: link("connect") }, "Get a curl line"),
          ),
  });

  function switchLive() {
    liveSwitch.ariaPressed = String(isHeld());
    if (!isHeld()) changes.catchUp();
  }

  async function clear() {
    const { name } = await api.settings();
    const consequence = "Its requests go, and the audit starts afresh. Its data stays.";
    confirmLoss(signal, { label: "Clear the log", subject: name, consequence }, async () => {
      await api.clearRequests();
      toast(`Cleared the log of “${name}”.`);
      view.turnTo([]);
      location.hash = link("requests");
      await changes.reload();
    });
  }

  return h(
    "div",
    { class: "page full requests" },
    pageHeader(
      "Requests",
      "What the server saw, with the attempts of one key drawn together.",
      liveSwitch,
      button("Export", () => download(api.addressOf("requests/har"), "requests.har"), {
        icon: "download",
        name: "Export as HAR",
      }),
      button("Clear", clear),
    ),
    auditBar(context),
    split({
      signal,
      filters: view.element,
      list: changes.element,
      listAddress: () => link("requests"),
      details: (id, lifetime) => requestDetails({ ...context, signal: lifetime }, id),
    }),
  );
}
