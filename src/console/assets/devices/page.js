import { inWords, searchBox, select } from "../ui/controls.js";
import { copyable } from "../ui/copy.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dateTime, dotted } from "../ui/format.js";
import { itemLink, list } from "../ui/list.js";
import { button, pageHeader, placeholder } from "../ui/parts.js";
import { split } from "../ui/split.js";
import { addressView } from "../ui/view.js";
import { approve, deviceDetails, statusBadges } from "./details.js";
import { modelOf } from "./name.js";

const PAGE_SIZE = 50;

/** @param {import("../shell.js").Context} context */
export function devicesPage(context) {
  const { api, signal, link } = context;
  const view = addressView(
    signal,
    searchBox("Search devices", "Code, model, install id or correlation id"),
    select("status", [["", "Any status"], ...inWords(["pending", "approved"])], { "aria-label": "Status" }),
  );

  /** @param {Api.Device} device */
  function row(device) {
    const { id, install_id, created_at, status } = device;
    const note = dotted(dateTime(created_at), install_id);
    const opener = itemLink(id, link("devices", id), {
      title: modelOf(device),
      note,
      end: statusBadges(device),
    });
    async function press() {
      const approved = await approve(api, device);
      // The button is about to go, and would take the keyboard's place with it.
      opener.focus({ preventScroll: true });
      await devices.refresh(approved);
    }
    return h(
      "div",
      { class: "with-action" },
      opener,
      button("Approve", press, { style: "primary", key: `approve ${id}`, isOff: status !== "pending" }),
    );
  }

  const advice = "A phone appears here once its SDK starts with this workspace's key.";
  const getKey = h("a", { class: "button primary", href: link("connect") }, "Get the SDK key");
  /** @type {ReturnType<typeof list<Api.Device>>} */
  const devices = list({
    signal,
    name: "Devices",
    view,
    every: 2000,
    load: (filter, cursor) => api.findDevices({ ...filter, cursor, limit: PAGE_SIZE }),
    row,
    empty: (isFiltered) =>
      isFiltered
        ? placeholder("search", "No device matches", "Try less of the text, or any status.")
        : placeholder("devices", "No devices yet", advice, getKey),
  });

  async function showCode() {
    const { code } = await api.createTestDeviceCode();
    openDialog(signal, "Test device code", () =>
      h(
        "div",
        { class: "stack" },
        h("p", {}, "A phone that sends this code approves itself. It works once, within a day."),
        h("p", { class: "big-code" }, copyable("the code", code)),
      ),
    );
  }

  return h(
    "div",
    { class: "page full" },
    pageHeader(
      "Devices",
      "Those that wait for approval first, and then the newest.",
      button("New test device code", showCode, { icon: "plus" }),
    ),
    split({
      signal,
      filters: view.element,
      list: devices.element,
      listAddress: () => link("devices"),
      details: (id, lifetime) => deviceDetails({ ...context, signal: lifetime }, id, devices.reload),
    }),
  );
}
