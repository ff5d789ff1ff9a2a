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
  site.release();
  await expect(page.getByRole("combobox", { name: /^Search/ })).toBeFocused();
  await expect(explorer.dock.locator(".wave").first()).toBeAttached();
  await page.close();
  site.close();
});

test("a link to a board that has not come yet waits for it", async ({ explorer, page }) => {
  const site = await holding(/split_dmg/);
  await page.goto(`${site.url}#/commando/2`);
  await explorer.ready();
  await page.goto(`${site.url}#/dmg/3?chip=CARE`);
  await expect(page.locator(".explorer")).toHaveAttribute("data-ready", "false");
  site.release();
  await expect(explorer.chip("CARE")).toHaveClass(/selected/);
  await expect(explorer.notice).toBeEmpty();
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
