import assert from "node:assert/strict";
import { mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { eventually, open, press, sees } from "./browser.js";
import { Workspace, crossing, dataOf } from "./workspace.js";

/** @import { Page } from "playwright-core" */

/** @param {Page} page @param {string} name @param {string} text */
async function drop(page, name, text, target = page.getByRole("application")) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await target.dispatchEvent("dragover", { dataTransfer });
  await sees(page, "Drop it for a dry run");
  await target.dispatchEvent("drop", { dataTransfer });
}

/**
 * Whether a location is painted this many pixels east of the map's middle.
 * @param {Page} page
 * @param {number} east
 */
function isPainted(page, east) {
  return page.getByRole("application").evaluate((map, east) => {
    const frame = map.getBoundingClientRect();
    const [x, y] = [frame.x + frame.width / 2 + east, frame.y + frame.height / 2];
    return [...map.querySelectorAll("canvas")].some((canvas) => {
      const tile = canvas.getBoundingClientRect();
      const isOfLocations = canvas.closest(".leaflet-layer")?.previousElementSibling;
      return isOfLocations && canvas.getContext("2d")?.getImageData(x - tile.x, y - tile.y, 1, 1).data[3];
    });
  }, east);
}

const amounts = (/** @type {Page} */ page) =>
  page.getByRole("dialog").locator(".figures dd").allTextContents();

test("a dropped table gets a dry run with its errors and warnings, and then an import", async (t) => {
  const workspace = await Workspace.create();
  const page = await open(t, `workspaces/${workspace.id}/map`);
  await sees(page, "No locations yet");
  await drop(
    page,
    "stores.csv",
    "store_id,name,lat,lng\n1,North,53.49,-2.24\n2,Nowhere,153,-2.24\n3,South,53.47,-2.24\n",
  );
  await sees(page, "lines.3.latitude");
  assert.ok(await page.getByRole("button", { name: "Import", exact: true }).isDisabled());

  await page.getByLabel("Skip those with errors").check();
  await sees(page, "nothing has changed yet", "Missing external id (2)", "lines.3.latitude");
  assert.deepEqual(await amounts(page), ["2", "0", "0", "1", "0"]);
  await page.getByLabel("Id column").fill("store_id");
  await page.getByText("Missing external id").waitFor({ state: "detached" });
  await sees(page, "nothing has changed yet");
  assert.equal((await workspace.usage()).locations, 0);

  await press(page, "Import");
  await sees(page, "Imported 2 locations.");
  await page.keyboard.press("Escape");
  await sees(page, "2 in view", "100 m circle · 3");
  assert.equal((await workspace.usage()).locations, 2);
});

test("a file that is corrected after its dry run is asked for again, and can be dropped on the dialog", async (t) => {
  const folder = mkdtempSync("/tmp/bubbl-test.");
  t.after(() => rmSync(folder, { recursive: true }));
  const [path, corrected] = [`${folder}/stores.csv`, "lat,lng\n53,1\n"];
  writeFileSync(path, "lat,lng\n153,1\n");
  utimesSync(path, 1e9, 1e9);
  const page = await open(t, `workspaces/${(await Workspace.create()).id}/map`);
  await page.locator("input[type=file]").setInputFiles(path);
  await sees(page, "lines.2.latitude");

  writeFileSync(path, corrected);
  await page.getByLabel("Skip those with errors").check();
  await sees(page, "drop or choose it again");
  await drop(page, "stores.csv", corrected, page.getByRole("dialog"));
  await sees(page, "nothing has changed yet");
  assert.deepEqual(await amounts(page), ["1", "0", "0", "0", "0"]);
});

test("an import that gets no answer can be tried again, and is reported after its dialog has closed", async (t) => {
  const page = await open(t, `workspaces/${(await Workspace.create()).id}/map`);
  await drop(page, "one.csv", "lat,lng\n53,1\n");
  await sees(page, "nothing has changed yet");
  await page.route("**/import*", (route) => route.abort(), { times: 1 });
  await press(page, "Import");
  await sees(page, "may have been done all the same");
  await press(page, "Try again");
  await sees(page, "nothing has changed yet");

  await page.route("**/import*", (route) => page.keyboard.press("Escape").then(() => route.abort()));
  await press(page, "Import");
  await sees(page.getByRole("status"), "one.csv: The server is not answering.");
});

test("at phone width, a tap on the map brings its answer into sight", async (t) => {
  const workspace = await Workspace.create({ demo: true });
  const page = await open(t, `workspaces/${workspace.id}/map`, {
    viewport: { width: 360, height: 640 },
    hasTouch: true,
  });
  await sees(page, "4 in view");
  await page.getByRole("application").tap();
  await eventually(() =>
    page
      .getByText("This point is inside no location.")
      .evaluate((text) => text.getBoundingClientRect().bottom <= innerHeight),
  );
});

test("a polygon from a GeoJSON file is drawn with its hole, and a click tells the two apart", async (t) => {
  const page = await open(t, `workspaces/${(await Workspace.create()).id}/map`);
  const square = (/** @type {number} */ half) => [
    [10 - half, -half],
    [10 + half, -half],
    [10 + half, half],
    [10 - half, half],
  ];
  const feature = {
    type: "Feature",
    properties: { name: "Ring" },
    geometry: { type: "Polygon", coordinates: [square(0.03), square(0.01)] },
  };
  await drop(page, "ring.geojson", JSON.stringify(feature));
  await press(page, "Import");
  await sees(page, "Imported 1 location.");
  await page.keyboard.press("Escape");

  await eventually(() => isPainted(page, 120));
  assert.deepEqual([await isPainted(page, 0), await isPainted(page, 300)], [false, false]);
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.getByRole("application").boundingBox()) ?? {};
  await page.mouse.click(x + width / 2 + 120, y + height / 2);
  await sees(page, "Inside Ring", "No campaign with a notification covers this location.");
  await page.mouse.click(x + width / 2, y + height / 2);
  await sees(page, "This point is inside no location.");
});

test("100,000 locations are imported with progress shown, and drawn without an element each", async (t) => {
  const page = await open(t, `workspaces/${(await Workspace.create()).id}/map`);
  const rows = Array.from(
    { length: 100_000 },
    (_, at) => `${at},${50 + Math.floor(at / 400) / 100},${(at % 400) / 100}`,
  );
  const buffer = Buffer.from(`external_id,lat,lng\n${rows.join("\n")}\n`);
  await page.locator("input[type=file]").setInputFiles({ name: "many.csv", mimeType: "text/csv", buffer });
  await press(page, "Import");
  await page.getByRole("dialog").getByRole("progressbar").waitFor();
  await sees(page, "Imported 100,000 locations.");
  await page.keyboard.press("Escape");

  await sees(page.locator(".map-status"), "100,000 locations");
  await eventually(() => isPainted(page, 0));
  assert.ok((await page.getByRole("application").locator("*").count()) < 200);
});

test("a phone on the map is told what it would be shown and why, and asking changes nothing", async (t) => {
  const workspace = await Workspace.create({ demo: true });
  const campaign = { name: "Members only", location_tags: ["stores"], segments: ["members"] };
  const { id } = /** @type {Api.Campaign} */ (
    await dataOf(workspace.platform("/campaigns", { body: campaign }))
  );
  await workspace.platform(`/campaigns/${id}/notifications`, { body: { headline: "Double points" } });
  const phone = await workspace.install({ device_model: "Pixel 9", install_id: "tester" });
  const page = await open(t, `workspaces/${workspace.id}/map`);
  const verdict = (/** @type {string} */ headline) =>
    page.getByRole("listitem").filter({ hasText: headline });

  await page.getByRole("button", { name: "Demo Coffee Central" }).click();
  await sees(verdict("Welcome in"), /^shown$/);
  await sees(verdict("Double points"), "The campaign is paused.");
  await workspace.platform(`/campaigns/${id}/publish`, { body: {} });
  await sees(verdict("Double points"), "none of the campaign's segments");
  await page.getByLabel("Segments").fill("staff, members");
  await sees(verdict("Double points"), /^shown$/);
  await page.getByLabel("When it").selectOption("Leaves");
  await sees(verdict("Welcome in"), "It waits for the other trigger.");

  await page.getByLabel("Phone", { exact: true }).selectOption("Pixel 9 · tester");
  await page.getByLabel("When it").selectOption("Enters");
  await sees(verdict("Welcome in"), /^shown$/);
  const shown = await phone("/geofence-events", crossing(await workspace.idOf("locations", "Central")));
  assert.match(JSON.stringify(shown), /Welcome in/);
  await sees(verdict("Welcome in"), "shown to this phone too recently");
});
