import { pageOf } from "../api/http.js";
import { WorkspaceApi, listWorkspaces } from "../api/workspace.js";
import { addressOf } from "../route.js";
import { accountLinks } from "../shell.js";
import { searchBox } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dateTime, dotted } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { itemLink, list } from "../ui/list.js";
import { badge, brand, button, pageHeader, placeholder } from "../ui/parts.js";
import { addressView } from "../ui/view.js";
import { askForCopy, askForWorkspace, createAndOpen } from "./create.js";

const PAGE_SIZE = 100;

/** @param {AbortSignal} signal @param {string} [ownId] The workspace of the `control` token that signed in. */
export function workspacesPage(signal, ownId) {
  document.title = "Workspaces · bubbl-server";
  const view = addressView(signal, searchBox("Search workspaces", "Name or id"));
  const advice =
    "The demo has a few stores and campaigns to look at. A test usually makes its own through the control API.";
  const workspaces = list({
    signal,
    name: "Workspaces",
    view,
    every: 3000,
    load: async ({ search = "" }, cursor) =>
      pageOf(matching(await listWorkspaces(), search), cursor, PAGE_SIZE),
    row,
    empty: (isFiltered) =>
      isFiltered
        ? placeholder("search", "No workspace matches", "Try part of its name, or its whole id.")
        : placeholder("workspaces", "No workspaces yet", advice),
  });
  const header = ownId
    ? pageHeader(
        "Workspaces",
        "Your token opens its own workspace and the copies that it makes, which last a day.",
        button("New copy", async () => askForCopy(signal, await new WorkspaceApi(ownId).settings()), {
          style: "primary",
          icon: "copy",
        }),
      )
    : pageHeader(
        "Workspaces",
        "Each has its own data, tokens, clock, faults and request log.",
        button("Create a demo", () => createAndOpen({ demo: true })),
        button("New workspace", () => askForWorkspace(signal), { style: "primary", icon: "plus" }),
      );
  return [
    h("header", { class: "top-bar" }, brand(), h("div", { class: "actions" }, accountLinks())),
    h("main", { class: "page" }, header, h("div", { class: "panel" }, view.element, workspaces.element)),
  ];
}

/**
 * An exact match first, and then the newest.
 * @param {Api.Workspace[]} workspaces
 * @param {string} search
 */
function matching(workspaces, search) {
  const text = search.toLowerCase();
  const isExact = (/** @type {Api.Workspace} */ { id, name }) => id === text || name.toLowerCase() === text;
  return workspaces
    .filter((workspace) => isExact(workspace) || workspace.name.toLowerCase().includes(text))
    .reverse()
    .sort((a, b) => Number(isExact(b)) - Number(isExact(a)));
}

/** @param {Api.Workspace} workspace */
function row({ id, name, environment, expires_at, created_at, protected: isProtected }) {
  return itemLink(id, addressOf(id, "requests"), {
    title: name,
    note: dotted(`Created ${dateTime(created_at)}`, expires_at && `expires ${dateTime(expires_at)}`),
    end: [
      isProtected && badge("protected", "accent"),
      badge(environment, environment === "sandbox" ? "neutral" : "warning"),
      icon("next"),
    ],
  });
}
