import { execFileSync, spawnSync } from "node:child_process";
import { expect, test } from "./support/index.js";

const FIRST_STORIES = ["commando/story/how-sprites-work", "gng/story/how-sprites-work", "dmg/story/the-sprite-store"];
const STORY = `./#/${FIRST_STORIES[0]}`;

/** The first figure that has such a view, brought into sight and simulated. */
async function figureWith(page, view) {
  const figure = page.locator(`.figure:has(${view})`).first();
  await figure.scrollIntoViewIfNeeded();
  await expect(figure.locator(".stale")).toHaveCount(0);
  return figure;
}

test("a term explains itself on hover, focus and tap, and search opens its definition", async ({ page, explorer }) => {
  await page.goto(STORY);
  const [term, hint] = [page.locator(".term.first", { hasText: "line buffer" }).first(), page.locator(".hint-bubble")];
  for (const use of [() => term.hover(), () => term.focus(), () => term.dispatchEvent("click")]) {
    await use();
    await expect(hint).toContainText("sprite pixels of one line");
    await page.keyboard.press("Escape");
    await expect(hint).toBeHidden();
  }
  await explorer.open("#/commando/2?chip=7D");
  await explorer.inspector.locator(".term", { hasText: "slot" }).first().hover();
  await expect(hint).toContainText("24 slots");
  await page.keyboard.press("/");
  await page.getByRole("combobox", { name: /^Search/ }).fill("dma");
  await page.keyboard.press("Enter");
  await expect(page.getByText(/^Direct memory access/)).toBeInViewport();
});

test("search zooms to a net", async ({ page, explorer }) => {
  await explorer.open("#/commando/1");
  await page.keyboard.press("/");
  await page.getByRole("combobox", { name: /^Search/ }).fill("/MATCH");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Whole sheet" })).toBeVisible();
  await expect(explorer.net("/MATCH")).toBeInViewport();
});

for (const story of FIRST_STORIES.slice(0, 2)) {
  test(`the column sum and the state diagram follow the board: ${story}`, async ({ page }) => {
    await page.goto(`./#/${story}`);
    const sum = await figureWith(page, ".figure-sum .judged");
    await sum.getByRole("slider", { name: "Line" }).fill("113");
    await expect(sum.locator(".figure-sum tbody tr").last()).toHaveText("sum11110000$F0240");
    await sum.getByRole("slider", { name: "Line" }).fill("114");
    await expect(sum).toContainText("reads 1110 and sets /MATCH to 1: no match");

    const states = await figureWith(page, ".figure-states");
    await states.getByRole("slider", { name: "Dot" }).fill("23");
    await expect(states.locator(".now, .next")).toHaveText(["hit", /^Test Y/]);
    await states.locator(".figure-states").click();
    await page.keyboard.press("ArrowRight");
    await expect(states).toContainText("copies byte 0 of record 5 into slot 8");
  });
}

test("a figure's changes go into the explorer, and are still there on the way back", async ({ page, explorer }) => {
  await page.goto(STORY);
  const figure = await figureWith(page, ".figure-record");
  await figure.getByRole("button", { name: "Byte 2, bit 0: Y" }).click();
  await figure.getByRole("link", { name: "Open in the explorer" }).click();
  await explorer.ready();
  await page.evaluate(() => (location.hash = location.hash.replace(/line=\d+&dot=[\d.]+/, "line=99&dot=10")));
  await explorer.expectReadouts({ DE: "$65" });
  await page.goto(STORY);
  await expect(figure.locator(".handle")).toHaveAccessibleName(/line 101/);
});

for (const story of FIRST_STORIES) {
  test(`pointing at any dotted phrase shows its moment: ${story}`, async ({ page }) => {
    await page.goto(`./#/${story}`);
    await expect(page.locator(".moment-link").first()).toBeVisible();
    for (const phrase of await page.locator(".moment-link").all()) {
      await phrase.focus();
      const card = page.locator(".peek", { hasText: `${await phrase.getAttribute("title")}.` });
      await expect(card).toBeVisible();
      await expect(card).toHaveText(/Line [\d, .dot]+\. .*\d/);
      await phrase.blur();
      await expect(card).toBeHidden();
    }
  });

  test(`waves can be read on a phone: ${story}`, async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await page.goto(`./#/${story}`);
    await expect(page.locator(".figure-waves").first()).toBeAttached();
    for (const waves of await page.locator(".figure-waves").all()) {
      await waves.scrollIntoViewIfNeeded();
      await expect(waves).not.toHaveClass(/waiting/);
      const crowded = await waves.locator(".wave-axis").evaluateAll((axes) =>
        axes.flatMap((axis) => {
          const boxes = [...axis.children].map((tick) => tick.getBoundingClientRect());
          return boxes.filter((box, index) => box.right > (boxes[index + 1]?.left ?? axis.getBoundingClientRect().right));
        }),
      );
      expect(crowded).toEqual([]);
      expect(await waves.evaluate((element) => element.scrollWidth - element.clientWidth)).toBeLessThan(8);
    }
  });
}

/** The distance from the left edge, in points, of each speck of one colour in a PDF. */
function columnsOf(pdf, [red, green, blue]) {
  const pages = execFileSync("pdftoppm", ["-r", "144", "-"], { input: pdf, maxBuffer: 2 ** 30 });
  const found = [];
  for (let at = 0; at < pages.length; ) {
    const [header, width, height] = pages.toString("latin1", at, at + 30).match(/^P6\n(\d+) (\d+)\n255\n/);
    const start = at + header.length;
    const isWanted = (x, y) => [red, green, blue].every((part, index) => pages[start + 3 * (y * width + x) + index] === part);
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (isWanted(x, y)) found.push(x / 2);
    at = start + 3 * width * height;
  }
  return found;
}

test("a story printed at once has every figure, and its cursor on the right dot", async ({ page }) => {
  test.skip(Boolean(spawnSync("pdftoppm", ["-v"]).error) && !process.env.CI, "poppler-utils is not installed");
  await page.goto(STORY);
  const waves = page.locator("#section-test-quickly-copy-slowly .figure-waves");
  // A colour and a sign that nothing else on the page has, to find the cursor and the ticks by.
  await waves.evaluate((element) => element.parentElement.style.setProperty("--output", "#ff00ff"));
  await page.locator(".figure-states").evaluateAll((all) => all.forEach((it) => it.style.setProperty("--output", "red")));
  await waves.locator(".wave-axis span").evaluateAll((ticks) => ticks.forEach((tick) => tick.prepend("@")));
  const pdf = await page.pdf();
  const words = execFileSync("pdftotext", ["-bbox", "-", "-"], { input: pdf, maxBuffer: 2 ** 30 }).toString();
  expect(words).not.toContain("Simulating");
  expect(words).toContain(">Dropped:<");
  expect(await page.locator(".stale, .waiting").count()).toBe(0);

  const tick = (dot) => Number(words.match(new RegExp(`xMin="([\\d.]+)"[^>]*>@${dot}<`))[1]);
  const columns = columnsOf(pdf, [255, 0, 255]).sort((a, b) => a - b);
  const dot = (16 * (columns[columns.length >> 1] - tick(0))) / (tick(16) - tick(0));
  expect(Math.abs(dot - 10)).toBeLessThan(0.5);
});
