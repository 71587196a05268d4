// The small pieces that every page is made of.

import { h } from "./dom.js";
import { messageOf } from "./format.js";
import { icon } from "./icons.js";
import { DOUBLE_CLICK_MS } from "./pointer.js";
import { toast } from "./toast.js";

/** @import { Content } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {"neutral" | "good" | "warning" | "bad" | "accent"} Tone */

/**
 * While its action runs it spins and ignores presses, but keeps the focus. A failure becomes a toast.
 * @param {string} label @param {() => unknown} action
 * @param {{ style?: string, icon?: IconName, key?: string, name?: string, isOff?: boolean }} [look]
 *   `name` replaces the label for screen readers. One that `isOff` keeps its place and the focus.
 */
export function button(label, action, { style = "", icon: iconName, key, name, isOff } = {}) {
  const element = h(
    "button",
    {
      type: "button",
      class: `button ${style} ${isOff ? "off" : ""}`,
      "aria-disabled": isOff && "true",
      "data-key": key,
      "aria-label": name,
      title: label ? undefined : name,
    },
    iconName && icon(iconName),
    label && h("span", {}, label),
  );
  element.onclick = () => void whileBusy(element, action).catch((error) => toast(messageOf(error), "alert"));
  return element;
}

/**
 * After a success the control rests until a double click would be over, however quick the server was.
 * @param {HTMLElement} control
 * @param {() => unknown} action
 */
export async function whileBusy(control, action) {
  if (control.ariaDisabled) return;
  let restUntil = performance.now();
  control.ariaBusy = "true";
  control.ariaDisabled = "true";
  try {
    await action();
    restUntil += DOUBLE_CLICK_MS;
  } finally {
    control.ariaBusy = null;
    setTimeout(() => (control.ariaDisabled = null), restUntil - performance.now());
  }
}

/** @param {string} id @param {string} name @param {() => unknown} edit @param {() => unknown} remove */
export const editAndDelete = (id, name, edit, remove) => [
  button("", edit, { style: "quiet", icon: "edit", name: `Edit ${name}`, key: `edit ${id}` }),
  button("", remove, { style: "quiet", icon: "trash", name: `Delete ${name}`, key: `delete ${id}` }),
];

/** @param {string} text @param {Tone} [tone] */
export const badge = (text, tone = "neutral") => h("span", { class: `badge ${tone}` }, text);

/** @param {string[]} texts */
export const chips = (texts) =>
  h(
    "span",
    { class: "chips" },
    texts.map((text) => h("span", { class: "chip", title: text }, text)),
  );

export const brand = () =>
  h(
    "a",
    { class: "brand", href: "#/" },
    h("img", { src: "icon.svg", alt: "" }),
    h("span", {}, "bubbl-server"),
  );

/** @param {string} title @param {Content} summary @param {Content[]} actions */
export function pageHeader(title, summary, ...actions) {
  return h(
    "header",
    { class: "page-header" },
    h("div", {}, h("h1", {}, title), h("p", {}, summary)),
    h("div", { class: "actions" }, ...actions),
  );
}

/** @param {string} title @param {string} summary @param {Content[]} content */
export function card(title, summary, ...content) {
  const header = h("header", {}, h("h2", {}, title), summary && h("p", {}, summary));
  return h("section", { class: "card", "aria-label": title }, header, ...content);
}

/**
 * Stands where there is nothing to show.
 * @param {IconName} iconName
 * @param {string} title
 * @param {string} advice
 * @param {Content[]} actions
 */
export function placeholder(iconName, title, advice, ...actions) {
  return h(
    "div",
    { class: "placeholder" },
    h("span", { class: "emblem" }, icon(iconName)),
    h("h2", {}, title),
    h("p", {}, advice),
    h("div", { class: "actions" }, ...actions),
  );
}

/** @param {Content[]} content */
export const muted = (...content) => h("p", { class: "muted" }, ...content);

/** @param {Tone} tone @param {Content[]} content */
export function notice(tone, ...content) {
  const attributes = { class: `notice ${tone}`, role: tone === "bad" ? "alert" : undefined };
  return h("div", attributes, icon(tone === "good" ? "ok" : "alert"), h("div", {}, ...content));
}

/**
 * Names and values. A row without a value is left out.
 * @param {Record<string, Content>} rows
 */
export function facts(rows) {
  const given = Object.entries(rows).filter(([, value]) => value);
  return h(
    "dl",
    { class: "facts" },
    given.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}

/**
 * Large numbers with their names.
 * @param {Record<string, string>} values
 */
export function figures(values) {
  const figure = (/** @type {[string, string]} */ [name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value));
  return h("dl", { class: "figures" }, Object.entries(values).map(figure));
}

/**
 * At phone width each row becomes a block.
 * @param {string[]} headings A blank one is for buttons.
 * @param {Content[][]} rows
 */
export function table(headings, rows) {
  const heading = (/** @type {string} */ text) =>
    h("th", {}, text || h("span", { class: "unseen" }, "Actions"));
  const cell = (/** @type {Content} */ content, /** @type {number} */ column) =>
    h("td", { "data-heading": headings[column] }, content);
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, headings.map(heading))),
    h(
      "tbody",
      {},
      rows.map((cells) => h("tr", {}, cells.map(cell))),
    ),
  );
}
