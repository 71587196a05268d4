// What can be done to a workspace as a whole.

import { download } from "../ui/copy.js";
import { confirmLoss } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { count, messageOf } from "../ui/format.js";
import { button, card } from "../ui/parts.js";
import { toast } from "../ui/toast.js";
import { askForCopy, sourceField } from "./create.js";

/** @import { Context } from "../shell.js" */

/** @param {string} text @param {Node} action */
const row = (text, action) => h("div", { class: "heading-row" }, h("p", {}, text), action);

/** @param {Context} context @param {() => Promise<void>} onReplaced */
export function copiesCard({ api, signal }, onReplaced) {
  const copy = async () => askForCopy(signal, await api.settings());
  const save = async () => download(api.addressOf("snapshot"), `${(await api.settings()).name}.json`);

  /** @param {File} file */
  async function load(file) {
    const { name } = await api.settings();
    const consequence = `Its locations and campaigns are replaced by those of ${file.name}. If the file is refused, nothing changes.`;
    confirmLoss(signal, { label: "Load the snapshot", subject: name, consequence }, async () => {
      const { locations, campaigns } = await api.loadSnapshot(file);
      toast(`Loaded ${count(locations, "location")} and ${count(campaigns, "campaign")} into “${name}”.`);
      await onReplaced();
    });
  }

  const picker = h("input", { type: "file", accept: ".json", hidden: true });
  picker.onchange = () => {
    if (picker.files?.[0]) load(picker.files[0]).catch((error) => toast(messageOf(error), "alert"));
    picker.value = "";
  };
  return card(
    "Copies and snapshots",
    "",
    row(
      "Makes another workspace with this one's data, ids and behaviour.",
      button("Copy workspace", copy, { icon: "copy" }),
    ),
    row(
      "Saves the locations and campaigns as one file, with no secret in it.",
      button("Download a snapshot", save, { icon: "download" }),
    ),
    row(
      "Replaces the locations and campaigns with those of such a file.",
      button("Load a snapshot", () => picker.click(), { icon: "upload" }),
    ),
    picker,
  );
}

/** @param {Context} context @param {() => Promise<void>} onEmptied */
export function lossCard({ api, signal }, onEmptied) {
  const resetting =
    "Empties the data, keys, faults and log, and turns the clock back. Settings and tokens stay.";
  const deleting = "Removes the workspace and all that it holds. Its tokens stop working.";

  async function reset() {
    const { name } = await api.settings();
    const source = sourceField("Then fill it from the workspace");
    const question = {
      label: "Reset workspace",
      subject: name,
      consequence: resetting,
      fields: source.element,
    };
    confirmLoss(signal, question, async () => {
      const from = source.read();
      await api.reset({ from });
      toast(from ? `Reset “${name}” to “${from}”.` : `Reset “${name}”.`);
      await onEmptied();
    });
  }

  async function remove() {
    const { name } = await api.settings();
    confirmLoss(signal, { label: "Delete workspace", subject: name, consequence: deleting }, async () => {
      await api.delete();
      toast(`Deleted “${name}”.`);
      location.hash = "#/";
    });
  }

  return card(
    "Start over",
    "",
    row(resetting, button("Reset workspace", reset, { style: "risky" })),
    row(deleting, button("Delete workspace", remove, { style: "risky" })),
  );
}
