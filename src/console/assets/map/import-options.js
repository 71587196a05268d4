import { h } from "../ui/dom.js";
import { checkbox, field, input, select } from "../ui/form.js";

/** @param {boolean} isTable */
export function optionFields(isTable) {
  const source = isTable ? "column" : "property";
  const texts = [
    ["id_field", `Id ${source}`, "external_id"],
    ["name_field", `Name ${source}`, "name"],
    ["radius_field", `Radius ${source}`, "radius_meters"],
    ...(isTable
      ? [
          ["lat_field", "Latitude column", "latitude"],
          ["lng_field", "Longitude column", "longitude"],
        ]
      : []),
    ["default_radius", "Default radius (metres)", "100"],
    ["tags", "Add tags", "Separated by commas"],
  ].map(([name = "", label = "", placeholder]) => ({ label, control: input(name, { placeholder }) }));
  const charset = select("charset", [
    ["utf-8", "UTF-8"],
    ["windows-1252", "Windows-1252"],
  ]);
  const [skip, deleteMissing] = [checkbox("on_error", false), checkbox("delete_missing", false)];
  return {
    element: h(
      "details",
      { class: "options" },
      h("summary", {}, "Options"),
      h(
        "div",
        { class: "stack" },
        field("Skip those with errors", skip, [
          h("code", {}, "on_error=skip"),
          ". Otherwise one error refuses the whole file.",
        ]),
        field(
          "Delete those missing from the file",
          deleteMissing,
          "Only locations that have all the tags below, and an id.",
        ),
        h(
          "div",
          { class: "field-grid" },
          texts.map(({ label, control }) => field(label, control, h("code", {}, control.name))),
          field("Encoding", charset),
        ),
      ),
    ),
    charset: () => charset.value,
    query: () => ({
      ...Object.fromEntries(texts.map(({ control }) => [control.name, control.value.trim()])),
      on_error: skip.checked ? "skip" : "",
      delete_missing: deleteMissing.checked ? "true" : "",
    }),
  };
}
