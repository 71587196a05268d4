import { PLATFORM_SCOPES } from "../api/tokens.js";
import { checkbox, input, numberIn, numberInput, textIn } from "../ui/controls.js";
import { copyable } from "../ui/copy.js";
import { ask, confirmLoss, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field } from "../ui/form.js";
import { dateTime } from "../ui/format.js";
import { paged } from "../ui/pager.js";
import { button, card, chips, muted, table } from "../ui/parts.js";
import { toast } from "../ui/toast.js";

/** @import { Context } from "../shell.js" */
/** @typedef {ReturnType<typeof import("../api/tokens.js").withText>} Token */

/** @param {Token} token */
const nameOf = ({ name, created_at }) => name ?? `Unnamed, of ${dateTime(created_at)}`;

/** @param {Context} context @param {Token[]} tokens @param {() => Promise<void>} refresh */
export function tokensCard(context, tokens, refresh) {
  const { api, signal } = context;

  /** @param {Token} token */
  function row(token) {
    const { id, name, text, scopes, created_at, expires_at } = token;
    const consequence = "Every client that uses it will get a 401.";
    const revoke = () =>
      confirmLoss(signal, { label: "Revoke the token", subject: nameOf(token), consequence }, async () => {
        await api.revokeToken(id);
        toast(`Revoked the token “${nameOf(token)}”.`);
        await refresh();
      });
    const show = text && button("Show", () => showToken(signal, text), { key: `show ${id}` });
    return [
      name ?? h("span", { class: "muted" }, "Unnamed"),
      chips(scopes),
      dateTime(created_at),
      expires_at ? dateTime(expires_at) : "Never",
      h("span", { class: "actions" }, show, button("Revoke", revoke, { key: id })),
    ];
  }

  const draw = (/** @type {Token[]} */ page) =>
    table(["Name", "Scopes", "Created", "Expires", ""], page.map(row));
  const add = button("New token", () => askForToken(context, refresh), { icon: "plus", key: "new token" });
  return card(
    "Tokens",
    "",
    tokens.length > 0
      ? paged({ name: "tokens", key: api.id, items: tokens.toReversed(), size: 20, draw })
      : muted("This workspace has no tokens."),
    h("div", { class: "actions" }, add),
  );
}

/** @param {Context} context @param {() => Promise<void>} onCreated */
function askForToken({ api, signal }, onCreated) {
  const name = input("name", { placeholder: "Optional" });
  const expiry = numberInput("expires_in_seconds", null, "Never");
  const scopes = PLATFORM_SCOPES.map((scope) => ({ scope, box: checkbox("scopes", true) }));
  const scopeFields = scopes.map(({ scope, box }) => field(scope, box));
  const control = { scope: "control", box: checkbox("scopes", false) };
  ask(signal, "New token", {
    fields: [
      field("Name", name),
      h("fieldset", { class: "field-grid" }, h("legend", {}, "Scopes"), scopeFields),
      field(
        "control",
        control.box,
        "Also opens the control API and this console, for this workspace and its copies.",
      ),
      field("Expires after (seconds)", expiry, "On the workspace's clock."),
    ],
    label: "Create",
    async submit() {
      const chosen = [...scopes, control].filter(({ box }) => box.checked).map(({ scope }) => scope);
      if (chosen.length === 0) throw new Error("Choose at least one scope.");
      const text = await api.createToken({
        name: textIn(name),
        scopes: chosen,
        expires_in_seconds: numberIn(expiry),
      });
      await onCreated();
      showToken(signal, text);
    },
  });
}

/** @param {AbortSignal} signal @param {string} text */
function showToken(signal, text) {
  const advice = h("p", {}, "Copy it now. It cannot be shown again once this tab is closed or reloaded.");
  openDialog(signal, "The new token", () =>
    h("div", { class: "stack" }, advice, copyable("the new token", text)),
  );
}
