import { h } from "./dom.js";
import { form } from "./form.js";
import { button } from "./parts.js";

/** @import { Content } from "./dom.js" */

/**
 * A modal dialog. It closes on Escape, and when `signal` aborts.
 * @param {AbortSignal} signal
 * @param {string} title
 * @param {(close: () => void) => Content} content
 */
export function openDialog(signal, title, content) {
  /** @type {() => void} */
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("h2", {}, title),
    content(close),
    button("", close, { style: "quiet close", icon: "close", name: "Close" }),
  );
  dialog.onclose = () => dialog.remove();
  signal.addEventListener("abort", close);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A form in a dialog, which closes once it is done.
 * @param {AbortSignal} signal
 * @param {string} title
 * @param {Parameters<typeof form>[0]} options
 */
export function ask(signal, title, options) {
  return openDialog(signal, title, (close) => {
    const cancel = button("Cancel", close);
    cancel.autofocus = options.style === "danger";
    return form({ ...options, submit: () => options.submit().then(close), beside: cancel });
  });
}

/**
 * Asks before something that cannot be undone, and names what it is about.
 * @param {AbortSignal} signal
 * @param {{ label: string, subject: string, consequence: string, fields?: Node }} question
 * @param {() => Promise<unknown>} submit
 */
export function confirmLoss(signal, { label, subject, consequence, fields }, submit) {
  const warning = h("p", {}, h("strong", { class: "subject" }, subject), consequence);
  ask(signal, `${label}?`, { fields: [warning, fields], label, style: "danger", submit });
}
