// A list beside the details of the item that the address names. On a narrow screen, one or the other.

import { followItem } from "../route.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Content } from "./dom.js" */

/**
 * @param {object} options
 * @param {AbortSignal} options.signal
 * @param {Content} options.filters They span both panes, so that opening an item moves no row.
 * @param {Content} options.list Its items are links whose `data-items` lists the ids that they stand for.
 * @param {() => string} options.listAddress
 * @param {(itemId: string, signal: AbortSignal) => Content} options.details
 */
export function split({ signal, filters, list, listAddress, details }) {
  const listPane = h("div", { class: "list-pane" }, list);
  const detailPane = h("section", { class: "detail-pane", "aria-label": "Details", tabindex: -1 });
  const element = h("div", { class: "split" }, filters, listPane, detailPane);
  let selected = "";
  let lifetime = new AbortController();

  const rows = () => [...listPane.querySelectorAll("a")].filter((row) => row.dataset.items);
  const currentRow = () => rows().find((row) => selected && row.dataset.items?.includes(selected));
  const markCurrentRow = () => {
    const current = currentRow();
    for (const row of rows()) row.ariaCurrent = row === current ? "true" : null;
  };
  new MutationObserver(markCurrentRow).observe(listPane, { childList: true, subtree: true });

  followItem(signal, (itemId) => {
    const leftRow = currentRow();
    const hadFocus = element.contains(document.activeElement);
    lifetime.abort();
    selected = itemId;
    lifetime = new AbortController();
    element.classList.toggle("open", itemId !== "");
    const back = h(
      "a",
      { class: "button quiet back", href: listAddress(), "aria-label": "Back to the list" },
      icon("close"),
    );
    fill(detailPane, itemId && [back, details(itemId, AbortSignal.any([signal, lifetime.signal]))].flat());
    markCurrentRow();
    const isFocusLost = !(
      document.activeElement?.checkVisibility() && element.contains(document.activeElement)
    );
    if (hadFocus && isFocusLost) (itemId ? detailPane : leftRow)?.focus();
  });

  element.onkeydown = (event) => {
    if (event.key === "Escape" && selected) location.hash = listAddress();
    const at = rows().findIndex((row) => row === event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = at >= 0 && step && rows()[at + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
    if (selected) location.replace(next.href);
  };
  return element;
}
