import { copyable } from "../ui/copy.js";
import { confirmLoss } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dateTime, dotted } from "../ui/format.js";
import { badge, button, chips, facts } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { toast } from "../ui/toast.js";
import { deviceEvents } from "./events.js";
import { deviceName, modelOf } from "./name.js";

/** @import { Context } from "../shell.js" */

/** @param {Api.Device} device */
export const statusBadges = ({ status, code, consent }) => [
  consent === false && badge("no consent"),
  code && h("code", {}, code),
  badge(status, status === "approved" ? "good" : "warning"),
];

/** @param {Context["api"]} api @param {Api.Device} device */
export async function approve(api, device) {
  const approved = await api.approve(device.id);
  toast(`Approved ${dotted(deviceName(device), device.code)}.`);
  return approved;
}

/** @param {Context} context @param {string} id @param {() => Promise<void>} reloadList */
export function deviceDetails(context, id, reloadList) {
  const { api, signal } = context;
  const about = region({
    signal,
    every: 2000,
    load: () => api.device(id),
    draw(device, refresh) {
      const buttons = actions(context, device, () => Promise.all([refresh(), reloadList()]));
      return [h("h2", {}, modelOf(device)), h("div", { class: "actions" }, buttons), deviceFacts(device)];
    },
  });
  return [about.element, deviceEvents(context, id)];
}

/** @param {Context} context @param {Api.Device} device @param {() => Promise<unknown>} onChanged */
function actions({ api, signal, link }, device, onChanged) {
  const isPending = device.status === "pending";
  const name = deviceName(device);
  async function unapprove() {
    await api.unapprove(device.id);
    toast(`Took back the approval of ${name}.`);
    await onChanged();
  }
  const consequence = "All that it reported goes with it, and its credential stops working.";
  const erase = () =>
    confirmLoss(signal, { label: "Erase the device", subject: name, consequence }, async () => {
      await api.erase(device.id);
      toast(`Erased ${name}.`);
      location.hash = link("devices");
      await onChanged();
    });
  return [
    button("Approve", () => approve(api, device).then(onChanged), {
      style: "primary",
      key: "approve",
      isOff: !isPending,
    }),
    button("Unapprove", unapprove, { key: "unapprove", isOff: isPending }),
    h(
      "a",
      { class: "button", href: `${link("requests")}?search=${device.id}`, "data-key": "requests" },
      "Its requests",
    ),
    button("Erase", erase, { style: "risky", icon: "trash", key: "erase" }),
  ];
}

/** @param {Api.Device} device */
function deviceFacts(device) {
  const { id, install_id, correlation_id, platform, os_version, app_version, sdk_version, segments } = device;
  return facts({
    Status: h("span", { class: "chips" }, statusBadges(device).toReversed()),
    Software: dotted(
      platform,
      os_version,
      app_version && `app ${app_version}`,
      sdk_version && `SDK ${sdk_version}`,
    ),
    Segments: segments.length > 0 && chips(segments),
    "Time zone": device.timezone,
    Installed: dateTime(device.created_at),
    "Install id": copyable("the install id", install_id),
    "Correlation id": correlation_id && copyable("the correlation id", correlation_id),
    Id: copyable("the device id", id),
  });
}
