import assert from "node:assert/strict";
import { test } from "node:test";
import { copied, eventually, open, press, sees } from "./browser.js";
import { shell } from "./shell.js";
import { Workspace } from "./workspace.js";

/** @import { Page } from "playwright-core" */

const rows = (/** @type {Page} */ page) => page.getByRole("list", { name: "Requests" }).getByRole("link");
const stories = (/** @type {Page} */ page) => page.getByRole("list", { name: "Attempts" }).locator(".story");

test("requests arrive live, and a dropped answer and its replay are drawn together", async (t) => {
  const workspace = await Workspace.create();
  const page = await open(t, `workspaces/${workspace.id}/requests`);
  await sees(page, "Waiting for the first request");

  const create = () => workspace.platform("/campaigns", { body: { name: "Spring sale" }, key: "one-key" });
  await workspace.arm({ kind: "drop_response" });
  await assert.rejects(create());
  await rows(page).click();
  await sees(page, "Stored, answer dropped", '"name": "Spring sale"');
  await create();

  await sees(page, "2 attempts with this key", "No unsafe retries");
  assert.deepEqual(await stories(page).allTextContents(), ["Stored, answer dropped", "Replayed"]);
  await sees(rows(page), "2 attempts");
  assert.deepEqual(await rows(page).locator(".badge").allTextContents(), ["dropped", "201"]);
});

test("a retry that waited for a 409, and one that waited for its replay, say so", async (t) => {
  const workspace = await Workspace.create();
  const create = () => workspace.platform("/campaigns", { body: { name: "Held" }, key: "held" });
  await workspace.arm({ kind: "hold", seconds: 13 });
  const first = create();
  await eventually(async () => /** @type {unknown[]} */ (await workspace.control("/faults")).length === 0);
  await new Promise((resolve) => setTimeout(resolve, 500));
  assert.deepEqual([(await create()).status, (await create()).status, (await first).status], [409, 201, 201]);

  const page = await open(t, `workspaces/${workspace.id}/requests`);
  await rows(page).click();
  await sees(page, "3 attempts with this key");
  const told = (await stories(page).allTextContents()).map((story) => story.replace(/[\d.]+ m?s/, "a while"));
  assert.deepEqual(told, [
    "Held a while, stored",
    "Waited a while, told to retry",
    "Waited a while, replayed",
  ]);

  await stories(page).nth(1).click();
  await sees(page, "Attempt 2", '"code": "request_in_progress"');
});

test("a retry that waited for an attempt that was refused says so too", async (t) => {
  const workspace = await Workspace.create();
  const create = () => workspace.platform("/campaigns", { body: {}, key: "held" });
  await workspace.arm({ kind: "hold", seconds: 3 });
  const first = create();
  await eventually(async () => /** @type {unknown[]} */ (await workspace.control("/faults")).length === 0);
  await new Promise((resolve) => setTimeout(resolve, 500));
  await Promise.all([first, create()]);

  const page = await open(t, `workspaces/${workspace.id}/requests`);
  await rows(page).click();
  await sees(stories(page), /^Held .*, refused/, /^Waited .*, refused/);
});

test("a finding of the audit leads to its requests, and clearing the log clears both", async (t) => {
  const workspace = await Workspace.create();
  const create = () =>
    workspace.platform("/locations", {
      body: { name: "Twice", geometry: { type: "Point", coordinates: [1, 2] } },
    });
  await workspace.arm({ kind: "drop_response" });
  await assert.rejects(create());
  const repeat = (await create()).headers.get("x-request-id") ?? "";

  const page = await open(t, `workspaces/${workspace.id}/requests`);
  await page.getByText("Retry audit: 1 finding").click();
  await sees(page, "it came again with no key");
  await page.getByRole("link", { name: "Its repeat" }).click();
  await sees(page.getByRole("region", { name: "Details" }), repeat);

  await press(page, "Clear");
  await press(page, "Clear the log");
  await sees(page, "Waiting for the first request");
  await page.getByText("Retry audit").waitFor({ state: "detached" });
});

test("the log is searched by key, id, path, method and status, and read page by page", async (t) => {
  const workspace = await Workspace.create();
  const key = crypto.randomUUID();
  const id = (await workspace.platform("/campaigns", { body: {}, key })).headers.get("x-request-id") ?? "";
  for (let sent = 0; sent < 200; sent++) await workspace.platform("/workspace");
  const page = await open(t, `workspaces/${workspace.id}/requests`);
  const showsOnly = (/** @type {number} */ count) =>
    eventually(async () => (await rows(page).count()) === count);

  await showsOnly(200);
  await press(page, "Older");
  await sees(page, "Refused: validation_failed");
  await press(page, "Newer");
  for (const [label, text] of [
    ["Search requests", key],
    ["Search requests", id],
    ["Search requests", "/platform/v1/campaigns"],
    ["Status", "422"],
  ]) {
    await showsOnly(200);
    await page.getByLabel(label ?? "").fill(text ?? "");
    await showsOnly(1);
    await page.getByLabel(label ?? "").clear();
  }
  await page.getByLabel("Method").selectOption("DELETE");
  await sees(page, "No request matches");
});

test("the copied curl line sends the same request again, whatever its text holds", async (t) => {
  const workspace = await Workspace.create();
  const page = await open(t, `workspaces/${workspace.id}/requests`);
  const awkward = `it's $(echo no) \`echo no\` "$HOME" \\ !! ; #`;
  for (const body of [`${awkward} é`, `${awkward}\n\t\x1b[201~\x03\u009b é`, "@no-such-file"]) {
    await workspace.control("/requests", { method: "DELETE" });
    const answer = await workspace.platform("/campaigns?a=[1-3]&b={x,y}&c=$(echo)", { body, key: awkward });
    await page.goto(`/console/#/workspaces/${workspace.id}/requests/${answer.headers.get("x-request-id")}`);
    await sees(page, answer.headers.get("x-request-id") ?? "");

    const line = await copied(page, "Copy as curl");
    assert.doesNotMatch(line.replaceAll("\\\n", ""), /\p{Cc}/u);
    await shell(line, { BUBBL_API_TOKEN: workspace.created.api_token });
    const sent = (await workspace.requests()).map((entry) => [
      entry.method,
      entry.path,
      entry.query,
      entry.idempotency_key,
      entry.request_body,
    ]);
    assert.deepEqual(sent, [sent[0], sent[0]]);
    assert.equal(sent[0]?.at(-1), body);
  }
});
