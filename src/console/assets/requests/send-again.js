// Copy as curl. The line sends what was sent, or the page says why it cannot.

import { PLATFORM_BASE } from "../api/session.js";
import { curlLine } from "../curl.js";
import { copy } from "../ui/copy.js";
import { button, notice } from "../ui/parts.js";
import { toast } from "../ui/toast.js";

/** Where the log cuts a header. */
const HEADER_KEPT = 4096;

/** @param {import("../api/workspace.js").WorkspaceApi} api @param {Api.LogEntry} entry */
export function sendAgain(api, entry) {
  if (!entry.path.startsWith(PLATFORM_BASE)) return {};
  const obstacle = obstacleTo(entry);
  const isBodyInFile = entry.request_body_cut || entry.request_body_binary;

  async function copyLine() {
    await copy(api.curlToken().then((token) => curlLine(entry, token, isBodyInFile)));
    const file = isBodyInFile ? " Set BODY_FILE before you run it." : "";
    toast(`Copied the curl line, with a token for this workspace that may read and write.${file}`);
  }

  const lack = entry.request_body_binary
    ? "This body is not UTF-8 text"
    : "The log does not have all of this body";
  const fileAdvice = `${lack}, so a curl line cannot carry it. The line sends the file that BODY_FILE names, and nothing without one.`;
  const caveat = obstacle ? `This cannot be copied as curl. ${obstacle}` : isBodyInFile && fileAdvice;
  return {
    button: button("Copy as curl", copyLine, { icon: "copy", key: "curl", isOff: obstacle !== null }),
    caveat: caveat && notice("neutral", caveat),
  };
}

/** @param {Api.LogEntry} entry */
function obstacleTo(entry) {
  const { code, fault, idempotency_key: key, content_type: type } = entry;
  const isInexact = (/** @type {string | null} */ text) =>
    text !== null && (text.includes("\ufffd") || new TextEncoder().encode(text).length > HEADER_KEPT - 4);
  if (!fault && (code === "unauthenticated" || code === "forbidden"))
    return "It was refused for its token, which the log does not keep. With another it could succeed.";
  if (entry.url_cut) return "The log has only the start of its address.";
  if (isInexact(key) || isInexact(type)) return "One of its headers was too long to keep, or was not text.";
  if (code === "invalid_idempotency_key" && key?.includes(", "))
    return "It may have had two keys, which the log has joined.";
  if (entry.request_bytes === 0 && entry.request_body_cut) return "The server did not receive its body.";
  // Entries from before an upgrade have neither type.
  if (entry.request_body && type === null && entry.response_content_type === null)
    return "The log does not say what its Content-Type was.";
  return null;
}
