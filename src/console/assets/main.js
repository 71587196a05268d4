// Shows the page that the address names, to whoever is signed in.

import { session, sessionEvents } from "./api/session.js";
import { campaignsPage } from "./campaigns/page.js";
import { mapPage } from "./map/page.js";
import { connectPage } from "./pages/connect.js";
import { devicesPage } from "./devices/page.js";
import { faultsPage } from "./faults/page.js";
import { signInPage } from "./pages/sign-in.js";
import { requestsPage } from "./requests/page.js";
import { currentRoute, takeLinkSecret, updateLinks } from "./route.js";
import { workspaceShell } from "./shell.js";
import { byId } from "./ui/dom.js";
import { messageOf } from "./ui/format.js";
import { guardClicks } from "./ui/pointer.js";
import { region } from "./ui/region.js";
import { workspacesPage } from "./workspaces/page.js";
import { settingsPage } from "./workspaces/settings.js";

/** @type {import("./shell.js").Section[]} */
const SECTIONS = [
  { name: "requests", title: "Requests", page: requestsPage },
  { name: "faults", title: "Faults and clock", page: faultsPage },
  { name: "campaigns", title: "Campaigns", page: campaignsPage },
  { name: "map", title: "Map", page: mapPage },
  { name: "devices", title: "Devices", page: devicesPage },
  { name: "connect", title: "Connect", page: connectPage },
  { name: "settings", title: "Settings", page: settingsPage },
];

let shown = { workspaceId: "", lifetime: new AbortController() };

function show() {
  const { workspaceId } = currentRoute();
  const linkSecret = takeLinkSecret();
  shown.lifetime.abort();
  shown = { workspaceId, lifetime: new AbortController() };
  const { signal } = shown.lifetime;

  const page = region({
    signal,
    async load() {
      const linkFailure = linkSecret
        ? await session.signIn({ link: linkSecret }).then(() => "", messageOf)
        : "";
      const { signed_in, workspace_id } = await session.describe();
      return { linkFailure, ownId: workspace_id, server: signed_in ? await session.server() : null };
    },
    draw({ server, ownId, linkFailure }) {
      if (!server) return signInPage(linkFailure, show);
      return workspaceId
        ? workspaceShell(workspaceId, SECTIONS, server, signal)
        : workspacesPage(signal, ownId);
    },
  });
  byId("app").replaceChildren(page.element);
}

// Within a workspace, the shell follows the address by itself.
addEventListener("hashchange", () => {
  if (!shown.workspaceId || currentRoute().workspaceId !== shown.workspaceId) show();
  else updateLinks();
});
sessionEvents.addEventListener("ended", show);
guardClicks();
show();
