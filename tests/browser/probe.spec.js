import { readFile } from "node:fs/promises";
import { expect, test } from "./support/index.js";

const SLOW = { timeout: 60_000 };
const ONE_SPRITE = "#/commando/2?scene=one-sprite";
const button = (scope, name) => scope.getByRole("button", { name, exact: true });

test("a pixel leads to the chip that decided it, at its dot", { tag: "@firefox" }, async ({ explorer, page }) => {
  await explorer.open(ONE_SPRITE);
  await explorer.clickPixel(58, 108 - 16);
  await expect(explorer.dock.getByRole("status")).toContainText("Object 5 drew this pixel.");
  await explorer.dock.getByRole("link", { name: /^Y match/ }).click();
  await expect(explorer.chip("2E").first()).toHaveClass(/selected/);
  await expect(explorer.sheet).toHaveAttribute("data-sheet", "1");
  await expect(explorer.net("/MATCH")).toHaveClass(/low/);
  await expect(explorer.line).toHaveValue("106");
  await expect(explorer.dot).toHaveText("11.5");

  await page.reload();
  await expect(explorer.dock.locator("[aria-current=step]")).toContainText("/MATCH goes low");
});

test("a missing sprite says why, on either family of boards", async ({ explorer }) => {
  await explorer.open("#/gng/2?scene=crowded&dock=why&pixel=237,108");
  await expect(explorer.dock.getByRole("link", { name: /^Object 24 slots full/ })).toBeVisible();
  await button(explorer.dock, "Object 24").click();
  await expect(explorer.dock.getByRole("status")).toHaveText("Object 24 is missing from line 108: slots full.");

  await explorer.open("#/dmg/3?scene=eleven&dock=why&object=10,44");
  await explorer.dock.getByRole("link", { name: /^Slot/ }).click();
  await expect(explorer.chip("BAKY")).toHaveClass(/selected/);
  await explorer.open("#/dmg/3?dock=why&pixel=999,3");
  await expect(explorer.dock.getByRole("alert")).toContainText("columns 0 to 159");
});

test("the analyser runs to an edge both ways, measures, and gives up on what never happens", async ({ explorer }) => {
  const { dock } = explorer;
  await explorer.open(`${ONE_SPRITE}&dock=analyser&line=90&dot=0`);
  await dock.getByLabel("Signal to wait for").selectOption({ label: "/HIT" });
  await button(dock, "Run on").click();
  await expect(dock.locator(".outcome")).toHaveText("Found on line 98, dot 10.");
  await expect(explorer.net("/HIT")).toHaveClass(/low/);
  await button(dock, "Measure").click();
  await button(dock, "Run on").click();
  await expect(dock.locator(".interval")).toHaveText("64.00 µs = 384 dots");
  await button(dock, "Run back").click();
  await expect(explorer.line).toHaveValue("98");

  await dock.getByLabel("Net or bus").fill("flip");
  await button(dock, "Add").click();
  await expect.poll(() => explorer.params().getAll("watch")[0]).toBe("FLIP");
  await dock.getByLabel("Signal to wait for").selectOption({ label: "FLIP" });
  await button(dock, "Run on").click();
  await expect(dock.locator(".outcome")).toHaveText("FLIP does not fall in a whole frame.", SLOW);
});

test("the analyser measures into the next frame, and the link keeps how it is set", async ({ explorer, page }) => {
  const { dock } = explorer;
  await explorer.open(`${ONE_SPRITE}&dock=analyser&line=236&watch=LVBL&watch=DF0..7`);
  await dock.getByLabel("Signal to wait for").selectOption({ label: "LVBL" });
  await button(dock, "Run on").click();
  await expect(dock.locator(".outcome")).toContainText("Found");
  await button(dock, "Measure").click();
  await dock.getByLabel("Condition").selectOption({ label: "rises" });
  await button(dock, "Run on").click();
  await expect(dock.locator(".interval")).toHaveText("2.432 ms = 14592 dots");
  await dock.getByLabel("Radix").selectOption({ label: "binary" });
  await button(dock, "Dots").click();

  const leaveAndReturn = () => explorer.openDock("Why").then(() => explorer.openDock("Analyser"));
  const reload = () => expect(page).toHaveURL(/flip=1.*zoom=32/).then(() => page.reload());
  for (const disturb of [leaveAndReturn, () => explorer.press("Flip"), reload]) {
    await disturb();
    await expect(dock.locator(".interval")).toHaveText("2.432 ms = 14592 dots");
    await expect(dock.getByLabel("Radix").locator(":checked")).toHaveText("binary");
    await expect(button(dock, "Dots")).toHaveAttribute("aria-pressed", "true");
  }
});

test("a Game Boy load pulse is stepped through gate by gate, and saved", async ({ explorer, page }) => {
  const { dock } = explorer;
  await explorer.open("#/dmg/8?scene=one-sprite&dock=analyser&dot=0&watch=sprite_on4&watch=wuty");
  await dock.getByLabel("Condition").selectOption({ label: "rises" });
  await dock.getByLabel("Spikes too").check();
  await button(dock, "Run on").click();
  await expect(explorer.net("sprite_on4")).toHaveClass(/high/);
  await button(dock, "Gates").click();
  for (const key of ["m", ...Array(4).fill("ArrowRight")]) await dock.getByRole("application").press(key);
  await expect(dock.locator(".interval")).toHaveText("4 gate delays");
  await expect(explorer.net("sprite_on4")).toHaveClass(/low/);

  const [saved] = await Promise.all([page.waitForEvent("download"), dock.getByRole("button", { name: /as VCD/ }).click()]);
  expect(await readFile(await saved.path(), "utf8")).toMatch(/\$timescale 1 ps[^]*\$var wire 1 ! sprite_on4/);
});

test("a hidden fault is found with the probe", async ({ explorer }) => {
  const { dock, inspector } = explorer;
  const readings = inspector.locator(".probe-table");
  await explorer.open("#/commando/5?dock=repair&fault=5M=dead&watch=5M.14");
  await button(dock, "Find the fault").click();
  await button(dock, "Hide the faults I set").click();
  await expect.poll(() => explorer.params().has("hidden")).toBe(true);
  expect(explorer.page.url()).not.toMatch(/5M|watch/);
  await explorer.page.reload();
  await explorer.openSheet("5");
  await expect(explorer.sheet.locator(".faulty")).toHaveCount(0);
  await expect(dock.locator(".comparison output")).toHaveText(/\d+ pixels/);

  await explorer.clickChip("4M");
  await expect(readings.getByRole("row", { name: /^1 1A/ })).toContainText(/pulsing.*floating.*pulsing/, SLOW);
  await button(dock, "Name it").click();
  await expect(dock.locator(".verdict")).toContainText("4M is sound");
  await explorer.clickChip("5M");
  await expect(readings.getByRole("row", { name: /^2 CLK/ })).toContainText(/(pulsing 6.000 MHz.*){3}/);
  await button(dock, "Name it").click();
  await expect(dock.locator(".verdict")).toHaveText("Right: 5M is dead.");
  await expect(explorer.page).toHaveURL(/verdict=right/);
  await explorer.page.reload();
  await expect(dock.locator(".verdict")).toHaveText("Right: 5M is dead.");

  const solved = explorer.params().get("hidden");
  await dock.getByText("Share this puzzle").click();
  const shared = await dock.getByLabel("Link to this puzzle").inputValue();
  expect(new URL(shared).hash).toBe(`#/commando/1?dock=repair&hidden=${solved}`);
  await button(dock, "Another").click();
  await expect.poll(() => explorer.params().get("hidden"), SLOW).not.toBe(solved);
  await expect(button(dock, "Name it")).toBeVisible();
});

test("a harmless fault is not hidden, and mending everything ends a puzzle", async ({ explorer }) => {
  const { dock } = explorer;
  await explorer.open(`${ONE_SPRITE}&dock=repair&task=find&fault=5E=dead`);
  await button(dock, "Hide the faults I set").click();
  await expect(dock.getByRole("alert")).toContainText("stays the same when 5E is dead");

  await explorer.open(`${ONE_SPRITE}&dock=repair&task=find&fault=7D=dead`);
  await button(dock, "Hide the faults I set").click();
  await expect(button(dock, "Name it")).toBeVisible();
  await button(dock, "Break it").click();
  await expect(dock).toContainText("A puzzle’s hidden fault is on this board.");
  await expect(dock.locator(".comparison output")).toHaveText(/\d+ pixels/);
  await button(dock, "Mend everything").click();
  await expect(dock.locator(".comparison output")).toHaveText("none");
  await expect(explorer.page).not.toHaveURL(/hidden/);
});

test("the old difference is taken down while a new fault is simulated", async ({ explorer, page }) => {
  const { dock } = explorer;
  await explorer.open(`${ONE_SPRITE}&dock=repair`);
  await expect(dock.locator(".comparison output")).toHaveText("none");
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  await dock.getByLabel("Chip").fill("7D");
  await button(dock, "Add fault").click();
  await expect(dock.locator(".comparison output")).toHaveText("");
  await expect(dock.getByText("Simulating…")).toHaveCount(1);
});

test("faults are added, marked and mended, and no sync is a result", { tag: "@firefox" }, async ({ explorer }) => {
  const { dock } = explorer;
  await explorer.open("#/commando/5?dock=repair");
  await dock.getByLabel("Kind of fault").selectOption({ label: "Stick a RAM bit" });
  await dock.getByLabel("RAM", { exact: true }).selectOption({ index: 6 });
  await dock.getByLabel("Pin").selectOption({ label: "address A3" });
  await button(dock, "Add fault").click();
  await expect(explorer.chip("3K")).toHaveClass(/faulty/);
  await expect(dock.locator(".comparison output")).toHaveText(/\d+ pixels/);

  await dock.getByLabel("Kind of fault").selectOption({ label: "Kill a chip" });
  await dock.getByLabel("Chip").fill("a-1k");
  await button(dock, "Add fault").click();
  await expect(dock.getByText("No sync")).toBeVisible();
  await expect.poll(() => explorer.params().getAll("fault")).toEqual(["3K.A3=0", "A-1K=dead"]);
  await button(dock, "Mend everything").click();
  await expect(dock.locator(".comparison output")).toHaveText("none");

  await button(dock, "Published repairs").click();
  await button(dock, "Half the sprites back, with bars").click();
  await expect.poll(() => explorer.params().getAll("fault")).toEqual(["3H=dead", "4H=dead"]);
});

test("a symptom leads to suspects and to a pin to probe", async ({ explorer }) => {
  const { dock } = explorer;
  await explorer.open("#/commando/6?dock=repair&task=symptoms");
  await dock.getByLabel("Where to try them").selectOption({ label: "on sheet 6" });
  await button(dock, "Every other line missing").click();
  await expect(dock.getByRole("progressbar").first()).toBeVisible();
  await expect(dock.getByRole("status")).toHaveText("All 12 faults simulated", SLOW);
  await expect(dock.locator(".suspects li").first()).toContainText("9L=dead");
  await expect(dock.locator(".advice")).toContainText("Probe next:", SLOW);

  for (const index of [0, 1]) await dock.getByRole("button", { name: /^Try it/ }).nth(index).click();
  const second = await dock.locator(".suspects code").nth(1).textContent();
  await expect.poll(() => explorer.params().getAll("fault")).toEqual([second]);

  await explorer.page.reload();
  await expect(button(dock, "Every other line missing")).toHaveAttribute("aria-pressed", "true");
  await expect(dock.locator(".suspects")).toContainText("9L=dead", SLOW);
  await dock.getByLabel("Where to try them").selectOption({ label: "on sheet 1" });
  await expect(dock.locator(".suspects")).not.toContainText("9L=dead");
});
