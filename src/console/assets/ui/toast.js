// Notes that float over the page, so that they move nothing on it.

import { byId, fill, h } from "./dom.js";
import { icon } from "./icons.js";

let timer = 0;

/**
 * A passing note, which screen readers announce.
 * @param {string} message
 * @param {"ok" | "alert"} [kind]
 */
export function toast(message, kind = "ok") {
  byId("toasts").replaceChildren(h("div", { class: "toast" }, icon(kind), message));
  clearTimeout(timer);
  timer = window.setTimeout(() => byId("toasts").replaceChildren(), kind === "ok" ? 4000 : 8000);
}

/** @type {Map<object, Element>} */
const standing = new Map();

/**
 * A note that stays until its owner takes it back. Of several, the oldest is shown.
 * @param {object} owner
 * @param {Element} [note]
 */
export function standingNote(owner, note) {
  if (!note) standing.delete(owner);
  else if (note.textContent !== standing.get(owner)?.textContent) standing.set(owner, note);
  const [oldest = null] = standing.values();
  if (oldest !== byId("notes").firstChild) fill(byId("notes"), oldest);
}
