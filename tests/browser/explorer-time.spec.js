import { readFileSync } from "node:fs";
import { expect, test } from "./support/index.js";
import { BOARDS, spritescope } from "./support/native.js";

test("one sprite, from its record to the OBJ cable", { tag: "@firefox" }, async ({ explorer, page }) => {
  const watch = (nets, line, dot) => explorer.open(`#/commando?scene=one-sprite&net=${nets}&line=${line}&dot=${dot}`);
  const value = explorer.inspector.locator(".bus-value b");

  await watch("OB0..8", 98, 10);
  await expect(value).toHaveText("$016 = 22");
  await watch("DE0..7", 98, 10);
  await expect(value).toHaveText("$64 = 100");
  await watch("/HIT", 97, 10);
  await expect(explorer.net("/HIT")).toHaveClass(/\bhigh\b/);
  await explorer.press("Next line");
  await expect(explorer.net("/HIT")).toHaveClass(/\blow\b/);

  await watch("DF0..7", 99, 0);
  for (const byte of ["$23", "$60", "$64", "$32"]) {
    await expect(value).toContainText(byte);
    await explorer.press("Next dot");
    await explorer.press("Next dot");
  }
  await watch("/1LOAD", 99, 7);
  await expect(explorer.net("/1LOAD")).toHaveClass(/\blow\b/);

  // Colour 2 with the two pulled-up bits is $E0, and pen 15 would be no sprite.
  await watch("OBJ0..7", 100, 185.5);
  await expect(value).toContainText("$FF");
  await page.keyboard.press(".");
  await expect(explorer.dot).toHaveText("186.5");
  await expect(value).toContainText(/^\$E/);
});

test("a chip that has let go of its bus says so", async ({ explorer }) => {
  await explorer.open("#/commando/4?scene=one-sprite&line=99&dot=12");
  const values = (...chips) => Promise.all(chips.map((chip) => explorer.chip(chip).locator(".value").textContent()));
  // Picture $123 is in the second bank.
  await expect.poll(() => values("7E", "8E", "9E")).toEqual(["off", expect.stringMatching(/^\$[0-9A-F]{2}$/), "off"]);
});

test("time steps both ways by dot, line and frame, by button and by key", async ({ explorer, page }) => {
  const moment = async () => [await explorer.frame.innerText(), await explorer.line.inputValue(), await explorer.dot.innerText()];
  await explorer.open("#/commando/2?line=261&dot=383");
  const levels = await explorer.nets(".high");
  await explorer.press("Next dot");
  expect(await moment()).toEqual(["1", "0", "0"]);
  for (const key of ["ArrowDown", "]", ">"]) await page.keyboard.press(key);
  await expect.poll(moment).toEqual(["2", "1", "0.5"]);
  await page.keyboard.press("<");
  for (const name of ["Previous frame", "Previous line", "Previous dot"]) await explorer.press(name);
  expect(await moment()).toEqual(["0", "261", "383"]);
  expect(await explorer.nets(".high")).toEqual(levels);

  await page.keyboard.press("g");
  await page.keyboard.type("137\n");
  await page.getByRole("slider", { name: "Dot", exact: true }).fill("41");
  await expect(page).toHaveURL(/line=137&dot=20\.5$/);
});

test("play moves the picture and reports its speed, and the paused moment is a link", { tag: "@firefox" }, async ({ explorer, page }) => {
  await explorer.open("#/commando/2");
  const first = await explorer.picture();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expect(page.locator(".transport .share")).toContainText("of real speed");
  await expect.poll(async () => Number(await explorer.frame.innerText())).toBeGreaterThan(3);
  await explorer.press("Pause");
  const [frame, paused] = [await explorer.frame.innerText(), await explorer.picture()];
  expect(paused.equals(first)).toBe(false);
  await expect(page).toHaveURL(new RegExp(`frame=${frame}&`));
  await page.reload();
  expect((await explorer.picture()).equals(paused)).toBe(true);
});

/** A PNG's pixels, decoded by the browser. */
async function pixelsOf(page, file) {
  const decode = async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    return new Uint8Array(pen.getImageData(0, 0, image.width, image.height).data).toBase64();
  };
  return Buffer.from(await page.evaluate(decode, readFileSync(file, "base64")), "base64");
}

for (const board of BOARDS) {
  test(`the browser's frame of ${board} equals the native one`, { tag: "@firefox" }, async ({ explorer, page }, info) => {
    const file = info.outputPath("frame.png");
    const flips = board !== "dmg";
    spritescope("render", "--board", board, "--frames", "2", "--out", file, ...(flips ? ["--flip"] : []));
    await explorer.open(`#/${board}/1?frame=1`);
    if (flips) await explorer.press("Flip");
    const shown = await explorer.picture();
    expect(new Set(shown).size).toBeGreaterThan(4);
    expect(shown.equals(await pixelsOf(page, file))).toBe(true);
  });
}

test("scene, layer and view are kept in the link", async ({ explorer, page }) => {
  await explorer.open("#/gng/1");
  const mixed = await explorer.picture();
  await explorer.press("scroll");
  await expect.poll(async () => (await explorer.picture()).equals(mixed)).toBe(false);
  await page.getByLabel("Scene", { exact: true }).selectOption("beyond-96");
  await expect(page).toHaveURL(/scene=beyond-96&layer=scroll$/);

  await explorer.open("#/commando/1");
  await explorer.press("Upright");
  await page.reload();
  const { width, height } = await explorer.monitor.locator("canvas").first().boundingBox();
  expect(height).toBeGreaterThan(width);
});

test("a fault that stops the sync chain is a result, and the sheet stays live", async ({ explorer }) => {
  await explorer.open("#/commando/a1?fault=XTAL=dead&fault=net:H8=0");
  await expect(explorer.monitor).toContainText("No sync");
  await expect(explorer.net("H8")).toHaveClass(/faulty.* low/);
});
