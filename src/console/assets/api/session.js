import { call, httpEvents } from "./http.js";

/** Announces `ended`, after a sign-out here or anywhere else. */
export const sessionEvents = new EventTarget();

const announceEnd = () => void sessionEvents.dispatchEvent(new Event("ended"));
httpEvents.addEventListener("unauthenticated", announceEnd);

export const session = {
  /** @param {{ admin_token: string } | { link: string }} proof @returns {Promise<void>} */
  signIn: (proof) => call("POST", "session", proof),

  signOut: () => call("DELETE", "session").then(announceEnd),

  isSignedIn: async () => /** @type {{ signed_in: boolean }} */ (await call("GET", "session")).signed_in,

  /** @returns {Promise<Api.Server>} */
  server: () => call("GET", "server"),
};

/** The server's own address, as this browser reaches it. */
export const serverUrl = new URL("..", location.href).href.slice(0, -1);
