// Importing a file: a dry run first, again after each change of an option, and then the real thing.

import { ApiError } from "../api/http.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, sized } from "../ui/dom.js";
import { count, messageOf, number, size, words } from "../ui/format.js";
import { button, figures, notice } from "../ui/parts.js";
import { toast } from "../ui/toast.js";
import { optionFields } from "./import-options.js";

const TYPING_PAUSE_MS = 500;

/**
 * Returns its dialog.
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
  let [latest, typingTimer] = [0, 0];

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
    if (!isDryRun) {
      cancel.focus();
      dialog.scrollTo(0, 0);
    }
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
      fail(error, isDryRun);
    }
  }

  /** @param {unknown} error @param {boolean} isDryRun */
  function fail(error, isDryRun) {
    const isOutage = error instanceof ApiError && (error.status === 0 || error.status >= 500);
    const doubt =
      isOutage && !isDryRun ? " The import may have been done all the same, so look at the map first." : "";
    const tryAgain = () => {
      cancel.focus();
      return run(true);
    };
    fill(
      outcome,
      notice("bad", messageOf(error), doubt),
      error instanceof ApiError && problemList(error.errors, error.message),
      isOutage && h("div", {}, button("Try again", tryAgain)),
    );
    options.element.inert = false;
    options.element.open ||= error instanceof ApiError && !isOutage;
    if (!isDryRun && !dialog.open) toast(`${file.name}: ${messageOf(error)}${doubt}`, "alert");
  }

  /** @param {Api.ImportReport} report */
  function finish(report) {
    options.element.remove();
    start.remove();
    if (dialog.open) cancel.focus();
    else toast(`Imported ${file.name}.`);
    if (!signal.aborted) onImported(report);
  }

  // From the first keystroke, so that Import never runs with options whose dry run was not shown.
  options.element.oninput = ({ target }) => {
    const isTyped = target instanceof HTMLInputElement && target.type === "text";
    latest++;
    start.disabled = true;
    clearTimeout(typingTimer);
    if (isTyped) typingTimer = window.setTimeout(() => dialog.open && void run(true), TYPING_PAUSE_MS);
    else void run(true);
  };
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
  return dialog;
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
