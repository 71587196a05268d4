import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * Takes a file that is dropped, and returns a function that asks for one. The whole page takes it, an
 * open dialog too, because the browser would otherwise open or download a file that just missed.
 * @param {HTMLElement} stage What is veiled meanwhile.
 * @param {AbortSignal} signal
 * @param {(file: File) => void} onFile
 */
export function acceptFiles(stage, signal, onFile) {
  const picker = h("input", {
    type: "file",
    accept: ".geojson,.geojsonl,.geojsons,.json,.jsonl,.ndjson,.csv,.tsv,.psv,.txt",
    hidden: true,
  });
  const veil = h("div", { class: "drop-veil", hidden: true }, icon("upload"), "Drop it for a dry run");
  stage.append(picker, veil);
  picker.onchange = () => {
    if (picker.files?.[0]) onFile(picker.files[0]);
    picker.value = "";
  };

  /** @param {DragEvent} event */
  const follow = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    veil.hidden = event.type === "drop" || (event.type === "dragleave" && !event.relatedTarget);
    if (event.type === "drop" && event.dataTransfer.files[0]) onFile(event.dataTransfer.files[0]);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    addEventListener(type, follow, { signal });
  return () => picker.click();
}
