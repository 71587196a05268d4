// Forms. The server checks the values, and its complaints appear under the fields that they name.

import { ApiError } from "../api/http.js";
import { fill, h } from "./dom.js";
import { messageOf } from "./format.js";
import { notice, whileBusy } from "./parts.js";

/** @import { Control } from "./controls.js" */
/** @import { Content } from "./dom.js" */

let lastId = 0;

/** @param {string} label @param {Control} control @param {Content} [hint] */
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

/** @param {Content[]} fields */
export const fieldRow = (...fields) => h("div", { class: "field-row" }, ...fields);

/**
 * Returns a function that gives only what has been edited from now on. Sending the rest too would undo
 * whatever somebody else has changed meanwhile.
 * @template {Record<string, unknown>} Values
 * @param {() => Values} read
 */
export function watchEdits(read) {
  const before = read();
  const isEdited = (/** @type {[string, unknown]} */ [name, value]) =>
    JSON.stringify(value) !== JSON.stringify(before[name]);
  return () => /** @type {Partial<Values>} */ (Object.fromEntries(Object.entries(read()).filter(isEdited)));
}

/**
 * @param {object} options
 * @param {Content} options.fields
 * @param {string} options.label Of the submit button.
 * @param {() => Promise<unknown>} options.submit
 * @param {string} [options.style]
 * @param {Content} [options.beside] Other buttons.
 */
export function form({ fields, label, submit, style = "primary", beside }) {
  const failure = h("div", { class: "failure" });
  const submitButton = h("button", { class: `button ${style}`, "data-key": label }, h("span", {}, label));
  const element = h("form", {}, fields, failure, h("div", { class: "actions" }, submitButton, beside));

  /** @param {unknown} [error] */
  function report(error) {
    const problems = Object.entries(error instanceof ApiError ? error.errors : {});
    const unplaced = placeProblems(element, problems);
    const rest = problems.length === 0 && error !== undefined ? [messageOf(error)] : unplaced;
    fill(
      failure,
      rest.length > 0 &&
        notice(
          "bad",
          rest.map((text) => h("p", {}, text)),
        ),
    );
    const firstInvalid = element.querySelector("[aria-invalid]");
    if (firstInvalid instanceof HTMLElement) firstInvalid.focus();
    else failure.scrollIntoView({ block: "nearest" });
  }
  element.onsubmit = (event) => {
    event.preventDefault();
    if (!submitButton.ariaDisabled) whileBusy(submitButton, submit).then(() => report(), report);
  };
  return element;
}

/**
 * Returns those that no field in sight is named for.
 * @param {HTMLFormElement} element
 * @param {[path: string, messages: string[]][]} problems
 */
function placeProblems(element, problems) {
  const controls = /** @type {Control[]} */ ([...element.querySelectorAll(".field [name]")]);
  const labels = new Map(controls.map((control) => [control.name, control.labels?.[0]?.textContent]));
  const unplaced = new Map(problems);
  for (const control of controls) {
    const isAbout = (/** @type {string} */ path) => path.replace(/\.\d+$/, "") === control.name;
    const own = control.closest("[hidden]") ? [] : [...unplaced].filter(([path]) => isAbout(path));
    for (const [path] of own) unplaced.delete(path);
    const text = own.flatMap(([, messages]) => messages).join(" ");
    const inLabels = text.replace(/\b[a-z]+_[a-z_]+\b/g, (name) =>
      labels.has(name) ? `“${labels.get(name)}”` : name,
    );
    control.ariaInvalid = text ? "true" : null;
    element.querySelector(`#${control.id}-problem`)?.replaceChildren(inLabels);
  }
  return [...unplaced].map(([path, messages]) => `${path}: ${messages.join(" ")}`);
}
