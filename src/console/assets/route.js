// An address is #/workspaces/<workspace id>/<section>/<item id>?<the list's view>, or #/link/<secret> to sign in.

/** @param {string} hash */
function partsOf(hash) {
  const [path = "", ...query] = hash.split("?");
  return { path, segments: path.split("/").slice(1), query: query.join("?") };
}

/**
 * Ids go on into API paths, so anything else in their place is dropped.
 * @param {string} text
 */
const asId = (text) => (/^[0-9a-f-]{36}$/.test(text) ? text : "");

function routeOf(hash = location.hash) {
  const [root, workspaceId = "", section = "", itemId = ""] = partsOf(hash).segments;
  return { workspaceId: root === "workspaces" ? asId(workspaceId) : "", section, itemId: asId(itemId) };
}

export const currentRoute = () => routeOf();

/**
 * Within the section in view, it keeps the list's view.
 * @param {string} workspaceId @param {string} section @param {string} [itemId]
 */
export function addressOf(workspaceId, section, itemId) {
  return withCurrentView(["#/workspaces", workspaceId, section, itemId].filter(Boolean).join("/"));
}

/** @param {string} hash */
function withCurrentView(hash) {
  const here = currentRoute();
  const there = routeOf(hash);
  if (here.workspaceId !== there.workspaceId || here.section !== there.section) return hash;
  return [partsOf(hash).path, partsOf(location.hash).query].filter(Boolean).join("?");
}

export const addressQuery = {
  read: () => Object.fromEntries(new URLSearchParams(partsOf(location.hash).query)),

  /** @param {Record<string, string>} query @param {boolean} isStep Whether Back undoes it. */
  write(query, isStep) {
    const text = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
    const address = [partsOf(location.hash).path || "#/", text].filter(Boolean).join("?");
    history[isStep ? "pushState" : "replaceState"](null, "", address);
    updateLinks();
  },
};

/** Links that were drawn under another view would go back to it. */
export function updateLinks() {
  for (const link of document.querySelectorAll("main a[href^='#/workspaces/']"))
    link.setAttribute("href", withCurrentView(link.getAttribute("href") ?? ""));
}

/** The secret of a one-time link, which this takes out of the address bar and the history. */
export function takeLinkSecret() {
  const [root, secret] = partsOf(location.hash).segments;
  if (root !== "link") return undefined;
  history.replaceState(null, "", "#/");
  return secret;
}

/**
 * Calls back now, and whenever the address names another item.
 * @param {AbortSignal} signal
 * @param {(itemId: string) => void} show
 */
export function followItem(signal, show) {
  let shown = currentRoute().itemId;
  const follow = () => {
    if (shown !== currentRoute().itemId) show((shown = currentRoute().itemId));
  };
  addEventListener("hashchange", follow, { signal });
  show(shown);
}
