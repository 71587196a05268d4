// The locations in view or found by name. It is also the keyboard's way around the map.

import { h } from "../ui/dom.js";
import { searchBox } from "../ui/form.js";
import { distance } from "../ui/format.js";
import { chips } from "../ui/parts.js";
import { region } from "../ui/region.js";

const MOST_LISTED = 30;

/**
 * @param {import("../shell.js").Context} context
 * @param {L.Map} map
 * @param {(location: Api.Location) => void} onChoose
 */
export function locationList({ api, signal }, map, onChoose) {
  const search = searchBox("Find a location", "Find a location by name");
  const labels = L.layerGroup().addTo(map);

  /** @param {Api.Location} location */
  const row = (location) =>
    h(
      "button",
      { class: "row item", "data-key": location.id, onclick: () => onChoose(location) },
      h("strong", {}, location.name),
      h(
        "small",
        {},
        [
          location.shape === "circle" ? `${distance(location.radius_meters)} circle` : "Polygon",
          location.external_id,
        ]
          .filter(Boolean)
          .join(" · "),
      ),
      h("span", { class: "end" }, chips(location.tags.slice(0, 1))),
    );

  const list = region({
    signal,
    async load() {
      const text = search.value.trim();
      const { data, meta } = await api.locations({
        limit: MOST_LISTED,
        ...(text ? { search: text } : { bbox: boxOf(map.getBounds()) }),
      });
      if (!signal.aborted) label(map, labels, meta.next_cursor ? [] : data);
      return { locations: data, hasMore: meta.next_cursor !== null, isSearch: text !== "" };
    },
    draw({ locations, hasMore, isSearch }) {
      const where = isSearch ? "with this name" : "in view";
      if (locations.length === 0) return h("p", { class: "list-note" }, `No location ${where}.`);
      return [
        h("p", { class: "list-note" }, `${hasMore ? "The first " : ""}${locations.length} ${where}`),
        h(
          "ul",
          { class: "rows", "aria-label": "Locations" },
          locations.map((location) => h("li", {}, row(location))),
        ),
      ];
    },
  });
  map.on("moveend", () => void list.refresh());
  return {
    refresh: list.refresh,
    element: h(
      "div",
      {},
      h("search", { class: "filters", oninput: () => void list.refresh() }, search),
      list.element,
    ),
  };
}

/**
 * Names as many as fit side by side.
 * @param {L.Map} map
 * @param {L.LayerGroup} labels
 * @param {Api.Location[]} locations
 */
function label(map, labels, locations) {
  labels.clearLayers();
  /** @type {L.Bounds[]} */
  const taken = [];
  for (const { name, center } of locations) {
    const position = L.latLng(center.latitude, center.longitude);
    const point = map.latLngToContainerPoint(position);
    const halfSize = L.point(Math.min(5 + 3.3 * name.length, 70), 10);
    const box = L.bounds(point.subtract(halfSize), point.add(halfSize));
    if (taken.some((other) => other.overlaps(box))) continue;
    taken.push(box);
    // Leaflet would take a string for HTML.
    L.tooltip(position, {
      permanent: true,
      direction: "bottom",
      offset: [0, 10],
      opacity: 1,
      className: "place-label",
    })
      .setContent(h("span", {}, name))
      .addTo(labels);
  }
}

/**
 * As the API wants it: within one world, with west above east across the 180th meridian.
 * @param {L.LatLngBounds} bounds
 */
function boxOf(bounds) {
  const [southWest, northEast] = [bounds.getSouthWest().wrap(), bounds.getNorthEast().wrap()];
  const [west, east] =
    bounds.getEast() - bounds.getWest() >= 360 ? [-180, 180] : [southWest.lng, northEast.lng];
  return [west, Math.max(southWest.lat, -90), east, Math.min(northEast.lat, 90)].join();
}
