import { session } from "../api/session.js";
import { h } from "../ui/dom.js";
import { input } from "../ui/controls.js";
import { field, form } from "../ui/form.js";
import { brand, notice } from "../ui/parts.js";

/**
 * @param {string} linkFailure Why a one-time link did not work, if one was tried.
 * @param {() => void} onSignedIn
 */
export function signInPage(linkFailure, onSignedIn) {
  document.title = "Sign in · bubbl-server";
  const token = input("admin_token", { type: "password", required: true, autocomplete: "current-password" });
  requestAnimationFrame(() => token.focus());
  return h(
    "main",
    { class: "sign-in" },
    brand(),
    h(
      "div",
      { class: "card" },
      h("h1", {}, "Sign in to the console"),
      linkFailure && notice("warning", linkFailure),
      form({
        fields: field("Admin token or control token", token, [
          h("code", {}, "bubbl-server admin-token"),
          " prints the first. A token with the scope ",
          h("code", {}, "control"),
          " opens its own workspace.",
        ]),
        label: "Sign in",
        submit: () => session.signIn({ admin_token: token.value }).then(onSignedIn),
      }),
    ),
    h("p", {}, "With Compose: ", h("code", {}, "docker compose exec api bubbl-server admin-token")),
  );
}
