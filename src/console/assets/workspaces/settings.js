import { checkbox, input, numberIn, numberInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { field, form, watchEdits } from "../ui/form.js";
import { number } from "../ui/format.js";
import { card, pageHeader } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { toast } from "../ui/toast.js";
import { copiesCard, lossCard } from "./data.js";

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
  // Each form is drawn again by itself once it is saved, with whatever others have changed meanwhile.
  const load = async () => ({
    workspace: await api.settings(),
    usage: await api.usage(),
    at: performance.now(),
  });
  const general = region({
    signal,
    load,
    draw: ({ workspace }, refresh) => generalCard(context, workspace, refresh),
  });
  const limits = region({ signal, load, draw: (loaded, refresh) => limitsCard(context, loaded, refresh) });
  return h(
    "div",
    { class: "page" },
    pageHeader("Settings", "A change is in force from the next request."),
    general.element,
    limits.element,
    copiesCard(context, limits.refresh),
    lossCard(context, limits.refresh),
  );
}

/** @param {Context} context @param {Api.Workspace} workspace @param {() => Promise<void>} refresh */
function generalCard({ api }, workspace, refresh) {
  const name = input("name", { value: workspace.name, required: true });
  const wait = numberInput("idempotency_wait_seconds", workspace.idempotency_wait_seconds, "10");
  const strict = checkbox("strict_idempotency", workspace.strict_idempotency);
  const autoApprove = checkbox("auto_approve_devices", workspace.auto_approve_devices);
  const isProtected = checkbox("protected", workspace.protected);
  const edits = watchEdits(() => ({
    name: name.value,
    idempotency_wait_seconds: numberIn(wait),
    strict_idempotency: strict.checked,
    auto_approve_devices: autoApprove.checked,
    protected: isProtected.checked,
  }));
  const fields = [
    field("Name", name),
    field("Wait for a key (seconds)", wait, "How long a retry waits for the first attempt, before its 409."),
    field("Strict idempotency", strict, "A key that comes back with another body gets a 422, not a replay."),
    field(
      "Approve new devices",
      autoApprove,
      "Otherwise a device in a sandbox is shown nothing until you approve it.",
    ),
    field(
      "Protected",
      isProtected,
      "Refuses a reset, a delete, a snapshot and a move of the clock. Campaigns and locations can still be deleted one by one.",
    ),
  ];
  async function submit() {
    const saved = await api.update(edits());
    await refresh();
    toast(`Saved the settings of “${saved.name}”.`);
  }
  return card("Workspace", "", form({ fields, label: "Save settings", submit }));
}

/**
 * @param {Context} context
 * @param {{ workspace: Api.Workspace, usage: Api.Usage }} loaded
 * @param {() => Promise<void>} refresh
 */
function limitsCard({ api }, { workspace, usage }, refresh) {
  const limits = LIMITS.map(([name, label, used]) => {
    const control = numberInput(`limits.${name}`, workspace.limits[name], "No limit");
    return { name, control, element: field(label, control, used && `${number(usage[used])} in use`) };
  });
  const edits = watchEdits(() =>
    Object.fromEntries(limits.map(({ name, control }) => [name, numberIn(control)])),
  );
  async function submit() {
    const saved = await api.update({ limits: edits() });
    await refresh();
    toast(`Saved the limits of “${saved.name}”.`);
  }
  const fields = h(
    "div",
    { class: "field-grid" },
    limits.map(({ element }) => element),
  );
  const summary = "Blank means no limit. A changed rate limit starts full.";
  return card("Limits", summary, form({ fields, label: "Save limits", submit }));
}
