import { h } from "./dom.js";
import { button } from "./parts.js";

/**
 * Part of a form that holds any number of one thing, such as a survey's questions.
 * @template Item, Value
 * @param {string} noun
 * @param {(Item | undefined)[]} items
 * @param {(item?: Item) => { fields: import("./dom.js").Content, read: (path: string) => Value }} editor
 *   `read` also names its controls by the path that the server's complaints will have.
 */
export function repeater(noun, items, editor) {
  /** @type {Set<(path: string) => Value>} */
  const readers = new Set();
  const list = h("div", { class: "stack" });
  const announce = () => void element.dispatchEvent(new Event("input", { bubbles: true }));

  /** @param {Item} [item] */
  function append(item) {
    const { fields, read } = editor(item);
    const remove = () => {
      readers.delete(read);
      entry.remove();
      adder.focus();
      announce();
    };
    const entry = h(
      "div",
      { class: "entry" },
      h("div", { class: "stack" }, fields),
      button("", remove, { style: "quiet", icon: "close", name: `Remove this ${noun}` }),
    );
    readers.add(read);
    list.append(entry);
    return entry;
  }

  function add() {
    append().querySelector("input")?.focus();
    announce();
  }

  const adder = button(`Add a ${noun}`, add, { icon: "plus" });
  const element = h("div", { class: "repeater" }, list, adder);
  for (const item of items) append(item);
  return {
    element,
    read: (/** @type {string} */ path) => [...readers].map((read, at) => read(`${path}.${at}`)),
  };
}
