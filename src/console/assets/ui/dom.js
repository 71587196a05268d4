// The one way that elements are made. A string is always text, never markup.

/**
 * @typedef {Node | string | false | null | undefined} Leaf
 * @typedef {Leaf | (Leaf | Leaf[])[]} Content
 * @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] A function listens: `onclick` for `click`.
 * @param {Content[]} content
 */
export function h(tag, attributes = {}, ...content) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(content));
  return element;
}

/**
 * Replaces what is in `parent`. The focus, and how far an element is scrolled, pass to the one with the same `data-key`.
 * @param {Element} parent
 * @param {Content[]} content
 */
export function fill(parent, ...content) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = [...parent.querySelectorAll("[data-key][tabindex]")].map((box) => ({
    box,
    top: box.scrollTop,
  }));
  parent.replaceChildren(...nodes(content));
  /** @param {Element | null} element */
  const heirOf = (element) => {
    const key = element?.getAttribute("data-key");
    return key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  };
  for (const { box, top } of scrolled) heirOf(box)?.scrollTo({ top });
  const heir = heirOf(focused);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Sets custom properties, which the Content-Security-Policy forbids in a `style` attribute.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Record<string, number>} values
 */
export function sized(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** @param {string} id One of those in index.html. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Content[]} content */
const nodes = (content) => content.flat(2).filter((leaf) => typeof leaf === "string" || leaf instanceof Node);
