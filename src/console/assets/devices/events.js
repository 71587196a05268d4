import { locationNames } from "../api/location-names.js";
import { isId } from "../api/workspace.js";
import { select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dateTime, indented } from "../ui/format.js";
import { list } from "../ui/list.js";
import { muted } from "../ui/parts.js";
import { passingView } from "../ui/view.js";

const PAGE_SIZE = 20;

/** @type {(Api.EventType | `geofence.${Api.Crossing["event"]}`)[]} */
const TYPES = [
  "custom",
  "app.opened",
  "geofence.enter",
  "geofence.exit",
  "geofence.decision",
  "notification.received",
  "notification.displayed",
  "notification.opened",
  "notification.dismissed",
  "notification.cta_clicked",
  "notification.survey_started",
  "survey.submitted",
  "media.viewed",
  "media.completed",
];

/**
 * What a phone has reported, newest first.
 * @param {import("../shell.js").Context} context
 * @param {string} deviceId
 */
export function deviceEvents({ api, signal }, deviceId) {
  const types = TYPES.map((type) => /** @type {const} */ ([type, type]));
  const view = passingView(select("type", [["", "Any type"], ...types], { "aria-label": "Type of event" }));
  const nameOf = locationNames(api);
  /** @param {Api.ReportedEvent} event */
  async function withName(event) {
    const id = event.data.location_id;
    return { ...event, name: event.name ?? (typeof id === "string" && isId(id) ? await nameOf(id) : null) };
  }
  const events = list({
    signal,
    name: "Events",
    view,
    every: 2000,
    steps: ["Newer", "Older"],
    async load(filter, cursor) {
      const { data, meta } = await api.events({ ...filter, device_id: deviceId, cursor, limit: PAGE_SIZE });
      return { data: await Promise.all(data.map(withName)), meta };
    },
    row,
    empty: (isFiltered) =>
      muted(isFiltered ? "It has reported none of this type." : "It has reported none yet."),
  });
  const heading = h("div", { class: "heading-row" }, h("h3", {}, "Events"), view.element);
  return h("section", { class: "events" }, heading, events.element);
}

/** @param {Api.ReportedEvent} event */
function row({ id, type, name, data, occurred_at }) {
  const title = h("strong", {}, name ? `${type}: ${name}` : type);
  const when = h("small", {}, h("time", { datetime: occurred_at }, dateTime(occurred_at)));
  const details =
    Object.keys(data).length > 0 && h("pre", { tabindex: 0, "data-key": id }, indented(JSON.stringify(data)));
  return [h("div", { class: "heading-row" }, title, when), details];
}
