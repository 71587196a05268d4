// The locations in view or found by a search. It is also the keyboard's way around the map.

import { searchBox } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { distance, dotted } from "../ui/format.js";
import { itemLink, list } from "../ui/list.js";
import { chips } from "../ui/parts.js";
import { addressView } from "../ui/view.js";
import { addLabels } from "./labels.js";

const PAGE_SIZE = 30;

/**
 * @param {import("../shell.js").Context} context
 * @param {L.Map} map
 * @param {(location: Api.FoundLocation) => unknown} onChoose
 */
export function locationList({ api, signal }, map, onChoose) {
  const view = addressView(signal, searchBox("Find a location", "Name, external id or id"));
  const label = addLabels(map);
  const isSearch = () => "search" in view.read().filter;

  /** @type {ReturnType<typeof list<Api.FoundLocation>>} */
  const locations = list({
    signal,
    name: "Locations",
    view,
    async load({ search }, cursor) {
      const page = await (search
        ? api.findLocations({ search, cursor, limit: PAGE_SIZE })
        : api.locations({ bbox: boxOf(map.getBounds()), cursor, limit: PAGE_SIZE }));
      // To name some of those in view would suggest that the others have no name.
      if (!signal.aborted) label(search || !(cursor || page.meta.next_cursor) ? page.data : []);
      return page;
    },
    caption: (count) => `${count} ${isSearch() ? "found" : "in view"}`,
    row: (location) =>
      itemLink(location.id, () => onChoose(location), {
        title: location.name,
        note: dotted(
          location.shape === "circle" ? `${distance(location.radius_meters)} circle` : "Polygon",
          location.external_id,
        ),
        end: chips(location.tags.slice(0, 1)),
      }),
    empty: () => h("p", { class: "list-note" }, isSearch() ? "No location matches." : "No location in view."),
  });

  map.on("moveend", () => {
    if (isSearch() || signal.aborted) return;
    if (view.read().trail.length > 0) view.turnTo([]);
    else void locations.reload();
  });
  return { refresh: () => locations.refresh(), element: h("div", {}, view.element, locations.element) };
}

/**
 * As the API wants it: within one world, with west above east across the 180th meridian.
 * @param {L.LatLngBounds} bounds
 */
function boxOf(bounds) {
  const southWest = bounds.getSouthWest().wrap();
  const northEast = bounds.getNorthEast().wrap();
  const isWholeWorld = bounds.getEast() - bounds.getWest() >= 360;
  const west = isWholeWorld ? -180 : southWest.lng;
  const east = isWholeWorld ? 180 : northEast.lng;
  return [west, Math.max(southWest.lat, -90), east, Math.min(northEast.lat, 90)].join();
}
