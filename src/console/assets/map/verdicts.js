// For each location that holds a point: what a phone would be shown there, and why not.

import { notificationPreview } from "../campaigns/preview.js";
import { reasonText } from "../campaigns/reasons.js";
import { h } from "../ui/dom.js";
import { badge, button, chips, editAndDelete, muted } from "../ui/parts.js";
import { deleteLocation, editLocation } from "./location-editor.js";

/** @import { Context } from "../shell.js" */

/**
 * @param {Context} context
 * @param {Api.Position} center
 * @param {Api.PhonePreview} locations
 * @param {() => Promise<unknown>} onChanged
 */
export function locationVerdicts(context, center, locations, onChanged) {
  const add = button("Add a location here", () => editLocation(context, { center }, onChanged), {
    icon: "plus",
    key: "add",
  });
  if (locations.length === 0)
    return [
      h("h3", {}, "Nothing would be shown"),
      muted("This point is inside no location."),
      h("div", {}, add),
    ];

  return locations.map(({ id, name, tags, verdicts }) => {
    const edit = async () => editLocation(context, await context.api.location(id), onChanged);
    const remove = () => deleteLocation(context, { id, name }, onChanged);
    const shownFirst = verdicts.toSorted((a, b) => Number(Boolean(a.reason)) - Number(Boolean(b.reason)));
    return [
      h(
        "div",
        { class: "heading-row place" },
        h("h3", {}, `Inside ${name} `, chips(tags)),
        h("div", { class: "actions" }, editAndDelete(id, name, edit, remove)),
      ),
      verdicts.length > 0
        ? h(
            "ul",
            { class: "stack" },
            shownFirst.map((verdict) => row(context, verdict, id)),
          )
        : muted("No campaign with a notification covers this location."),
    ];
  });
}

/** @param {Context} context @param {Api.Verdict} verdict @param {string} locationId */
function row({ link }, { campaign, notification, reason }, locationId) {
  return h(
    "li",
    { class: reason ? "verdict withheld" : "verdict" },
    h(
      "div",
      { class: "heading-row" },
      h(
        "a",
        { href: link("campaigns", campaign.id), "data-key": locationId + notification.id },
        campaign.name,
      ),
      badge(reason ? "not shown" : "shown", reason ? "neutral" : "good"),
    ),
    notificationPreview(notification),
    reason &&
      h("p", {}, reason === "not_active" ? `The campaign is ${campaign.status}.` : reasonText(reason)),
  );
}
