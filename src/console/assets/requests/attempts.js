// Reads log entries as the attempts of one change, and puts what became of each into words.

import { duration } from "../ui/format.js";

/** @import { Tone } from "../ui/parts.js" */

/** Two attempts that end together may be logged as ending this far apart. */
const CLOCK_SLACK_MS = 100;

/**
 * Entries with the same value share an idempotency record. A read ignores its key.
 * @param {Api.LogEntry} entry
 */
export function changeOf(entry) {
  const isKeyed = entry.idempotency_key !== null && !["GET", "HEAD"].includes(entry.method);
  return isKeyed ? JSON.stringify([entry.device_id, entry.path, entry.idempotency_key]) : entry.id;
}

/** @typedef {{ id: string, attempts: [Api.LogEntry, ...Api.LogEntry[]] }} Change */

/**
 * The latest change first, and within each its first attempt first.
 * @param {Api.LogEntry[]} newestFirst
 */
export function byChange(newestFirst) {
  /** @type {Map<string, Change>} */
  const changes = new Map();
  for (const entry of newestFirst) {
    const id = changeOf(entry);
    changes.set(id, { id, attempts: [entry, ...(changes.get(id)?.attempts ?? [])] });
  }
  return [...changes.values()];
}

/** @param {Api.LogEntry} entry */
export const statusText = (entry) => String(entry.status ?? "dropped");

/** @param {Api.LogEntry} entry @returns {Tone} */
export function toneOf({ status, idempotency }) {
  if (status === null || status >= 500) return "bad";
  if (status >= 400) return "warning";
  return idempotency === "replayed" ? "accent" : "good";
}

/**
 * Such as `Stored, answer dropped`.
 * @param {Api.LogEntry} entry
 * @param {Api.LogEntry[]} attempts All of its change's.
 */
export function story(entry, attempts) {
  const took = duration(entry.duration_ms);
  const steps = [
    hasWaited(entry, attempts)
      ? `waited ${took}`
      : entry.fault === "hold" && entry.idempotency !== "replayed" && `held ${took}`,
    outcome(entry),
    entry.request_mismatch && "though the request differs",
    entry.fault === "drop_response" && "answer dropped",
    entry.fault === "cut_response" && "answer cut short",
    entry.fault === "delay_response" && `answer delayed ${took}`,
    entry.fault === "error_after" && "answer replaced by an error",
    entry.client_hung_up && "the client had hung up",
  ];
  const text = steps.filter(Boolean).join(", ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {Api.LogEntry} entry */
function outcome({ fault, idempotency, committed, status, code }) {
  if (fault === "drop_request") return "dropped before any work";
  if (fault === "error_before") return "failed before any work";
  if (idempotency === "stored" || idempotency === "replayed") return idempotency;
  if (idempotency === "in_progress") return "told to retry";
  if (committed) return "committed";
  return code && status && fault !== "error_after"
    ? `${status < 500 ? "refused" : "failed"}: ${code}`
    : "nothing changed";
}

/**
 * Whether it arrived while an earlier attempt had the key. A delayed answer has already let go of it.
 * @param {Api.LogEntry} entry
 * @param {Api.LogEntry[]} attempts
 */
function hasWaited(entry, attempts) {
  if (entry.idempotency === "in_progress") return true;
  const endOf = (/** @type {Api.LogEntry} */ attempt) => Date.parse(attempt.at) + attempt.duration_ms;
  const running = attempts
    .slice(0, attempts.indexOf(entry))
    .filter((other) => endOf(other) > Date.parse(entry.at) + 1);
  if (entry.idempotency === "replayed")
    return running.some((other) => other.idempotency === "stored" && other.fault !== "delay_response");
  // A held attempt that is refused stores nothing, so the one that waited for it does the work itself.
  return (
    !entry.fault &&
    running.some((other) => other.fault === "hold" && endOf(entry) > endOf(other) - CLOCK_SLACK_MS)
  );
}
