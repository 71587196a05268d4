import assert from "node:assert/strict";
import { test } from "node:test";
import { type Workspace, withWorkspace } from "./workspace.js";

test("only a failing test prints its log, and every workspace is deleted", async (t) => {
  const diagnostic = t.mock.method(t, "diagnostic", () => {});
  const used: Workspace[] = [];
  const get = async (workspace: Workspace, path: string) => {
    used.push(workspace);
    await fetch(workspace.url + path, { headers: { Authorization: `Bearer ${workspace.token}` } });
  };
  const passing = withWorkspace((workspace) => get(workspace, "/platform/v1/locations"));
  const failing = withWorkspace(async (workspace) => {
    await get(workspace, "/platform/v1/campaigns");
    throw new Error("on purpose");
  });

  await passing(t);
  await assert.rejects(failing(t), /on purpose/);

  const printed = diagnostic.mock.calls.map((call) => call.arguments[0]);
  assert.deepEqual(printed, [
    "GET /platform/v1/campaigns 200 key=null null fault=null",
    `  < '{"data":[],"meta":{"next_cursor":null}}'`,
  ]);
  assert.equal(used.length, 2);
  for (const workspace of used) await assert.rejects(workspace.control("GET", ""), /not_found/);
});
