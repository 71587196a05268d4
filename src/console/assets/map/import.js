// Importing a file: a dry run first, again after each change of an option, and then the real thing.

import { ApiError } from "../api/http.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, sized } from "../ui/dom.js";
import { checkbox, field, input, select } from "../ui/form.js";
import { count, messageOf, number, size, words } from "../ui/format.js";
import { button, figures, notice } from "../ui/parts.js";

/**
 * @param {import("../shell.js").Context} context
 * @param {File} file
 * @param {(report: Api.ImportReport) => void} onImported
 */
export function importFile({ api, signal }, file, onImported) {
  const isTable = /\.(csv|tsv|txt)$/i.test(file.name);
  const options = optionFields(isTable);
  const outcome = h("div", { class: "stack", "aria-live": "polite" });
  const start = button("Import", () => run(false), { style: "primary" });
  const cancel = button("Cancel", () => dialog.close());
  let latest = 0;

  /** @param {boolean} isDryRun */
  async function run(isDryRun) {
    const turn = ++latest;
    const [bar, stage] = [h("progress", { value: 0, "aria-label": "Upload" }), h("span", {}, "Uploading")];
    const onProgress = (/** @type {number} */ share) => {
      if (share < 1) bar.value = share;
      else bar.removeAttribute("value");
      stage.textContent =
        share < 1 ? `Uploading, ${Math.floor(share * 100)}%` : isDryRun ? "Checking the file" : "Importing";
    };
    // As tall as the report that it replaces, so that the options below stay under the pointer.
    fill(outcome, sized(h("div", { class: "progress" }, stage, bar), { height: outcome.offsetHeight }));
    start.disabled = true;
    options.element.inert = !isDryRun;
    // Closing the dialog cannot call back an import that has been sent.
    cancel.textContent = isDryRun ? "Cancel" : "Close";
    try {
      const contentType = `${isTable ? "text/csv" : "application/geo+json"}; charset=${options.charset()}`;
      const report = await api.import(
        { ...options.query(), dry_run: isDryRun ? "true" : "" },
        { file, contentType, onProgress },
      );
      if (turn !== latest) return;
      fill(outcome, reportView(report));
      start.disabled = false;
      if (!isDryRun) finish(report);
    } catch (error) {
      if (turn !== latest) return;
      fill(
        outcome,
        notice("bad", messageOf(error)),
        error instanceof ApiError && problemList(error.errors, error.message),
      );
      options.element.inert = false;
      options.element.open = true;
    }
  }

  /** @param {Api.ImportReport} report */
  function finish(report) {
    options.element.remove();
    start.remove();
    cancel.focus();
    if (!signal.aborted) onImported(report);
  }

  options.element.onchange = () => void run(true);
  const dialog = openDialog(signal, "Import locations", () =>
    h(
      "div",
      { class: "stack" },
      h("p", { class: "muted" }, `${file.name} · ${size(file.size)}`),
      outcome,
      options.element,
      h("div", { class: "actions" }, start, cancel),
    ),
  );
  dialog.classList.add("wide");
  cancel.focus();
  void run(true);
}

/** @param {boolean} isTable */
function optionFields(isTable) {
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

/** @param {Api.ImportReport} report */
function reportView({ created, updated, unchanged, skipped, deleted, dry_run, warnings, errors }) {
  const amounts = Object.entries({ created, updated, unchanged, skipped, deleted });
  // That one warns a client's author about the real service, and the dry run itself sets it off.
  const relevant = warnings.filter(({ code }) => code !== "not_documented_by_bubbl");
  return [
    notice(
      "good",
      dry_run
        ? "Dry run: nothing has changed yet. An import would do this."
        : `Imported ${count(created + updated + unchanged, "location")}.`,
    ),
    figures(Object.fromEntries(amounts.map(([name, amount]) => [words(name), number(amount)]))),
    relevant.map((warning) =>
      notice(
        "warning",
        h("strong", {}, `${words(warning.code)} (${number(warning.count)})`),
        h("div", {}, warning.message),
      ),
    ),
    problemList(errors),
  ];
}

/** @param {Record<string, string[]>} problems @param {string} [alreadySaid] */
function problemList(problems, alreadySaid = "") {
  const rows = Object.entries(problems).map(([place, messages]) => ({ place, text: messages.join(" ") }));
  if (
    rows.every(
      ({ place, text }) => alreadySaid.includes(text) && (place === "body" || alreadySaid.includes(place)),
    )
  )
    return null;
  return h(
    "ul",
    { class: "problems", tabindex: 0, "aria-label": "Errors" },
    rows.map(({ place, text }) => h("li", {}, h("code", {}, place), h("span", {}, text))),
  );
}
