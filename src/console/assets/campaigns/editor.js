import { checkbox, input, momentIn, momentInput, select, textArea, textIn } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, fieldRow, watchEdits } from "../ui/form.js";
import { count } from "../ui/format.js";
import { tagField } from "../ui/tag-field.js";
import { toast } from "../ui/toast.js";

/** @import { Context } from "../shell.js" */

/** @type {[Api.Campaign["type"], string][]} */
const TYPES = [
  ["geofence", "Geofence: at a location"],
  ["push", "Push: at a time"],
];

/**
 * @param {Context} context
 * @param {Api.Campaign | undefined} campaign Without one, it makes one.
 * @param {(saved: Api.Campaign) => Promise<unknown>} onSaved
 */
export function editCampaign(context, campaign, onSaved) {
  const name = input("name", { value: campaign?.name, required: true });
  const type = select("type", TYPES, { value: campaign?.type, disabled: Boolean(campaign) });
  const description = textArea("description", campaign?.description);
  const places = placeFields(context, campaign);
  const segments = tagField(
    "Segments",
    "segments",
    campaign?.segments ?? [],
    "With none, it is for every device.",
  );
  const starts = momentInput("starts_at", campaign?.starts_at);
  const ends = momentInput("ends_at", campaign?.ends_at);
  const quietFrom = input("quiet_hours.start", { type: "time", value: campaign?.quiet_hours?.start });
  const quietUntil = input("quiet_hours.end", { type: "time", value: campaign?.quiet_hours?.end });
  const showType = () => void (places.element.hidden = type.value === "push");
  type.onchange = showType;
  showType();

  const read = () => ({
    name: name.value,
    type: type.value,
    description: textIn(description),
    ...(type.value === "geofence" && places.read()),
    segments: segments.read(),
    starts_at: momentIn(starts),
    ends_at: momentIn(ends),
    quiet_hours:
      quietFrom.value || quietUntil.value ? { start: quietFrom.value, end: quietUntil.value } : null,
  });
  const values = campaign ? watchEdits(read) : read;

  ask(context.signal, campaign ? "Edit the campaign" : "New campaign", {
    fields: [
      fieldRow(field("Name", name), field("Type", type)),
      field("Description", description),
      places.element,
      segments.element,
      h(
        "div",
        { class: "field-pair" },
        field("Starts", starts, "If blank, once it is published."),
        field("Ends", ends, "If blank, never."),
      ),
      fieldRow(field("Quiet from", quietFrom, "Where the device is."), field("Quiet until", quietUntil)),
    ],
    label: campaign ? "Save" : "Create",
    async submit() {
      /** @type {Api.Campaign} */
      const saved = await context.api.save("campaigns", campaign?.id, values());
      toast(
        campaign ? `Saved “${saved.name}”.` : `Created “${saved.name}”. It is paused until you publish it.`,
      );
      await onSaved(saved);
    },
  }).classList.add("wide");
}

/** @param {Context} context @param {Api.Campaign | undefined} campaign */
function placeFields({ api, signal }, campaign) {
  const hint = "It covers every location with one of these, now or later.";
  const known = { signal, find: api.findTags };
  const tags = tagField("Location tags", "location_tags", campaign?.location_tags ?? [], hint, known);
  const listed = campaign?.location_ids ?? [];
  const keep = checkbox("location_ids", true);
  const keepField =
    listed.length > 0 && field(`Keep the ${count(listed.length, "location")} chosen by id`, keep);
  return {
    element: h("div", { class: "stack" }, tags.element, keepField),
    read: () => ({ location_tags: tags.read(), location_ids: keep.checked ? listed : [] }),
  };
}
