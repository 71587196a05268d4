// A list that the server searches and pages, and that keeps itself fresh.
//
// While the pointer is over it, its rows keep their places: each is brought up to date where it is, one
// that has gone is dimmed, and new ones are only counted until the pointer leaves.

import { fill, h } from "./dom.js";
import { number } from "./format.js";
import { pager } from "./pager.js";
import { button } from "./parts.js";
import { isPointedAt } from "./pointer.js";
import { region } from "./region.js";

/** @import { Content } from "./dom.js" */
/** @import { Filter, View } from "./view.js" */

/**
 * @template {{ id: string }} T
 * @param {object} options
 * @param {AbortSignal} options.signal
 * @param {string} options.name Such as `Devices`.
 * @param {View} options.view
 * @param {(filter: Filter, cursor?: string) => Promise<Api.Page<T>>} options.load
 * @param {(item: T, isGone: boolean) => Content} options.row
 * @param {(isFiltered: boolean) => Content} options.empty
 * @param {(count: string) => string} [options.caption]
 * @param {number} [options.every]
 * @param {[back: string, on: string]} [options.steps]
 * @param {() => boolean} [options.isHeld] Whether rows keep their places wherever the pointer is.
 */
export function list({ signal, name, view, load, row, empty, caption, every, steps, isHeld }) {
  /** @typedef {{ items: T[], next: string | null, filter: Filter, trail: string[] }} Loaded */
  /** @type {Loaded | undefined} */
  let latest;
  /** @type {Loaded | undefined} */
  let placed;

  const bar = pager(name.toLowerCase(), turn, steps);
  /** @type {ReturnType<typeof region>} */
  const content = region({
    signal,
    every,
    async load() {
      const { filter, trail } = view.read();
      const { data, meta } = await load(filter, trail.at(-1));
      return { items: data, next: meta.next_cursor, filter, trail };
    },
    draw(loaded) {
      latest = loaded;
      return rows(isPointedAt(content.element) || Boolean(isHeld?.()));
    },
  });

  /** @param {boolean} keepsPlaces */
  function rows(keepsPlaces) {
    if (!latest) return null;
    const fresh = new Map(latest.items.map((item) => [item.id, item]));
    placed =
      keepsPlaces && fresh.size > 0 && placed?.items.length && isSamePage(placed, latest)
        ? { ...placed, items: placed.items.map((item) => fresh.get(item.id) ?? item) }
        : latest;
    const { items, next, filter, trail } = placed;
    const waiting = fresh.size - items.filter((item) => fresh.has(item.id)).length;
    const isPaged = trail.length > 0 || next !== null;
    const count = isPaged ? `Page ${number(trail.length + 1)}` : number(items.length);
    const news = waiting > 0 && button(`Show ${number(waiting)} new`, catchUp, { style: "quiet news" });
    bar.show(
      [caption?.(count) ?? (isPaged ? count : `${count} in all`), news],
      trail.length > 0,
      next !== null,
    );
    bar.element.hidden = items.length === 0 && !isPaged;
    if (bar.element.hidden) return empty(Object.keys(filter).length > 0);
    const listItem = (/** @type {T} */ item) => {
      // With more pages, it may only have been pushed on to the next.
      const isGone = !fresh.has(item.id) && !latest?.next;
      return h("li", { class: isGone && "gone" }, row(item, isGone));
    };
    return h("ul", { class: "rows", "aria-label": name }, items.map(listItem));
  }

  function catchUp() {
    if (placed !== latest) fill(content.element, rows(false));
  }

  /** @param {-1 | 1} step */
  function turn(step) {
    if (!placed) return;
    const { trail, next } = placed;
    view.turnTo(step > 0 && next ? [...trail, next] : trail.slice(0, -1));
  }

  const element = h("div", { class: "list" }, bar.element, content.element);
  bar.element.hidden = true;
  content.element.onpointerleave = ({ pointerType }) => pointerType === "touch" || isHeld?.() || catchUp();
  view.onChange(() => void content.refresh().then(() => element.parentElement?.scrollTo(0, 0)));
  return {
    element,
    catchUp,
    /** After a change made elsewhere on the page, which rows may move for. */
    reload: () => content.refresh().then(catchUp),
    /**
     * After a change made in a row, which stays where it is.
     * @param {T} [changed]
     */
    refresh(changed) {
      placed &&= { ...placed, items: placed.items.map((item) => (item.id === changed?.id ? changed : item)) };
      if (changed) fill(content.element, rows(true));
      return content.refresh();
    },
  };
}

/** @param {{ filter: Filter, trail: string[] }[]} pages */
const isSamePage = (...pages) =>
  new Set(pages.map(({ filter, trail }) => JSON.stringify([filter, trail]))).size === 1;

/**
 * A row that opens an item.
 * @param {string} id
 * @param {string | (() => unknown)} target An address, or what to do.
 * @param {{ title: string, note: Content, end?: Content }} content
 */
export function itemLink(id, target, { title, note, end }) {
  const attributes = { class: "row item", "data-key": id, "data-items": id };
  const content = [h("strong", {}, title), h("small", {}, note), h("span", { class: "end" }, end)];
  return typeof target === "string"
    ? h("a", { ...attributes, href: target }, content)
    : h("button", { ...attributes, onclick: () => void target() }, content);
}
