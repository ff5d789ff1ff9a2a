import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./support/index.js";
import { ROOT } from "./support/site.js";

test("a clicker runs a lesson on a projector", async ({ page, explorer }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto("./#/story/teach");
  await page.getByRole("link", { name: "Present The limit of 24" }).click();
  const tour = page.getByRole("region", { name: "Guided steps" });
  await expect(tour).toContainText("How many objects can be drawn?");
  await expect(tour).not.toContainText("384 ÷ 16");
  await expect(page.locator(".dock")).toBeHidden();
  expect(await tour.evaluate((bar) => parseFloat(getComputedStyle(bar).fontSize))).toBeGreaterThanOrEqual(24);

  await page.keyboard.press("PageDown");
  await expect(tour).toContainText("384 ÷ 16 = 24");
  await page.keyboard.press("PageDown");
  await expect(explorer.chip("7D")).toHaveClass(/selected/);
  await expect(explorer.chip("7D")).toBeInViewport();
  await page.keyboard.press("PageDown");
  await expect(explorer.net("OVER24")).toHaveClass(/high/);
  await page.reload();
  await expect(tour).toContainText("Because 8 + 24");
  await page.keyboard.press("PageUp");
  await expect(explorer.net("OVER24")).toHaveClass(/low/);

  for (let press = 0; press < 5; press++) await page.keyboard.press("PageDown");
  await expect(tour).toContainText("step 4 of 4");
  await expect(explorer.sheet).toHaveAttribute("data-sheet", "4");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Present" })).toBeVisible();
  await tour.getByRole("button", { name: "Finish" }).click();
  await expect(tour).toBeHidden();
  await expect(explorer.dock).toBeVisible();
});

for (const [link, found, steps] of [
  [
    "#/commando/2?scene=one-sprite&line=101",
    "Line 101 uses 1 slot, for record 5.",
    [["6", "99", "264", "9L"], ["1", "99", "10", "2E"], ["3", "99", "13", "4J"], ["6", "100", "16", "6L"], ["5", "101", "264", "2L"]],
  ],
  [
    "#/dmg/1?scene=one-sprite&line=44",
    "Line 44 uses 1 slot, for entry 5.",
    [["6", "44", "0", "ABAK"], ["3", "44", "12.5", "CARE"], ["3", "44", "82", "BESE"], ["6", "44", "134", "FEPO"], ["8", "44", "145", "NYLU"]],
  ],
]) {
  test(`following a line moves sheet, time and highlight: ${link}`, async ({ page, explorer }) => {
    await explorer.open(link);
    await page.getByRole("button", { name: "Follow line" }).click();
    for (const [index, [sheet, line, dot, chip]] of steps.entries()) {
      await expect(page.locator(".tour")).toContainText(`step ${index + 1} of 5`);
      await expect(explorer.sheet).toHaveAttribute("data-sheet", sheet);
      await expect(explorer.line).toHaveValue(line);
      await expect(explorer.dot).toHaveText(dot);
      await expect(explorer.chip(chip).first()).toHaveClass(/selected/);
      if (index === 1) await expect(page.locator(".tour")).toContainText(found);
      await page.keyboard.press("ArrowRight");
    }
    await page.keyboard.press("Escape");
    expect([...explorer.params().keys()]).not.toContain("follow");
    expect(explorer.params().get("scene")).toBe("one-sprite");
  });
}

test("a teacher's own lesson is checked, kept, and travels in its link", async ({ page, explorer }) => {
  await page.goto("./#/story/teach");
  const box = page.getByRole("textbox", { name: /Your lesson/ });
  await box.fill("# Mine\n\n## [One](#/dmg/6?chip=FEPO)\n\nSee [NOPE] <img src=x>");
  await expect(page.locator(".problems")).toHaveText("Game Boy has no chip “NOPE”.");
  await page.reload();
  await expect(box).toHaveValue(/^# Mine/);

  const link = await page.getByRole("link", { name: "Start Mine" }).getAttribute("href");
  await page.evaluate(() => localStorage.clear());
  await explorer.open(link);
  await expect(page.locator(".tour")).toContainText("See NOPE <img src=x>");
  await expect(explorer.chip("FEPO")).toHaveClass(/selected/);
  await explorer.open("#/dmg/6?lesson=v1.AAAA");
  await expect(explorer.notice).toContainText("damaged");
});

test("every panel that a story or a lesson names exists", async ({ page }) => {
  const named = new Set();
  const files = readdirSync(`${ROOT}/content`, { recursive: true }).filter((file) => /^(commando|gng|dmg)\/.*\.md$/.test(file));
  for (const file of files) {
    const lists = readFileSync(`${ROOT}/content/${file}`, "utf8").matchAll(/(?:^panel: |panels=)([a-z,]+)/gm);
    for (const id of [...lists].flatMap(([, list]) => list.split(","))) named.add(`${file.split("/")[0]} ${id}`);
  }
  const panels = [...named].sort().map((entry) => entry.split(" ")).filter(([, id]) => id !== "none");
  expect(panels.length).toBeGreaterThanOrEqual(15);
  for (const [board, id] of panels) {
    await page.goto(`./#/${board}/1?present=1&panels=none`);
    await expect(page.locator(".tour-panels")).toBeHidden();
    await page.goto(`./#/${board}/1?present=1&panels=${id}`);
    await expect(page.locator(".tour-panels"), `${board} ${id}`).toBeVisible();
  }
});
