import { expect, test } from "./support/index.js";
import { BOARDS } from "./support/native.js";
import { bytesSent, DIST, serve } from "./support/site.js";

/** A site that holds back the files that match, until `release` is called. */
async function holding(names) {
  let release;
  const released = new Promise((done) => (release = done));
  return { ...(await serve(DIST, (name) => names.test(name) && released)), release };
}

for (const board of BOARDS) {
  test(`${board}: the sheet is on screen within 500 kB, and live within 1.2 MB`, async ({ page }) => {
    const site = await holding(/split_explorer/);
    await page.addInitScript(() => {
      const look = () => document.querySelector('[data-ready="true"]') && (self.liveAt ??= Date.now());
      new MutationObserver(look).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
    });
    await page.goto(`${site.url}#/${board}/4`);
    const picture = page.getByRole("img", { name: /, sheet 4: / });
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(600);
    await expect(page.locator("svg.sheet")).toHaveCount(0);
    // The explorer's shared files are on their way by now, but the picture did not wait for them.
    const boardArrived = site.sent.findLastIndex(({ name }) => name.includes(`split_${board}`));
    expect(bytesSent({ sent: site.sent.slice(0, boardArrived + 1) })).toBeLessThan(500_000);

    site.release();
    const liveAt = await (await page.waitForFunction(() => self.liveAt)).jsonValue();
    expect(bytesSent(site, liveAt)).toBeLessThan(1_200_000);
    await expect(picture.and(page.locator("img"))).toHaveCount(0);
    await expect.poll(() => site.sent.some(({ name }) => name.includes("split_extras"))).toBe(true);
    expect(site.sent.filter(({ name }) => name.includes("split_files"))).toEqual([]);
    await page.close();
    site.close();
  });
}

test("the explorer works before the extras come, and what was asked for meanwhile then opens", async ({ explorer, page }) => {
  const site = await holding(/split_extras/);
  await page.goto(`${site.url}#/commando/2`);
  await explorer.ready();
  await explorer.clickChip("7D");
  await expect(explorer.inspector).toContainText("74LS161");
  await explorer.press("Next line");
  await explorer.openSheet("3");
  await explorer.openDock("Analyser");
  await expect(explorer.dock).toHaveText(/Loading…/);
  await page.keyboard.press("/");
  await expect(page.getByRole("textbox", { name: "Search" })).toBeFocused();
  await page.keyboard.type("gng 5");
  site.release();
  await expect(page.getByRole("combobox", { name: /^Search/ })).toBeFocused();
  await page.keyboard.type("H");
  await expect(page.getByRole("combobox", { name: /^Search/ })).toHaveValue("gng 5H");
  await expect(explorer.sheet).toHaveAttribute("data-sheet", "3");
  await expect(explorer.dock.locator(".wave").first()).toBeAttached();
  await page.close();
  site.close();
});

test("a link to a board that has not come yet waits for it, and the old board's selection does no harm", async ({ explorer, page }) => {
  const site = await holding(/split_(extras|commando)/);
  await page.goto(`${site.url}#/dmg?chip=FEPO`);
  await explorer.ready();
  await page.goto(`${site.url}#/commando/2?chip=7D`);
  await expect(page.locator(".explorer")).toHaveAttribute("data-ready", "false");
  await expect(page.locator(".awaited")).toBeVisible();
  site.release();
  await expect(explorer.chip("7D")).toHaveClass(/selected/);
  await expect(explorer.inspector).toContainText("How we know");
  await expect(page.locator(".awaited")).toHaveCount(0);
  await page.close();
  site.close();
});

test("a reader who goes elsewhere gives up the address that was waiting", async ({ explorer, page }) => {
  const site = await holding(/split_extras/);
  await page.goto(`${site.url}#/commando/2?chip=7D`);
  await explorer.ready();
  await page.getByRole("link", { name: "spritescope: home" }).click();
  await expect(page.locator(".awaited")).toBeVisible();
  await explorer.openSheet("3");
  site.release();
  await expect(explorer.inspector).toContainText("How we know");
  await expect(page).toHaveURL(/#\/commando\/3/);
  await page.close();
  site.close();
});

test("a file that is waiting for its reader does not go to another board", async ({ explorer, page }) => {
  const site = await holding(/split_files/);
  await page.goto(`${site.url}#/commando/2`);
  await explorer.ready();
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(384)], "objects.bin"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await expect(page.locator(".awaited")).toBeVisible();
  await page.goto(`${site.url}#/gng/2`);
  await expect(explorer.sheet).toHaveAttribute("data-board", "gng");
  site.release();
  await expect(explorer.notice).toContainText("you left Commando");
  expect(explorer.params().has("data")).toBe(false);
  await page.close();
  site.close();
});

test("a part that cannot be fetched is reported, and can be tried again", async ({ explorer, page, errors }) => {
  await page.route(/split_extras/, (route) => route.abort());
  await explorer.open("#/commando/2?chip=7D");
  await explorer.press("Next line");
  // By now the explorer has given up fetching them by itself.
  await page.waitForTimeout(1000);
  await explorer.openDock("Why");
  await expect(explorer.dock).toContainText("could not be fetched");
  await page.unroute(/split_extras/);
  await explorer.dock.getByRole("button", { name: "Try again" }).click();
  await expect(explorer.dock).not.toContainText(/could not be fetched|Loading/);
  await explorer.clickPixel(58, 92);
  await expect(page.locator(".why-answer")).toBeVisible();
  expect(errors.splice(0).filter((error) => !/Failed to (fetch|load)/.test(error))).toEqual([]);
});
