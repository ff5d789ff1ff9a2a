import { expect, test } from "./support/index.js";
import { BOARDS, sheetsOf } from "./support/native.js";

const LIT = /\blit\b/;
const SELECTED = /\bselected\b/;

test("a click lights a chip's nets, inputs apart from outputs", { tag: "@firefox" }, async ({ explorer, page }) => {
  await explorer.open("#/commando/2");
  await explorer.clickChip("7D");
  await expect(explorer.chip("7D")).toHaveClass(SELECTED);
  expect(await explorer.nets(".lit.input")).toEqual(["/SLOTLD", "PHIBB", "RECEND"]);
  expect(await explorer.nets(".lit.output")).toEqual(["OBA0", "OBA1", "OBA2", "OBA3", "SLOTC"]);
  await expect(explorer.inspector.getByRole("heading", { level: 2 })).toContainText("7D");
  await expect(page.locator(".board-map .selected")).toHaveAttribute("data-place", "7D");
  await expect(page.getByRole("link", { name: /^Sheet 3:.*continues here/ })).toBeVisible();

  await explorer.clickChip("8D", { modifiers: ["Shift"] });
  expect(explorer.params().getAll("chip")).toEqual(["7D", "8D"]);
  await page.keyboard.press("Escape");
  await expect(explorer.sheet.locator(".lit, .selected")).toHaveCount(0);

  await explorer.clickWire("SLOTC");
  expect(await explorer.nets(".lit")).toEqual(["SLOTC"]);
  await page.locator('.board-map [data-place="8D"]').click();
  await expect(explorer.chip("8D")).toHaveClass(SELECTED);
});

test("a net is followed across sheets, by its flag and pin by pin, and Back retraces it", { tag: "@firefox" }, async ({ explorer, page }) => {
  await explorer.open("#/commando/2?line=98");
  await explorer.net("/MATCH").locator(".flag").click();
  await expect(explorer.sheet).not.toHaveAttribute("data-sheet", "2");
  await expect(explorer.net("/MATCH")).toHaveClass(LIT);

  await explorer.open("#/commando/2?chip=7D&line=98");
  await explorer.inspector.getByRole("row", { name: /QA/ }).getByRole("link", { name: /^1H\./ }).click();
  await expect(explorer.sheet).toHaveAttribute("data-sheet", "3");
  await expect(explorer.net("OBA0")).toHaveClass(/\binput\b/);
  await explorer.press("Next line");
  await explorer.press("Next line");
  await expect(explorer.line).toHaveValue("100");
  await page.goBack();
  await expect(explorer.chip("7D")).toHaveClass(SELECTED);
  await expect(explorer.line).toHaveValue("100");
});

for (const board of BOARDS) {
  test(`every sheet of ${board}: click, step, and the same again from its link`, async ({ explorer, page }) => {
    test.slow();
    const sheets = sheetsOf(board);
    expect(sheets.length).toBeGreaterThan(6);
    await explorer.open(`#/${board}/1?line=60&dot=100.5`);
    for (const [index, sheet] of sheets.entries()) {
      await page.keyboard.press("Escape");
      await explorer.openSheet(sheet);
      // A click on any closed box zooms in far enough to open them all.
      const boxes = explorer.sheet.locator(".cover");
      if (await boxes.count()) await boxes.first().click({ force: true });
      const symbols = explorer.sheet.locator("[data-chip]");
      const chip = await symbols.nth(Math.floor((await symbols.count()) / 2)).getAttribute("data-chip");
      await explorer.clickChip(chip);
      await explorer.press("Next line");
      const shown = async () => [await explorer.nets(".lit"), await explorer.nets(".high")];
      const before = await shown();
      expect(before.map((nets) => nets.length > 0)).toEqual([true, true]);
      await expect(page).toHaveURL(new RegExp(`#/${board}/${sheet}\\?chip=${chip}&line=${61 + index}&dot=100.5$`));

      await page.reload();
      await explorer.ready();
      await expect(explorer.chip(chip).first()).toHaveClass(SELECTED);
      await expect(explorer.chip(chip).first()).toBeInViewport();
      await expect.poll(shown).toEqual(before);
    }
  });
}

test("twins, counterparts and memories are a click away", async ({ explorer, page }) => {
  await explorer.open("#/commando?chip=7d");
  await expect(page).toHaveURL(/#\/commando\/2\?chip=7D$/);
  await explorer.inspector.getByRole("link", { name: "5H", exact: true }).click();
  await expect(explorer.sheet).toHaveAttribute("data-board", "gng");
  await expect(explorer.chip("5H")).toHaveClass(SELECTED);

  await explorer.openSheet("5");
  await explorer.sheet.locator("[data-chip]").filter({ hasText: "CXK5808" }).first().click();
  await expect(explorer.inspector.locator(".memory .in-use")).toHaveCount(1);
  await explorer.inspector.getByRole("listitem").filter({ hasText: "Twin" }).getByRole("link").click();
  await expect(explorer.sheet).toHaveAttribute("data-sheet", "6");
});

test("a sheet drawn ahead is shown live, and never in place of another", async ({ explorer, page }) => {
  for (const [board, sheet] of [["commando", "2"], ["commando", "3"], ["gng", "2"]]) {
    await explorer.open("#/commando/1?line=60");
    // Drawing ahead shows nothing to wait for.
    await page.waitForTimeout(600);
    await explorer.open(`#/${board}/${sheet}?line=60`);
    await expect(explorer.sheet).toHaveAttribute("data-board", board);
    await expect(explorer.sheet).toHaveAttribute("data-sheet", sheet);
    await expect.poll(() => explorer.nets(".high")).not.toEqual([]);
  }
});

test("moving to a smaller board leaves nothing of the larger behind", async ({ explorer }) => {
  for (const dock of ["live", "analyser", "repair"]) {
    await explorer.open(`#/dmg/10?chip=YDUG&net=ydug&dock=${dock}`);
    await explorer.open(`#/commando/2?chip=7D&dock=${dock}`);
    await expect(explorer.chip("7D")).toHaveClass(SELECTED);
  }
});

test("a link zooms to a Game Boy cell and lights its block", async ({ explorer, page }) => {
  await explorer.open("#/dmg?chip=ydug");
  await expect(explorer.chip("YDUG")).toBeInViewport({ ratio: 1 });
  expect((await explorer.chip("YDUG").boundingBox()).width).toBeGreaterThan(40);
  await expect(page.locator(".locator [aria-current]")).toHaveText("X comparators");
  await page.getByRole("button", { name: /^Credit/ }).click();
  await expect(page.getByRole("dialog")).toContainText(/Furrtek.*CC BY-SA 4\.0/s);
});

test("the sheet pans and zooms, and a drag selects nothing", { tag: "@firefox" }, async ({ explorer, page }) => {
  await explorer.open("#/commando/2");
  const box = () => explorer.chip("7D").locator(".body").boundingBox();
  const fitted = await box();
  const [x, y] = [fitted.x + fitted.width / 2, fitted.y + fitted.height / 2].map(Math.round);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 100, y, { steps: 4 });
  await page.mouse.up();
  expect((await box()).x).toBeCloseTo(fitted.x - 100, 0);
  await expect(explorer.sheet.locator(".selected")).toHaveCount(0);

  await page.mouse.wheel(0, -120);
  await expect.poll(async () => (await box()).width).toBeGreaterThan(1.2 * fitted.width);
  const zoomed = await box();
  expect(Math.abs(zoomed.x + zoomed.width / 2 - (x - 100))).toBeLessThan(2);
  await page.keyboard.press("0");
  await expect.poll(async () => Math.abs((await box()).x - fitted.x)).toBeLessThan(1);
});

test("a bad link opens the nearest page and says why, as text", async ({ explorer, page }) => {
  await explorer.open("#/commando/2?chip=<b>99Z</b>&line=999");
  await expect(explorer.notice).toContainText("Commando has no chip “<b>99Z</b>”.");
  await expect(explorer.line).toHaveValue("261");
  await page.goto("./#/commando/77");
  await expect(explorer.notice).toContainText("no sheet “77”");
  await expect(page).toHaveURL(/#\/commando$/);
  await page.goto("./#/pacman");
  await expect(explorer.notice).toContainText("“pacman”");
  await expect(page).toHaveURL(/#\/$/);
});
