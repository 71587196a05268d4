// Paints every location. The work for a tile is one pass over plain numbers and a bounded number of
// strokes: a location too small to see is a dot, and where dots would crowd they become shaded pixels.

import { DOT_REACH, paintDots, paintShades, paintShape } from "./brushes.js";
import { CanvasTiles, TILE, trace, worldX, worldY } from "./canvas-tiles.js";
import { Circles } from "./circles.js";

const MOST_SHAPES_A_TILE = 400;
const SMALLEST_SHAPE_RADIUS = 5;
const OUTLINES_A_REQUEST = 50;

export class PlacesLayer {
  /**
   * Largest first, so that those are the ones drawn in a crowd.
   * @type {Api.Place[]}
   */
  #places = [];
  #circles = new Circles([]);
  /**
   * The rings of each polygon that has been fetched.
   * @type {Map<string, number[][]>}
   */
  #outlines = new Map();
  /** @type {Set<string>} */
  #wanted = new Set();
  #isFetching = false;
  #tiles;
  #api;

  /**
   * @param {L.Map} map
   * @param {import("../api/workspace.js").WorkspaceApi} api
   * @param {AbortSignal} signal
   */
  constructor(map, api, signal) {
    this.#api = api;
    this.#tiles = new CanvasTiles((tile) => this.#paint(tile), 3, signal).addTo(map);
    map.on("zoomstart unload", () => this.#wanted.clear());
  }

  /** @param {Api.Place[]} places */
  show(places) {
    this.#places = places.toSorted((a, b) => b[2] - a[2]);
    this.#circles = new Circles(this.#places);
    this.#outlines.clear();
    this.#tiles.repaint();
  }

  /** @param {import("./canvas-tiles.js").Tile} tile */
  #paint(tile) {
    const { pen, color, zoom } = tile;
    pen.fillStyle = color("area");
    pen.strokeStyle = color("place");
    pen.lineWidth = 1.25;
    pen.lineJoin = "round";
    /** @type {number[]} */
    const dots = [];
    let shapes = 0;
    this.#circles.near(tile, (index, x, y, radius, shift) => {
      if (radius >= SMALLEST_SHAPE_RADIUS && shapes++ < MOST_SHAPES_A_TILE) {
        const polygonId = this.#places[index]?.[3];
        const rings = polygonId ? this.#ringsOf(polygonId) : [];
        if (rings.length > 0)
          return paintShape(tile, () => rings.forEach((ring) => trace(tile, ring, shift)));
        if (!polygonId) paintShape(tile, () => pen.arc(x, y, radius, 0, 2 * Math.PI));
      }
      if (Math.min(x, y) > -DOT_REACH && Math.max(x, y) < TILE + DOT_REACH) dots.push(x, y);
    });
    // Decided for the whole map, so that neighbouring tiles look alike.
    if (dots.length > 0) (this.#circles.isCrowdedAt(zoom) ? paintShades : paintDots)(tile, dots);
    void this.#fetchOutlines();
  }

  /** @param {string} id */
  #ringsOf(id) {
    if (!this.#outlines.has(id)) this.#wanted.add(id);
    return this.#outlines.get(id) ?? [];
  }

  async #fetchOutlines() {
    if (this.#isFetching || this.#wanted.size === 0) return;
    this.#isFetching = true;
    for (let batches = 1; this.#wanted.size > 0; batches++) {
      const ids = [...this.#wanted].slice(0, OUTLINES_A_REQUEST);
      // After a failure these stay dots until the places are next loaded.
      const found = await this.#api.outlines(ids).catch(() => undefined);
      for (const id of ids) {
        this.#wanted.delete(id);
        this.#outlines.set(id, ringsOf(found?.[id]));
      }
      if (this.#wanted.size === 0 || batches % 10 === 1) this.#tiles.repaint();
    }
    this.#isFetching = false;
  }
}

/** @param {Api.Outline | undefined} outline */
function ringsOf(outline) {
  const rings =
    outline?.type === "Polygon"
      ? outline.coordinates
      : outline?.type === "MultiPolygon"
        ? outline.coordinates.flat()
        : [];
  return rings.map((ring) => ring.flatMap(([longitude, latitude]) => [worldX(longitude), worldY(latitude)]));
}
