import { all, call, page, upload, withQuery } from "./http.js";
import { sessionEvents } from "./session.js";

/** @import { Query, Upload } from "./http.js" */

/**
 * The server shows a token only once, so the latest of each workspace is kept while this tab lives.
 * @type {Map<string, string>}
 */
const tokens = new Map();
sessionEvents.addEventListener("ended", () => tokens.clear());

/** @returns {Promise<Api.Workspace[]>} */
export const listWorkspaces = () => all("workspaces");

/** @param {object} settings */
export async function createWorkspace(settings) {
  const created = /** @type {Api.NewWorkspace} */ (await call("POST", "workspaces", settings));
  tokens.set(created.id, created.api_token);
  return created;
}

export class WorkspaceApi {
  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.control = `workspaces/${id}`;
    this.platform = `workspaces/${id}/platform`;
  }

  /** @type {() => Promise<Api.Workspace>} */
  settings = () => call("GET", this.control);
  /** @type {(settings: object) => Promise<Api.Workspace>} */
  update = (settings) => call("PATCH", this.control, settings);
  /** @type {() => Promise<Api.Workspace>} */
  reset = () => call("POST", `${this.control}/reset`);
  /** @type {() => Promise<void>} */
  delete = () => call("DELETE", this.control);
  usage = async () =>
    /** @type {Api.CurrentWorkspace} */ (await call("GET", `${this.platform}/workspace`)).usage;

  /** @type {() => Promise<Api.Token[]>} */
  tokens = () => all(`${this.control}/tokens`);
  knownToken = () => tokens.get(this.id);
  /** @param {object} settings */
  async createToken(settings) {
    tokens.set(
      this.id,
      /** @type {Api.NewToken} */ (await call("POST", `${this.control}/tokens`, settings)).token,
    );
  }
  /** @param {string} id */
  async revokeToken(id) {
    await call("DELETE", `${this.control}/tokens/${id}`);
    const claims = this.knownToken()?.split(".")[1] ?? "";
    if (atob(claims.replaceAll("-", "+").replaceAll("_", "/")).includes(id)) tokens.delete(this.id);
  }

  /** @type {() => Promise<Api.Clock>} */
  clock = () => call("GET", `${this.control}/clock`);
  /** @type {(move: { advance_seconds: number } | { now: string }) => Promise<Api.Clock>} */
  moveClock = (move) => call("POST", `${this.control}/clock`, move);

  /** @type {() => Promise<Api.Fault[]>} */
  faults = () => all(`${this.control}/faults`);
  /** @type {(fault: object) => Promise<Api.Fault>} */
  arm = (fault) => call("POST", `${this.control}/faults`, fault);
  /** @type {(id: string) => Promise<void>} */
  disarm = (id) => call("DELETE", `${this.control}/faults/${id}`);

  /**
   * Newest first.
   * @type {(query: Query) => Promise<Api.Page<Api.LogEntry>>}
   */
  requests = (query) => page(`${this.control}/requests`, { order: "desc", ...query });
  /** @type {() => Promise<void>} */
  clearRequests = () => call("DELETE", `${this.control}/requests`);
  /** @type {() => Promise<Api.Audit>} */
  audit = () => call("GET", `${this.control}/audit`);

  /** @type {(query: Query) => Promise<Api.Page<Api.Campaign>>} */
  campaigns = (query) => page(`${this.platform}/campaigns`, query);
  /** @type {(id: string) => Promise<Api.Campaign>} */
  campaign = (id) => call("GET", `${this.platform}/campaigns/${id}`);
  /** @type {(id: string, action: "publish" | "pause") => Promise<Api.Campaign>} */
  switchCampaign = (id, action) => call("POST", `${this.platform}/campaigns/${id}/${action}`);
  /** @type {(id: string) => Promise<Api.Notification[]>} */
  notifications = (id) => all(`${this.platform}/campaigns/${id}/notifications`);
  /** @type {(id: string) => Promise<Api.CampaignStats>} */
  stats = (id) => call("GET", `${this.platform}/campaigns/${id}/stats`);

  /** @type {(query: Query) => Promise<Api.Page<Api.Location>>} */
  locations = (query) => page(`${this.platform}/locations`, query);
  /** @type {(options: Query, file: Upload) => Promise<Api.ImportReport>} */
  import = (options, file) => upload(withQuery(`${this.platform}/locations/import`, options), file);
  /** @type {() => Promise<Api.Place[]>} */
  places = () => call("GET", `${this.control}/map/places`);
  /** @type {(ids: string[]) => Promise<Record<string, Api.Outline>>} */
  outlines = (ids) => call("GET", withQuery(`${this.control}/map/outlines`, { ids: ids.join() }));
  /** @type {(query: Query) => Promise<Api.PhonePreview>} */
  preview = (query) => call("GET", withQuery(`${this.control}/map/phone`, query));

  /** @type {() => Promise<Api.Device[]>} */
  devices = () => all(`${this.control}/devices`);
  /** @type {(id: string) => Promise<Api.Device>} */
  approve = (id) => call("POST", `${this.control}/devices/${id}/approve`);
  /** @type {() => Promise<{ code: string }>} */
  createTestDeviceCode = () => call("POST", `${this.control}/test-device-codes`);
}
