import { checkbox, input, numberInput, options, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { field } from "../ui/form.js";
import { CHARSETS, labelsFor } from "./wording.js";

/** @import { Control } from "../ui/controls.js" */
/** @typedef {ReturnType<typeof labelsFor>} Labels */

/**
 * Each option that names a column, and the field of the answer that says which was read.
 * @type {[keyof Labels, keyof Api.ImportFields | null][]}
 */
const SOURCES = [
  ["id_field", "external_id"],
  ["name_field", "name"],
  ["lat_field", "latitude"],
  ["lng_field", "longitude"],
  ["lat_lng_field", null],
  ["radius_field", "radius_meters"],
];

/**
 * How the file is read is remembered under `memory`. What may be skipped or deleted is asked each time.
 * @param {boolean} isTable
 * @param {string} memory
 */
export function optionFields(isTable, memory) {
  const labels = labelsFor(isTable);
  const remembered = new URLSearchParams(localStorage.getItem(memory) ?? "");
  const recall = (/** @type {string} */ name) => remembered.get(name) ?? "";
  const sources = SOURCES.filter(([name]) => isTable || !/lat|lng/.test(name)).map(([name, read]) => {
    const control = select(name, [[recall(name), recall(name) || "Automatic"]]);
    return { control, read };
  });
  const radius = input("default_radius", { value: recall("default_radius"), placeholder: "100" });
  const tags = input("tags", { value: recall("tags"), placeholder: "Separated by commas" });
  const charset = select("charset", [...CHARSETS], { value: recall("charset") });
  const skip = checkbox("on_error", false);
  const deleteMissing = checkbox("delete_missing", false);
  const mostDeleted = numberInput("max_deleted", null, "Ten, or a fifth");
  const texts = [...sources.map(({ control }) => control), radius, tags];
  const valuesOf = (/** @type {Control[]} */ controls) =>
    Object.fromEntries(controls.map(({ name, value }) => [name, value.trim()]));

  /** @param {Control} control @param {string} [hint] */
  const labelled = (control, hint) =>
    field(labels[/** @type {keyof Labels} */ (control.name)], control, hint);
  const mostDeletedField = h("div", { class: "field-grid", hidden: true }, labelled(mostDeleted));
  deleteMissing.oninput = () => (mostDeletedField.hidden = !deleteMissing.checked);
  const isRecalled = texts.some(({ value }) => value) || charset.value !== "utf-8";

  return {
    element: h(
      "div",
      { class: "stack options" },
      isRecalled && h("small", {}, "These are the choices that were last made for a file of this name."),
      h(
        "div",
        { class: "field-grid" },
        [...texts, charset].map((control) => labelled(control)),
      ),
      labelled(skip, "Otherwise one error refuses the whole file."),
      labelled(deleteMissing, "Only locations that have all the tags above, and an id."),
      mostDeletedField,
    ),
    charset: () => charset.value,
    query: () => ({
      ...valuesOf(texts),
      on_error: skip.checked ? "skip" : "",
      delete_missing: deleteMissing.checked ? "true" : "",
      max_deleted: deleteMissing.checked ? mostDeleted.value : "",
    }),
    remember: () =>
      localStorage.setItem(memory, new URLSearchParams(valuesOf([...texts, charset])).toString()),

    /** @param {string[]} names The file's own. @param {Api.ImportFields} [used] */
    offer(names, used) {
      for (const { control, read } of sources) {
        const found = !control.value && read && used && `: ${used[read] ?? "none"}`;
        const ownId = !isTable && control.name === "id_field" ? "$id" : "";
        const offered = [...new Set([...names, ownId, control.value])].filter(Boolean);
        const labelOf = (/** @type {string} */ name) => (name === ownId ? "The feature's own id" : name);
        const choices = offered.map((name) => /** @type {const} */ ([name, labelOf(name)]));
        fill(control, options([["", `Automatic${found || ""}`], ...choices], control.value));
      }
    },
  };
}
