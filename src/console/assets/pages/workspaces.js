import { createWorkspace, listWorkspaces } from "../api/workspace.js";
import { addressOf } from "../route.js";
import { accountLinks } from "../shell.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkbox, field, input, searchBox, select } from "../ui/form.js";
import { dateTime, number } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { badge, brand, button, pageHeader, placeholder } from "../ui/parts.js";
import { region } from "../ui/region.js";

const MOST_SHOWN = 200;

/** @param {AbortSignal} signal */
export function workspacesPage(signal) {
  document.title = "Workspaces · bubbl-server";
  const search = searchBox("Search workspaces", "Name or id");
  const list = region({
    signal,
    every: 3000,
    async load() {
      const text = search.value.trim().toLowerCase();
      const found = (await listWorkspaces()).filter(
        ({ name, id }) => name.toLowerCase().includes(text) || id === text,
      );
      const newest = found.slice(-MOST_SHOWN).reverse();
      return {
        workspaces: newest.map((workspace) => ({ ...workspace, expires_in_seconds: null })),
        total: found.length,
        isFiltered: text !== "",
      };
    },
    draw({ workspaces, total, isFiltered }) {
      const more =
        total > MOST_SHOWN &&
        h(
          "p",
          { class: "muted pager" },
          `The newest ${MOST_SHOWN} of ${number(total)}. Search for the others.`,
        );
      if (total > 0)
        return [h("ul", { class: "rows", "aria-label": "Workspaces" }, workspaces.map(row)), more];
      if (isFiltered)
        return placeholder("search", "No workspace matches", "Try part of its name, or its whole id.");
      return placeholder(
        "workspaces",
        "No workspaces yet",
        "The demo has a few stores and campaigns to look at. A test usually makes its own through the control API.",
      );
    },
  });
  return [
    h("header", { class: "top-bar" }, brand(), h("div", { class: "actions" }, accountLinks())),
    h(
      "main",
      { class: "page" },
      pageHeader(
        "Workspaces",
        "Each has its own data, tokens, clock, faults and request log.",
        button("Create a demo", () => create({ demo: true })),
        button("New workspace", () => askForSettings(signal), { style: "primary", icon: "plus" }),
      ),
      h(
        "div",
        { class: "panel" },
        h("search", { class: "filters", oninput: () => void list.refresh() }, search),
        list.element,
      ),
    ),
  ];
}

/** @param {Api.Workspace} workspace */
function row({ id, name, environment, expires_at, created_at, protected: isProtected }) {
  const link = h(
    "a",
    { class: "row item", href: addressOf(id, "requests"), "data-key": id },
    h("strong", {}, name),
    h("small", {}, `Created ${dateTime(created_at)}`, expires_at && ` · expires ${dateTime(expires_at)}`),
    h(
      "span",
      { class: "end" },
      isProtected && badge("protected", "accent"),
      badge(environment, environment === "sandbox" ? "neutral" : "warning"),
      icon("next"),
    ),
  );
  return h("li", {}, link);
}

/** @param {object} settings */
async function create(settings) {
  location.hash = addressOf((await createWorkspace(settings)).id, "connect");
}

/** @param {AbortSignal} signal */
function askForSettings(signal) {
  const name = input("name", { placeholder: "Generated if blank" });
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
    submit: () =>
      create({ name: name.value.trim() || undefined, environment: environment.value, demo: demo.checked }),
  });
}
