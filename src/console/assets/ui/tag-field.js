import { input } from "./controls.js";
import { fill, h } from "./dom.js";
import { field } from "./form.js";
import { number } from "./format.js";
import { icon } from "./icons.js";
import { region } from "./region.js";

/**
 * A field that holds a list of texts. One may have a comma in it, so only Enter ends it.
 * @param {string} label
 * @param {string} name
 * @param {string[]} initial
 * @param {string} hint
 * @param {{ signal: AbortSignal, find: (text: string) => Promise<Api.Page<Api.Tag>> }} [known] Tags to offer.
 */
export function tagField(label, name, initial, hint, known) {
  const chosen = new Set(initial);
  const control = input(name, { placeholder: "Type one, then press Enter" });
  const typed = () => control.value.trim();
  const chosenChips = h("span", { class: "chips" });
  const offers = known && region({ signal: known.signal, load: () => known.find(typed()), draw: offerChips });

  /** @param {Api.Page<Api.Tag>} page */
  function offerChips({ data, meta }) {
    const chip = (/** @type {Api.Tag} */ { tag, locations }) =>
      chipButton("Add", () => add(tag), icon("plus"), h("span", {}, tag), h("small", {}, number(locations)));
    const note =
      data.length === 0 ? "No location has such a tag." : meta.next_cursor && "Type to find the others.";
    return h("span", { class: "chips offers" }, data.map(chip), note && h("small", {}, note));
  }

  /** @param {string} tag */
  function add(tag) {
    if (tag) chosen.add(tag);
    control.value = "";
    changed();
  }

  function changed() {
    show();
    control.focus();
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function show() {
    const chip = (/** @type {string} */ tag) =>
      chipButton("Remove", () => chosen.delete(tag) && changed(), h("span", {}, tag), icon("close"));
    fill(chosenChips, [...chosen].map(chip));
  }

  control.oninput = () => void offers?.refresh();
  control.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    add(typed());
  };
  const element = field(label, control, hint);
  const box = h("div", { class: "tag-box" }, chosenChips);
  control.replaceWith(box, offers?.element ?? "");
  box.append(control);
  element.classList.add("tags");
  show();
  // What is typed but not yet entered counts, since it is in sight.
  return { element, read: () => [...new Set([...chosen, typed()])].filter(Boolean) };
}

/** @param {string} verb @param {() => unknown} action @param {import("./dom.js").Content[]} content */
function chipButton(verb, action, ...content) {
  const spoken = h("span", { class: "unseen" }, verb);
  return h("button", { type: "button", class: "chip", onclick: () => void action() }, spoken, ...content);
}
