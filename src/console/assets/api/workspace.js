import { ApiError, all, call, page, upload, withQuery } from "./http.js";
import { PLATFORM_SCOPES, keepToken, withText } from "./tokens.js";

/** @import { Query, Upload } from "./http.js" */

/** @returns {Promise<Api.Workspace[]>} */
export const listWorkspaces = () => all("workspaces");

/** @param {object} settings */
export async function createWorkspace(settings) {
  const created = /** @type {Api.NewWorkspace} */ (await call("POST", "workspaces", settings));
  keepToken(created.api_token, true);
  return created;
}

/** @param {string} text */
export const isId = (text) => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);

/** @param {unknown} error */
export function nullIfMissing(error) {
  if (error instanceof ApiError && error.status === 404) return null;
  throw error;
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
  /** @type {(source: { from: string | null }) => Promise<Api.Workspace>} */
  reset = (source) => call("POST", `${this.control}/reset`, source);
  /** @type {(file: File) => Promise<Api.SnapshotReport>} */
  loadSnapshot = (file) =>
    upload("PUT", `${this.control}/snapshot`, { file, contentType: "application/json" });
  /** @type {(file: string) => string} */
  addressOf = (file) => `api/${this.control}/${file}`;
  /** @type {() => Promise<void>} */
  delete = () => call("DELETE", this.control);
  usage = async () =>
    /** @type {Api.CurrentWorkspace} */ (await call("GET", `${this.platform}/workspace`)).usage;

  async tokens() {
    const tokens = /** @type {Api.Token[]} */ (await all(`${this.control}/tokens`));
    const { now } = await this.clock();
    return tokens.map((token) => withText(token, now));
  }
  /** @param {object} settings */
  async createToken(settings, isForCurl = false) {
    const { token } = /** @type {Api.NewToken} */ (await call("POST", `${this.control}/tokens`, settings));
    keepToken(token, isForCurl);
    return token;
  }
  /** Makes one if this tab knows none that still works. */
  async curlToken() {
    const known = (await this.tokens()).find(({ isForCurl }) => isForCurl);
    return known?.text ?? this.createToken({ name: "console", scopes: PLATFORM_SCOPES }, true);
  }
  /** @type {(id: string) => Promise<void>} */
  revokeToken = (id) => call("DELETE", `${this.control}/tokens/${id}`);

  /** @type {() => Promise<Api.Clock>} */
  clock = () => call("GET", `${this.control}/clock`);
  /** @type {(move: { advance_seconds: number } | { now: string | null }) => Promise<Api.Clock>} */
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
  /**
   * Oldest first.
   * @type {(query: Query) => Promise<Api.LogEntry[]>}
   */
  allRequests = (query) => all(`${this.control}/requests`, query);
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

  /**
   * Changes the item with this id in a Platform list or, with none, adds one.
   * @template T @param {string} list @param {string | undefined} id @param {object} values @returns {Promise<T>}
   */
  save = (list, id, values) =>
    id
      ? call("PATCH", `${this.platform}/${list}/${id}`, values)
      : call("POST", `${this.platform}/${list}`, values);
  /** @type {(list: string, id: string) => Promise<void>} */
  remove = (list, id) => call("DELETE", `${this.platform}/${list}/${id}`);

  /** @type {(query: Query) => Promise<Api.Page<Api.Location>>} */
  locations = (query) => page(`${this.platform}/locations`, query);
  /** @type {(id: string) => Promise<Api.Location>} */
  location = (id) => call("GET", `${this.platform}/locations/${id}`);
  /** @type {(query: Query) => Promise<Api.Page<Api.FoundLocation>>} */
  findLocations = (query) => page(`${this.control}/search/locations`, query);
  /** @type {(search: string) => Promise<Api.Page<Api.Tag>>} */
  findTags = (search) => page(`${this.control}/search/tags`, { search, limit: 12 });
  /** @type {(options: Query, file: Upload) => Promise<Api.ImportReport>} */
  import = (options, file) => upload("POST", withQuery(`${this.platform}/locations/import`, options), file);

  /** @type {() => Promise<Api.Place[]>} */
  places = () => call("GET", `${this.control}/map/places`);
  /** @type {() => Promise<Api.MapVersion>} */
  mapVersion = () => call("GET", `${this.control}/map/version`);
  /** @type {(ids: string[]) => Promise<Record<string, Api.Outline>>} */
  outlines = (ids) => call("GET", withQuery(`${this.control}/map/outlines`, { ids: ids.join() }));
  /** @type {(id: string) => Promise<Api.Position>} */
  pointInside = (id) => call("GET", `${this.control}/map/inside/${id}`);
  /** @type {(query: Query) => Promise<Api.Position>} */
  pointMeant = (query) => call("GET", withQuery(`${this.control}/map/click`, query));
  /** @type {(query: Query) => Promise<Api.PhonePreview>} */
  preview = (query) => call("GET", withQuery(`${this.control}/map/phone`, query));

  /** @type {(query: Query) => Promise<Api.Page<Api.Device>>} */
  findDevices = (query) => page(`${this.control}/search/devices`, query);
  /** @type {(id: string) => Promise<Api.Device>} */
  approve = (id) => call("POST", `${this.control}/devices/${id}/approve`);
  /** @type {(id: string) => Promise<Api.Device>} */
  unapprove = (id) => call("POST", `${this.control}/devices/${id}/unapprove`);
  /** @type {(id: string) => Promise<Api.Device>} */
  device = (id) => call("GET", `${this.control}/devices/${id}`);
  /** @type {(id: string) => Promise<void>} */
  erase = (id) => call("DELETE", `${this.control}/devices/${id}`);
  /** @type {(attributes: object) => Promise<Api.Device>} */
  install = (attributes) => call("POST", `${this.control}/devices`, attributes);
  /** @type {(id: string, move: object) => Promise<Api.MoveOutcome>} */
  move = (id, move) => call("POST", `${this.control}/devices/${id}/move`, move);
  /** @type {(query: Query) => Promise<Api.Page<Api.ReportedEvent>>} */
  events = (query) => page(`${this.control}/events`, { order: "desc", ...query });
  /** @type {() => Promise<{ code: string }>} */
  createTestDeviceCode = () => call("POST", `${this.control}/test-device-codes`);
}
