// Importing a file: a dry run first, again after each change of an option, and then the real thing.

import { ApiError } from "../api/http.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { messageOf, size } from "../ui/format.js";
import { button, notice } from "../ui/parts.js";
import { toast } from "../ui/toast.js";
import { isTable, likelyColumns } from "./file.js";
import { optionFields } from "./options.js";
import { refusalView, reportView } from "./report.js";
import { wordingFor } from "./wording.js";

const TYPING_PAUSE_MS = 500;

/**
 * Returns its dialog.
 * @param {import("../shell.js").Context} context
 * @param {File} file
 * @param {(report: Api.ImportReport) => void} onImported
 */
export async function importFile({ api, signal }, file, onImported) {
  const hasColumns = await isTable(file);
  const options = optionFields(hasColumns, `import ${hasColumns ? "table" : "GeoJSON"} ${file.name}`);
  const wording = wordingFor(hasColumns);
  const outcome = h("div", { class: "stack outcome", "aria-live": "polite", tabindex: 0 });
  const start = button("Import", () => run(false), { style: "primary" });
  const cancel = button("Cancel", () => dialog.close());
  let latest = 0;
  let typingTimer = 0;
  /** The encoding in which the columns on offer were read. */
  let offeredIn = "";

  /** @param {import("../api/http.js").Query} query @param {(share: number) => void} [onProgress] */
  function send(query, onProgress) {
    const contentType = `${hasColumns ? "text/csv" : "application/geo+json"}; charset=${options.charset()}`;
    return api.import(query, { file, contentType, onProgress });
  }

  /** On a narrow screen the outcome is above the options, and must be in sight. */
  function focusCancel() {
    cancel.focus();
    dialog.scrollTo(0, 0);
  }

  /** @param {boolean} isDryRun */
  async function run(isDryRun) {
    const turn = ++latest;
    const progress = progressView(isDryRun ? "Checking the file" : "Importing");
    fill(outcome, progress.element);
    if (!isDryRun) focusCancel();
    start.disabled = true;
    options.element.inert = !isDryRun;
    // Closing the dialog cannot call back an import that has been sent.
    cancel.textContent = isDryRun ? "Cancel" : "Close";
    try {
      const report = await send({ ...options.query(), dry_run: isDryRun ? "true" : "" }, progress.show);
      if (turn !== latest) return;
      fill(outcome, reportView(report, wording));
      options.offer(report.available_fields ?? [], report.fields);
      offeredIn = options.charset();
      start.disabled = !isDryRun;
      if (!isDryRun) finish(report);
    } catch (error) {
      if (turn === latest) await fail(error, isDryRun);
    }
  }

  /** @param {unknown} error @param {boolean} isDryRun */
  async function fail(error, isDryRun) {
    const isOutage = error instanceof ApiError && (error.status === 0 || error.status >= 500);
    const doubt =
      isOutage && !isDryRun ? " The import may have been done all the same, so look at the map first." : "";
    const tryAgain = () => {
      focusCancel();
      return run(true);
    };
    options.element.inert = false;
    if (!isDryRun && !dialog.open)
      toast(`${file.name}: ${wording.message(messageOf(error))}${doubt}`, "alert");
    if (error instanceof ApiError && !isOutage) {
      fill(outcome, refusalView(error, wording));
      if (offeredIn !== options.charset()) await offerColumns();
    } else
      fill(
        outcome,
        notice("bad", messageOf(error), doubt),
        isOutage && h("div", {}, button("Try again", tryAgain)),
      );
  }

  /** A refusal lists no columns, just when they are needed. The most lenient dry run usually does. */
  async function offerColumns() {
    offeredIn = options.charset();
    const lenient = await send({ dry_run: "true", on_error: "skip" }).catch(() => null);
    options.offer(
      lenient?.available_fields ?? (hasColumns ? await likelyColumns(file, offeredIn) : []),
      lenient?.fields,
    );
  }

  /** @param {Api.ImportReport} report */
  function finish(report) {
    if (dialog.open) focusCancel();
    else toast(`Imported ${file.name}.`);
    if (!signal.aborted) onImported(report);
  }

  // From the first keystroke, so that Import never runs with options whose dry run was not shown.
  options.element.oninput = ({ target }) => {
    const isTyped = target instanceof HTMLInputElement && target.type !== "checkbox";
    latest++;
    start.disabled = true;
    options.remember();
    clearTimeout(typingTimer);
    if (isTyped) typingTimer = window.setTimeout(() => dialog.open && void run(true), TYPING_PAUSE_MS);
    else void run(true);
  };
  const dialog = openDialog(signal, "Import locations", () =>
    h(
      "div",
      { class: "stack" },
      h("p", { class: "muted" }, `${file.name} · ${size(file.size)} · ${hasColumns ? "a table" : "GeoJSON"}`),
      h("div", { class: "import" }, outcome, options.element),
      h("div", { class: "actions" }, start, cancel),
    ),
  );
  dialog.classList.add("widest");
  focusCancel();
  void run(true);
  return dialog;
}

/** @param {string} work What the server does once it has the file. */
function progressView(work) {
  const bar = h("progress", { value: 0, "aria-label": "Upload" });
  const stage = h("span", {}, "Uploading");
  return {
    element: h("div", { class: "progress" }, stage, bar),
    show: (/** @type {number} */ share) => {
      if (share < 1) bar.value = share;
      else bar.removeAttribute("value");
      stage.textContent = share < 1 ? `Uploading, ${Math.floor(share * 100)}%` : work;
    },
  };
}
