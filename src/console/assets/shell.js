// The frame around a workspace's pages.

import { session } from "./api/session.js";
import { WorkspaceApi } from "./api/workspace.js";
import { addressOf, currentRoute } from "./route.js";
import { fill, h } from "./ui/dom.js";
import { span } from "./ui/format.js";
import { icon } from "./ui/icons.js";
import { badge, brand, button } from "./ui/parts.js";
import { poll, region } from "./ui/region.js";

/**
 * @typedef {object} Context What a page is given.
 * @property {WorkspaceApi} api
 * @property {Api.Server} server
 * @property {AbortSignal} signal Aborts when the page is left.
 * @property {(section: string, itemId?: string) => string} link
 *
 * @typedef {{ name: import("./ui/icons.js").IconName, title: string, page: (context: Context) => Node }} Section
 */

/**
 * @param {string} workspaceId
 * @param {Section[]} sections
 * @param {Api.Server} server
 * @param {AbortSignal} signal
 */
export function workspaceShell(workspaceId, sections, server, signal) {
  const api = new WorkspaceApi(workspaceId);
  return region({
    signal,
    load: () => api.settings(),
    draw: (workspace) => frame(api, workspace.name, sections, server, signal),
    wayOut: h("a", { class: "button", href: "#/" }, "All workspaces"),
  }).element;
}

/**
 * @param {WorkspaceApi} api
 * @param {string} name
 * @param {Section[]} sections
 * @param {Api.Server} server
 * @param {AbortSignal} signal
 */
function frame(api, name, sections, server, signal) {
  /** @type {Context["link"]} */
  const link = (section, itemId) => addressOf(api.id, section, itemId);
  const main = h("main", { tabindex: -1 });
  const nameLabel = h("strong", {}, name);
  const faultCount = h("span", { class: "count" });
  const clockNote = h("a", { class: "clock-note", href: link("faults"), hidden: true });
  const tabs = sections.map((section) =>
    h(
      "a",
      { href: link(section.name).split("?")[0], "data-key": section.name },
      icon(section.name),
      section.title,
      section.name === "faults" && faultCount,
    ),
  );

  /** @type {{ section?: Section, lifetime: AbortController }} */
  let shown = { lifetime: new AbortController() };
  const showSection = () => {
    const section = sections.find((other) => other.name === currentRoute().section) ?? sections[0];
    if (!section || section === shown.section) return;
    shown.lifetime.abort();
    shown = { section, lifetime: new AbortController() };
    tabs.forEach((tab, index) => (tab.ariaCurrent = sections[index] === section ? "page" : null));
    requestAnimationFrame(() =>
      tabs[sections.indexOf(section)]?.scrollIntoView({ block: "nearest", inline: "center" }),
    );
    document.title = `${section.title} · ${nameLabel.textContent} · bubbl-server`;
    main.replaceChildren(
      section.page({ api, server, link, signal: AbortSignal.any([signal, shown.lifetime.signal]) }),
    );
  };
  addEventListener("hashchange", showSection, { signal });
  showSection();

  // What would surprise a tester who had forgotten it is in sight on every page.
  poll(signal, 2000, async () => {
    const [workspace, faults, clock] = await Promise.all([api.settings(), api.faults(), api.clock()]);
    const offset = clock.offset_seconds;
    nameLabel.textContent = workspace.name;
    fill(
      faultCount,
      faults.length > 0 && [
        badge(String(faults.length), "warning"),
        h("span", { class: "unseen" }, " armed"),
      ],
    );
    clockNote.hidden = offset === 0;
    clockNote.replaceChildren(
      icon("clock"),
      `Clock is ${span(Math.abs(offset))} ${offset > 0 ? "ahead" : "behind"}`,
    );
  });

  return h(
    "div",
    { class: "shell" },
    h("button", { class: "button skip", onclick: () => main.focus() }, "Skip to the page"),
    h(
      "header",
      { class: "sidebar" },
      brand(),
      h(
        "a",
        { class: "switcher", href: "#/", title: "Switch workspace" },
        h("span", {}, h("small", {}, "Workspace"), nameLabel),
        icon("switch"),
      ),
      h("nav", { "aria-label": "Workspace" }, tabs),
      h("div", { class: "sidebar-end" }, clockNote, accountLinks()),
    ),
    main,
  );
}

export function accountLinks() {
  return [
    h(
      "a",
      { class: "button quiet", href: "../docs/", target: "_blank" },
      icon("book"),
      h("span", {}, "API docs"),
    ),
    button("Sign out", () => session.signOut(), { style: "quiet", icon: "exit" }),
  ];
}
