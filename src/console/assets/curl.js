// Command lines to paste into a shell. Whatever a client sent stays one argument, and only data.

import { serverUrl } from "./api/session.js";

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

/** The shell stops here, sending nothing, until it is given the file. */
const BODY_FROM_FILE = '--data-binary "@${BODY_FILE:?must name the file that was sent}"';

/**
 * @param {Pick<Api.LogEntry, "method" | "path" | "query" | "idempotency_key" | "content_type" | "request_body">} request
 * @param {string} token
 * @param {boolean} [isBodyInFile]
 */
export function curlLine(request, token, isBodyInFile = false) {
  const { method, path, query, idempotency_key: key, content_type: type, request_body: text } = request;
  const url = serverUrl + path + (query ? `?${query}` : "");
  // With any other option, curl would take a body that starts with @ for the name of a file to send.
  const body = isBodyInFile ? BODY_FROM_FILE : text && `--data-raw ${quote(text)}`;
  const methodOption = method === "HEAD" ? "--head" : (method !== "GET" || body) && `-X ${quote(method)}`;
  return [
    ["curl -i", /[[\]{}]/.test(url) && "--globoff", methodOption, quote(url)].filter(Boolean).join(" "),
    header("Authorization", `Bearer ${token}`),
    key !== null && header("Idempotency-Key", key),
    // Unless it is told to send none, curl gives a body a type of its own.
    type === null ? body && "-H 'Content-Type:'" : header("Content-Type", type),
    body,
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}

/**
 * With a colon, curl would leave an empty one out.
 * @param {string} name
 * @param {string} value
 */
const header = (name, value) => `-H ${quote(value ? `${name}: ${value}` : `${name};`)}`;
