import assert from "node:assert/strict";
import { test } from "node:test";
import { open, press, sees } from "./browser.js";
import { Workspace, crossing, deviceEvent } from "./workspace.js";

test("a fault armed in the console hits the client's request, and none of the console's own", async (t) => {
  const workspace = await Workspace.create({ demo: true });
  const page = await open(t, `workspaces/${workspace.id}/faults`);
  await page.getByLabel("Fail before the work").check();
  await page.getByLabel("For which requests").selectOption("GET /platform/v1/campaigns");
  await page.getByLabel("Status").selectOption("429");
  await page.getByLabel("Retry-After").fill("7");
  await page.getByLabel("Times").fill("0");
  await press(page, "Arm fault");
  await page.locator("[name=times][aria-invalid]").waitFor();
  await page.getByLabel("Times").fill("2");
  await press(page, "Arm fault");
  await sees(page, "2 to go");

  await page.getByRole("link", { name: "Campaigns" }).click();
  await sees(page, "Store welcome");
  assert.deepEqual(await workspace.requests(), []);
  const refused = await workspace.platform("/campaigns");
  assert.deepEqual([refused.status, refused.headers.get("retry-after")], [429, "7"]);

  await page.getByRole("link", { name: "Faults and clock 1 armed" }).click();
  await sees(page, "1 to go");
  await press(page, "Disarm");
  await sees(page, "Requests are answered as usual.");
  assert.equal((await workspace.platform("/campaigns")).status, 200);
});

test("each of a fault's options is armed as the form shows it, and no hidden one is", async (t) => {
  const workspace = await Workspace.create();
  const page = await open(t, `workspaces/${workspace.id}/faults`);
  /** @param {Partial<Api.Fault>} expected @param {string} terms */
  async function arms(expected, terms) {
    await press(page, "Arm fault");
    await sees(page.getByRole("list", { name: "Faults" }), terms);
    const fault = (await workspace.faults()).at(-1);
    assert.deepEqual(fault, { ...fault, ...expected });
  }
  await page.getByLabel("Fail before the work").check();
  await page.getByLabel("Status").selectOption("409");
  await page.getByLabel("Error code").fill("busy");
  await page.getByLabel("Retry-After").fill("3");
  await page.getByLabel("Only the first attempt").check();
  await arms({ status: 409, code: "busy", seconds: 3, each_change: true, times: null }, "until disarmed");

  await page.getByLabel("Status").selectOption("502");
  await page.getByLabel("Body", { exact: true }).selectOption("A proxy's HTML");
  await page.getByLabel("Only the first attempt").uncheck();
  await arms({ status: 502, html: true, code: null, seconds: null, times: 1 }, "as HTML");

  await page.getByLabel("Cut the answer").check();
  await page.getByLabel("Chance (%)").fill("7");
  await page.getByLabel("Seed").fill("42");
  await arms({ kind: "cut_response", html: false, probability: 0.07, seed: 42, times: null }, "7% chance");
});

test("the clock moves by a step or to a local time, and never back", async (t) => {
  const workspace = await Workspace.create();
  const clock = () => /** @type {Promise<Api.Clock>} */ (workspace.control("/clock"));
  const page = await open(t, `workspaces/${workspace.id}/faults`, { timezoneId: "Asia/Tokyo" });
  await press(page, "+1 day");
  await sees(page, "1 d ahead of real time", "Clock is 1 d ahead");
  assert.equal((await clock()).offset_seconds, 86_400);

  await page.getByLabel("Or move it to").fill("2090-06-01T09:00");
  await press(page, "Move the clock");
  await sees(page, "1 Jun 2090");
  assert.match((await clock()).now, /^2090-06-01T00:0/);

  await page.getByLabel("Or move it to").fill("2080-06-01T09:00");
  await press(page, "Move the clock");
  await sees(page, "The clock only moves forward.");
});

test("limits change, and a workspace is reset and deleted unless it is protected", async (t) => {
  const workspace = await Workspace.create({ demo: true, protected: true });
  const page = await open(t, `workspaces/${workspace.id}/settings`);
  await page.getByLabel("Campaigns", { exact: true }).fill("3");
  await page.getByLabel("Requests a minute", { exact: true }).clear();
  await press(page, "Save limits");
  await sees(page, "Saved the limits");
  const refused = await workspace.platform("/campaigns", { body: { name: "A fourth" } });
  assert.deepEqual([refused.status, refused.headers.get("x-ratelimit-limit")], [403, null]);

  const confirm = async (/** @type {string} */ action) => {
    await press(page, action);
    await press(page.getByRole("dialog"), action);
  };
  await confirm("Reset workspace");
  await sees(page.getByRole("dialog"), "This workspace is protected.");
  await press(page, "Cancel");
  await page.getByLabel("Protected").uncheck();
  await press(page, "Save settings");
  await sees(page, "Saved the settings");
  await confirm("Reset workspace");
  await sees(page, `Reset “${workspace.created.name}”.`);
  assert.deepEqual(await workspace.usage(), { campaigns: 0, published_campaigns: 0, locations: 0 });

  await confirm("Delete workspace");
  await page.getByRole("heading", { name: "Workspaces", exact: true }).waitFor();
  assert.equal((await workspace.platform("/workspace")).status, 401);
});

test("a campaign is published, shows what a phone did with its survey, and is paused", async (t) => {
  const workspace = await Workspace.create({ demo: true });
  const page = await open(t, `workspaces/${workspace.id}/campaigns`);
  await page.getByRole("link", { name: "Market feedback" }).click();
  await sees(page, "How was the market?", "No answers yet.");
  await press(page, "Publish");
  await sees(page, "“Market feedback” is active.");

  const phone = await workspace.install({});
  const shown = await phone(
    "/geofence-events",
    crossing(await workspace.idOf("locations", "Market"), "exit"),
  );
  const [first] =
    /** @type {{ notifications: (Api.Notification & { campaign_notification_id: string })[] }} */ (shown)
      .notifications;
  const answers = [{ question_id: first?.survey?.questions[0]?.id, value: 4 }];
  await phone("/events", {
    events: [
      deviceEvent("survey.submitted", { campaign_notification_id: first?.campaign_notification_id, answers }),
    ],
  });
  await sees(page, "Survey submitted");
  assert.equal(await page.locator(".figures").textContent(), "Delivered1Opened0Dismissed0Survey submitted1");
  assert.deepEqual(await page.locator(".tally li > span").allTextContents(), ["4", "", "1"]);

  await press(page, "Pause");
  await sees(page, "“Market feedback” is paused.");
  assert.equal((await workspace.usage()).published_campaigns, 1);
});

test("a pending device appears, and is shown notifications once it is approved", async (t) => {
  const workspace = await Workspace.create({ demo: true, auto_approve_devices: false });
  const page = await open(t, `workspaces/${workspace.id}/devices`);
  await sees(page, "No devices yet");
  const phone = await workspace.install({ device_model: "Pixel 9" });
  const store = await workspace.idOf("locations", "Central");
  const enter = async () => JSON.stringify(await phone("/geofence-events", crossing(store)));
  assert.doesNotMatch(await enter(), /Welcome in/);

  await press(page.getByRole("listitem").filter({ hasText: "Pixel 9" }), "Approve");
  await sees(page.getByRole("list", { name: "Devices" }), "approved");
  assert.match(await enter(), /Welcome in/);

  await page.getByRole("link", { name: "Requests" }).click();
  await page.getByRole("link", { name: "geofence-events" }).last().click();
  await sees(page, "The phone has not been approved.");
});
