// Keeps the painted locations up to date, and says how many there are.

import { h } from "../ui/dom.js";
import { count, number } from "../ui/format.js";
import { button, placeholder } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { PlacesLayer } from "./places.js";

/**
 * @param {import("../shell.js").Context} context
 * @param {L.Map} map
 * @param {{ chooseFile: () => void, onChanged: () => Promise<void> }} listeners
 */
export function mapStatus({ api, signal }, map, { chooseFile, onChanged }) {
  const layer = new PlacesLayer(map, api, signal);
  /** @type {{ places: Api.Place[], digest?: string }} */
  let loaded = { places: [] };

  const status = region({
    signal,
    every: 3000,
    // The places are many, so they are loaded again only when they have changed.
    async load() {
      const { locations, digest } = await api.mapVersion();
      if (digest !== loaded.digest) await reload(digest);
      return { locations, drawn: loaded.places.length };
    },
    draw({ locations, drawn }) {
      const some = drawn < locations && `${number(drawn)} of `;
      if (locations > 0) return h("p", { class: "map-count" }, some, count(locations, "location"));
      const advice = "Drop a GeoJSON or CSV file here for a dry run.";
      return placeholder("map", "No locations yet", advice, button("Choose a file", chooseFile));
    },
  });

  /** @param {string} digest */
  async function reload(digest) {
    const isFirst = loaded.places.length === 0;
    const places = await api.places();
    if (signal.aborted) return;
    loaded = { places, digest };
    if (isFirst) fit(map, places);
    layer.show(places);
    await onChanged();
  }

  return { ...status, showAll: () => fit(map, loaded.places) };
}

/** @param {L.Map} map @param {(Api.Point | Api.Place)[]} points */
export function fit(map, points) {
  const bounds = L.latLngBounds([]);
  for (const [longitude, latitude, meters = 0] of points)
    bounds.extend(L.latLng(latitude, longitude).toBounds(2 * meters));
  if (bounds.isValid()) map.fitBounds(bounds, { padding: [40, 40], maxZoom: 16, animate: false });
}
