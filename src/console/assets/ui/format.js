// Values as people read them. Times are in the browser's time zone.

/** @param {number} value */
export const number = (value) => value.toLocaleString("en");

/** @param {number} value @param {string} noun */
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

const DATE_TIME = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "long" });

/** @param {string | number} moment */
export const dateTime = (moment) => DATE_TIME.format(new Date(moment));

/** @param {number} milliseconds */
export function duration(milliseconds) {
  if (milliseconds >= 60_000) return span(milliseconds / 1000);
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

const UNITS = /** @type {const} */ ([
  [86_400, "d"],
  [3600, "h"],
  [60, "min"],
  [1, "s"],
]);

/**
 * In its largest unit and the next, such as `1 d 2 h`.
 * @param {number} seconds
 */
export function span(seconds) {
  const largest = UNITS.findIndex(([size]) => seconds >= size);
  if (largest < 0) return `${seconds} s`;
  const parts = UNITS.slice(largest, largest + 2).map(([size, unit]) => {
    const amount = Math.floor(seconds / size);
    seconds -= amount * size;
    return amount && `${number(amount)} ${unit}`;
  });
  return parts.filter(Boolean).join(" ");
}

/** @param {number} meters */
export const distance = (meters) =>
  meters < 1000 ? `${Math.round(meters)} m` : `${(meters / 1000).toFixed(1)} km`;

/** @param {number} bytes */
export function size(bytes) {
  if (bytes < 1024) return count(bytes, "byte");
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

/**
 * `key_reused` as `Key reused`.
 * @param {string} code
 */
export const words = (code) => code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ");

/**
 * The parts that are there, on one line.
 * @param {(string | number | false | null | undefined)[]} parts
 */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Indents JSON without parsing it, so that every digit and repeated key stays as it was sent, and a
 * body that the log cut short is indented too. Other text is left alone.
 * @param {string} text
 */
export function indented(text) {
  if (!/^\s*[[{]/.test(text)) return text;
  let depth = 0;
  const lineBreak = (/** @type {number} */ step) =>
    `\n${"  ".repeat(Math.min(Math.max((depth += step), 0), 20))}`;
  return text.replace(/"(?:\\.|[^"\\])*"?|\[[-\d.,\s]*\]|\{\s*\}|[[\]{},:]|\s+/g, (token) => {
    if (token === "{" || token === "[") return token + lineBreak(1);
    if (token === "}" || token === "]") return lineBreak(-1) + token;
    if (token === ",") return token + lineBreak(0);
    if (token === ":") return ": ";
    return token.startsWith('"') ? token : token.replace(/\s/g, "").replaceAll(",", ", ");
  });
}
