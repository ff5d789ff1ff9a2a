import { expect, test } from "./support/index.js";

async function stepDots(explorer, count) {
  for (let step = 0; step < count; step += 1) await explorer.page.keyboard.press(".");
  await explorer.ready();
}

for (const board of ["commando", "gng"]) {
  test(`${board}: one object is found, filed, drawn and shown`, async ({ explorer, page }) => {
    await explorer.open(`#/${board}/2?scene=one-sprite&line=98&dot=10`);
    await explorer.expectReadouts({ mode: "searching", record: "5", DE: "$64", match: "0", slot: "8", drawn: "8" });
    await expect(page.locator("[data-live=match]")).toContainText("Record 5 has Y = 100. It matches, and gets a slot.");
    await explorer.openLivePage("All values");
    await explorer.expectReadouts({ V: "354", H: "138", LV1: "1", byte: "2", hit: "0" });
    await explorer.openLivePage("Records");
    await expect(page.locator('[data-fate="hit"][data-record]')).toHaveAttribute("data-record", "5");

    await stepDots(explorer, 10);
    await explorer.openLivePage("All values");
    await explorer.expectReadouts({ H: "148", record: "6", slot: "9", hit: "1" });
    await explorer.openLivePage("Overview");
    await expect(page.locator('[data-store="A"] [data-slot="8"]')).toHaveAttribute("title", "Slot 8, from record 5: $23 $60 $64 $32");

    await explorer.open(`#/${board}/3?scene=one-sprite&line=98&dot=0&live=values`);
    await explorer.press("Next line");
    for (const byte of ["$23", "$60", "$64", "$32"]) {
      await explorer.expectReadouts({ V: "355", LV1: "0", DF: byte });
      await stepDots(explorer, 2);
    }
    await explorer.expectReadouts({ H: "136", code: "$123", row: "0", X1: "50" });
    await explorer.openLivePage("Overview");
    await expect(page.locator('[data-buffer="1"]')).toHaveAttribute("data-job", "drawing");

    // The soldier's top row is clear at X = 50, and has the outline of his helmet, pen 0, from X = 54.
    await explorer.open(`#/${board}/5?scene=one-sprite&line=100&dot=186.5`);
    await expect(page.locator('[data-buffer="1"]')).toHaveAttribute("data-job", "showing");
    await explorer.openLivePage("All values");
    await explorer.expectReadouts({ V: "356", H: "314", X1: "50", OBJ: "$EF" });
    await stepDots(explorer, 4);
    await explorer.expectReadouts({ X1: "54", OBJ: "$E0" });
  });
}

test("the twenty-fifth object raises the flag and is shown as dropped", async ({ explorer, page }) => {
  await explorer.open("#/commando/2?scene=crowded&line=98&dot=239");
  await expect(page.locator(".capcom-slots .flag")).toBeHidden();
  await stepDots(explorer, 1);
  await expect(page.locator(".capcom-slots .flag").getByText("full")).toBeVisible();
  await expect(page.locator("[data-dropped]")).toHaveText("record 24 dropped (predicted)");
  await expect(page.locator('[data-store="A"] [data-state="held"]')).toHaveCount(24);
});

test("a value in a panel leads to the chip that holds it", async ({ explorer, page }) => {
  await explorer.open("#/commando/1");
  await page.locator('[data-readout="slot"]').click();
  await expect(explorer.chip("7D")).toHaveClass(/selected/);
});

test("a dead ROM takes its pictures out of the slots", async ({ explorer, page }) => {
  const inked = () =>
    page.locator('[data-store="A"] canvas').first().evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((value, index) => index % 4 === 3 && value > 0).length;
    });
  await explorer.open("#/commando/2?scene=one-sprite&line=99&dot=10");
  await expect.poll(inked).toBeGreaterThan(80);
  await explorer.open("#/commando/2?scene=one-sprite&line=99&dot=10&fault=8E=dead&fault=8H=dead");
  await expect.poll(inked).toBe(0);
});

test("records 96 to 127 are never looked at", async ({ explorer, page }) => {
  await explorer.open("#/gng/2?scene=beyond-96&line=98&dot=380&live=records");
  await expect(page.locator('[data-record][data-fate="beyond"]')).toHaveCount(32);
  await expect(page.locator('[data-record][data-fate="hit"]')).toHaveCount(6);
});

test("the scroll panels follow the registers", async ({ explorer, page }) => {
  await explorer.open("#/gng/8?frame=40&line=180&dot=140&live=map");
  await explorer.expectReadouts({ SCROLLX: "40", SCROLLY: "0", "map-row": "11" });
  await page.getByRole("slider", { name: /SCROLLY/ }).fill("32");
  await explorer.expectReadouts({ SCROLLY: "32", "map-row": "13" });
});
