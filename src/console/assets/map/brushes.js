// The three ways that a location is painted. `dots` are in a tile's pixels, as x, y, x, y.

import { TILE } from "./canvas-tiles.js";

/** @import { Tile } from "./canvas-tiles.js" */

const DOT_RADIUS = 3;
const SHADE_CELL = 2;

/** With its rim. */
export const DOT_REACH = DOT_RADIUS + 1;

/**
 * Holes are wound the other way, so they stay empty.
 * @param {Tile} tile
 * @param {() => void} addPath
 */
export function paintShape({ pen }, addPath) {
  pen.beginPath();
  addPath();
  pen.fill();
  pen.stroke();
}

/** @param {Tile} tile @param {number[]} dots */
export function paintDots({ pen, color }, dots) {
  pen.fillStyle = color("place");
  pen.strokeStyle = color("land");
  pen.lineWidth = 1;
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
export function paintShades({ pen, color }, dots) {
  const across = TILE / SHADE_CELL;
  const image = new ImageData(across, across);
  for (let at = 0; at < dots.length; at += 2) {
    const column = Math.floor((dots[at] ?? 0) / SHADE_CELL);
    const row = Math.floor((dots[at + 1] ?? 0) / SHADE_CELL);
    const alpha = (row * across + column) * 4 + 3;
    if (column >= 0 && column < across) image.data[alpha] = (image.data[alpha] || 180) + 15;
  }
  const stencil = new OffscreenCanvas(across, across);
  const stencilPen = /** @type {OffscreenCanvasRenderingContext2D} */ (
    stencil.getContext("2d", { willReadFrequently: true })
  );
  stencilPen.putImageData(image, 0, 0);
  stencilPen.globalCompositeOperation = "source-in";
  stencilPen.fillStyle = color("place");
  stencilPen.fillRect(0, 0, across, across);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(stencil, 0, 0, TILE, TILE);
}
