import { confirmLoss } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkbox, field, form, input, numberIn } from "../ui/form.js";
import { number } from "../ui/format.js";
import { button, card, pageHeader } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { toast } from "../ui/toast.js";

/** @import { Context } from "../shell.js" */

/** @type {[limit: keyof Api.Workspace["limits"], label: string, used?: keyof Api.Usage][]} */
const LIMITS = [
  ["max_campaigns", "Campaigns", "campaigns"],
  ["max_published_campaigns", "Published campaigns", "published_campaigns"],
  ["max_locations", "Locations", "locations"],
  ["max_notifications_per_campaign", "Notifications a campaign"],
  ["requests_per_minute", "Requests a minute"],
  ["imports_per_minute", "Imports a minute"],
  ["device_requests_per_minute", "Device requests a minute"],
];

/** @param {Context} context */
export function settingsPage(context) {
  const { api, signal } = context;
  const content = region({
    signal,
    load: () => Promise.all([api.settings(), api.usage()]),
    draw: ([workspace, usage], refresh) => [
      generalCard(context, workspace),
      limitsCard(context, workspace, usage),
      lossCard(context, refresh),
    ],
  });
  return h(
    "div",
    { class: "page" },
    pageHeader("Settings", "A change is in force from the next request."),
    content.element,
  );
}

/** @param {Context} context @param {Api.Workspace} workspace */
function generalCard({ api }, workspace) {
  const name = input("name", { value: workspace.name, required: true });
  const strict = checkbox("strict_idempotency", workspace.strict_idempotency);
  const autoApprove = checkbox("auto_approve_devices", workspace.auto_approve_devices);
  const isProtected = checkbox("protected", workspace.protected);
  const fields = [
    field("Name", name),
    field("Strict idempotency", strict, "A key that comes back with another body gets a 422, not a replay."),
    field(
      "Approve new devices",
      autoApprove,
      "Otherwise a device in a sandbox is shown nothing until you approve it.",
    ),
    field("Protected", isProtected, "Refuses a reset, a delete and a move of the clock."),
  ];
  const submit = async () => {
    await api.update({
      name: name.value,
      strict_idempotency: strict.checked,
      auto_approve_devices: autoApprove.checked,
      protected: isProtected.checked,
    });
    toast("The settings are saved.");
  };
  return card("Workspace", "", form({ fields, label: "Save settings", submit }));
}

/** @param {Context} context @param {Api.Workspace} workspace @param {Api.Usage} usage */
function limitsCard({ api }, workspace, usage) {
  const limits = LIMITS.map(([name, label, used]) => {
    const control = input(`limits.${name}`, {
      type: "number",
      value: workspace.limits[name] ?? "",
      placeholder: "No limit",
    });
    return { name, control, element: field(label, control, used && `${number(usage[used])} in use`) };
  });
  const submit = async () => {
    await api.update({
      limits: Object.fromEntries(limits.map(({ name, control }) => [name, numberIn(control)])),
    });
    toast("The limits are saved.");
  };
  const fields = h(
    "div",
    { class: "field-grid" },
    limits.map(({ element }) => element),
  );
  return card(
    "Limits",
    "Blank means no limit. A changed rate limit starts full.",
    form({ fields, label: "Save limits", submit }),
  );
}

/** @param {Context} context @param {() => Promise<void>} refresh */
function lossCard({ api, signal }, refresh) {
  /** @param {string} label @param {string} consequence @param {() => Promise<void>} action */
  const row = (label, consequence, action) =>
    h(
      "div",
      { class: "heading-row" },
      h("p", {}, consequence),
      button(label, () => confirmLoss(signal, label, consequence, action), { style: "risky", key: label }),
    );
  return card(
    "Start over",
    "",
    row(
      "Reset workspace",
      "Empties the data, keys, faults and log, and turns the clock back. Settings and tokens stay.",
      async () => {
        await api.reset();
        toast("The workspace is reset.");
        await refresh();
      },
    ),
    row(
      "Delete workspace",
      "Removes the workspace and all that it holds. Its tokens stop working.",
      async () => {
        await api.delete();
        toast("The workspace is deleted.");
        location.hash = "#/";
      },
    ),
  );
}
