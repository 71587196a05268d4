// A click means what it meant when it was aimed, whatever the page has loaded or done since.

const CONTROLS = "a, button, input, select, summary, textarea";

/** The longest gap between the clicks of a double click, on most systems. */
export const DOUBLE_CLICK_MS = 500;

/** @type {PointerEvent | undefined} */
let lastMove;
/** @type {Element | null} */
let firstClicked = null;

export function guardClicks() {
  addEventListener("pointermove", (event) => (lastMove = event.pointerType === "touch" ? undefined : event));
  document.documentElement.addEventListener("pointerleave", () => (lastMove = undefined));
  addEventListener("click", dropSecondClick, { capture: true });
  addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && event.preventDefault());
}

/**
 * A double click presses a button once, and never reaches what its first click put there.
 * @param {MouseEvent} event
 */
function dropSecondClick(event) {
  const control = event.target instanceof Element ? event.target.closest(`${CONTROLS}, label`) : null;
  if (event.detail === 1) firstClicked = control;
  if (event.detail < 2) return;
  if (control === firstClicked && !control?.matches("button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Names the control under the pointer, in a way that outlasts a redraw. */
export function aim() {
  const control =
    lastMove && document.elementFromPoint(lastMove.clientX, lastMove.clientY)?.closest(CONTROLS);
  return control && (control.getAttribute("data-key") ?? control.textContent);
}

/**
 * A finger gives no warning, so on a touch screen everything may be about to be pressed.
 * @param {Element} element
 */
export const isPointedAt = (element) => element.matches(":hover") || matchMedia("(hover: none)").matches;

/**
 * A control that is replaced between the press and the release gets no click.
 * @param {Element} element
 */
export async function released(element) {
  while (element.matches(":active")) await new Promise((resolve) => setTimeout(resolve, 50));
}
