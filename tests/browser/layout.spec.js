import { expect, test } from "./support/index.js";
import { BOARDS } from "./support/native.js";

const LAPTOP = { width: 1366, height: 650 };
const LIVE = ["counters", "match", "slots", "buffers"];

/** No part of any of them is outside the window, or cut off by a box that scrolls. */
async function expectWhollyInView(locator, count) {
  await expect(locator).toHaveCount(count);
  for (const one of await locator.all()) await expect(one).toBeInViewport({ ratio: 0.999 });
}

/** Text that is smaller than 11 px, or wider than the box that cuts it off. */
function unreadable(root) {
  const shown = [...root.querySelectorAll("*")].filter((element) => element.checkVisibility() && element.textContent.trim());
  const isCut = (element) => getComputedStyle(element).display !== "inline" && element.scrollWidth > element.clientWidth + 1;
  return shown.filter((element) => parseFloat(getComputedStyle(element).fontSize) < 11 || isCut(element)).map((element) => element.textContent);
}

for (const board of BOARDS) {
  test(`${board}: the sheet, the monitor, the transport and the four live things share one screen`, async ({ explorer, page }) => {
    await explorer.open(`#/${board}/2`);
    for (const [width, height] of [[1280, 620], [1366, 650], [1920, 960]]) {
      await page.setViewportSize({ width, height });
      for (const name of LIVE) {
        const thing = page.locator(`[data-live="${name}"]`);
        await expectWhollyInView(thing, 1);
        await expect(thing.getByRole("heading")).toHaveText(/[a-z]{4}/);
        expect(await thing.evaluate(unreadable), `${name} at ${width}`).toEqual([]);
      }
      await expectWhollyInView(page.locator(".transport, .monitor-panel .monitor"), 2);
      const sheet = await page.locator(".viewport").boundingBox();
      expect((sheet.width * sheet.height) / (width * height)).toBeGreaterThanOrEqual(0.45);
      if (width === LAPTOP.width) expect([sheet.width >= 1060, sheet.height >= 430]).toEqual([true, true]);
    }
  });
}

test.describe("on a laptop", () => {
  test.use({ viewport: LAPTOP });

  test("every further page of the Live tab fits without scrolling", async ({ explorer, page }) => {
    for (const board of ["gng", "dmg"]) {
      await explorer.open(`#/${board}/2`);
      const names = await page.locator(".live-pages button").allTextContents();
      expect(names.length).toBeGreaterThanOrEqual(5);
      for (const name of names) {
        await explorer.openLivePage(name);
        await expect(explorer.dock.locator(".panel").first()).toBeVisible();
        expect(await explorer.dock.evaluate((dock) => dock.scrollHeight - dock.clientHeight), `${board} ${name}`).toBe(0);
      }
    }
  });

  test("a value is explained on hover and on focus", async ({ explorer, page }) => {
    await explorer.open("#/commando/2");
    const hint = page.locator(".hint-bubble");
    await page.getByRole("link", { name: /^Slot being filled/ }).hover();
    await expect(hint).toContainText("the counter runs from 8");
    await page.mouse.move(600, 20);
    await expect(hint).toBeHidden();
    await page.getByRole("link", { name: /^Record being read/ }).press("Tab");
    await expect(hint).toContainText("hexadecimal");
    await expectWhollyInView(hint, 1);
  });

  test("a chip shows its job and all its pins, with levels, at once", async ({ explorer }) => {
    const { inspector } = explorer;
    await explorer.open("#/commando/2");
    await explorer.clickChip("7D");
    await expect(inspector.locator(".role")).toContainText("slot");
    await expectWhollyInView(inspector.locator(".role, .leg"), 1 + 16);
    await expect(inspector.locator(".leg .level")).toHaveText(Array(14).fill(/^[01]$/));

    await explorer.open("#/commando?chip=8E");
    await expectWhollyInView(inspector.locator(".role, .leg"), 1 + 28);
    await explorer.open("#/dmg?chip=FEPO");
    await expectWhollyInView(inspector.locator(".role, .pins .level"), 1 + 3);
  });

  test("each tool has the room that it needs", async ({ explorer, page }) => {
    const { dock } = explorer;
    await explorer.open("#/commando/4?scene=one-sprite&dock=edit");
    await expectWhollyInView(dock.locator('.easel, .pens, [type=color], .picker, [aria-label="Undo"]'), 6);

    await explorer.open("#/commando/2?scene=one-sprite&dock=why&pixel=58,108");
    await expect(dock.locator(".steps li").last()).toBeInViewport({ ratio: 0.999 });
    await explorer.openDock("Analyser");
    await expect(dock.locator(".wave").last()).toBeInViewport({ ratio: 0.999 });

    await explorer.open("#/commando?dock=repair&chip=8E");
    await expect(page.locator(".probe-table")).toContainText("pulsing", { timeout: 60_000 });
    await expectWhollyInView(page.locator(".probe-table tbody tr"), 28);
    await expectWhollyInView(dock.locator(".comparison figure"), 3);
    const small = await dock.locator(".comparison .screen").first().boundingBox();
    await dock.getByRole("button", { name: "Enlarge: Now" }).click();
    const large = page.getByRole("dialog").getByRole("img", { name: "Now" });
    await expectWhollyInView(large, 1);
    expect((await large.boundingBox()).width).toBeGreaterThan(2 * small.width);
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  /** Draws a finger from the middle of something. */
  async function swipe(page, locator, across, down) {
    await locator.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const box = await locator.boundingBox();
    const screen = await page.context().newCDPSession(page);
    const finger = (share) => [{ x: box.x + box.width / 2 + share * across, y: box.y + box.height / 2 + share * down }];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: finger(0) });
    for (const share of [0.25, 0.5, 0.75, 1]) await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: finger(share) });
    // A finger that rests before it lifts does not fling the page.
    await page.waitForTimeout(300);
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  test("the sheet alone fills the screen", async ({ explorer, page }) => {
    await explorer.open("#/commando/2");
    await explorer.press("The sheet alone");
    await expectWhollyInView(page.locator(".viewport"), 1);
    const { width, height } = await page.locator(".viewport").boundingBox();
    expect((width * height) / (390 * 844)).toBeGreaterThan(0.85);
    await explorer.press("The sheet alone");
    await expect(page.locator("[data-live]")).toHaveCount(4);
  });

  test("a tap on a live value brings its chip into view", async ({ explorer, page }) => {
    await explorer.open("#/commando/2");
    const value = page.locator('[data-readout="slot"]');
    await value.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await expect(page.locator(".viewport")).not.toBeInViewport({ ratio: 0.999 });
    await value.tap();
    await expect(explorer.chip("7D")).toHaveClass(/selected/);
    await expectWhollyInView(page.locator(".viewport"), 1);
    await expect(explorer.chip("7D")).toBeInViewport();
  });

  for (const link of ["#/commando/2?dot=20", "#/commando/2?dot=20&live=timeline", "#/dmg/2?dot=20&live=timeline"]) {
    test(`scrolling past a chart leaves the moment, and a sideways drag moves it: ${link}`, async ({ explorer, page }) => {
      await explorer.open(link);
      const chart = page.locator(".line-cursor");
      await swipe(page, chart, 3, 100);
      await expect(explorer.dot).toHaveText("20");
      await swipe(page, chart, 80, 3);
      await expect.poll(async () => Number(await explorer.dot.innerText())).toBeGreaterThan(250);
    });
  }

  test("scrolling past a figure's waves leaves its moment", async ({ page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto("./");
    const chart = page.locator(".figure-waves:not(.waiting) .wave-strip").first();
    const cursor = () => chart.evaluate((waves) => waves.style.getPropertyValue("--cursor"));
    const before = await cursor();
    expect(before).toMatch(/%$/);
    await swipe(page, chart, 3, -100);
    expect(await cursor()).toBe(before);
    await chart.tap({ position: { x: 130, y: 20 } });
    await expect.poll(cursor).not.toBe(before);
  });
});
