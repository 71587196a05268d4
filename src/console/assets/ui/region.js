// A part of a page that loads its own data, with its loading and error states, and keeps it fresh.

import { fill, h } from "./dom.js";
import { messageOf } from "./format.js";
import { button, notice, placeholder } from "./parts.js";

/** @import { Content } from "./dom.js" */

/**
 * @template T
 * @param {object} options
 * @param {AbortSignal} options.signal
 * @param {() => Promise<T>} options.load
 * @param {(data: T, refresh: () => Promise<void>) => Content} options.draw Called again only when the data differs.
 * @param {number} [options.every] Milliseconds between loads. Without it, only `refresh` loads again.
 * @param {Content} [options.wayOut] Offered beside "Try again".
 */
export function region({ signal, load, draw, every, wayOut }) {
  const skeleton = h(
    "div",
    { class: "skeleton", role: "progressbar", "aria-label": "Loading" },
    h("i"),
    h("i"),
    h("i"),
  );
  const element = h("div", { class: "region" }, skeleton);
  /** @type {{ json?: string, failure?: string, warning?: Element }} */
  let shown = {};
  let latest = 0;

  async function refresh() {
    const turn = ++latest;
    const isWanted = () => turn === latest && !signal.aborted;
    try {
      const data = await load();
      if (isWanted()) showData(data);
    } catch (error) {
      if (isWanted()) showFailure(messageOf(error));
    }
  }

  /** @param {T} data */
  function showData(data) {
    const json = JSON.stringify(data);
    shown.warning?.remove();
    if (json !== shown.json) fill(element, draw(data, refresh));
    shown = { json };
  }

  /**
   * What was loaded before stays in sight, under a warning.
   * @param {string} failure
   */
  function showFailure(failure) {
    if (failure === shown.failure) return;
    shown.warning?.remove();
    shown.failure = failure;
    if (shown.json) element.prepend((shown.warning = notice("bad", failure, " This may be out of date.")));
    else
      fill(
        element,
        placeholder("alert", "This could not be loaded", failure, button("Try again", refresh), wayOut),
      );
  }

  if (every) poll(signal, every, refresh);
  else void refresh();
  return { element, refresh };
}

/**
 * Runs `work` now, and again after each rest while the tab is in sight. A failure only waits for the next turn.
 * @param {AbortSignal} signal @param {number} rest In milliseconds. @param {() => Promise<void>} work
 */
export function poll(signal, rest, work) {
  function turn() {
    const started = performance.now();
    // Slow work earns a longer rest, so that watching a busy server adds little to its load.
    const nextRest = () => Math.max(rest, Math.min(4 * (performance.now() - started), 10_000));
    const again = () => setTimeout(() => requestAnimationFrame(turn), nextRest());
    if (!signal.aborted) work().then(again, again);
  }
  turn();
}
