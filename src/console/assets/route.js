// An address is #/workspaces/<workspace id>/<section>/<item id>, or #/link/<secret> to sign in.

const segments = () => location.hash.split("/").slice(1);

/**
 * Ids go on into API paths, so anything else in their place is dropped.
 * @param {string} text
 */
const asId = (text) => (/^[0-9a-f-]{36}$/.test(text) ? text : "");

export function currentRoute() {
  const [root, workspaceId = "", section = "", itemId = ""] = segments();
  return { workspaceId: root === "workspaces" ? asId(workspaceId) : "", section, itemId: asId(itemId) };
}

/** @param {string} workspaceId @param {string} section @param {string} [itemId] */
export function addressOf(workspaceId, section, itemId) {
  return ["#/workspaces", workspaceId, section, itemId].filter(Boolean).join("/");
}

/** The secret of a one-time link, which this takes out of the address bar and the history. */
export function takeLinkSecret() {
  const [root, secret] = segments();
  if (root !== "link") return undefined;
  history.replaceState(null, "", "#/");
  return secret;
}

/**
 * Calls back now and on every move within the page.
 * @param {AbortSignal} signal
 * @param {(itemId: string) => void} show
 */
export function followItem(signal, show) {
  const follow = () => show(currentRoute().itemId);
  addEventListener("hashchange", follow, { signal });
  follow();
}
