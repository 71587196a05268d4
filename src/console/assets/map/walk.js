// Draws a path on the map, and walks a phone along it. Unlike a preview, this really happens.

import { fill, h } from "../ui/dom.js";
import { distance } from "../ui/format.js";
import { button, muted } from "../ui/parts.js";
import { walkReport } from "./walk-report.js";

/**
 * @param {import("../shell.js").Context} context
 * @param {L.Map} map
 * @param {object} walker
 * @param {() => Promise<{ id: string, name: string }>} walker.device
 * @param {(position: L.LatLng) => void} walker.onArrived
 * @param {() => void} walker.onStopped
 */
export function walkPanel(context, map, { device, onArrived, onStopped }) {
  const line = L.polyline([], { className: "walk-path", interactive: false });
  const walked = L.polyline([], { className: "walk-path walked", interactive: false });
  const controls = h("div", { class: "stack" });
  const report = h("div", { class: "stack", "aria-live": "polite" });
  const element = h("div", { class: "stack", hidden: true }, controls, report);
  /** @type {L.LatLng[]} */
  let points = [];

  /** @param {L.LatLng[]} path */
  function draw(path) {
    points = path;
    line.setLatLngs(path);
    const meters = path.reduce((sum, point, at) => sum + point.distanceTo(path[at - 1] ?? point), 0);
    const isOff = path.length < 2;
    fill(
      controls,
      h(
        "div",
        { class: "actions" },
        button("Walk", walk, { style: "primary", icon: "play", key: "walk", isOff }),
        button("Undo", () => draw(points.slice(0, -1)), { key: "undo", isOff }),
        button("Done", stop, { key: "done" }),
      ),
      muted(
        isOff
          ? "Click the map to draw a path."
          : `${distance(meters)}. The walk is real: it delivers, and starts cooldowns.`,
      ),
    );
  }

  async function walk() {
    const path = points;
    const { id, name } = await device();
    const coordinates = path.map((point) => [point.wrap().lng, point.lat]);
    const outcome = await context.api.move(id, { path: { type: "LineString", coordinates } });
    if (element.hidden) return;
    fill(report, walkReport(context, { id, name }, outcome));
    walked.setLatLngs(path);
    // Points that were added meanwhile are the next path.
    draw(points.slice(Math.min(path.length, points.length) - 1));
    if (points[0]) onArrived(points[0]);
  }

  function stop() {
    line.remove();
    walked.remove();
    element.hidden = true;
    onStopped();
  }

  return {
    element,
    stop,
    extend: (/** @type {L.LatLng} */ point) => draw([...points, point]),
    /** @param {L.LatLng} from */
    start(from) {
      fill(report);
      walked.setLatLngs([]).addTo(map);
      line.addTo(map);
      element.hidden = false;
      draw([from]);
    },
  };
}
