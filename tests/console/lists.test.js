// Every list can be read to its end, and a search puts an exact match first.

import assert from "node:assert/strict";
import { test } from "node:test";
import { counts, eventually, open, press, rowsOf, sees } from "./browser.js";
import { UNLIMITED, Workspace, crossing, deviceEvent, upTo } from "./workspace.js";

/** @import { Locator, Page } from "playwright-core" */

/**
 * How many different items there are on all the pages.
 * @param {Page} page
 * @param {string} name As the pager has it.
 * @param {Locator} items
 */
async function countToEnd(page, name, items) {
  const next = page
    .getByRole("group", { name: `Pages of ${name}` })
    .getByRole("button")
    .last();
  await next.waitFor();
  const seen = new Set(await items.allTextContents());
  while (await next.isEnabled()) {
    await next.click();
    await eventually(async () => !seen.has((await items.first().textContent()) ?? ""));
    for (const text of await items.allTextContents()) seen.add(text);
  }
  return seen.size;
}

/** @param {Page} page @param {string} list @param {string} text @param {string} expected */
async function findsFirst(page, list, text, expected) {
  await page.getByRole("searchbox").first().fill(text);
  await page.waitForURL((url) => url.hash.endsWith(`?${new URLSearchParams({ search: text }).toString()}`));
  await rowsOf(page, list).first().getByText(expected, { exact: true }).waitFor();
}

test("each of 300 devices can be reached, by page, by search and on the map", async (t) => {
  const workspace = await Workspace.create({ auto_approve_devices: false });
  for (const at of upTo(300))
    await workspace.install({ install_id: `phone-${at}`, device_model: `Model ${at}` });
  const { id = "", code } = (await workspace.devices())[7] ?? {};
  const page = await open(t, `workspaces/${workspace.id}/devices`);
  assert.equal(await countToEnd(page, "devices", rowsOf(page, "Devices")), 300);
  await findsFirst(page, "Devices", "phone-1", "Model 1");
  await findsFirst(page, "Devices", code?.toLowerCase() ?? "", "Model 7");
  await findsFirst(page, "Devices", "model 2", "Model 2");
  await findsFirst(page, "Devices", id, "Model 7");

  await workspace.import("lat,lng\n1,2\n");
  await page.getByRole("link", { name: "Map" }).click();
  await rowsOf(page, "Locations").click();
  await page.getByLabel("Find one").fill("phone-7");
  await eventually(async () => (await page.getByLabel("Phone", { exact: true }).inputValue()) === id);
});

test("a location is found by its name among its like, by its external id and by its id", async (t) => {
  const workspace = await Workspace.create();
  const rows = [...upTo(70).map((at) => `x-77${at},Store 42${at}`), "x-77,Corner shop", "last,Store 42"];
  await workspace.import(`external_id,name,lat,lng\n${rows.map((row) => `${row},1,2\n`).join("")}`);
  const page = await open(t, `workspaces/${workspace.id}/map`);
  await sees(page, "72 locations");
  assert.equal(await countToEnd(page, "locations", rowsOf(page, "Locations")), 72);

  await findsFirst(page, "Locations", "x-77", "Corner shop");
  await findsFirst(page, "Locations", await workspace.idOf("locations", "Store 4269"), "Store 4269");
  await findsFirst(page, "Locations", "store 42", "Store 42");
  assert.equal(await countToEnd(page, "locations", rowsOf(page, "Locations")), 71);
});

test("campaigns and workspaces are paged, and found by name or id", async (t) => {
  const name = `team ${crypto.randomUUID()}`;
  const workspace = await Workspace.create({ name, ...UNLIMITED });
  for (const at of upTo(101)) {
    await workspace.add("/campaigns", { name: `Sale ${at}` });
    await Workspace.create({ name: `${name} ${at}` });
  }
  const id = await workspace.add("/campaigns", { name: "Sale" });
  const page = await open(t, `workspaces/${workspace.id}/campaigns`);
  await findsFirst(page, "Campaigns", "sale", "Sale");
  assert.equal(await countToEnd(page, "campaigns", rowsOf(page, "Campaigns")), 102);
  await findsFirst(page, "Campaigns", id, "Sale");

  await page.getByTitle("Switch workspace").click();
  await page.getByLabel("Search workspaces").waitFor();
  await findsFirst(page, "Workspaces", name, name);
  assert.equal(await countToEnd(page, "workspaces", rowsOf(page, "Workspaces")), 102);
});

test("attempts and findings are paged to their ends, and a link opens at its attempt", async (t) => {
  const workspace = await Workspace.create();
  let last = "";
  for (const at of upTo(25))
    for (const name of ["One", "Other"])
      await workspace.platform("/campaigns", { body: { name: `${name} ${at}` }, key: `reused ${at}` });
  for (let sent = 0; sent < 105; sent++) {
    const answer = await workspace.platform("/campaigns", { body: { name: "Again" }, key: "again" });
    last = answer.headers.get("x-request-id") ?? "";
  }
  const page = await open(t, `workspaces/${workspace.id}/requests/${last}`);
  await sees(page, "105 attempts with this key", "101 to 105 of 105", "Attempt 105");
  await press(page.getByRole("group", { name: "Pages of attempts" }), "Previous");
  await sees(page, "91 to 100 of 105");

  const { findings } = /** @type {Api.Audit} */ (await workspace.control("/audit"));
  assert.ok(findings.length > 20);
  await page.getByText("Retry audit:").click();
  await press(page.getByRole("group", { name: "Pages of findings" }), "Next");
  await counts(page.getByRole("list", { name: "Findings" }).getByRole("listitem"), findings.length - 20);
});

test("a survey's answers are paged to their end, and stay on their page as more arrive", async (t) => {
  const workspace = await Workspace.create({ demo: true });
  const campaign = await workspace.add("/campaigns", { name: "Ask", location_tags: ["stores"] });
  const survey = { questions: [{ id: "why", text: "Why?", type: "number" }] };
  const id = await workspace.add(`/campaigns/${campaign}/notifications`, {
    headline: "Tell us",
    type: "survey",
    survey,
  });
  await workspace.data(`/campaigns/${campaign}/publish`, {});
  const phone = await workspace.install({});
  await phone("/geofence-events", crossing(await workspace.idOf("locations", "Central")));
  const answer = (/** @type {number} */ value) =>
    deviceEvent("survey.submitted", {
      campaign_notification_id: id,
      answers: [{ question_id: "why", value }],
    });
  await phone("/events", { events: upTo(25).map(answer) });

  const page = await open(t, `workspaces/${workspace.id}/campaigns/${campaign}`);
  assert.equal(await countToEnd(page, "answers", page.locator(".tally li")), 25);
  await phone("/events", { events: [answer(99)] });
  await sees(page, "21 to 26 of 26");
});
