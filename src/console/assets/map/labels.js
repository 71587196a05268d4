import { h } from "../ui/dom.js";

/**
 * Returns a function that names as many locations as fit side by side.
 * @param {L.Map} map
 */
export function addLabels(map) {
  const labels = L.layerGroup().addTo(map);
  /** @type {Api.FoundLocation[]} */
  let named = [];

  function layOut() {
    labels.clearLayers();
    /** @type {L.Bounds[]} */
    const taken = [];
    for (const { name, center } of named) {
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

  map.on("zoomend", layOut);
  return (/** @type {Api.FoundLocation[]} */ locations) => {
    named = locations;
    layOut();
  };
}
