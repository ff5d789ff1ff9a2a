import { expect, test } from "./support/index.js";
import { BOARDS } from "./support/native.js";

test("a clicker runs a lesson on a projector", async ({ page, explorer }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto("./#/story/teach");
  await page.getByRole("link", { name: "Present The limit of 24" }).click();
  const tour = page.getByRole("region", { name: "Guided steps" });
  await expect(tour).toContainText("How many sprites can be drawn?");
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
  await expect(page.locator(".tour-panels .close-up")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Present" })).toBeVisible();
  await tour.getByRole("button", { name: "Finish" }).click();
  await expect(tour).toBeHidden();
  await expect(explorer.dock).toBeVisible();
});

for (const [link, found, steps] of [
  [
    "#/commando/2?scene=one-sprite&line=109",
    "Line 109 uses 1 slot, for record 5.",
    [["6", "107", "256", "9L"], ["1", "107", "10", "2E"], ["3", "107", "13", "4J"], ["6", "108", "16", "6L"], ["5", "109", "186.5", "2L"]],
  ],
  [
    "#/dmg/1?scene=one-sprite&line=44",
    "Line 44 uses 1 slot, for entry 5.",
    [["6", "44", "0", "ABAK"], ["3", "44", "12.5", "CARE"], ["3", "44", "80", "BESE"], ["6", "44", "134", "FEPO"], ["8", "44", "145", "NYLU"]],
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

test("every panel that the editor offers exists", async ({ page }) => {
  for (const board of BOARDS) {
    await page.goto("./#/story/teach");
    await page.getByRole("textbox", { name: /Your lesson/ }).fill(`## [A](#/${board}/1?panels=slot)`);
    const offered = (await page.locator(".problems").textContent()).match(/Its panels are (.*)\./)[1].split(", ");
    expect(offered.length).toBeGreaterThanOrEqual(8);
    for (const id of offered) {
      await page.goto(`./#/${board}/1?present=1&panels=none`);
      await expect(page.locator(".tour-panels")).toBeHidden();
      await page.goto(`./#/${board}/1?present=1&panels=${id}`);
      await expect(page.locator(".tour-panels"), `${board} ${id}`).toBeVisible();
    }
  }
});

test("a lesson's link opens in the editor, and replaces none of the user's", async ({ page, explorer }) => {
  await page.goto("./#/story/teach");
  const box = page.getByRole("textbox", { name: /Your lesson/ });
  await box.fill("# Mine\n\n## [One](#/dmg/6?chip=FEPO)");
  const link = await page.getByRole("link", { name: "Start Mine" }).evaluate((start) => start.href);
  await explorer.open("#/dmg/2?lesson=ten-slots");
  await page.locator(".tour").getByRole("link", { name: "Edit" }).click();
  await expect(box).toHaveValue(/^# Ten slots/);
  await box.press("Space");
  await expect(page.locator(".library li")).toHaveCount(2);
  await page.getByRole("button", { name: "Open Mine" }).click();
  await expect(box).toHaveValue(/^# Mine/);
  await box.fill("# Another");
  await box.fill(link);
  await expect(box).toHaveValue(/^# Mine/);
});

test("a followed line's caption stays true when the scene changes", async ({ page, explorer }) => {
  await explorer.open("#/commando/1?scene=crowded&follow=104&step=2");
  const tour = page.locator(".tour");
  await expect(tour).toContainText("Line 104 uses 24 slots");
  await page.getByRole("combobox", { name: "Scene" }).selectOption("one-sprite");
  await expect(tour).toContainText("Line 104 uses 1 slot");
  await expect(explorer.line).toHaveValue("102");
  await explorer.open("#/dmg/1?scene=one-sprite&follow=100&step=4");
  await expect(tour.getByRole("heading")).toHaveText("No sprite stops the pixel clock");
});

test("another board and following a line both keep the lesson and presenter mode", async ({ page, explorer }) => {
  await explorer.open("#/commando/2?lesson=the-limit-of-24&step=2");
  const tour = page.locator(".tour");
  await explorer.clickChip("7D");
  await explorer.inspector.locator('.relations a[href^="#/gng"]').click();
  await expect(page).toHaveURL(/#\/gng/);
  await expect(tour).toContainText("step 2 of 4");
  await tour.getByRole("button", { name: "Go back to it" }).click();
  await expect(explorer.chip("8D")).toHaveClass(/selected/);

  await page.keyboard.press("p");
  await page.keyboard.press("f");
  await expect(tour).toContainText("Following line 98");
  for (let press = 0; press < 4; press++) await page.keyboard.press("PageDown");
  await expect(tour.getByRole("button", { name: "To the lesson" })).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(tour).toContainText("The limit of 24 · step 2 of 4");
  expect(explorer.params().get("present")).toBe("1");
});

/** What is wrong with the step on screen. */
function stepFaults() {
  const faults = [];
  const [room, params] = [document.querySelector(".viewport").getBoundingClientRect(), new URLSearchParams(location.hash.split("?")[1])];
  for (const name of params.getAll("chip")) {
    const boxes = [...document.querySelectorAll(`.stage [data-chip="${name}"] .body`)].map((body) => body.getBoundingClientRect());
    const seen = boxes.filter((box) => box.left >= room.left && box.right <= room.right && box.top >= room.top && box.bottom <= room.bottom);
    if (!seen.length) faults.push(`${name} is out of view`);
    else if (seen.every((box) => Math.max(box.width, box.height) < 20)) faults.push(`${name} is too small`);
  }
  for (const part of document.querySelectorAll(".tour-panels, .tour-caption, .stage")) {
    if (part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth + 2) faults.push(`${part.className} is cut off`);
  }
  for (const canvas of document.querySelectorAll(".tour-panels :is(.tile, .monitor) canvas")) {
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    if (new Set(pixels).size < 2) faults.push("a picture is blank");
  }
  const monitor = document.querySelector(".tour-panels > .monitor");
  if (monitor?.clientWidth < 200) faults.push("the monitor is too small");
  return faults;
}

for (const board of BOARDS) {
  test(`every step of ${board} shows what it names on a projector`, async ({ page, explorer }) => {
    test.slow();
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.goto(`./#/${board}`);
    const starts = page.getByRole("link", { name: /^Present / });
    await expect(starts).toHaveCount(4);
    const links = await starts.evaluateAll((all) => all.map((link) => link.getAttribute("href")));
    const onwards = page.locator(".tour-buttons .primary");
    for (const link of [...links, `#/${board}/1?scene=one-sprite&follow=${board === "dmg" ? 44 : 109}&present=1`]) {
      await explorer.open(link);
      for (let more = true; more; ) {
        await explorer.ready();
        await expect(page.locator('.stage [aria-busy="true"]')).toHaveCount(0);
        await expect.configure({ soft: true }).poll(() => page.evaluate(stepFaults), { message: page.url() }).toEqual([]);
        more = (await onwards.textContent()) !== "Finish";
        if (more) await onwards.click();
      }
    }
  });
}

test("a link to another lesson on the same board starts that lesson", async ({ page, explorer }) => {
  await explorer.open("#/dmg/2?lesson=ten-slots");
  await expect(page.locator(".tour-name")).toContainText("Ten slots");
  await page.evaluate(() => (location.hash = "#/dmg/2?lesson=the-leftmost-wins"));
  await expect(page.locator(".tour-name")).toContainText("The leftmost wins");
});
