// A workspace as a test's client sees it: through the public APIs, never the console's.

import assert from "node:assert/strict";
import { createHmac, randomUUID } from "node:crypto";

export const { BUBBL_URL: SERVER = "", BUBBL_ADMIN_TOKEN: ADMIN_TOKEN = "" } = process.env;

/** @typedef {{ method?: string, body?: unknown, headers?: Record<string, string> }} Options */

/**
 * With a body it is a POST, and a body that is not text goes as JSON.
 * @param {string} path
 * @param {Options} options
 */
function send(path, { body, method = body === undefined ? "GET" : "POST", headers }) {
  return fetch(SERVER + path, {
    method,
    body: typeof body === "string" ? body : JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...headers },
  });
}

/** @template T @param {Promise<Response>} answer @returns {Promise<T>} */
export async function dataOf(answer) {
  const response = await answer;
  const text = await response.text();
  assert.ok(response.ok, text);
  /** @type {unknown} */
  const envelope = JSON.parse(text || "{}");
  return /** @type {{ data: T }} */ (envelope).data;
}

/** @template T @param {string} path @param {Options} [options] @returns {Promise<T>} */
export const control = (path, options) =>
  dataOf(send(`/control/v1${path}`, { ...options, headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } }));

export class Workspace {
  /** @param {object} [settings] */
  static async create(settings = {}) {
    return new Workspace(await control("/workspaces", { body: settings }));
  }

  /** @param {Api.NewWorkspace} created */
  constructor(created) {
    this.id = created.id;
    this.created = created;
  }

  /** @template T @param {string} path @param {Options} [options] @returns {Promise<T>} */
  control(path, options) {
    return control(`/workspaces/${this.id}${path}`, options);
  }

  /** @param {string} path @param {Options & { key?: string }} [options] */
  platform(path, { key, ...options } = {}) {
    const headers = {
      Authorization: `Bearer ${this.created.api_token}`,
      ...(key && { "Idempotency-Key": key }),
      ...options.headers,
    };
    return send(`/platform/v1${path}`, { ...options, headers });
  }

  /**
   * The `data` of a Platform request that must succeed.
   * @template T @param {string} path @param {object} [body] @returns {Promise<T>}
   */
  data(path, body) {
    return dataOf(this.platform(path, { body }));
  }

  /** @param {string} path @param {object} body @returns {Promise<string>} Its id. */
  async add(path, body) {
    return /** @type {{ id: string }} */ (await this.data(path, body)).id;
  }

  /** @param {string} table */
  import(table) {
    return dataOf(
      this.platform("/locations/import", { body: table, headers: { "Content-Type": "text/csv" } }),
    );
  }

  /** @returns {Promise<Api.Workspace>} */
  settings() {
    return this.control("");
  }

  /** @returns {Promise<Api.Device[]>} */
  devices() {
    return this.control("/devices?limit=1000");
  }

  /** @returns {Promise<Api.Fault[]>} */
  faults() {
    return this.control("/faults");
  }

  /** @param {object} fault */
  arm(fault) {
    return this.control("/faults", { body: fault });
  }

  /** @returns {Promise<Api.LogEntry[]>} */
  requests() {
    return this.control("/requests");
  }

  async usage() {
    return /** @type {Api.CurrentWorkspace} */ (await dataOf(this.platform("/workspace"))).usage;
  }

  /**
   * Installs a phone, and returns a function that sends its signed POSTs.
   * @param {object} attributes
   */
  async install(attributes) {
    const body = { api_key: this.created.sdk_key, install_id: randomUUID(), ...attributes };
    const { credential } = /** @type {{ credential: { key_id: string, secret: string } }} */ (
      await dataOf(send("/api/v1/installs", { body }))
    );
    return (/** @type {string} */ path, /** @type {object} */ fields) => {
      const text = JSON.stringify(fields);
      const now = String(Math.floor(Date.now() / 1000));
      const signature = createHmac("sha256", credential.secret)
        .update(`POST\napi/v1${path}\n\n${now}\n${text}`)
        .digest("hex");
      const headers = {
        "X-Bubbl-Key-Id": credential.key_id,
        "X-Bubbl-Timestamp": now,
        "X-Bubbl-Signature": signature,
        "Idempotency-Key": randomUUID(),
      };
      return /** @type {Promise<unknown>} */ (dataOf(send(`/api/v1${path}`, { body: text, headers })));
    };
  }

  /**
   * The demo's stores and campaigns, by name.
   * @param {"locations" | "campaigns"} list
   * @param {string} name
   */
  async idOf(list, name) {
    const [found] = /** @type {{ id: string }[]} */ (
      await dataOf(this.platform(`/${list}?search=${encodeURIComponent(name)}`))
    );
    assert.ok(found, name);
    return found.id;
  }
}

/** @param {string} locationId @param {"enter" | "exit"} [event] */
export const crossing = (locationId, event = "enter") => ({
  location_id: locationId,
  event,
  occurred_at: new Date().toISOString(),
});

/** @param {string} type @param {object} data */
export const deviceEvent = (type, data) => ({
  id: randomUUID(),
  type,
  occurred_at: new Date().toISOString(),
  data,
});

/** @param {number} longitude @param {number} latitude */
export const point = (longitude, latitude) => ({ type: "Point", coordinates: [longitude, latitude] });

/** @param {number} count */
export const upTo = (count) => Array.from({ length: count }, (_, index) => index);

export const UNLIMITED = { limits: { requests_per_minute: null, device_requests_per_minute: null } };
