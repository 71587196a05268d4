// The circles that hold the locations, in one flat array, which is quick enough to scan for every tile.

import { DOT_REACH } from "./brushes.js";
import { TILE, worldX, worldY } from "./canvas-tiles.js";

const EQUATOR_METERS = 40_030_229;
const MOST_DOTS_A_TILE = 600;
const SAMPLE_SIZE = 5000;
/** For each: x, y, radius and reach, in the units of `Tile`. */
const STRIDE = 4;

export class Circles {
  #numbers;
  /**
   * By zoom.
   * @type {Map<number, boolean>}
   */
  #isCrowded = new Map();

  /** @param {Api.Place[]} places */
  constructor(places) {
    this.#numbers = new Float64Array(STRIDE * places.length);
    places.forEach(([longitude, latitude, meters, polygonId], index) => {
      const radius = meters / (EQUATOR_METERS * Math.max(Math.cos((latitude * Math.PI) / 180), 0.08));
      // Mercator stretches the poleward side of a wide polygon past the circle that holds it.
      const reach = polygonId ? 2 * radius : radius;
      this.#numbers.set([worldX(longitude), worldY(latitude), radius, reach], STRIDE * index);
    });
  }

  /**
   * Visits those that may touch a tile, in order. Each is in the tile's pixels, moved `shift` worlds east.
   * @param {import("./canvas-tiles.js").Tile} tile
   * @param {(index: number, x: number, y: number, radius: number, shift: number) => void} visit
   */
  near({ left, top, scale }, visit) {
    const numbers = this.#numbers;
    const half = TILE / 2 / scale;
    const margin = half + DOT_REACH / scale;
    for (let at = 0; at < numbers.length; at += STRIDE) {
      const reach = margin + (numbers[at + 3] ?? 0);
      const y = (numbers[at + 1] ?? 0) - top;
      if (Math.abs(y - half) > reach) continue;
      const x = (numbers[at] ?? 0) - left;
      const shift = Math.round(half - x);
      if (Math.abs(x + shift - half) > reach) continue;
      visit(at / STRIDE, (x + shift) * scale, y * scale, (numbers[at + 2] ?? 0) * scale, shift);
    }
  }

  /**
   * Whether any tile would have too many dots, judged from a sample.
   * @param {number} zoom
   */
  isCrowdedAt(zoom) {
    if (!this.#isCrowded.has(zoom)) {
      const numbers = this.#numbers;
      const across = 2 ** zoom;
      const oneIn = Math.ceil(numbers.length / STRIDE / SAMPLE_SIZE);
      /** @type {Map<number, number>} */
      const counts = new Map();
      for (let at = 0; at < numbers.length; at += STRIDE * oneIn) {
        const tile =
          Math.floor((numbers[at] ?? 0) * across) * across + Math.floor((numbers[at + 1] ?? 0) * across);
        counts.set(tile, (counts.get(tile) ?? 0) + oneIn);
      }
      this.#isCrowded.set(zoom, Math.max(...counts.values()) > MOST_DOTS_A_TILE);
    }
    return this.#isCrowded.get(zoom);
  }
}
