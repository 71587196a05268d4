// A part of a page that loads its own data, with its loading and error states, and keeps it fresh.

import { ApiError } from "../api/http.js";
import { fill, h } from "./dom.js";
import { messageOf } from "./format.js";
import { button, notice, placeholder } from "./parts.js";
import { aim, released } from "./pointer.js";
import { standingNote } from "./toast.js";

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
  const bars = [h("i"), h("i"), h("i")];
  const skeleton = h("div", { class: "skeleton", role: "progressbar", "aria-label": "Loading" }, bars);
  const element = h("div", { class: "region" }, skeleton);
  /** @type {{ json?: string, failure?: string }} */
  let shown = {};
  let latest = 0;
  let latestUpdate = Promise.resolve();
  let isAsked = false;

  const update = () => (latestUpdate = takeTurn(++latest));

  /**
   * One that is overtaken ends with the one that overtook it, so its caller finds the page up to date.
   * @param {number} turn
   */
  async function takeTurn(turn) {
    const isWanted = () => turn === latest && !signal.aborted;
    try {
      const data = await load();
      await released(element);
      if (isWanted()) showData(data);
    } catch (error) {
      if (isWanted()) showFailure(error);
    }
    if (turn !== latest) await latestUpdate;
  }

  function refresh() {
    isAsked = true;
    return update();
  }

  /**
   * News that nobody asked for is taken back if it moved what the pointer is on. The next turn tries again.
   * @param {T} data
   */
  function showData(data) {
    const json = JSON.stringify(data);
    const aimed = shown.json && !isAsked && aim();
    const before = [...element.childNodes];
    isAsked = false;
    if (json !== shown.json) fill(element, draw(data, refresh));
    if (aimed && aimed !== aim()) {
      fill(element, before);
      standingNote(element, notice("neutral", "An update is waiting for the pointer to move away."));
    } else {
      shown = { json };
      standingNote(element);
    }
  }

  /**
   * What was loaded before stays in sight under a warning, unless it no longer exists.
   * @param {unknown} error
   */
  function showFailure(error) {
    const failure = messageOf(error);
    const isGone = error instanceof ApiError && error.status === 404;
    if (shown.json && !isGone)
      return standingNote(element, notice("bad", failure, " This may be out of date."));
    standingNote(element);
    if (failure === shown.failure) return;
    shown = { failure };
    const tryAgain = button("Try again", refresh);
    fill(element, placeholder("alert", "This could not be loaded", failure, tryAgain, wayOut));
  }

  signal.addEventListener("abort", () => standingNote(element));
  if (every) poll(signal, every, update);
  else void update();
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
