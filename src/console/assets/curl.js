// Command lines to paste into a shell. Whatever a client sent stays one argument, and only data.

import { serverUrl } from "./api/session.js";

const BODY_KEPT_BYTES = 4096;

/**
 * Control characters are spelled out, because a terminal would act on them even inside quotes.
 * @param {string} text
 */
function quote(text) {
  if (/^[\w./:-]+$/.test(text)) return text;
  if (!/\p{Cc}/u.test(text)) return `'${text.replaceAll("'", `'\\''`)}'`;
  const hex = (/** @type {number} */ byte) => `\\x${byte.toString(16).padStart(2, "0")}`;
  return `$'${text.replace(/[\p{Cc}'\\!]/gu, (character) => [...new TextEncoder().encode(character)].map(hex).join(""))}'`;
}

/**
 * @param {Pick<Api.LogEntry, "method" | "path" | "query" | "idempotency_key" | "request_body">} request
 * @param {string} [token] Without one, the line reads $BUBBL_API_TOKEN.
 */
export function curlLine({ method, path, query, idempotency_key: key, request_body: body }, token) {
  const url = serverUrl + path + (query ? `?${query}` : "");
  const isTable = path.endsWith("/import") && !/^\s*\{/.test(body ?? "");
  return [
    ["curl -i", /[[\]{}]/.test(url) && "--globoff", methodOption(method), quote(url)]
      .filter(Boolean)
      .join(" "),
    token ? `-H ${quote(`Authorization: Bearer ${token}`)}` : '-H "Authorization: Bearer $BUBBL_API_TOKEN"',
    key && `-H ${quote(`Idempotency-Key: ${key}`)}`,
    body && `-H 'Content-Type: ${isTable ? "text/csv" : "application/json"}'`,
    // With any other option, curl would take a body that starts with @ for the name of a file to send.
    body && (isCutShort(body) ? "--data-binary @YOUR_FILE" : `--data-raw ${quote(body)}`),
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}

/** @param {string} method */
const methodOption = (method) => (method === "HEAD" ? "--head" : method !== "GET" && `-X ${quote(method)}`);

/**
 * The log cuts at a character's boundary, so up to three bytes early.
 * @param {string} body
 */
export const isCutShort = (body) => new TextEncoder().encode(body).length > BODY_KEPT_BYTES - 4;
