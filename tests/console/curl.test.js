// Copy as curl sends what was sent, or says that it cannot.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { copied, open, press, sees } from "./browser.js";
import { shell } from "./shell.js";
import { SERVER, Workspace } from "./workspace.js";

/** @import { Page } from "playwright-core" */

/**
 * Sends a request as it stands into an empty log, and opens it.
 * @param {Page} page
 * @param {Workspace} workspace
 * @param {string} path
 * @param {{ method?: string, body?: string | Buffer, headers?: Record<string, string> }} request
 */
async function sendAndOpen(page, workspace, path, { method = "POST", body, headers }) {
  await workspace.control("/requests", { method: "DELETE" });
  const answer = await fetch(`${SERVER}/platform/v1${path}`, {
    method,
    // As bytes, which get no type of their own.
    body: body === undefined ? body : new Uint8Array(Buffer.from(body)),
    headers: { Authorization: `Bearer ${workspace.created.api_token}`, ...headers },
  });
  const id = answer.headers.get("x-request-id") ?? "";
  await page.goto(`/console/#/workspaces/${workspace.id}/requests/${id}`);
  await sees(page, id);
}

/** @param {Workspace} workspace @param {number} status */
async function assertSentTwice(workspace, status) {
  const sent = (await workspace.requests()).map((entry) => ({
    status: entry.status,
    line: [entry.method, entry.path, entry.query],
    headers: [entry.idempotency_key, entry.content_type],
    body: [entry.request_body, entry.request_bytes, entry.request_mismatch],
  }));
  assert.deepEqual(sent, [{ ...sent[0], status }, sent[0]]);
}

test("the line sends the same request again, whatever its text, type and key", async (t) => {
  const workspace = await Workspace.create();
  const page = await open(t, `workspaces/${workspace.id}/requests`);
  const awkward = `it's $(echo no) \`echo no\` "$HOME" \\ !! ; #`;
  const json = { "Content-Type": "application/json" };
  const valid = '{"name": "Never made"}';
  /** @type {[status: number, body: string | undefined, headers: Record<string, string>][]} */
  const requests = [
    [400, `${awkward} é`, { ...json, "Idempotency-Key": awkward }],
    [400, `${awkward}\n\t\x1b[201~\x03\u009b é`, json],
    [400, "@no-such-file", json],
    [422, "{}", {}],
    [415, valid, { "Content-Type": "application/x-www-form-urlencoded" }],
    [415, valid, { "Content-Type": `text/plain; a="${awkward}"` }],
    [400, valid, { ...json, "Idempotency-Key": "k".repeat(256) }],
    [400, valid, { ...json, "Idempotency-Key": "" }],
    [422, JSON.stringify({ name: "n".repeat(60_000) }), json],
    [422, undefined, json],
  ];
  for (const [status, body, headers] of requests) {
    await sendAndOpen(page, workspace, "/campaigns?a=[1-3]&b={x,y}&c=$(echo)", { body, headers });
    const line = await copied(page, "Copy as curl");
    assert.doesNotMatch(line.replaceAll("\\\n", ""), /\p{Cc}/u);
    await shell(line);
    await assertSentTwice(workspace, status);
  }
  assert.equal((await workspace.usage()).campaigns, 0);
});

test("a body that the log does not have exactly is read from a file, and nothing is sent without one", async (t) => {
  const folder = mkdtempSync("/tmp/bubbl-test.");
  t.after(() => rmSync(folder, { recursive: true }));
  const workspace = await Workspace.create();
  const page = await open(t, `workspaces/${workspace.id}/requests`);
  for (const [caveat, body] of /** @type {const} */ ([
    ["This body is not UTF-8 text", Buffer.from("name,lat,lng\nCafé,1,2\n", "latin1")],
    [
      "The log does not have all of this body",
      Buffer.from(`name,lat,lng\n${`${"n".repeat(200)},1,2\n`.repeat(400)}`),
    ],
  ])) {
    const headers = { "Content-Type": "text/csv; charset=windows-1252", "Idempotency-Key": caveat };
    await sendAndOpen(page, workspace, "/locations/import", { body, headers });
    await sees(page, caveat);
    const line = await copied(page, "Copy as curl");
    await assert.rejects(shell(line), /BODY_FILE: must name the file/);
    writeFileSync(`${folder}/body`, body);
    assert.match(await shell(line, { BODY_FILE: `${folder}/body` }), /idempotent-replayed: true/);
    await assertSentTwice(workspace, 200);
  }
});

test("a request that could only be sent differently says so, and has no line", async (t) => {
  const workspace = await Workspace.create();
  const page = await open(t, `workspaces/${workspace.id}/requests`);
  const { token } = /** @type {Api.NewToken} */ (
    await workspace.control("/tokens", { body: { scopes: ["campaigns:read"] } })
  );
  /** @type {[reason: string, query: string, headers: Record<string, string>][]} */
  const requests = [
    ["refused for its token", "", { Authorization: `Bearer ${token}` }],
    ["only the start of its address", `?${"q".repeat(5000)}`, {}],
    ["was not text", "", { "Idempotency-Key": "caf\xe9" }],
    ["did not receive its body", "", { "Content-Encoding": "br" }],
  ];
  for (const [reason, query, headers] of requests) {
    const request = { body: '{"name": "Sale"}', headers: { "Content-Type": "application/json", ...headers } };
    await sendAndOpen(page, workspace, `/campaigns${query}`, request);
    await sees(page, "This cannot be copied as curl.", reason);
    assert.ok(await page.getByRole("button", { name: "Copy as curl" }).isDisabled());
  }
});

test("the line's token may write and is this workspace's, whatever else has been made, revoked or exported", async (t) => {
  const workspace = await Workspace.create();
  const elsewhere = { BUBBL_API_TOKEN: (await Workspace.create()).created.api_token };
  const page = await open(t, `workspaces/${workspace.id}/connect`);
  await press(page, "Create a token");
  const onShow = await copied(page, "Copy the token");
  await press(page, "New token");
  for (const scope of ["campaigns:write", "locations:write"]) await page.getByLabel(scope).uncheck();
  await press(page, "Create");
  assert.notEqual(await copied(page, "Copy the new token"), onShow);
  await page.keyboard.press("Escape");
  assert.equal(await copied(page, "Copy the token"), onShow);

  const tokens = /** @type {Api.Token[]} */ (await workspace.control("/tokens"));
  await workspace.control(`/tokens/${tokens.find(({ name }) => name === "console")?.id}`, {
    method: "DELETE",
  });
  const headers = { "Content-Type": "application/json", "Idempotency-Key": "one" };
  await sendAndOpen(page, workspace, "/campaigns", { body: '{"name": "Sale"}', headers });
  await shell(await copied(page, "Copy as curl"), elsewhere);
  await sees(page, "with a token for this workspace");
  await assertSentTwice(workspace, 201);
});
