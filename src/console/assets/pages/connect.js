import { serverUrl } from "../api/session.js";
import { curlLine } from "../curl.js";
import { codeBlock, copyable } from "../ui/copy.js";
import { ask, confirmLoss } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkbox, field, input, numberIn } from "../ui/form.js";
import { dateTime } from "../ui/format.js";
import { button, card, chips, facts, pageHeader, table } from "../ui/parts.js";
import { region } from "../ui/region.js";

/** @import { Context } from "../shell.js" */

/** @type {Api.Scope[]} */
const SCOPES = ["campaigns:read", "campaigns:write", "locations:read", "locations:write"];

const FIRST_REQUEST = {
  method: "POST",
  path: "/platform/v1/campaigns",
  query: null,
  idempotency_key: "first-try",
  request_body: '{"name": "Spring sale"}',
};

/** @param {Context} context */
export function connectPage(context) {
  const { api, signal } = context;
  const content = region({
    signal,
    load: async () => ({
      workspace: await api.settings(),
      tokens: await api.tokens(),
      token: api.knownToken(),
    }),
    draw: ({ workspace, tokens, token }, refresh) => [
      platformCard(context, token, refresh),
      card(
        "Mobile SDK and control API",
        "A phone installs with the SDK key. A test names the workspace by its id.",
        facts({
          "SDK base URL": copyable("the SDK base URL", serverUrl),
          "SDK key": copyable("the SDK key", workspace.sdk_key),
          "Workspace id": copyable("the workspace id", workspace.id),
        }),
      ),
      tokensCard(context, tokens, refresh),
    ],
  });
  return h(
    "div",
    { class: "page" },
    pageHeader("Connect", "Point a client at this workspace."),
    content.element,
  );
}

/** @param {Context} context @param {string | undefined} token @param {() => Promise<void>} refresh */
function platformCard({ api, link }, token, refresh) {
  const create = () => api.createToken({ name: "console" }).then(refresh);
  return card(
    "Platform API",
    token
      ? "Copy the token now. It cannot be shown again once this tab is closed or reloaded."
      : "A token is shown only when it is made.",
    facts({
      "Base URL": copyable("the base URL", `${serverUrl}/platform/v1`),
      Token: token
        ? copyable("the token", token)
        : button("Create a token", create, { style: "primary", icon: "key", key: "the token" }),
    }),
    codeBlock("the curl line", curlLine(FIRST_REQUEST, token)),
    h(
      "p",
      { class: "muted" },
      "Run it twice. The second answer is a replay, and both appear under ",
      h("a", { href: link("requests") }, "Requests"),
      ".",
    ),
  );
}

/** @param {Context} context @param {Api.Token[]} tokens @param {() => Promise<void>} refresh */
function tokensCard({ api, signal }, tokens, refresh) {
  const rows = tokens.map(({ id, name, scopes, created_at, expires_at }) => {
    const revoke = () =>
      confirmLoss(signal, "Revoke the token", "Every client that uses it will get a 401.", () =>
        api.revokeToken(id).then(refresh),
      );
    return [
      name ?? h("span", { class: "muted" }, "Unnamed"),
      scopes.length === SCOPES.length ? "All" : chips(scopes),
      dateTime(created_at),
      expires_at ? dateTime(expires_at) : "Never",
      button("Revoke", revoke, { key: id }),
    ];
  });

  const askForToken = () => {
    const name = input("name", { placeholder: "Optional" });
    const expiry = input("expires_in_seconds", { type: "number", placeholder: "Never" });
    const scopes = SCOPES.map((scope) => ({ scope, box: checkbox("scopes", true) }));
    ask(signal, "New token", {
      fields: [
        field("Name", name),
        h(
          "fieldset",
          { class: "field-grid" },
          h("legend", {}, "Scopes"),
          scopes.map(({ scope, box }) => field(scope, box)),
        ),
        field("Expires after (seconds)", expiry, "On the workspace's clock."),
      ],
      label: "Create",
      async submit() {
        const chosen = scopes.filter(({ box }) => box.checked).map(({ scope }) => scope);
        if (chosen.length === 0) throw new Error("Choose at least one scope.");
        await api.createToken({
          name: name.value.trim() || null,
          scopes: chosen,
          expires_in_seconds: numberIn(expiry),
        });
        await refresh();
      },
    });
  };

  return card(
    "Tokens",
    "",
    rows.length
      ? table(["Name", "Scopes", "Created", "Expires", ""], rows)
      : h("p", { class: "muted" }, "This workspace has no tokens."),
    h("div", { class: "actions" }, button("New token", askForToken, { icon: "plus", key: "new token" })),
  );
}
