import { PLATFORM_BASE, serverUrl } from "../api/session.js";
import { curlLine } from "../curl.js";
import { codeBlock, copyable } from "../ui/copy.js";
import { h } from "../ui/dom.js";
import { button, card, facts, muted, pageHeader } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { tokensCard } from "./tokens.js";

/** @import { Context } from "../shell.js" */

const FIRST_REQUEST = {
  method: "POST",
  path: `${PLATFORM_BASE}/campaigns`,
  query: null,
  idempotency_key: "first-try",
  content_type: "application/json",
  request_body: '{"name": "Spring sale"}',
};

/** @param {Context} context */
export function connectPage(context) {
  const { api, signal } = context;
  const content = region({
    signal,
    every: 3000,
    load: async () => ({ sdkKey: (await api.settings()).sdk_key, tokens: await api.tokens() }),
    draw: ({ sdkKey, tokens }, refresh) => [
      platformCard(context, tokens.find(({ isForCurl }) => isForCurl)?.text, refresh),
      card(
        "Mobile SDK and control API",
        "A phone installs with the SDK key. A test names the workspace by its id.",
        facts({
          "SDK base URL": copyable("the SDK base URL", serverUrl),
          "SDK key": copyable("the SDK key", sdkKey),
          "Workspace id": copyable("the workspace id", api.id),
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
  const create = () => api.curlToken().then(refresh);
  const requests = h("a", { href: link("requests") }, "Requests");
  return card(
    "Platform API",
    token
      ? "Copy the token now. It cannot be shown again once this tab is closed or reloaded."
      : "A token is shown only when it is made. Create one to get a curl line that is ready to run.",
    facts({
      "Base URL": copyable("the base URL", serverUrl + PLATFORM_BASE),
      Token: token
        ? copyable("the token", token)
        : button("Create a token", create, { style: "primary", icon: "key", key: "the token" }),
    }),
    token && [
      codeBlock("the curl line", curlLine(FIRST_REQUEST, token)),
      muted("Run it twice. The second answer is a replay, and both appear under ", requests, "."),
    ],
  );
}
