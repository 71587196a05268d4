import { fill, h } from "../ui/dom.js";
import { count, number } from "../ui/format.js";
import { button, pageHeader, placeholder } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { addBackdrop } from "./backdrop.js";
import { acceptFiles } from "./file-drop.js";
import { importFile } from "./import.js";
import { locationList } from "./location-list.js";
import { phonePanel } from "./phone.js";
import { PlacesLayer } from "./places.js";

/** @import { Context } from "../shell.js" */

/** @param {Context} context */
export function mapPage(context) {
  const stage = h("div", { class: "map-stage" });
  const tools = h("div", { class: "actions" });
  const element = h(
    "div",
    { class: "page full" },
    pageHeader(
      "Map",
      "Click to see what a phone there would be shown. Drop a GeoJSON or CSV file to import it.",
      tools,
    ),
    stage,
  );
  // Leaflet measures its element, which must be in the document by then.
  queueMicrotask(() => start(context, stage, tools));
  return element;
}

/** @param {Context} context @param {HTMLElement} stage @param {HTMLElement} tools */
function start(context, stage, tools) {
  const { api, server, signal } = context;
  const surface = h("div", {
    class: "map",
    role: "application",
    "aria-label": "Map. The arrow keys move it, and Enter puts a phone in the middle.",
  });
  const [frame, side] = [h("div", { class: "map-frame" }, surface), h("div", { class: "map-side" })];
  stage.append(frame, side);

  const map = L.map(surface, {
    center: [30, 0],
    zoom: 2,
    minZoom: 1,
    maxZoom: 19,
    worldCopyJump: true,
    attributionControl: false,
    fadeAnimation: false,
  });
  L.control.scale({ imperial: false }).addTo(map);
  const credit = addBackdrop(map, server.tile_url, signal);
  const layer = new PlacesLayer(map, api, signal);
  const resizes = new ResizeObserver(() => map.invalidateSize());
  resizes.observe(surface);
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    // A zoom that is still being animated needs the map until it ends.
    setTimeout(() => map.remove(), 500);
  });

  const list = locationList(context, map, ({ center, radius_meters }) => {
    const middle = L.latLng(center.latitude, center.longitude);
    map.fitBounds(middle.toBounds(radius_meters * 6), { maxZoom: 17 });
    phone.placeAt(middle);
  });
  const phone = phonePanel(context, map, (isOpen) => (list.element.hidden = isOpen));
  side.append(list.element, phone.element);
  map.on("click", ({ latlng }) => phone.placeAt(latlng));
  surface.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && event.target === surface && phone.placeAt(map.getCenter()),
  );

  /** @type {HTMLDialogElement | undefined} */
  let importDialog;
  const chooseFile = acceptFiles(stage, signal, (file) => {
    importDialog?.close();
    importDialog = importFile(context, file, ({ bbox }) => {
      if (bbox)
        fit([
          [bbox[0] ?? 0, bbox[1] ?? 0],
          [bbox[2] ?? 0, bbox[3] ?? 0],
        ]);
      loaded.count = -1;
      void status.refresh();
    });
  });

  /** @param {(Api.Point | Api.Place)[]} points */
  function fit(points) {
    const bounds = L.latLngBounds([]);
    for (const [longitude, latitude, meters = 0] of points)
      bounds.extend(L.latLng(latitude, longitude).toBounds(2 * meters));
    if (bounds.isValid()) map.fitBounds(bounds, { padding: [40, 40], maxZoom: 16, animate: false });
  }

  /** @type {{ places: Api.Place[], count: number, lastChange?: string }} */
  let loaded = { places: [], count: -1 };
  const status = region({
    signal,
    every: 3000,
    // The places are many, so they are loaded again only when the count or the log tells of a change.
    async load() {
      const [{ locations }, log] = await Promise.all([api.usage(), api.requests({ limit: 50 })]);
      const lastChange = log.data.find(({ committed, path }) => committed && path.includes("/locations"))?.id;
      if (locations !== loaded.count || (lastChange && lastChange !== loaded.lastChange))
        await reload(locations, lastChange);
      return { locations, drawn: loaded.places.length };
    },
    draw({ locations, drawn }) {
      if (locations > 0)
        return h(
          "p",
          { class: "map-count" },
          drawn < locations && `${number(drawn)} of `,
          count(locations, "location"),
        );
      return placeholder(
        "map",
        "No locations yet",
        "Drop a GeoJSON or CSV file here for a dry run.",
        button("Choose a file", chooseFile),
      );
    },
  });

  /** @param {number} count @param {string} [lastChange] */
  async function reload(count, lastChange) {
    const [isFirst, places] = [loaded.places.length === 0, await api.places()];
    if (signal.aborted) return;
    loaded = { places, count, lastChange };
    if (isFirst) fit(places);
    layer.show(places);
    await list.refresh();
  }

  frame.append(
    h("div", { class: "map-status" }, status.element),
    h("small", { class: "map-credit" }, credit),
  );
  fill(
    tools,
    button("Show all", () => fit(loaded.places), { icon: "fit" }),
    button("Import a file", chooseFile, { style: "primary", icon: "upload" }),
  );
}
