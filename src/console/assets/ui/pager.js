// Turning pages. The buttons are above the items, where a short last page does not move them.

import { fill, h } from "./dom.js";
import { number } from "./format.js";
import { icon } from "./icons.js";

/** @import { Content } from "./dom.js" */

/**
 * @param {string} name Of the list, such as `devices`.
 * @param {(step: -1 | 1) => void} turn
 * @param {[back: string, on: string]} [labels]
 */
export function pager(name, turn, labels = ["Previous", "Next"]) {
  /** @param {-1 | 1} step @param {Content[]} content */
  function stepper(step, ...content) {
    const element = h(
      "button",
      { type: "button", class: "button quiet", "data-repeats": true, "data-key": `${name} ${step}` },
      ...content,
    );
    element.onclick = () => element.ariaDisabled || turn(step);
    return element;
  }
  const back = stepper(-1, icon("back"), labels[0]);
  const on = stepper(1, labels[1], icon("next"));
  const steppers = h("span", { role: "group", "aria-label": `Pages of ${name}`, hidden: true }, back, on);
  const caption = h("span", { class: "caption" });
  return {
    element: h("div", { class: "pager" }, caption, steppers),
    /** @param {Content} text @param {boolean} hasBefore @param {boolean} hasAfter */
    show(text, hasBefore, hasAfter) {
      fill(caption, text);
      steppers.hidden = !hasBefore && !hasAfter;
      back.ariaDisabled = hasBefore ? null : "true";
      on.ariaDisabled = hasAfter ? null : "true";
    },
  };
}

/**
 * The page that each list was turned to, which a redraw of its surroundings must not lose.
 * @type {Map<string, number>}
 */
const turnedTo = new Map();

/**
 * Items that are all at hand, a page at a time.
 * @template T
 * @param {object} options
 * @param {string} options.name
 * @param {string} options.key Tells this list from others of its name.
 * @param {T[]} options.items
 * @param {number} options.size
 * @param {(items: T[], start: number) => HTMLElement} options.draw
 * @param {number} [options.around] The index of an item whose page comes first.
 */
export function paged({ name, key, items, size, draw, around = 0 }) {
  if (items.length <= size) return draw(items, 0);
  const lastPage = Math.floor((items.length - 1) / size);
  const page = () => Math.min(turnedTo.get(name + key) ?? Math.floor(around / size), lastPage);
  const body = h("div");
  const bar = pager(name, (step) => {
    turnedTo.set(name + key, page() + step);
    show();
  });
  function show() {
    const start = page() * size;
    const end = Math.min(start + size, items.length);
    bar.show(
      `${number(start + 1)} to ${number(end)} of ${number(items.length)}`,
      start > 0,
      page() < lastPage,
    );
    fill(body, draw(items.slice(start, end), start));
  }
  show();
  return h("div", { class: "paged" }, bar.element, body);
}
