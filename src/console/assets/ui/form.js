// Forms. The server checks the values, and its complaints appear under the fields that they name.

import { ApiError } from "../api/http.js";
import { fill, h } from "./dom.js";
import { messageOf } from "./format.js";
import { notice, whileBusy } from "./parts.js";

/** @import { Attributes, Content } from "./dom.js" */

let lastId = 0;

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} control Named as the API names the value.
 * @param {Content} [hint]
 */
export function field(label, control, hint) {
  control.id = `field-${++lastId}`;
  control.setAttribute("aria-describedby", `${control.id}-hint ${control.id}-problem`);
  return h(
    "div",
    { class: control.type === "checkbox" ? "field check" : "field" },
    h("label", { for: control.id }, label),
    control,
    h("small", { id: `${control.id}-hint` }, hint),
    h("small", { id: `${control.id}-problem`, class: "problem", role: "alert" }),
  );
}

/** @param {string} name @param {Attributes} [attributes] */
export const input = (name, attributes) =>
  h("input", { name, autocomplete: "off", spellcheck: "false", ...attributes });

/** @param {string} label @param {string} placeholder */
export const searchBox = (label, placeholder) =>
  input("search", { type: "search", placeholder, "aria-label": label });

/** @param {string} name @param {boolean} checked */
export const checkbox = (name, checked) => h("input", { type: "checkbox", name, checked });

/** @param {string} name @param {[value: string, label: string][]} choices @param {Attributes} [attributes] */
export function select(name, choices, attributes) {
  return h(
    "select",
    { name, ...attributes },
    choices.map(([value, label]) => h("option", { value }, label)),
  );
}

/** @param {HTMLInputElement | HTMLSelectElement} control Blank gives null. */
export const numberIn = (control) => (control.value === "" ? null : Number(control.value));

/**
 * @param {object} options
 * @param {Content} options.fields
 * @param {string} options.label Of the submit button.
 * @param {() => Promise<unknown>} options.submit
 * @param {string} [options.style]
 * @param {Content} [options.beside] Other buttons.
 */
export function form({ fields, label, submit, style = "primary", beside }) {
  const [failure, submitButton] = [
    h("div", { class: "failure" }),
    h("button", { class: `button ${style}` }, h("span", {}, label)),
  ];
  const element = h("form", {}, fields, failure, h("div", { class: "actions" }, submitButton, beside));

  /** @param {unknown} [error] */
  const report = (error) => {
    const problems = error instanceof ApiError ? error.errors : {};
    for (const control of element.querySelectorAll("input, select")) {
      const messages = problems[control.getAttribute("name") ?? ""];
      control.ariaInvalid = messages ? "true" : null;
      element.querySelector(`#${control.id || "none"}-problem`)?.replaceChildren(messages?.join(" ") ?? "");
    }
    const firstInvalid = element.querySelector("[aria-invalid]");
    if (firstInvalid instanceof HTMLElement) firstInvalid.focus();
    fill(failure, error !== undefined && !firstInvalid && notice("bad", messageOf(error)));
  };
  element.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submitButton, submit).then(() => report(), report);
  };
  return element;
}
