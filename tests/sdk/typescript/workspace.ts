// A workspace for each test. Needs BUBBL_URL and BUBBL_ADMIN_TOKEN, or a control token there.
import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { inspect } from "node:util";

const BODY = { maxStringLength: 2000, breakLength: Infinity };
const url = process.env.BUBBL_URL ?? assert.fail("Set BUBBL_URL");

const admin = () => ({ Authorization: `Bearer ${process.env.BUBBL_ADMIN_TOKEN}` });

async function call<T>(method: string, path: string, body?: object): Promise<T> {
  const headers = { ...admin(), "Content-Type": "application/json" };
  const response = await fetch(`${url}/control/v1/workspaces${path}`, { method, headers, body: JSON.stringify(body) });
  const text = await response.text();
  assert.ok(response.ok, text);
  return (text && (JSON.parse(text) as { data: T }).data) as T;
}

// BUBBL_FROM or, for a control token, which can only make copies, its own workspace.
async function usualSource(): Promise<string | undefined> {
  if (process.env.BUBBL_FROM) return process.env.BUBBL_FROM;
  if ((await fetch(`${url}/metrics`, { method: "HEAD", headers: admin() })).status !== 403) return undefined;
  return (await call<{ id: string }[]>("GET", "?limit=1"))[0]?.id;
}

export type Workspace = { url: string; token: string; control: typeof call };

/** `settings` are those of a new workspace, such as `{ from: "shop" }`. */
export const withWorkspace = (run: (workspace: Workspace) => Promise<void>, settings = {}) => async (t: TestContext) => {
  // It goes by itself if the run is killed.
  const body = { expires_in_seconds: 3600, from: await usualSource(), ...settings };
  const created = await call<{ id: string; api_token: string }>("POST", "", body);
  const control: typeof call = (method, path, body) => call(method, `/${created.id}${path}`, body);
  try {
    await run({ url, token: created.api_token, control });
  } catch (failure) {
    for (const e of await control<Record<string, string | null>[]>("GET", "/requests?limit=1000")) {
      t.diagnostic(`${e.method} ${e.path} ${e.status} key=${e.idempotency_key} ${e.idempotency} fault=${e.fault}`);
      // As literals, so that a terminal acts on none of it.
      if (e.request_body) t.diagnostic(`  > ${inspect(e.request_body, BODY)}`);
      if (e.response_body) t.diagnostic(`  < ${inspect(e.response_body, BODY)}`);
    }
    throw failure;
  } finally {
    await control("DELETE", "");
  }
};
