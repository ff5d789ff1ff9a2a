import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/index.js";

const settled = (page) => expect(page.locator('#loading, [data-ready="false"], .monitor-panel [aria-busy="true"]')).toHaveCount(0);

/** One address for each kind of page. A story is found from its board's page. */
async function* kindsOfPage(page) {
  const tools = ["why", "analyser", "repair", "edit"].map((tab) => `#/commando/1?net=DE0&dock=${tab}`);
  const explorers = ["#/commando/2?chip=7D&chip=nowhere", "#/gng/7", "#/dmg/3?chip=CARE", ...tools];
  for (const link of [...explorers, "#/", "#/commando/2/about", "#/commando/chips", "#/parts", "#/parts/74LS161", "#/commando"]) {
    await page.goto(`./${link}`);
    await settled(page);
    yield link;
  }
  await page.locator('main a[href*="/story/"]').first().click();
  await expect(page).toHaveURL(/story/);
  yield "a story";
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious on any kind of page, ${colorScheme}`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const audit = async (where) => {
      // A sheet is one image to a screen reader, and its thousands of elements would take minutes.
      const axe = new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).exclude("svg.sheet > *").setLegacyMode();
      const serious = (await axe.analyze()).violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      const found = serious.map(({ id, nodes }) => `${id} (${nodes.length}): ${nodes[0].html.slice(0, 160)} ${nodes[0].any[0]?.message ?? ""}`);
      expect.soft(found, where).toEqual([]);
    };
    for await (const where of kindsOfPage(page)) await audit(where);
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog", { name: "Keys and marks" })).toContainText("Next and previous line");
    await audit("the list of keys");
  });
}

test("keys alone go from chip to chip along nets, and each move is announced", async ({ explorer, page }) => {
  await explorer.open("#/commando/2?scene=one-sprite&line=97&dot=30");
  await page.keyboard.press("c");
  await expect(explorer.sheet.locator(".selected").first()).toBeVisible();

  await explorer.open("#/commando/2?scene=one-sprite&chip=7D&line=97&dot=30");
  await expect(explorer.announcer).toContainText(/7D, 74LS161.*Driven by 7C on RECEND/);
  await page.keyboard.press("ArrowDown");
  await expect(explorer.announcer).toContainText(/line 98, dot 30\. .*OBA0 high/);
  await page.keyboard.press("o");
  await expect(explorer.announcer).toContainText(/^Sheet 3: .*1H/);
  await page.keyboard.press("Shift+N");
  await expect(explorer.chip("8D")).toHaveClass(/selected/);
  await page.keyboard.press("i");
  await expect(explorer.chip("7D")).toHaveClass(/selected/);

  await explorer.inspector.getByRole("link", { name: "SLOTC" }).first().press("Enter");
  await expect(explorer.inspector).toContainText("Read by");
  await expect(explorer.inspector).toBeFocused();
});

test("the theme can be switched, and is remembered", async ({ explorer, page }) => {
  await explorer.open("#/commando/1");
  await explorer.press("Switch between light and dark");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a tap selects and two fingers zoom", async ({ explorer, page, context }) => {
    await explorer.open("#/commando/2");
    const body = explorer.chip("7D").locator(".body");
    await body.tap();
    await expect(explorer.chip("7D")).toHaveClass(/selected/);

    const { x, y, width } = await body.boundingBox();
    const screen = await context.newCDPSession(page);
    const fingers = (apart) => [0, 1].map((id) => ({ id, x, y: y + (id ? apart : -apart) }));
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(10) });
    for (const apart of [20, 30]) await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(apart) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(async () => (await body.boundingBox()).width / width).toBeCloseTo(3, 0);
    await expect(explorer.chip("7D")).toHaveClass(/selected/);
  });

  test("no kind of page is wider than the screen", async ({ page }) => {
    for await (const where of kindsOfPage(page)) {
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), where).toBe(360);
    }
  });
});
