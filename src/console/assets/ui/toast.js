import { byId, h } from "./dom.js";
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
  timer = window.setTimeout(() => byId("toasts").replaceChildren(), kind === "ok" ? 3000 : 8000);
}
