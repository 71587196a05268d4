import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { copied, counts, newPage, open, press, rowsOf, sees } from "./browser.js";
import { Workspace } from "./workspace.js";

test("a workspace is copied with its ids, and the copy is reset to it", async (t) => {
  const source = await Workspace.create({ demo: true });
  const campaign = await source.idOf("campaigns", "Store welcome");
  const page = await open(t, `workspaces/${source.id}/settings`);
  const dialog = page.getByRole("dialog");
  await press(page, "Copy workspace");
  await page.getByLabel("Name of the copy").fill(`copy of ${source.id}`);
  await press(dialog, "Copy");
  await sees(page.getByTitle("Switch workspace"), `copy of ${source.id}`);

  await page.getByRole("link", { name: "Campaigns" }).click();
  await page.getByRole("link", { name: "Store welcome" }).click();
  await sees(page, campaign);
  await press(page, "Delete");
  await press(dialog, "Delete the campaign");
  await sees(page, "Deleted “Store welcome”.");
  await page.getByRole("link", { name: "Settings" }).click();
  await press(page, "Reset workspace");
  await page.getByLabel("Then fill it from").fill(source.created.name);
  await press(dialog, "Reset workspace");
  await sees(page, `to “${source.created.name}”.`);
  await page.getByRole("link", { name: "Campaigns" }).click();
  await sees(rowsOf(page, "Campaigns"), "Store welcome");
});

test("a snapshot is downloaded, and loaded elsewhere unless it is wrong", async (t) => {
  const source = await Workspace.create({ demo: true });
  const target = await Workspace.create();
  const page = await open(t, `workspaces/${source.id}/settings`);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download a snapshot")]);
  assert.equal(download.suggestedFilename(), `${source.created.name}.json`);
  const snapshot = readFileSync(await download.path(), "utf8");

  await page.goto(`/console/#/workspaces/${target.id}/settings`);
  await sees(page, target.created.name);
  /** @param {string} text */
  async function load(text) {
    await page
      .locator("[type=file]")
      .setInputFiles({ name: "seed.json", mimeType: "text/plain", buffer: Buffer.from(text) });
    await sees(page.getByRole("dialog"), target.created.name, "seed.json");
    await press(page, "Load the snapshot");
  }
  await load(snapshot.replace("Store welcome", ""));
  await sees(page.getByRole("dialog"), /campaigns\.\d\.name: /);
  await press(page, "Cancel");
  await load(snapshot);
  await sees(page, "Loaded 4 locations and 3 campaigns");
  assert.deepEqual(await target.usage(), await source.usage());
});

test("a control token is made, signs in to its workspace alone, and makes copies", async (t) => {
  const workspace = await Workspace.create({ demo: true });
  const other = await Workspace.create();
  const admin = await open(t, `workspaces/${workspace.id}/connect`);
  await press(admin, "New token");
  assert.equal(await admin.getByLabel("control", { exact: true }).isChecked(), false);
  await admin.getByLabel("control", { exact: true }).check();
  await admin.getByLabel("Expires after").fill("3600");
  await press(admin, "Create");
  const token = await copied(admin, "Copy the new token");

  const page = await newPage(t);
  await page.goto("/");
  await page.getByLabel("control token").fill(token);
  await press(page, "Sign in");
  await counts(rowsOf(page, "Workspaces"), 1);
  assert.equal(await page.getByRole("button", { name: "New workspace" }).count(), 0);
  await press(page, "New copy");
  await press(page.getByRole("dialog"), "Copy");
  await page.getByRole("link", { name: "Map" }).click();
  await sees(page, "4 locations");
  await page.getByTitle("Switch workspace").click();
  await counts(rowsOf(page, "Workspaces"), 2);

  await page.goto(`/console/#/workspaces/${workspace.id}/connect`);
  await press(page, "Create a token");
  await sees(page, "curl -i");
  await page.goto(`/console/#/workspaces/${other.id}/map`);
  await sees(page, "There is no such workspace.");
});
