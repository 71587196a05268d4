import { createWorkspace, listWorkspaces } from "../api/workspace.js";
import { addressOf } from "../route.js";
import { checkbox, input, select, textIn } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { field } from "../ui/form.js";
import { toast } from "../ui/toast.js";

const nameInput = () => input("name", { placeholder: "Generated if blank" });

/** @param {object} settings */
export async function createAndOpen(settings) {
  const { id, name } = await createWorkspace(settings);
  toast(`Created “${name}”.`);
  location.hash = addressOf(id, "connect");
}

/** @param {AbortSignal} signal */
export function askForWorkspace(signal) {
  const name = nameInput();
  const environment = select("environment", [
    ["sandbox", "Sandbox"],
    ["production", "Production"],
  ]);
  const demo = checkbox("demo", false);
  ask(signal, "New workspace", {
    fields: [
      field("Name", name),
      field("Environment", environment, "Only a sandbox has test devices to approve."),
      field("Add the demo data", demo, "A few invented stores and campaigns."),
    ],
    label: "Create",
    submit: () => createAndOpen({ name: textIn(name), environment: environment.value, demo: demo.checked }),
  });
}

/** @param {AbortSignal} signal @param {Api.Workspace} source */
export function askForCopy(signal, source) {
  const name = nameInput();
  const what = "The copy has its locations and campaigns, with the same ids, and keys and tokens of its own.";
  ask(signal, "Copy the workspace", {
    fields: [
      h("p", {}, h("strong", { class: "subject" }, source.name), what),
      field("Name of the copy", name),
    ],
    label: "Copy",
    submit: () => createAndOpen({ name: textIn(name), from: source.id }),
  });
}

/**
 * A field for another workspace's name, which suggests those that there are.
 * @param {string} label
 */
export function sourceField(label) {
  const names = h("datalist", { id: "workspace-names" });
  const control = input("from", { list: names.id, placeholder: "None" });
  const suggest = (/** @type {Api.Workspace[]} */ all) =>
    fill(
      names,
      all.map(({ name }) => h("option", { value: name })),
    );
  // Without suggestions, a name can still be typed.
  listWorkspaces().then(suggest, () => undefined);
  return { element: h("div", {}, field(label, control), names), read: () => textIn(control) };
}
