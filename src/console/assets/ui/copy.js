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

/** @param {string} address @param {string} fileName */
export const download = (address, fileName) => h("a", { href: address, download: fileName }).click();

/**
 * Safari lets a page copy only during the click, so text that is still to come is given as a promise.
 * @param {string | Promise<string>} pending
 */
export async function copy(pending) {
  const blob = Promise.resolve(pending).then((text) => new Blob([text], { type: "text/plain" }));
  if (isSecureContext) {
    await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
    return;
  }
  const text = await pending;
  // A shared server is often reached over plain http, where browsers offer only the older way.
  const supply = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply, { once: true });
  if (!document.execCommand("copy")) throw new Error("The browser refused to copy. Select the text instead.");
}
