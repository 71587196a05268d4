// Paints every location. The work for a tile is one pass over plain numbers and a bounded number of
// strokes: a location too small to see is a dot, and where dots would crowd they become shaded pixels.

import { CanvasTiles, TILE, trace, worldX, worldY } from "./canvas-tiles.js";

/** @import { Tile } from "./canvas-tiles.js" */
/**
 * @typedef {{ x: number, y: number, radius: number, polygonId: string | null }} Place In the units of `Tile`.
 */

const EQUATOR_METERS = 40_030_229;
const DOT_RADIUS = 3;
const MOST_DOTS_A_TILE = 600;
const MOST_SHAPES_A_TILE = 400;
const SMALLEST_SHAPE_RADIUS = 5;
const SHADE_CELL = 2;
const OUTLINES_A_REQUEST = 50;

export class PlacesLayer {
  /**
   * Largest first, so that those are the ones drawn in a crowd.
   * @type {Place[]}
   */
  #places = [];
  /**
   * The rings of each polygon. Empty while they are on their way.
   * @type {Map<string, number[][]>}
   */
  #outlines = new Map();
  /** @type {Set<string>} */
  #wanted = new Set();
  /**
   * By zoom.
   * @type {Map<number, boolean>}
   */
  #isCrowded = new Map();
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
    this.#tiles = new CanvasTiles((tile) => this.#paint(tile), 2, signal).addTo(map);
    map.on("zoomstart unload", () => this.#wanted.clear());
  }

  /** @param {Api.Place[]} places */
  show(places) {
    this.#places = places
      .map(([longitude, latitude, meters, polygonId]) => {
        const parallelMeters = EQUATOR_METERS * Math.max(Math.cos((latitude * Math.PI) / 180), 0.08);
        return { x: worldX(longitude), y: worldY(latitude), radius: meters / parallelMeters, polygonId };
      })
      .sort((a, b) => b.radius - a.radius);
    this.#outlines.clear();
    this.#isCrowded.clear();
    this.#tiles.repaint();
  }

  /** @param {Tile} tile */
  #paint(tile) {
    const { pen, color, left, top, scale } = tile;
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth, pen.lineJoin] = [
      color("area"),
      color("place"),
      1.25,
      "round",
    ];
    const half = TILE / 2 / scale;
    const margin = half + (DOT_RADIUS + 2) / scale;
    /**
     * In pixels, as x, y, x, y.
     * @type {number[]}
     */
    const dots = [];
    let shapes = 0;
    for (const place of this.#places) {
      // Mercator stretches the poleward side of a wide polygon past the circle that holds it.
      const reach = margin + place.radius * (place.polygonId ? 2 : 1);
      const south = place.y - top - half;
      const shift = -Math.round(place.x - left - half);
      const east = place.x + shift - left - half;
      if (Math.abs(south) > reach || Math.abs(east) > reach) continue;
      const [x, y, radius] = [(east + half) * scale, (south + half) * scale, place.radius * scale];
      const isShape = radius >= SMALLEST_SHAPE_RADIUS && shapes++ < MOST_SHAPES_A_TILE;
      const rings = isShape && place.polygonId ? this.#ringsOf(place.polygonId) : [];
      if (rings.length > 0) paintShape(tile, () => rings.forEach((ring) => trace(tile, ring, shift)));
      else if (isShape && !place.polygonId) paintShape(tile, () => pen.arc(x, y, radius, 0, 2 * Math.PI));
      if (rings.length === 0 && Math.min(x, y) > -DOT_RADIUS - 2 && Math.max(x, y) < TILE + DOT_RADIUS + 2)
        dots.push(x, y);
    }
    if (this.#isCrowdedAt(tile.zoom)) paintShades(tile, dots);
    else paintDots(tile, dots);
    void this.#fetchOutlines();
  }

  /**
   * Decided for the whole map, so that neighbouring tiles look alike.
   * @param {number} zoom
   */
  #isCrowdedAt(zoom) {
    const across = 2 ** zoom;
    /** @type {Map<number, number>} */
    const counts = new Map();
    const overfills = (/** @type {Place} */ { x, y }) => {
      const tile = Math.floor(x * across) * across + Math.floor(y * across);
      const count = (counts.get(tile) ?? 0) + 1;
      counts.set(tile, count);
      return count > MOST_DOTS_A_TILE;
    };
    if (!this.#isCrowded.has(zoom)) this.#isCrowded.set(zoom, this.#places.some(overfills));
    return this.#isCrowded.get(zoom);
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

/**
 * Holes are wound the other way, so they stay empty.
 * @param {Tile} tile
 * @param {() => void} addPath
 */
function paintShape({ pen }, addPath) {
  pen.beginPath();
  addPath();
  pen.fill();
  pen.stroke();
}

/** @param {Tile} tile @param {number[]} dots */
function paintDots({ pen, color }, dots) {
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [color("place"), color("land"), 1];
  for (let at = 0; at < dots.length; at += 2) {
    pen.beginPath();
    pen.arc(dots[at] ?? 0, dots[at + 1] ?? 0, DOT_RADIUS, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }
}

/**
 * The more locations a cell holds, the more solid it is.
 * @param {Tile} tile
 * @param {number[]} dots
 */
function paintShades({ pen, color }, dots) {
  const across = TILE / SHADE_CELL;
  const image = new ImageData(across, across);
  for (let at = 0; at < dots.length; at += 2) {
    const [column, row] = [
      Math.floor((dots[at] ?? 0) / SHADE_CELL),
      Math.floor((dots[at + 1] ?? 0) / SHADE_CELL),
    ];
    const alpha = (row * across + column) * 4 + 3;
    if (column >= 0 && column < across) image.data[alpha] = (image.data[alpha] || 110) + 30;
  }
  const stencil = new OffscreenCanvas(across, across);
  const stencilPen = /** @type {OffscreenCanvasRenderingContext2D} */ (
    stencil.getContext("2d", { willReadFrequently: true })
  );
  stencilPen.putImageData(image, 0, 0);
  [stencilPen.globalCompositeOperation, stencilPen.fillStyle] = ["source-in", color("place")];
  stencilPen.fillRect(0, 0, across, across);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(stencil, 0, 0, TILE, TILE);
}
