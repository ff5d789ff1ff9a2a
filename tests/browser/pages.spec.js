import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/index.js";
import { BOARDS } from "./support/native.js";
import { holdRequests } from "./support/requests.js";

const STORY = "./#/commando/story/how-sprites-work";

/** Scrolls to one idea of a story, and gives its prose and its figure. */
async function idea(page, slug) {
  const section = page.locator(`#section-${slug}`);
  await section.scrollIntoViewIfNeeded();
  return { prose: section.locator(".prose"), figure: section.locator("figure") };
}

const pixels = (canvas) => canvas.evaluate((element) => element.toDataURL());

test("the dashboard shows three running boards and leads to the first story", async ({ page }) => {
  await page.goto("./");
  const cards = page.locator(".boards .card");
  await expect(cards).toContainText(["Commando", "Ghosts'n Goblins", "Game Boy"]);
  await expect(cards.locator('[aria-busy="false"]')).toHaveCount(3, { timeout: 120_000 });
  const first = await pixels(cards.first().locator("canvas"));
  await expect.poll(() => pixels(cards.first().locator("canvas"))).not.toBe(first);

  await page.getByRole("link", { name: /^Start here/ }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("How sprites work");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Sharing the bus");
  await page.keyboard.press("ArrowLeft");
  await expect(page).toHaveURL(/how-sprites-work$/);
});

test("until the simulator answers, the dashboard shows no black box and no empty waves", async ({ page }) => {
  await page.addInitScript(holdRequests);
  await page.goto("./");
  await expect(page.locator(".boards .card")).toHaveCount(3);
  const live = page.locator(".screen, .screen-result, .figure-waves").filter({ visible: true });
  await expect(live).toHaveCount(0);
  await page.evaluate(() => self.release());
  await expect(live).toHaveCount(4, { timeout: 120_000 });
});

test("a board's page leads to its blocks and to each sheet's page", async ({ page, explorer }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("./#/commando");
  await page.locator(".block-diagram").getByRole("link", { name: /Scan controller/ }).click();
  await expect(explorer.sheet).toHaveAttribute("data-sheet", "2");
  await page.goBack();
  await page.getByRole("link", { name: "How sheet 5 works" }).click();
  await expect(page.locator(".actions")).toContainText("How sprites work");
  await expect(page.getByRole("heading", { name: /Everything on this sheet/ })).toContainText("15 chips");
  await page.locator("table.chips").getByRole("link", { name: "74LS163" }).first().click();
  await expect(page.locator(".function-table")).toContainText("wait for the clock");
});

test("names in a story light up in its figure, and lead into the explorer", { tag: "@firefox" }, async ({ page, explorer }) => {
  await page.goto(STORY);
  const { prose, figure } = await idea(page, "is-it-on-this-line");
  const match = figure.getByRole("status");
  await expect(match).toContainText("/MATCH to 0");
  await prose.getByRole("link", { name: "2E" }).hover();
  await expect(figure.locator('[data-chip="2E"]')).toHaveClass(/selected/);
  await prose.getByRole("link", { name: "on line 114" }).focus();
  await expect(match).toContainText("/MATCH to 1");

  const early = await idea(page, "two-lines-early");
  await early.prose.getByRole("link", { name: "4A" }).focus();
  await expect(early.figure.locator('.peek [data-chip="4A"]').first()).toHaveClass(/selected/);
  await expect(match).toContainText("/MATCH to 0");
  await page.keyboard.press("Enter");
  await expect(explorer.chip("4A").first()).toHaveClass(/selected/);
  await expect(explorer.line).toHaveValue("98");
});

test("figures answer to dragging, to keys and to a record's bits", async ({ page }) => {
  await page.goto(`${STORY}?section=why-24-and-who-is-left-out`);
  const crowd = page.locator("#section-why-24-and-who-is-left-out figure");
  await expect(crowd).toBeInViewport();
  await expect(crowd.locator(".tally")).toContainText("Dropped: record 24");
  await crowd.getByRole("button", { name: /^Move record 3 / }).press("ArrowDown");
  await expect(crowd.locator(".tally")).toHaveText("Line 100 uses 24 slots, for records 0–2, 4–24.");

  const { figure } = await idea(page, "four-bytes-make-a-soldier");
  await expect(figure.locator(".figure-window")).toHaveAttribute("aria-busy", "false");
  const [before, handle] = [await pixels(figure.locator("canvas")), figure.locator(".handle")];
  await handle.hover();
  const { x, y, width, height } = await handle.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + 1.5 * width, y + height / 2);
  await page.mouse.up();
  await expect(figure.locator(".figure-byte").last()).toContainText("X 66");
  await expect.poll(() => pixels(figure.locator("canvas"))).not.toBe(before);
  await figure.getByRole("button", { name: "Byte 3, bit 0: X" }).click();
  await expect(handle).toHaveAccessibleName(/Column 67, line 100/);
  await figure.getByRole("button", { name: "Reset the figure" }).click();
  await expect.poll(() => pixels(figure.locator("canvas"))).toBe(before);

  const versus = (await idea(page, "the-bank-that-was-never-fitted")).figure;
  await expect(versus.getByText(/The difference: [1-9]\d+ pixels/)).toBeVisible();
  for (let line = 108; line < 116; line++) await versus.locator(".handle").press("ArrowDown");
  await expect(versus.getByText("The difference: 0 pixels")).toBeVisible();
});

test("the chip index filters and sorts, and keeps both in its address", async ({ page }) => {
  await page.goto("./#/commando/chips");
  await page.getByRole("searchbox").fill("2148");
  await page.getByRole("button", { name: "Chip" }).click();
  await page.reload();
  await expect(page.getByRole("rowheader")).toHaveText(["9M", "9L", "4K", "3K"]);
});

test("search opens with / or S, closes with Esc, and goes to chips and to prose", async ({ page, explorer }) => {
  await page.goto("./#/parts");
  await expect(page.getByRole("heading", { name: "Parts" })).toBeVisible();
  const box = page.getByRole("combobox", { name: /^Search/ });
  await page.keyboard.press("s");
  await expect(box).toBeFocused();
  await box.fill("<b>nothing</b>");
  await expect(page.getByRole("dialog")).toContainText("Nothing matches “<b>nothing</b>”");
  await page.keyboard.press("Escape");
  await expect(box).toBeHidden();

  await page.keyboard.press("/");
  await box.fill("fepo");
  await box.press("Enter");
  await expect(explorer.chip("FEPO")).toHaveClass(/selected/);
  await page.keyboard.press("/");
  await box.fill("counter and ten decoders");
  await page.getByRole("option").first().click();
  await expect(page.getByRole("heading", { name: "A counter and ten decoders" })).toBeInViewport();
});

test("a story that does not exist opens its board and says so", async ({ page, explorer }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("./#/gng/story/nope");
  await expect(explorer.notice).toContainText("There is no story “nope”");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Ghosts'n Goblins");
});

for (const [colorScheme, links] of [
  ["light", ["#/", "#/glossary", "#/dmg/story/the-sprite-store", "#/commando/chips", "#/parts/74LS161"]],
  ["dark", ["#/commando", "#/story/teach", "#/gng/8/about", "#/commando/2?lesson=the-limit-of-24"]],
]) {
  test(`each kind of page fits a phone and passes axe, ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width: 360, height: 780 });
    for (const link of links) {
      await page.goto(`./${link}`);
      await expect(page.locator("main :is(h1, .tour)").first()).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), link).toBe(360);
      const { violations } = await new AxeBuilder({ page }).exclude("svg.sheet").analyze();
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      expect(serious.map(({ id, nodes }) => `${link} ${id} ${nodes[0].html}`)).toEqual([]);
    }
  });
}

for (const board of BOARDS) {
  test(`every story and sheet page of ${board} fits a phone`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.setViewportSize({ width: 360, height: 780 });
    await page.goto(`./#/${board}`);
    const heading = page.getByRole("heading", { level: 1 });
    await expect(heading).toBeVisible();
    const found = page.locator('main a:is([href*="/story/"], [href$="/about"])');
    const links = new Set(await found.evaluateAll((all) => all.map((link) => link.getAttribute("href"))));
    expect(links.size).toBeGreaterThan(9);
    for (const link of links) {
      await page.goto("./#/parts");
      await expect(heading).toHaveText("Parts");
      await page.goto(`./${link}`);
      await expect(heading).not.toHaveText("Parts");
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), link).toBe(360);
    }
  });
}
