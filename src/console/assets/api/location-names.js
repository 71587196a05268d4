import { nullIfMissing } from "./workspace.js";

/**
 * Returns a function that names a location by its id, and asks the server once for each.
 * @param {import("./workspace.js").WorkspaceApi} api
 */
export function locationNames(api) {
  /** @type {Map<string, string>} */
  const known = new Map();
  return async (/** @type {string} */ id) => {
    const name = known.get(id) ?? (await api.location(id).catch(nullIfMissing))?.name ?? "a deleted location";
    known.set(id, name);
    return name;
  };
}
