// The server shows a token's text only once, so those that this tab has made are kept while it lives.

import { sessionEvents } from "./session.js";

/** @type {Api.Scope[]} */
export const PLATFORM_SCOPES = ["campaigns:read", "campaigns:write", "locations:read", "locations:write"];

/** @type {{ text: string, isForCurl: boolean }[]} */
let kept = [];
sessionEvents.addEventListener("ended", () => (kept = []));

/**
 * @param {string} text
 * @param {boolean} isForCurl Whether it has the Platform scopes, and was made for no purpose of the user's own.
 */
export const keepToken = (text, isForCurl) => void kept.push({ text, isForCurl });

/** @param {Api.Token} token @param {string} now On its workspace's clock. */
export function withText(token, now) {
  // A token's id is among its claims.
  const claimsOf = (/** @type {string} */ text) =>
    atob((text.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/"));
  const known = kept.find(({ text }) => claimsOf(text).includes(token.id));
  const hasExpired = token.expires_at !== null && Date.parse(token.expires_at) <= Date.parse(now);
  return { ...token, text: known?.text, isForCurl: Boolean(known?.isForCurl) && !hasExpired };
}
