// What holds on every page.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { fitted, newPage, open, press, sees } from "./browser.js";
import { Workspace, dataOf } from "./workspace.js";

/** @import { Page } from "playwright-core" */

const MARKUP = `<img src=x class=injected>${"W".repeat(60)}`;

/** A workspace in which every text is long markup, and for each page a way to bring such text into sight. */
async function awkwardPages() {
  const workspace = await Workspace.create({
    name: MARKUP + crypto.randomUUID(),
    auto_approve_devices: false,
  });
  const create = async (/** @type {string} */ path, /** @type {object} */ body) =>
    /** @type {{ id: string }} */ (
      await dataOf(workspace.platform(path, { body, key: MARKUP, headers: { "User-Agent": MARKUP } }))
    ).id;
  await create("/locations", {
    name: MARKUP,
    external_id: MARKUP,
    tags: [MARKUP],
    geometry: { type: "Point", coordinates: [1, 2] },
  });
  const campaign = await create("/campaigns", {
    name: MARKUP,
    description: MARKUP,
    location_tags: [MARKUP],
    segments: [MARKUP],
  });
  const notification = {
    headline: MARKUP,
    body: MARKUP,
    cta: { label: MARKUP, url: "app://open" },
    type: "survey",
    survey: { questions: [{ text: MARKUP, type: "rating" }] },
  };
  await create(`/campaigns/${campaign}/notifications`, notification);
  await create(`/campaigns/${campaign}/notifications`, { headline: "Another body" });
  await workspace.install({ device_model: MARKUP, install_id: MARKUP, platform: MARKUP, segments: [MARKUP] });
  await workspace.control("/tokens", { body: { name: MARKUP } });
  await workspace.control("/clock", { body: { advance_seconds: 60 } });
  await workspace.arm({ kind: "drop_response", method: "DELETE" });
  const request = (await workspace.requests())[2]?.id;
  const [device] = await workspace.devices();

  /** @type {[section: string, ready: string, act?: (page: Page) => Promise<void>][]} */
  const pages = [
    ["requests", "2 attempts", (page) => page.getByText("Retry audit").click()],
    [`requests/${request}`, "Request body"],
    ["faults", "1 to go"],
    ["campaigns", "Geofence · 1 notification"],
    [`campaigns/${campaign}`, "No answers yet."],
    [
      `campaigns/${campaign}`,
      "No answers yet.",
      (page) => press(page, "Edit").then(() => sees(page, "Quiet from")),
    ],
    [`campaigns/${campaign}`, "No answers yet.", (page) => press(page, `Edit ${MARKUP}`)],
    ["map", "1 in view"],
    [
      "map",
      "1 in view",
      (page) =>
        page
          .getByRole("button", { name: MARKUP })
          .click()
          .then(() => sees(page, "The campaign is paused.")),
    ],
    [
      "map",
      "1 in view",
      (page) =>
        page
          .locator("[type=file]")
          .setInputFiles({
            name: `${MARKUP}.csv`,
            mimeType: "text/csv",
            buffer: Buffer.from(`lat,lng\n${MARKUP},1\n`),
          })
          .then(() => sees(page, "Line 2, latitude")),
    ],
    ["devices", "Approve"],
    [`devices/${device?.id}`, "Install id"],
    ["connect", "Revoke"],
    ["settings", "Save limits"],
  ];
  return [
    { route: "", ready: MARKUP, act: undefined },
    ...pages.map(([section, ready, act]) => ({ route: `workspaces/${workspace.id}/${section}`, ready, act })),
  ];
}

for (const [look, options] of /** @type {const} */ ([
  ["in the light", { colorScheme: "light" }],
  [
    "in the dark at phone width",
    { colorScheme: "dark", viewport: { width: 360, height: 740 }, hasTouch: true },
  ],
])) {
  test(`${look}, every page keeps text as text, fits its width and passes axe`, async (t) => {
    const page = await open(t, "", { ...options, reducedMotion: "reduce" });
    for (const { route, ready, act } of await awkwardPages()) {
      await page.goto(`/console/#/${route}`);
      await page.reload();
      await sees(page, ready, MARKUP);
      await act?.(page);

      assert.equal(await page.locator(".injected").count(), 0, route);
      const overflowing = await page
        .locator("html, main, dialog, .list-pane, .detail-pane, .map-side, .card")
        .evaluateAll((boxes) =>
          boxes
            .filter((box) => box.scrollWidth > box.clientWidth)
            .map((box) => `${box.tagName}.${box.className}`),
        );
      assert.deepEqual(overflowing, [], route);
      await page.evaluate(axe.source);
      const { violations } = /** @type {axe.AxeResults} */ (await page.evaluate("axe.run()"));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
        [],
        route,
      );
    }
  });
}

test("the keyboard alone opens a request, keeps its place as more arrive, and puts a phone on the map", async (t) => {
  const workspace = await Workspace.create();
  await workspace.platform("/locations", {
    body: { name: "Only", geometry: { type: "Point", coordinates: [1, 2] } },
  });
  await workspace.platform("/campaigns");
  const page = await open(t, `workspaces/${workspace.id}/requests`);
  const focused = () =>
    page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent ?? "");
  const tabTo = async (/** @type {string} */ text, key = "Tab") => {
    for (let presses = 0; !(await focused()).startsWith(text); presses++) {
      assert.ok(presses < 40, `Tab never reached ${text}`);
      await page.keyboard.press(key);
    }
  };
  await sees(page, "/platform/v1/campaigns");

  await tabTo("GET/platform/v1/campaigns");
  await workspace.platform("/workspace");
  await sees(page, "/platform/v1/workspace");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await sees(page, '"name": "Only"');
  await page.keyboard.press("Escape");
  await page.getByText("Request body").waitFor({ state: "detached" });
  assert.match(await focused(), /^POST\/platform\/v1\/locations/);

  await tabTo("Map", "Shift+Tab");
  await page.keyboard.press("Enter");
  await fitted(page, "1 location");
  await tabTo("Map. The arrow keys");
  await page.keyboard.press("Enter");
  await sees(page, "Inside Only");
});

test("a page says when it is loading, when it cannot load, and when what it shows is stale", async (t) => {
  const workspace = await Workspace.create({ demo: true });
  const page = await open(t, `workspaces/${workspace.id}/devices`);
  const failure = Promise.withResolvers();
  await page.route("**/campaigns?*", (route) => failure.promise.then(() => route.abort()));
  await page.getByRole("link", { name: "Campaigns" }).click();
  await page.locator(".list-pane").getByRole("progressbar", { name: "Loading" }).waitFor();
  failure.resolve(null);
  await sees(page, "This could not be loaded", "The server is not answering.");
  await page.unrouteAll();
  await sees(page, "Store welcome");

  await page.context().setOffline(true);
  await sees(page, "This may be out of date.", "Store welcome");
  await page.context().setOffline(false);
  await page.getByText("This may be out of date.").waitFor({ state: "detached" });

  await workspace.control("", { method: "DELETE" });
  await page.reload();
  await press(page, "Try again");
  await sees(page, "There is no such workspace.", "All workspaces");
});

test("the API reference is drawn from this server's own files", async (t) => {
  const page = await newPage(t);
  /** @type {string[]} */
  const missing = [];
  page.on("response", (response) => response.status() >= 400 && missing.push(response.url()));
  await page.goto("/docs");
  await page.getByText("Import locations from GeoJSON").click();
  await page.getByRole("button", { name: "Try it out" }).waitFor();
  assert.deepEqual(missing, []);
});
