import { importFile } from "../import/dialog.js";
import { acceptFiles } from "../import/file-drop.js";
import { fill, h } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import { button, pageHeader } from "../ui/parts.js";
import { toast } from "../ui/toast.js";
import { pointMeant, visit } from "./aiming.js";
import { addBackdrop } from "./backdrop.js";
import { locationList } from "./location-list.js";
import { phonePanel } from "./phone.js";
import { fit, mapStatus } from "./status.js";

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
  const frame = h("div", { class: "map-frame" }, surface);
  const side = h("div", { class: "map-side" });
  stage.append(frame, side);
  const map = createMap(surface, signal);
  const credit = addBackdrop(map, server.tile_url, signal);

  /** @type {Promise<HTMLDialogElement> | undefined} */
  let importDialog;
  const chooseFile = acceptFiles(stage, signal, (file) => {
    void importDialog?.then((dialog) => dialog.close());
    importDialog = importFile(context, file, ({ bbox }) => {
      const [west = 0, south = 0, east = 0, north = 0] = bbox ?? [];
      if (bbox)
        fit(map, [
          [west, south],
          [east, north],
        ]);
      void status.refresh();
    });
  });

  const list = locationList(context, map, (location) => put(visit(api, map, location)));
  const status = mapStatus(context, map, { chooseFile, onChanged: list.refresh });
  const phone = phonePanel(context, map, {
    onToggle: (isOpen) => (list.element.hidden = isOpen),
    onPlacesChanged: status.refresh,
  });

  // In the order of the clicks, whatever that of the answers.
  let lastPut = Promise.resolve();
  /** @param {Promise<L.LatLng>} point */
  function put(point) {
    lastPut = Promise.all([point, lastPut])
      .then(([position]) => (signal.aborted ? undefined : phone.placeAt(position)))
      .catch((error) => toast(messageOf(error), "alert"));
  }
  map.on("click", ({ latlng }) => put(pointMeant(api, map, latlng)));
  surface.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target === surface) put(pointMeant(api, map, map.getCenter()));
  });

  side.append(list.element, phone.element);
  frame.append(
    h("div", { class: "map-status" }, status.element),
    h("small", { class: "map-credit" }, credit),
  );
  fill(
    tools,
    button("Show all", status.showAll, { icon: "fit" }),
    button("Import a file", chooseFile, { style: "primary", icon: "upload" }),
  );
}

/** @param {HTMLElement} surface @param {AbortSignal} signal */
function createMap(surface, signal) {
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
  const resizes = new ResizeObserver(() => map.invalidateSize());
  resizes.observe(surface);
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    // A zoom that is still being animated needs the map until it ends.
    setTimeout(() => map.remove(), 500);
  });
  return map;
}
