import { h } from "./dom.js";
import { button } from "./parts.js";
import { toast } from "./toast.js";

/**
 * @param {string} what Such as `the token`.
 * @param {string} text
 * @param {string} [label] Without one it is an icon.
 */
export function copyButton(what, text, label = "") {
  const action = () => copy(text).then(() => toast(`Copied ${what}.`));
  return button(label, action, {
    icon: "copy",
    style: label ? "" : "quiet",
    name: label || `Copy ${what}`,
    key: what,
  });
}

/**
 * A value with its copy button.
 * @param {string} what
 * @param {string} text
 */
export const copyable = (what, text) =>
  h("span", { class: "copyable" }, h("code", {}, text), copyButton(what, text));

/**
 * A block of text with its copy button.
 * @param {string} what
 * @param {string} text
 * @param {string} [shown]
 */
export function codeBlock(what, text, shown = text) {
  return h(
    "div",
    { class: "code-block" },
    h("pre", { tabindex: 0, "data-key": `text of ${what}` }, shown),
    copyButton(what, text),
  );
}

/** @param {string} text */
async function copy(text) {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  // A shared server is often reached over plain http, where browsers offer only the older way.
  const supply = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply, { once: true });
  if (!document.execCommand("copy")) throw new Error("The browser refused to copy. Select the text instead.");
}
