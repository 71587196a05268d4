// A server of its own, since these need a terminal and a setting.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { eventually, newPage, press, sees } from "./browser.js";

const PROGRAM = `${process.env.CARGO_TARGET_DIR ?? "target"}/debug/bubbl-server`;

test("the link that a terminal shows signs in once, and a tile URL puts streets on the map, or outlines if it fails", async (t) => {
  /** @type {string[]} */
  const tilesAsked = [];
  let isFailing = false;
  const tiles = createServer((request, response) => {
    tilesAsked.push(request.url ?? "");
    if (isFailing) return void response.writeHead(503).end();
    response.setHeader("Content-Type", "image/svg+xml").end('<svg xmlns="http://www.w3.org/2000/svg"/>');
  }).listen(0, "127.0.0.1");
  t.after(() => tiles.close().closeAllConnections());
  await once(tiles, "listening");
  const tileServer = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (tiles.address()).port}`;

  const scratch = mkdtempSync("/tmp/bubbl-test.");
  chmodSync(scratch, 0o711); // Under root, Postgres runs as another user.
  const settings = {
    BUBBL_DATA_DIR: `${scratch}/data`,
    BUBBL_LISTEN: "127.0.0.1:0",
    BUBBL_TILE_URL: `${tileServer}/{z}/{x}/{y}.svg`,
  };
  const terminal = spawn("script", ["--quiet", "--command", `exec "$PROGRAM"`, "/dev/null"], {
    env: { ...process.env, ...settings, PROGRAM },
  });
  const ended = once(terminal, "exit");
  t.after(async () => {
    terminal.stdin.write("\x03");
    await ended;
    rmSync(scratch, { recursive: true });
  });
  let output = "";
  terminal.stdout.on("data", (chunk) => (output += String(chunk)));
  const link = await eventually(() => Promise.resolve(/http:\S+\/#\/link\/\w{32}/.exec(output)?.[0]));
  const addresses = [new URL(link).origin, tileServer];

  const page = await newPage(t, {}, addresses);
  await page.goto(link);
  await sees(page, "No workspaces yet");
  assert.doesNotMatch(page.url(), /link/);

  const latecomer = await newPage(t, {}, addresses);
  await latecomer.goto(link);
  await sees(latecomer, "This link was used or has expired.", "Admin token");

  await press(page, "Create a demo");
  await page.getByRole("link", { name: "Map" }).click();
  await page.locator(".streets .leaflet-tile-loaded").first().waitFor();
  assert.match(tilesAsked[0] ?? "", /^\/\d+\/\d+\/\d+\.svg$/);

  isFailing = true;
  await page.getByRole("button", { name: "Zoom out" }).click();
  await sees(page, "Streets from 127.0.0.1 did not load.");
  const isPainted = (/** @type {HTMLCanvasElement} */ tile) =>
    tile.getContext("2d")?.getImageData(9, 9, 1, 1).data[3];
  assert.ok(await page.locator("canvas").first().evaluate(isPainted));
});
