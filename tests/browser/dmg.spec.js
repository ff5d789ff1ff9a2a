import { expect, test } from "./support/index.js";

const panel = (page, id) => page.locator(`[data-panel="${id}"]`);

/** The cells of the row with this heading. */
const row = (page, id, heading) =>
  panel(page, id)
    .getByRole("row")
    .filter({ has: page.getByRole("rowheader", { name: heading, exact: true }) })
    .locator("td");

const narration = (page) => page.locator(".narration");

const monitorSwitch = (page, name) => page.locator(".monitor-panel").getByRole("button", { name, exact: true });

test("a slot holds $58 for X = $A7, matches at PX 167 and clears when fetched", { tag: "@firefox" }, async ({ page, explorer }) => {
  await explorer.open("#/dmg/5?scene=x-a7&line=44&dot=252");
  await explorer.expectReadouts({ LY: "44", PX: "166", mode: "mode 3, draw", count: "1", "x-match": "0" });
  await explorer.openLivePage("Store");
  await expect(row(page, "slots", "NOT X")).toHaveText(["$58", ...Array(9).fill("$00")]);
  await expect(row(page, "slots", "X")).toHaveText(["167", ...Array(9).fill("255")]);
  await expect(row(page, "slots", "Row")).toHaveText(["4", ...Array(9).fill("–")]);
  await expect(row(page, "slots", "Match")).toHaveText([..."0000000000"]);

  await page.keyboard.press(".");
  await expect(row(page, "slots", "Match")).toHaveText([..."1000000000"]);
  await explorer.openLivePage("Timeline");
  await expect(panel(page, "line").locator(".lane-name .lamp")).toHaveText([..."101"]);
  await explorer.openLivePage("Overview");
  await explorer.expectReadouts({ PX: "167", "x-match": "1" });

  await explorer.openLivePage("Store");
  await panel(page, "slots").getByRole("button", { name: "0", exact: true }).click();
  await expect(row(page, "slots", "Fetched")).toHaveText([..."1000000000"]);
  await expect(row(page, "slots", "NOT X").first()).toHaveText("$00");
  await expect.poll(() => explorer.params().get("dot")).toBe("259");

  await row(page, "slots", "Match").first().getByRole("link").click();
  await expect(explorer.sheet).toHaveAttribute("data-sheet", "6");
  await expect(explorer.chip("YDUG")).toHaveClass(/selected/);
});

test("the scan stores ten, drops the eleventh, and follows the line", async ({ page, explorer }) => {
  await explorer.open("#/dmg/3?scene=eleven&live=store");
  const scan = panel(page, "scan");
  await expect(scan.locator("[data-outcome=stored]")).toHaveText([..."0123456789"]);
  await expect(scan.locator("[data-outcome=dropped][data-when=now]")).toHaveText("10");
  await expect(scan).toContainText(/Y match 1\s*CARE\s*1\s*Count 10\s*DYBE\s*1\s*BEGO\s*0\s*CUXY\s*1\s*BESE\s*0/);

  await scan.getByRole("button", { name: "3", exact: true }).click();
  await explorer.openLivePage("Overview");
  await expect(narration(page)).toContainText("Entry 3 (Y = 56) is on this line, and goes into slot 3.");
  await explorer.expectReadouts({ "y-match": "1" });

  await explorer.openLivePage("Store");
  await explorer.line.fill("48");
  await explorer.line.press("Enter");
  await expect(scan.locator("[data-outcome=stored]")).toHaveText(["10"]);
});

test("the line accounts for mode 3, and a click on it moves the cursor", async ({ page, explorer }) => {
  await explorer.open("#/dmg/9?scene=one-sprite&dot=0&live=timeline");
  const line = panel(page, "line");
  await expect(line.locator(".sum")).toHaveText("Mode 3: 184 dots = 167 shifting + 6 first tile + 5 waiting + 6 fetching");
  const stall = await line.locator(".lane [data-kind=waiting]").boundingBox();
  await page.mouse.click(stall.x + stall.width / 2, stall.y + stall.height / 2);
  await expect(narration(page)).toContainText("slot 0 matches PX");

  await monitorSwitch(page, "Sprites").click();
  await expect(line.locator(".sum")).toContainText("173 dots");
  const scroll = page.getByRole("spinbutton", { name: "SCX" });
  await explorer.openLivePage("Registers");
  await scroll.fill("3");
  await scroll.press("Enter");
  await explorer.openLivePage("Timeline");
  await expect(line.locator(".sum")).toHaveText("Mode 3: 176 dots = 167 shifting + 6 first tile + 3 fine scroll");

  await explorer.openLivePage("Registers");
  await scroll.fill("300");
  await scroll.press("Enter");
  await expect(explorer.notice).toContainText("0 to 255");
  await expect(scroll).toHaveValue("3");

  await page.getByRole("button", { name: "Restore the scene's values" }).click();
  await explorer.openLivePage("Timeline");
  await expect(line.locator(".sum")).toContainText("184 dots");
});

test("a second load fills only the stages that the first left clear", async ({ page, explorer }) => {
  await explorer.open("#/dmg/8?scene=priority&line=44&dot=143&live=shifters");
  await expect(row(page, "shifters", "Last load")).toHaveText([...Array(7).fill("keep"), "fill"]);
  await expect(row(page, "shifters", "Colour")).toHaveText([..."33211133"]);
  await expect(row(page, "shifters", "High bit")).toHaveText([..."11100011"]);
  await expect(row(page, "shifters", "Low bit")).toHaveText([..."11011111"]);
  await expect(row(page, "shifters", "Palette")).toHaveText([..."00000001"]);
  await page.keyboard.press(".");
  await expect(row(page, "shifters", "Palette")).toHaveText([..."00000010"]);
});

test("every value stays inside its own table cell", async ({ page, explorer }) => {
  await explorer.open("#/dmg/8?scene=lcd-on&line=4&dot=145");
  const values = page.locator(".dmg td > a");
  const strays = (links) =>
    links
      .filter((link) => {
        const cell = link.parentElement.getBoundingClientRect();
        return [link, ...link.children]
          .map((part) => part.getBoundingClientRect())
          .some((box) => box.left < cell.left - 1 || box.right > cell.right + 1);
      })
      .map((link) => link.href);
  for (const [name, count] of [["Overview", 3 * 10 + 2 * 8], ["Store", 6 * 10], ["Shifters", 5 * 8]]) {
    await explorer.openLivePage(name);
    await expect(values).toHaveCount(count);
    expect(await values.evaluateAll(strays), name).toEqual([]);
  }
});

test("switching the LCD off and on leads to a first line with no scan", async ({ page, explorer }) => {
  await explorer.open("#/dmg/2?scene=one-sprite&live=timeline");
  await monitorSwitch(page, "LCD").click();
  await expect(explorer.monitor).toContainText("LCDC bit 7 clear");

  await monitorSwitch(page, "LCD").click();
  await expect(explorer.line).toHaveValue("0");
  await expect(narration(page)).toContainText("No scan is running");
  await page.reload();
  await expect(narration(page)).toContainText("No scan is running");
  await expect(panel(page, "line").locator("[data-kind=scan]")).toHaveCount(0);
  await explorer.press("Next line");
  await expect(panel(page, "line").locator("[data-kind=scan]")).toHaveCount(1);
});

test("a palette control repaints the picture", async ({ page, explorer }) => {
  await explorer.open("#/dmg/9?scene=lcd-on");
  const corner = async () => [...(await explorer.picture()).subarray(0, 3)];
  expect(await corner()).toEqual([0xdd, 0xe8, 0xb4]);
  const swatch = page.getByRole("button", { name: "BGP colour 0: shade 0" });
  await explorer.openLivePage("Registers");
  await expect(swatch).toBeInViewport();
  await swatch.click();
  await expect.poll(corner, { timeout: 30_000 }).toEqual([0x9c, 0xb8, 0x6c]);
});

test("the panels show a fault, since they read the cells", async ({ page, explorer }) => {
  await explorer.open("#/dmg/5?scene=one-sprite&line=44&dot=100&fault=net:xepe=0");
  await expect(row(page, "slots", "X").first()).toHaveText("49");
  await explorer.openLivePage("Timeline");
  await expect(panel(page, "line").locator(".sum")).toContainText("183 dots");
});
