import { pageOf } from "../api/http.js";
import { locationNames } from "../api/location-names.js";
import { notificationPreview } from "../campaigns/preview.js";
import { reasonText } from "../campaigns/reasons.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { list } from "../ui/list.js";
import { paged } from "../ui/pager.js";
import { muted } from "../ui/parts.js";
import { passingView } from "../ui/view.js";

/** @import { Context } from "../shell.js" */

const PAGE_SIZE = 10;

/** @param {Context} context @param {{ id: string, name: string }} device @param {Api.MoveOutcome} outcome */
export function walkReport(context, device, { crossings, notifications, decisions }) {
  // Every crossing withholds the notifications for the other trigger, which surprises nobody.
  const reasons = new Set(
    decisions.flatMap(({ reason }) => (reason && reason !== "trigger" ? [reason] : [])),
  );
  const previews = paged({
    name: "notifications",
    key: String(performance.now()),
    items: notifications,
    size: PAGE_SIZE,
    draw: (page) => h("div", { class: "stack" }, page.map(notificationPreview)),
  });
  return [
    h(
      "h3",
      {},
      h("a", { href: context.link("devices", device.id) }, device.name),
      ` was shown ${count(notifications.length, "notification")}`,
    ),
    notifications.length > 0 && previews,
    [...reasons].map((reason) => muted(`Not shown: ${reasonText(reason)}`)),
    crossingList(context, crossings),
  ];
}

/** @param {Context} context @param {Api.Crossing[]} crossings */
function crossingList({ api, signal }, crossings) {
  const nameOf = locationNames(api);
  /** @param {Api.Crossing} crossing @param {number} index */
  const named = async ({ location_id, event }, index) => ({
    id: String(index),
    event,
    name: await nameOf(location_id),
  });
  return list({
    signal,
    name: "Crossings",
    view: passingView(),
    async load(_, cursor) {
      const { data, meta } = pageOf(crossings, cursor, PAGE_SIZE);
      return { data: await Promise.all(data.map(named)), meta };
    },
    caption: () => count(crossings.length, "crossing"),
    row: ({ event, name }) => `${event === "enter" ? "Entered" : "Left"} ${name}`,
    empty: () => muted("It crossed no location's edge."),
  }).element;
}
