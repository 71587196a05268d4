// Calls to the console's API, and its errors. Paths are relative, so a proxy may add a prefix.

/** Announces `unauthenticated` when the server no longer knows the session. */
export const httpEvents = new EventTarget();

export class ApiError extends Error {
  /** @param {number} status 0 when there was no answer. @param {Partial<Api.Failure>} failure */
  constructor(status, { message = `The server answered ${status}.`, errors = {} }) {
    super(message);
    this.status = status;
    this.errors = errors;
  }
}

const unreachable = () =>
  new ApiError(0, { message: "The server is not answering. Check that it is still running." });

const unreadable = () =>
  new Error("The file cannot be read. If it has been changed or moved, drop or choose it again.");

/** @typedef {Record<string, string | number | undefined>} Query */

/** @param {string} path @param {Query} query Blank values are left out. */
export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text ? `${path}?${text}` : path;
}

/**
 * The `data` of the answer.
 * @template T
 * @param {"GET" | "POST" | "PATCH" | "DELETE"} method @param {string} path @param {object} [body]
 * @returns {Promise<T>}
 */
export async function call(method, path, body) {
  return /** @type {T} */ ((await send(method, path, body)).data);
}

/** @template T @param {string} path @param {Query} query @returns {Promise<Api.Page<T>>} */
export async function page(path, query) {
  return /** @type {Api.Page<T>} */ (await send("GET", withQuery(path, query)));
}

/**
 * Every item of a list.
 * @template T
 * @param {string} path
 * @param {Query} [query]
 * @returns {Promise<T[]>}
 */
export async function all(path, query) {
  /** @type {T[]} */
  const items = [];
  for (let cursor = ""; ;) {
    const { data, meta } = /** @type {Api.Page<T>} */ (await page(path, { ...query, limit: 1000, cursor }));
    items.push(...data);
    if (!meta.next_cursor) return items;
    cursor = meta.next_cursor;
  }
}

/**
 * Pages items that are all at hand, as the server would.
 * @template T @param {T[]} items @param {string | undefined} cursor @param {number} size @returns {Api.Page<T>}
 */
export function pageOf(items, cursor, size) {
  const start = Number(cursor) || 0;
  const end = start + size;
  return { data: items.slice(start, end), meta: { next_cursor: end < items.length ? String(end) : null } };
}

/** @typedef {{ file: Blob, contentType: string, onProgress?: (share: number) => void }} Upload */

/**
 * As `call`, by XMLHttpRequest, because fetch cannot say how much has been sent.
 * @template T @param {"POST" | "PUT"} method @param {string} path @param {Upload} upload @returns {Promise<T>}
 */
export async function upload(method, path, { file, contentType, onProgress }) {
  const request = new XMLHttpRequest();
  request.open(method, `api/${path}`);
  request.setRequestHeader("Content-Type", contentType);
  request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(file);
  });
  if (request.status === 0) throw (await isReadable(file)) ? unreachable() : unreadable();
  return /** @type {T} */ (envelope(request.status, request.responseText).data);
}

/**
 * A browser will not send a file that was saved after it was chosen, and reports that as a network failure.
 * @param {Blob} file
 */
const isReadable = (file) =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => true,
      () => false,
    );

/** @param {string} method @param {string} path @param {object} [body] */
async function send(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  const answer = await fetch(`api/${path}`, {
    method,
    headers,
    body: JSON.stringify(body),
    cache: "no-store",
  })
    .then(async (response) => ({ status: response.status, text: await response.text() }))
    .catch(() => Promise.reject(unreachable()));
  if (answer.status === 401 && path !== "session") httpEvents.dispatchEvent(new Event("unauthenticated"));
  return envelope(answer.status, answer.text);
}

/** @param {number} status @param {string} text Not JSON after a 204, or when a proxy answers. */
function envelope(status, text) {
  /** @type {unknown} */
  const parsed = text.startsWith("{") ? JSON.parse(text) : {};
  if (status >= 400) throw new ApiError(status, /** @type {Partial<Api.Failure>} */ (parsed));
  return /** @type {{ data?: unknown }} */ (parsed);
}
