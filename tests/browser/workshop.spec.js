import { readFileSync } from "node:fs";
import { expect, test } from "./support/index.js";

/** The scene's $B09662, at the nearest levels that the palette PROMs can give. */
const SAND = [0xae, 0x8f, 0x62, 255];

/** How many pixels of a 16 by 16 square are not background. */
async function inked(explorer, left, line) {
  const picture = await explorer.picture();
  const at = (index) => 4 * ((line - 16 + (index >> 4)) * 256 + left + (index & 15));
  return [...Array(256).keys()].filter((index) => SAND.some((value, channel) => picture[at(index) + channel] !== value)).length;
}

async function drag(page, index, lines) {
  const box = await page.locator(`[data-handle="${index}"]`).boundingBox();
  const [x, y] = [box.x + 0.8 * box.width, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + (lines * box.height) / 16, { steps: 3 });
  await page.mouse.up();
}

async function openFiles(page, files) {
  if (!(await page.getByRole("dialog").isVisible())) await page.getByRole("button", { name: "Open your own files" }).click();
  await page.getByLabel("Choose files").setInputFiles(files);
}

async function save(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: button }).click()]);
  return readFileSync(await download.path());
}

const text = (name, contents) => ({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
const table = (first) => [first, ...Array(95).fill("00 00 F8 00")];
const dump = (first) => table(first).map((row, index) => `${(0xfe00 + 4 * index).toString(16)}:  ${row}`).join("\r\n");

test("a twenty-fifth sprite dragged onto a line vanishes, and Undo brings it back", async ({ explorer, page }) => {
  await explorer.open("#/commando/2?scene=crowded&dock=edit");
  await explorer.pictureReady();
  await drag(page, 24, 48);
  await expect(page.locator(".gauge")).toHaveAccessibleName(/at most 24 of 24; 0 lines overflow/);
  await expect.poll(() => inked(explorer, 224, 148)).toBeGreaterThan(80);

  await drag(page, 24, -48);
  await expect(page.locator(".gauge")).toHaveAccessibleName(/at most 25 of 24/);
  await expect.poll(() => inked(explorer, 224, 148)).toBe(0);
  expect(await inked(explorer, 232, 100)).toBe(0);

  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => inked(explorer, 224, 148)).toBeGreaterThan(80);
});

test("fields, bits and paint change the picture and survive a reload", async ({ explorer, page }) => {
  await explorer.open("#/commando/4?scene=one-sprite&dock=edit");
  await page.getByRole("spinbutton", { name: "X", exact: true }).fill("100");
  await page.getByRole("button", { name: /^Byte 1, bit 2: Mirror X/ }).click();
  await expect(page.getByLabel("Byte 1 in hex")).toHaveValue("64");
  await expect(page.getByLabel("Byte 3 in hex")).toHaveValue("64");
  await expect.poll(() => inked(explorer, 100, 100)).toBeGreaterThan(80);
  const before = await inked(explorer, 100, 100);

  await page.locator(".easel").press("Space");
  await expect.poll(() => inked(explorer, 100, 100)).toBe(before + 1);
  await expect.poll(() => explorer.params().get("data")).toMatch(/^1\./);
  await page.waitForTimeout(1100);
  await page.reload();
  await explorer.ready();
  expect(await inked(explorer, 100, 100)).toBe(before + 1);

  await page.getByRole("button", { name: "Duplicate" }).click();
  await expect.poll(() => inked(explorer, 116, 100)).toBe(before + 1);
  await page.getByRole("button", { name: "Remove" }).click();
  await expect.poll(() => inked(explorer, 116, 100)).toBe(0);
});

test("a zip and a dump load, and their link opens elsewhere without the ROMs", async ({ explorer, page, browser }) => {
  await explorer.open("#/commando/4");
  await openFiles(page, "tests/fixtures/roms.zip");
  await expect(page.getByRole("row", { name: /8H/ })).toContainText("roms.zip/vt09.8h");
  await openFiles(page, text("<b>table</b>.txt", `My table\r\n${dump("23 60 50 20")}`));
  await expect(page.locator(".outcome")).toContainText("<b>table</b>.txt: the object table");
  await expect.poll(() => inked(explorer, 32, 80)).toBe(256);

  await openFiles(page, text("short.txt", dump("23 60 50 20").replace(/fe08:.*\r\n/, "")));
  await expect(page.locator(".refused")).toContainText("short.txt: line 3: the bytes from address FE08 to FE0B are missing");
  expect(await inked(explorer, 32, 80)).toBe(256);

  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Share and export" }).click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  expect(link.length).toBeLessThan(300);
  const stranger = new explorer.constructor(await browser.newPage());
  await stranger.page.goto(link);
  await expect(stranger.notice).toContainText("Open your own copy");
  const builtIn = await inked(stranger, 32, 80);
  expect(builtIn > 80 && builtIn < 256).toBe(true);
  await stranger.page.close();
});

test("pasted and dropped tables load", async ({ explorer, page }) => {
  await explorer.open("#/commando/1?scene=one-sprite");
  const deliver = ([kind, contents]) => {
    const transfer = new DataTransfer();
    if (kind === "paste") transfer.setData("text/plain", contents);
    else transfer.items.add(new File([contents], "table.txt"));
    dispatchEvent(kind === "paste" ? new ClipboardEvent(kind, { clipboardData: transfer }) : new DragEvent(kind, { dataTransfer: transfer }));
  };
  await page.evaluate(deliver, ["paste", table("23 60 50 20").join("\n")]);
  await expect.poll(() => inked(explorer, 32, 80)).toBeGreaterThan(80);
  await page.evaluate(deliver, ["drop", dump("23 60 90 20")]);
  await expect.poll(() => inked(explorer, 32, 144)).toBeGreaterThan(80);
});

test("full storage is reported and loses nothing on screen", async ({ explorer, page }) => {
  await explorer.open("#/commando/1?scene=one-sprite&dock=edit");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.getByRole("button", { name: "Duplicate" }).click();
  await expect(explorer.notice).toContainText("storage is full");
  await expect.poll(() => inked(explorer, 66, 100)).toBeGreaterThan(80);
});

test("exports hold what is on screen, and a scene file opens its own board", async ({ explorer, page }) => {
  await explorer.open("#/dmg/6?chip=FEPO&scene=eleven");
  const picture = await explorer.picture();
  await page.getByRole("button", { name: "Share and export" }).click();
  const svg = (await save(page, "Sheet as SVG")).toString();
  expect(svg).toMatch(/class="[^"]*selected/);
  expect(svg).toMatch(/<style[^]*Furrtek|Furrtek[^]*<style/);
  expect((await save(page, "Sheet as PNG")).readUInt32BE(16)).toBe(3840);
  expect((await save(page, "Frame as PNG")).readUInt32BE(16)).toBe(160);
  expect((await save(page, "Parts list as CSV")).toString()).toContain("FEPO,or2");
  const scene = await save(page, "Scene file");
  const snippet = await page.getByLabel("Embed snippet").inputValue();

  await page.keyboard.press("Escape");
  await explorer.open("#/commando/1");
  await openFiles(page, text("mine.json", scene));
  await expect(page).toHaveURL(/#\/dmg\/1/);
  await expect.poll(async () => (await explorer.picture()).equals(picture)).toBe(true);

  await page.keyboard.press("Escape");
  await page.evaluate((html) => document.querySelector("main").insertAdjacentHTML("beforebegin", html), snippet);
  const embedded = page.frameLocator("iframe");
  await expect(embedded.locator('[data-chip="FEPO"]')).toHaveClass(/selected/);
  await expect.poll(async () => (await embedded.locator('[data-chip="FEPO"]').boundingBox()).width).toBeGreaterThan(40);
  await expect(embedded.getByRole("link", { name: "Open in spritescope" })).not.toHaveAttribute("href", /embed/);
});

test("a refused scene file leaves the board as it was", async ({ explorer, page }) => {
  await explorer.open("#/commando/2");
  const scene = { format: "spritescope-scene", version: 1, board: "dmg", objects: [] };
  await openFiles(page, text("empty.json", JSON.stringify(scene)));
  await expect(page.locator(".outcome.refused")).toContainText("empty.json: has 0 objects");
  await expect(page).toHaveURL(/#\/commando\/2/);
});
