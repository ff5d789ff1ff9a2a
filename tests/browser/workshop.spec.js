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
  await expect(page.locator(".gauge")).toHaveAccessibleName(/needs 24 of 24 slots. Lines with too many sprites: 0/);
  await expect.poll(() => inked(explorer, 224, 148)).toBeGreaterThan(80);

  await drag(page, 24, -48);
  await expect(page.locator(".gauge")).toHaveAccessibleName(/needs 25 of 24/);
  await expect.poll(() => inked(explorer, 224, 148)).toBe(0);
  expect(await inked(explorer, 232, 100)).toBe(0);

  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => inked(explorer, 224, 148)).toBeGreaterThan(80);
});

test("fields, bits and paint change the picture and survive a reload", { tag: "@firefox" }, async ({ explorer, page }) => {
  await explorer.open("#/commando/4?scene=one-sprite&dock=edit");
  // In Firefox, `fill` is no change by the user, so these are typed.
  const type = (field, text) => field.selectText().then(() => field.pressSequentially(text));
  await type(page.getByRole("spinbutton", { name: "X", exact: true }), "100");
  await page.getByRole("button", { name: /^Byte 1, bit 2: Mirror X/ }).click();
  await expect(page.getByLabel("Byte 1 in hex")).toHaveValue("64");
  await expect(page.getByLabel("Byte 3 in hex")).toHaveValue("64");
  for (const [field, refused, kept] of [[page.getByRole("spinbutton", { name: "X", exact: true }), "900", "100"], [page.getByLabel("Byte 3 in hex"), "zz", "64"]]) {
    await type(field, refused);
    await field.blur();
    await expect(field).toHaveValue(kept);
  }
  await expect(explorer.notice).toContainText("X takes a whole number from -256 to 255.");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await expect.poll(() => inked(explorer, 100, 100)).toBeGreaterThan(80);
  const before = await inked(explorer, 100, 100);

  await page.locator(".easel").press("Space");
  await expect.poll(() => inked(explorer, 100, 100)).toBe(before + 1);
  await expect.poll(() => explorer.params().get("data")).toMatch(/^2\./);
  await page.waitForTimeout(1100);
  await page.reload();
  await explorer.ready();
  expect(await inked(explorer, 100, 100)).toBe(before + 1);

  await page.getByRole("button", { name: "Duplicate" }).click();
  await expect.poll(() => inked(explorer, 116, 100)).toBe(before + 1);
  await page.getByRole("button", { name: "Remove" }).click();
  await expect.poll(() => inked(explorer, 116, 100)).toBe(0);

  // One jump of the pointer along the top row and off the edge is one stroke, and one step for Undo.
  const easel = await page.locator(".easel").boundingBox();
  await page.mouse.move(easel.x + 2, easel.y + 2);
  await page.mouse.down();
  await page.mouse.move(easel.x + easel.width + 20, easel.y + 2);
  await page.mouse.up();
  const topRow = async () => new Set(new Uint32Array(Uint8Array.from((await explorer.picture()).subarray(4 * (84 * 256 + 100), 4 * (84 * 256 + 116))).buffer));
  await expect.poll(async () => (await topRow()).size).toBe(1);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => inked(explorer, 100, 100)).toBe(before + 1);
});

test("a zip and a dump load, and their link opens elsewhere without the ROMs", async ({ explorer, page, browser }) => {
  await explorer.open("#/commando/4");
  await openFiles(page, "tests/fixtures/roms.zip");
  await expect(page.getByRole("row", { name: /8H/ })).toContainText("roms.zip/vt09.8h");
  await openFiles(page, text("<b>table</b>.txt", `My table\r\n${dump("23 60 50 20")}`));
  await expect(page.locator(".outcome")).toContainText("<b>table</b>.txt: the sprite table");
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

test("a refused scene file leaves the board as it was, and Game Boy dumps take nothing from Meadow", async ({ explorer, page }) => {
  await explorer.open("#/dmg/2");
  const scene = { format: "spritescope-scene", version: 1, board: "commando", objects: [] };
  await openFiles(page, text("empty.json", JSON.stringify(scene)));
  await expect(page.locator(".outcome.refused")).toContainText("empty.json: has 0 sprites");
  await expect(page).toHaveURL(/#\/dmg\/2/);

  const pictures = [];
  for (const link of ["#/dmg/2", "#/dmg/2?scene=one-sprite"]) {
    await page.keyboard.press("Escape");
    await explorer.open(link);
    await openFiles(page, ["oam.txt", "vram.bin"].map((name) => `tests/fixtures/released/0.1/${name}`));
    await expect(page.locator(".outcome")).toContainText("Loaded.");
    await explorer.ready();
    pictures.push(await explorer.picture());
  }
  expect(pictures[0].equals(pictures[1])).toBe(true);
});
