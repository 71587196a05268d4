import { copyable } from "../ui/copy.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dateTime, number } from "../ui/format.js";
import { badge, button, card, chips, pageHeader, placeholder, table } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { toast } from "../ui/toast.js";

const MOST_SHOWN = 200;

/** @param {Api.Device} device */
export const deviceName = ({ device_model, platform, install_id }) =>
  `${device_model ?? platform ?? "Phone"} · ${install_id.slice(0, 8)}`;

/** @param {import("../shell.js").Context} context */
export function devicesPage({ api, signal, link }) {
  /** @param {Api.Device} device */
  function row(device) {
    const {
      id,
      status,
      code,
      device_model,
      platform,
      os_version,
      app_version,
      install_id,
      consent,
      segments,
      created_at,
    } = device;
    const approve = async () => {
      await api.approve(id);
      toast("The device is approved.");
      await list.refresh();
    };
    const software = [[platform, os_version].filter(Boolean).join(" "), app_version && `app ${app_version}`]
      .filter(Boolean)
      .join(" · ");
    return [
      h(
        "div",
        { class: "two-lines" },
        h("strong", {}, device_model ?? "Unknown model"),
        h("small", {}, software),
      ),
      h("code", {}, install_id),
      h(
        "span",
        { class: "chips" },
        badge(status, status === "approved" ? "good" : "warning"),
        code && h("code", {}, code),
        consent === false && badge("no consent"),
      ),
      segments.length > 0 && chips(segments),
      h("time", {}, dateTime(created_at)),
      status === "pending" && button("Approve", approve, { style: "primary", key: id }),
    ];
  }

  const list = region({
    signal,
    every: 2000,
    async load() {
      const pendingFirst = (await api.devices())
        .reverse()
        .sort((a, b) => Number(b.status === "pending") - Number(a.status === "pending"));
      return { devices: pendingFirst.slice(0, MOST_SHOWN), total: pendingFirst.length };
    },
    draw({ devices, total }) {
      if (total > 0) {
        const extent = total > MOST_SHOWN ? `${MOST_SHOWN} of ${number(total)}: those` : "Those";
        return card(
          "Installed",
          `${extent} that wait for approval first, then the newest.`,
          table(["Device", "Install id", "Status", "Segments", "Installed", ""], devices.map(row)),
        );
      }
      const advice = "A phone appears here once its SDK starts with this workspace's key.";
      return h(
        "div",
        { class: "panel" },
        placeholder(
          "devices",
          "No devices yet",
          advice,
          h("a", { class: "button primary", href: link("connect") }, "Get the SDK key"),
        ),
      );
    },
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
    { class: "page" },
    pageHeader(
      "Devices",
      "The phones that have installed with this workspace's SDK key.",
      button("New test device code", showCode, { icon: "plus" }),
    ),
    list.element,
  );
}
