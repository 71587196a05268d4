// Which part of a list is in view: its filters, and the cursors that led to its page.

import { addressQuery } from "../route.js";
import { momentIn, showMoment } from "./controls.js";
import { h } from "./dom.js";

/**
 * @typedef {Record<string, string>} Filter By the name of each control that is not blank.
 * @typedef {ReturnType<typeof listView>} View
 * @typedef {{ read(): Filter, write(query: Filter, isStep: boolean): void }} Store
 */

const TYPING_PAUSE_MS = 150;

/**
 * The view of a page's main list. It is in the address, so that a link, a reload and Back keep it.
 * @param {AbortSignal} signal
 * @param {(HTMLInputElement | HTMLSelectElement | HTMLLabelElement)[]} filters
 */
export function addressView(signal, ...filters) {
  const view = listView(addressQuery, filters);
  addEventListener("hashchange", view.follow, { signal });
  return view;
}

/**
 * The view of a lesser list, which starts afresh each time.
 * @param {(HTMLInputElement | HTMLSelectElement)[]} filters
 */
export function passingView(...filters) {
  /** @type {Filter} */
  let kept = {};
  return listView({ read: () => kept, write: (query) => void (kept = query) }, filters);
}

/** @param {Store} store @param {HTMLElement[]} filters */
function listView(store, filters) {
  const element = h("search", { class: "filters" }, filters);
  const controls = [...element.querySelectorAll("input"), ...element.querySelectorAll("select")];
  let announce = () => {};
  let announced = "";
  let typingTimer = 0;

  function read() {
    const query = store.read();
    const given = controls.filter(({ name }) => query[name]);
    return {
      filter: Object.fromEntries(given.map(({ name }) => [name, query[name] ?? ""])),
      trail: query.page?.split(",") ?? [],
    };
  }

  /** @param {Filter} query @param {boolean} isStep */
  function write(query, isStep) {
    store.write(query, isStep);
    announced = JSON.stringify(read());
    announce();
  }

  function follow() {
    if (announced === JSON.stringify(read())) return;
    announced = JSON.stringify(read());
    for (const control of controls) {
      const value = read().filter[control.name] ?? "";
      if (control.type === "datetime-local") showMoment(control, value);
      else control.value = value;
    }
    announce();
  }

  element.oninput = () => {
    /** @param {HTMLInputElement | HTMLSelectElement} control */
    const valueOf = (control) =>
      control.type === "datetime-local" ? momentIn(control) : control.value.trim();
    const apply = () =>
      write(Object.fromEntries(controls.map((one) => [one.name, valueOf(one) ?? ""])), false);
    clearTimeout(typingTimer);
    typingTimer = window.setTimeout(() => element.isConnected && apply(), TYPING_PAUSE_MS);
  };
  follow();
  return {
    element,
    read,
    follow,
    /** @param {() => void} listener */
    onChange: (listener) => void (announce = listener),
    /** @param {string[]} trail */
    turnTo: (trail) => write({ ...read().filter, ...(trail.length > 0 && { page: trail.join() }) }, true),
  };
}
