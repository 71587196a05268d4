// A Leaflet layer of painted tiles. Panning and zooming then only move pictures, whatever they show.

export const TILE = 256;

/**
 * @typedef {object} Tile Places are in Web Mercator, with the world as the square from 0 to 1.
 * @property {CanvasRenderingContext2D} pen
 * @property {number} zoom
 * @property {number} left
 * @property {number} top
 * @property {number} scale Pixels across the world.
 * @property {(name: string) => string} color One of the `--map-` colours in the style sheet.
 */

/** @param {number} longitude */
export const worldX = (longitude) => longitude / 360 + 0.5;

/** @param {number} latitude */
export function worldY(latitude) {
  const radians = (Math.max(-85.05, Math.min(85.05, latitude)) * Math.PI) / 180;
  return 0.5 - Math.asinh(Math.tan(radians)) / (2 * Math.PI);
}

/**
 * Adds a closed ring to the path, less the vertices that fall on the pixel before.
 * @param {Tile} tile
 * @param {number[]} ring As x, y, x, y.
 * @param {number} [shift] In worlds eastwards.
 */
export function trace({ pen, left, top, scale }, ring, shift = 0) {
  let lastX = NaN;
  let lastY = NaN;
  for (let at = 0; at < ring.length; at += 2) {
    const x = ((ring[at] ?? 0) + shift - left) * scale;
    const y = ((ring[at + 1] ?? 0) - top) * scale;
    if (Math.abs(x - lastX) + Math.abs(y - lastY) < 1) continue;
    if (at === 0) pen.moveTo(x, y);
    else pen.lineTo(x, y);
    lastX = x;
    lastY = y;
  }
  pen.closePath();
}

export class CanvasTiles extends L.GridLayer {
  /** @type {Map<HTMLElement, () => void>} */
  #painters = new Map();

  /** @param {(tile: Tile) => void} paint @param {number} zIndex @param {AbortSignal} signal */
  constructor(paint, zIndex, signal) {
    super({ zIndex, updateWhenZooming: false });
    this.paint = paint;
    this.on("tileunload", ({ tile }) => this.#painters.delete(tile));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.repaint(), { signal });
  }

  /** Unlike `redraw`, this does not blink. */
  repaint() {
    for (const painter of this.#painters.values()) painter();
  }

  /** @override @param {L.Coords} coords */
  createTile({ x, y, z }) {
    const canvas = document.createElement("canvas");
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const theme = getComputedStyle(document.documentElement);
    const color = (/** @type {string} */ name) => theme.getPropertyValue(`--map-${name}`);
    const painter = () => {
      canvas.width = canvas.height = Math.round(TILE * devicePixelRatio);
      pen.scale(canvas.width / TILE, canvas.width / TILE);
      this.paint({ pen, color, zoom: z, left: x / 2 ** z, top: y / 2 ** z, scale: TILE * 2 ** z });
    };
    this.#painters.set(canvas, painter);
    painter();
    return canvas;
  }
}
