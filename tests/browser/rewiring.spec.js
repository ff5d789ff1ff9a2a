import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, Explorer, test } from "./support/index.js";
import { spritescope } from "./support/native.js";
import { holdRequests } from "./support/requests.js";

const CROWDED = "#/commando/2?scene=crowded&line=98&dot=300";
const changes = (explorer) => explorer.params().getAll("change");
const bar = (page) => page.getByRole("group", { name: "Rewire a pin" });
const expectChanges = (explorer, wanted) => expect.poll(() => changes(explorer)).toEqual(wanted);

async function expectSixteenSlots(explorer) {
  await expectChanges(explorer, ["7D.D=0", "8D.A=1"]);
  const slots = explorer.page.locator('[data-live="slots"]');
  await expect(slots).toContainText("16 for each line");
  await expect(slots.locator("[data-from]")).toHaveCount(16);
  await expect(explorer.sheet.locator(".faulty")).toHaveCount(0);
  await expect(explorer.sheet.locator('[data-patch="tie"]')).toHaveCount(2);
}

/** Selects a chip by searching for it. */
async function find(explorer, chip) {
  await explorer.page.keyboard.press("/");
  await expect(explorer.page.getByRole("combobox", { name: /^Search/ })).toBeFocused();
  await explorer.page.keyboard.type(chip);
  await expect(explorer.page.getByRole("option").first()).toContainText(chip);
  await explorer.page.keyboard.press("Enter");
  await expect(explorer.inspector.getByRole("heading").first()).toContainText(chip);
}

async function tabTo(page, control) {
  for (let presses = 0; !(await control.evaluate((it) => it === document.activeElement)); presses++) {
    expect(presses).toBeLessThan(40);
    await page.keyboard.press("Tab");
  }
}

/** With the keyboard: W, the pin's name, and a button of the bar. */
async function rewireByKeys(explorer, chip, pin, button) {
  const { page } = explorer;
  await find(explorer, chip);
  await page.keyboard.press("w");
  await expect(bar(page).getByRole("combobox", { name: "Pin", exact: true })).toBeFocused();
  await page.keyboard.type(`${pin},`);
  await tabTo(page, bar(page).getByRole("button", { name: button }));
  await page.keyboard.press("Enter");
  await expect(bar(page).getByRole("button", { name: button, pressed: true })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(bar(page)).toHaveCount(0);
}

test("the limit goes from 24 to 16 with the mouse, and the sheet prints the new preset", async ({ explorer, page }) => {
  await explorer.open(`${CROWDED}&chip=7D`);
  await expect(explorer.chip("7D").locator(".strap").filter({ hasText: "8" })).toHaveCount(1);
  await explorer.sheet.locator('[data-handle="7D.D"]').click({ force: true });
  const before = await explorer.chip("7D").locator(".body").boundingBox();
  await bar(page).getByRole("button", { name: "Tie low" }).click();
  await expectChanges(explorer, ["7D.D=0"]);
  await expect(explorer.chip("7D").locator(".strap").filter({ hasText: "8" })).toHaveCount(0);
  const after = await explorer.chip("7D").locator(".body").boundingBox();
  expect(Math.hypot(after.x - before.x, after.y - before.y, after.width - before.width)).toBeLessThan(2);

  await explorer.clickChip("8D");
  await explorer.inspector.getByRole("button", { name: "Rewire 8D pin 3 (A)" }).first().click();
  await bar(page).getByRole("button", { name: "Tie high" }).click();
  await expectSixteenSlots(explorer);
  await explorer.press("Next frame");
  await explorer.inspector.getByRole("button", { name: "Kill 8D" }).click();
  await expect.poll(() => explorer.params().get("fault")).toBe("8D=dead");
  await page.goBack();
  await expectChanges(explorer, ["7D.D=0"]);
  await expect.poll(() => ["frame", "fault"].map((name) => explorer.params().get(name))).toEqual(["1", "8D=dead"]);
  await page.goForward();
  await expectChanges(explorer, ["7D.D=0", "8D.A=1"]);
});

test("the limit goes from 24 to 16 with the keyboard", async ({ explorer }) => {
  await explorer.open(CROWDED);
  await rewireByKeys(explorer, "7D", "D", "Tie low");
  await rewireByKeys(explorer, "8D", "A", "Tie high");
  await expectSixteenSlots(explorer);
});

for (const means of ["mouse", "keyboard"]) {
  test(`the ninth bit is cut with the ${means}`, async ({ explorer, page }) => {
    await explorer.open("#/commando/5?scene=edges&layer=sprites");
    const before = await explorer.picture();
    if (means === "keyboard") {
      await rewireByKeys(explorer, "5K", "QA", "Cut");
    } else {
      await explorer.clickChip("5K");
      await explorer.inspector.getByRole("button", { name: "Rewire 5K pin 14 (QA)" }).first().click();
      await bar(page).getByRole("button", { name: "Cut" }).click();
    }
    await expectChanges(explorer, ["5K.QA=open"]);
    await expect(explorer.sheet.locator('[data-pin="5K.QA"] .cut')).toHaveCount(1);
    await expect(explorer.net("P1_8").first()).toHaveClass(/floating/);
    await expect.poll(async () => (await explorer.picture()).equals(before)).toBe(false);
  });

  test(`the 74LS161 counts and clears with the ${means}`, async ({ page }) => {
    await page.goto("./#/parts/74LS161");
    const work = async (control) => {
      if (means === "mouse") return control.click();
      await tabTo(page, control);
      await page.keyboard.press("Space");
    };
    await expect(page.locator('[data-port="Q"]')).toHaveText("3");
    await work(page.getByRole("switch", { name: "A", exact: true }));
    await expect(page.locator('[data-fit="at-edge"]')).toContainText("count");
    for (let pulse = 0; pulse < 3; pulse++) await work(page.getByRole("button", { name: "Pulse CLK" }));
    await expect(page.locator('[data-port="Q"]')).toHaveText("6");
    await expect(page.getByRole("status", { name: "QB" })).toHaveText("1");
    await expect(page.locator(".part-symbol [data-value]")).toHaveText("$6");
    await expect(page.locator('[data-fit="now"]')).toContainText("count");
    await work(page.getByRole("switch", { name: "/CLR" }));
    await expect(page.locator('[data-port="Q"]')).toHaveText("0");
    await expect(page.locator('[data-fit="now"]')).toContainText("clear");
  });
}

test("a part's page says when each row acts, draws a floating bus and explains a fight", async ({ page }) => {
  await page.goto("./#/parts/dffr");
  await expect(page.locator("[data-fit] .fit")).toHaveText(["just happened", "on next fall", "applies"]);
  await page.goto("./#/parts/2114");
  await expect(page.locator('[data-port="IO"] + .wave-track')).toContainText("Z");
  await expect(page.locator(".part-fight")).toBeEmpty();
  await page.getByRole("button", { name: "Switches drive IO" }).click();
  await expect(page.locator(".part-fight")).toContainText("driving the same pins");
});

test("a laptop shows a counter's symbol, waveforms and function table at once", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  for (const part of ["74LS161", "74LS590"]) {
    await page.goto(`./#/parts/${part}`);
    await expect(page.getByRole("heading", { level: 1 })).toContainText(part);
    for (const piece of [".part-symbol", ".part-waves", ".function-table"]) await expect(page.locator(piece)).toBeInViewport({ ratio: 0.99 });
  }
});

test("no part's function table is cut off at the side on a laptop", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await page.goto("./#/parts");
  await expect(page.getByRole("link", { name: "74LS595" })).toBeVisible();
  const cutOff = [];
  for (const part of await page.locator(".part-link").allTextContents()) {
    await page.goto(`./#/parts/${part}`);
    await expect(page.getByRole("heading", { level: 1 })).toContainText(`${part}:`);
    const isCutOff = await page.locator(".table-scroll").evaluateAll((boxes) => boxes.some((box) => box.scrollWidth > box.clientWidth));
    if (isCutOff) cutOff.push(part);
  }
  expect(cutOff).toEqual([]);
});

test("on a phone each of a part's waveforms has a row of its own", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await page.goto("./#/parts/74LS161");
  await expect(page.locator(".part-waves .wave-track")).toHaveCount(8);
  const tops = await page.locator(".part-waves .wave-track").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().top));
  expect(new Set(tops).size).toBe(8);
});

test("a part's page opens with the chip's present inputs", async ({ explorer, page }) => {
  await explorer.open("#/commando/2?scene=crowded&line=98&dot=0&chip=7D");
  await explorer.inspector.getByRole("link", { name: "74LS161" }).click();
  await expect(page.locator('[data-port="D"]')).toHaveText("8");
  await expect(page.locator('[data-port="Q"]')).toHaveText("8");
  await expect(page.getByRole("switch", { name: "/CLR" })).toBeChecked();
});

test("a pin moves to a wire that is clicked or typed, and a wrong name says why", async ({ explorer, page }) => {
  await explorer.open(`${CROWDED}&chip=8D`);
  await explorer.inspector.getByRole("button", { name: "Rewire 8D pin 3 (A)" }).first().click();
  await bar(page).getByRole("button", { name: "Pick a wire" }).click();
  await explorer.clickWire("SLOTC");
  await expectChanges(explorer, ["8D.A=SLOTC"]);
  await expect(explorer.sheet.locator('[data-pin="8D.A"][data-net="SLOTC"] .dot')).toHaveCount(1);

  const box = bar(page).getByRole("combobox", { name: "Net or CHIP.PIN" });
  await box.fill("nope");
  await box.press("Enter");
  await expect(bar(page)).toContainText("has no net nope");
  await box.fill("p1_8");
  await box.press("Enter");
  await expectChanges(explorer, ["8D.A=P1_8"]);
  await expect(explorer.sheet.locator('[data-pin="8D.A"]')).toContainText("P1_8");
});

test("changes are listed, switched off, undone and compared, and combine with faults", async ({ explorer, page }) => {
  await explorer.open(`${CROWDED}&change=8D.A=1&change=7D=163&fault=9L=dead`);
  await page.getByRole("button", { name: "2 changes" }).click();
  const difference = explorer.dock.locator("figcaption output");
  await expect(explorer.dock.getByRole("list", { name: "Changes to the board" })).toContainText("7D is a 74LS163, not a 74LS161");
  await expect(difference).toHaveText(/\d+ pixels/);
  const withBoth = await difference.innerText();
  await explorer.dock.getByRole("checkbox", { name: "8D.A=1 is on" }).click();
  await expectChanges(explorer, ["7D=74LS163"]);
  await expect(explorer.dock.getByRole("checkbox", { name: "8D.A=1 is on" })).not.toBeChecked();
  await expect(difference).toHaveText(/\d+ pixels/);
  await expect(difference).not.toHaveText(withBoth);
  await explorer.dock.getByRole("button", { name: "Undo all" }).click();
  await expect.poll(() => [...explorer.params().keys()].filter((name) => /change|fault/.test(name))).toEqual(["fault"]);
});

test("a fight and an oscillation are shown on the sheet, with the way back", async ({ explorer, page }) => {
  await explorer.open(`${CROWDED}&change=8D.QC=OBA0&change=7D.D=0`);
  await expect(page.locator(".trouble")).toContainText("two outputs fight on OBA0");
  await expect(explorer.net("OBA0").first()).toHaveClass(/faulty/);
  await page.getByRole("button", { name: "Undo 8D.QC=OBA0" }).click();
  await expectChanges(explorer, ["7D.D=0"]);

  await explorer.open("#/dmg/9?chip=SOCY&change=SOCY.in=socy");
  await expect(page.locator(".trouble")).toContainText(/It oscillates.*socy/);
  await expect(explorer.net("socy").first()).toHaveClass(/faulty/);
  await page.getByRole("button", { name: "Undo SOCY.in=socy" }).click();
  await expect(page.locator(".trouble")).toHaveCount(0);
  await explorer.pictureReady();
  await expect(explorer.monitor).not.toContainText("Oscillating");
});

test("the browser and the command line draw the same changed picture", async ({ explorer }) => {
  const out = path.join(mkdtempSync(path.join(tmpdir(), "rewired-")), "frame.pgm");
  spritescope("render", "--board", "dmg", "--scene", "lineup", "--change", "DEWY.in4=0", "--out", out);
  await explorer.open("#/dmg/3?scene=lineup&change=DEWY.in4=0");
  const [shown, shades] = [await explorer.picture(), readFileSync(out).subarray(-160 * 144)];
  const pairs = new Set([...shades].map((shade, index) => `${shade} ${shown.readUInt32LE(4 * index)}`));
  expect(pairs.size).toBe(new Set(shades).size);
  await explorer.open("#/dmg/3?scene=lineup");
  await expect.poll(async () => (await explorer.picture()).equals(shown)).toBe(false);
});

test("a student solves a challenge, and the teacher who opens the link sees the changes and the verdict", async ({ explorer, page, context }) => {
  await explorer.open("#/commando/2?lesson=rewire-commando");
  const verdict = page.getByRole("region", { name: "Verdict" });
  await expect(verdict).toHaveAttribute("data-verdict", "failed");
  await expect(verdict).toContainText("Line 100 gets 24.");
  await page.getByRole("button", { name: "Hint 2" }).click();
  await rewireByKeys(explorer, "7D", "D", "Tie low");
  await expect(page.locator(".tour .answer")).toContainText("straps");
  await rewireByKeys(explorer, "8D", "A", "Tie high");
  await expect(verdict).toHaveAttribute("data-verdict", "passed");
  await verdict.getByRole("button", { name: "Hand in" }).click();

  const teacher = await context.newPage();
  await teacher.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await new Explorer(teacher).ready();
  await expect(teacher.getByRole("region", { name: "Verdict" })).toContainText(/Passed.*Changes: 7D.D=0\s+8D.A=1/);
});

test("the bar keeps off the pins, and closes at a new address", async ({ explorer, page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await explorer.open("#/commando/2?lesson=rewire-commando");
  await explorer.clickChip("8D");
  await page.keyboard.press("w");
  await expect(bar(page)).toBeVisible();
  await explorer.sheet.locator('[data-handle="8D.A"]').click();
  await expect(bar(page).getByRole("combobox", { name: "Pin", exact: true }).locator(":checked")).toHaveText("A, pin 3");
  await explorer.open("#/commando/2?chip=7C");
  await expect(bar(page)).toHaveCount(0);
});

test("a patch wire goes round the chips in its way", async ({ explorer }) => {
  await explorer.open("#/commando/2?chip=7D&change=7D.ENT=OVER24");
  const overChips = await explorer.sheet.evaluate((sheet) => {
    const [wire, bodies] = [sheet.querySelector('[data-patch="wire"] path'), [...sheet.querySelectorAll("[data-chip] .body")]];
    const points = Array.from({ length: 90 }, (_, step) => wire.getPointAtLength((wire.getTotalLength() * (step + 10)) / 100));
    return points.filter((point) => bodies.some((body) => body.isPointInFill(point))).length;
  });
  expect(overChips).toBe(0);
});

test("each challenge keeps its own changes, and either selected chip's pins open the bar", async ({ explorer, page }) => {
  await explorer.open("#/commando/2?lesson=rewire-commando");
  await explorer.sheet.locator('[data-handle="7D.D"]').click({ force: true });
  await bar(page).getByRole("button", { name: "Tie low" }).click();
  await expect(page.locator(".capcom-slots h3")).toContainText("25 filled, but only 17 drawn");
  const steps = page.getByRole("region", { name: "Guided steps" });
  await steps.getByRole("button", { name: "Next step" }).click();
  await expectChanges(explorer, []);
  await expect(bar(page)).toHaveCount(0);
  await steps.getByRole("button", { name: "Back" }).click();
  await expectChanges(explorer, ["7D.D=0"]);
});

test("a change reaches a busy simulator at once, but only one waits there, and each answer goes to its question", async ({ explorer, page }) => {
  await explorer.open(CROWDED);
  await explorer.pictureReady();
  await page.evaluate(holdRequests);
  await page.evaluate(() => document.querySelector('[aria-label="Next frame"]').click());
  const held = () => page.evaluate(() => self.held.length);
  await expect.poll(held).toBe(1);
  for (const [index, query] of ["&change=7D.D=0", "&change=7D.D=0&change=8D.A=1"].entries()) {
    await page.evaluate((hash) => (location.hash = hash), CROWDED + query);
    await expect(explorer.sheet.locator('[data-patch="tie"]')).toHaveCount(index + 1);
    expect(await held()).toBe(2);
  }
  await page.evaluate(() => self.release());
  await expectSixteenSlots(explorer);
  await explorer.pictureReady();
});

for (const [cause, query] of [["change", "change=7D.D=0"], ["fault", "fault=7D.D=0"], ["flip", "flip=1"]]) {
  test(`the monitor says so while a ${cause} keeps it waiting`, async ({ explorer, page }) => {
    await explorer.open(CROWDED);
    await explorer.pictureReady();
    await page.evaluate(holdRequests);
    await page.evaluate((hash) => (location.hash = hash), `${CROWDED}&${query}`);
    await expect(explorer.monitor.getByRole("status")).toHaveText("Simulating frame 0…");
    await page.evaluate(() => self.release());
    await explorer.pictureReady();
    await expect(explorer.monitor.getByRole("status")).toHaveCount(0);
  });
}
