// The library's rules are tested in `src/files/library`. These tests join it to real tabs and real storage.
import { readFileSync } from "node:fs";
import { expect, Explorer, test } from "./support/index.js";

const menu = (page) => page.getByLabel("Scene", { exact: true });
const chosen = (page) => menu(page).locator("option:checked");
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function exported(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, `Export ${name}`).click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

test("scenes are saved as they are edited, and neither a tab nor a link replaces one", async ({ explorer, page, context, browser }) => {
  const start = "#/commando/4?scene=one-sprite&dock=edit";
  const [second, friend] = [new Explorer(await context.newPage()), new Explorer(await browser.newPage())];
  await explorer.open(start);
  await expect(button(page, "Your scenes")).toBeHidden();
  await page.locator(".easel").press("Space");
  await page.locator("[type=color]").fill("#ff00ff");
  await button(page, "Flip").click();
  await expect(chosen(page)).toHaveText("One sprite (edited)");
  await explorer.ready();
  const painted = await explorer.picture();
  const showsPainting = (tab) => expect.poll(async () => (await tab.picture()).equals(painted)).toBe(true);

  await second.open(start);
  await button(second.page, "Duplicate").click();
  await expect(menu(page).locator("optgroup option")).toHaveText(["One sprite (edited) 2", "One sprite (edited)"]);
  await second.page.close();
  await page.reload();
  await expect(chosen(page)).toHaveText("One sprite (edited)");
  await showsPainting(explorer);

  // The friend has a painting of their own, and follows the link without reloading.
  await friend.page.goto(new URL(start, page.url()).href);
  await friend.page.locator(".easel").click();
  await friend.page.goto(page.url());
  await showsPainting(friend);
  await expect(chosen(friend.page)).toHaveText("Edited scene");
  await friend.page.goto(page.url().replace("data=2.", "data=2.A"));
  await expect(friend.notice).toContainText("damaged");
  await friend.page.close();

  await menu(page).selectOption("overlap");
  await expect(button(page, "Undo")).toBeDisabled();
  await button(page, "Your scenes").click();
  await page.getByLabel("Rename One sprite (edited)", { exact: true }).fill("<b>Pink</b>");
  await page.keyboard.press("Enter");
  const file = await exported(page, "<b>Pink</b>");
  expect([file.name, JSON.parse(file.text)]).toMatchObject(["b-Pink-b-scene.json", { title: "<b>Pink</b>", flip: true }]);
  await button(page, "Delete One sprite (edited) 2").click();
  await button(page, "Delete for good").click();
  await page.keyboard.press("Escape");
  await expect(menu(page).locator("optgroup option")).toHaveText(["<b>Pink</b>"]);
  await menu(page).selectOption({ label: "<b>Pink</b>" });
  await showsPainting(explorer);

  // Storage that is really full refuses the next scene, until deleting another makes room.
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(`filler ${key++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
    localStorage.removeItem(Object.keys(localStorage).find((key) => /^filler/.test(key) && localStorage[key].length < 4096));
  });
  await menu(page).selectOption("one-sprite");
  await button(page, "Duplicate").click();
  await expect(explorer.notice).toContainText("storage is full");
  await button(page, "“One sprite (edited)” is not saved").click();
  await button(page, "Delete <b>Pink</b>").click();
  await button(page, "Delete for good").click();
  await expect(page.locator(".saved-as")).toHaveText("Saved as “One sprite (edited)”");
});

test("two tabs that change one lesson keep both versions, and blocked storage is reported", async ({ page, context }) => {
  const box = (tab) => tab.getByRole("textbox", { name: /Your lesson/ });
  const step = "\n\n## [One](#/dmg/6?chip=FEPO)\n\n";
  const second = await context.newPage();
  await page.goto("./#/story/teach");
  await box(page).fill(`# Mine${step}`);
  await second.goto(page.url());
  await expect(box(second)).toHaveValue(`# Mine${step}`);
  await box(page).fill(`# Mine${step}An hour's work.`);
  await expect(second.getByText("If you change this text")).toBeVisible();
  await box(second).press("Space");
  await expect(second.getByRole("alert")).toContainText("Another tab has changed “Mine”, so this version is now “Mine 2”.");
  await expect(page.locator(".library li")).toHaveCount(2);
  const file = await exported(second, "Mine");
  expect(file.text).toContain("An hour's work.");

  await second.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("", "SecurityError"); } }));
  await second.reload();
  await second.getByLabel("Open a file").setInputFiles({ name: file.name, mimeType: "text/plain", buffer: Buffer.from(file.text) });
  await expect(second.locator(".problems")).toContainText("storage is blocked");
  expect(await exported(second, "Mine")).toEqual(file);
});
