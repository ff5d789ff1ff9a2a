import { expect, test } from "./support/index.js";

const LAKE = "#/dmg/1?scene=program&frame=20";
const frame = async (explorer) => Number(await explorer.frame.textContent());
const playUntil = (explorer, wanted) => expect.poll(() => frame(explorer), { timeout: 30_000 }).toBeGreaterThan(wanted);

/** A cartridge whose picture is black while A is held, and white otherwise. */
function cartridge(change = () => {}) {
  const rom = Buffer.alloc(0x8000);
  rom.set([0xc3, 0x50, 0x01], 0x100); // JP $0150
  rom.write("BLINK", 0x134);
  rom.set(
    [
      [0x3e, 0x10, 0xe0, 0x00], // Select the buttons.
      [0xf0, 0x44, 0xfe, 0x90, 0x20, 0xfa], // Wait for line 144.
      [0xf0, 0x00, 0x1f, 0x3f, 0x9f], // A is $FF if the A key is down, or else 0.
      [0xe0, 0x47, 0x40, 0x18, 0xf0], // Write it to BGP at $015F, LD B,B, and wait again.
    ].flat(),
    0x150,
  );
  change(rom);
  rom[0x14d] = rom.subarray(0x134, 0x14d).reduce((sum, byte) => sum - byte - 1, 0);
  return rom;
}

async function drop(page, name, bytes) {
  await expect(page.getByRole("banner")).toBeVisible();
  const deliver = ([name, base64]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  };
  await page.evaluate(deliver, [name, bytes.toString("base64")]);
}

const isDark = async (explorer) => (await explorer.picture())[1] < 100;
/** For use during play, which on a busy machine never catches up and lets the monitor be still. */
const isDarkNow = (explorer) =>
  explorer.monitor.locator("canvas").first().evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[1] < 100);

test("our program plays from the scene menu, and its link replays the keys", async ({ explorer, page }) => {
  await explorer.open("#/dmg/1");
  await page.getByLabel("Scene", { exact: true }).selectOption({ label: "A running program" });
  await playUntil(explorer, 20);
  await page.getByLabel("Scene", { exact: true }).blur();
  await page.keyboard.down("ArrowRight");
  await playUntil(explorer, (await frame(explorer)) + 20);
  await page.keyboard.up("ArrowRight");
  await page.keyboard.press("Space");
  await expect.poll(() => explorer.params().get("frame")).toBe(String(await frame(explorer)));
  expect(explorer.params().get("keys")).toMatch(/^\d+R/);
  const [steered, shown] = [await explorer.picture(), await frame(explorer)];

  await page.reload();
  await explorer.ready();
  expect((await explorer.picture()).equals(steered)).toBe(true);
  await explorer.open(`#/dmg/1?scene=program&frame=${shown}`);
  await expect.poll(async () => (await explorer.picture()).equals(steered)).toBe(false);
});

test("a dropped cartridge plays, steps back, and its link asks for the same file", async ({ explorer, page }) => {
  await page.goto("./");
  await drop(page, "Blink.GB", cartridge());
  await playUntil(explorer, 10);
  await page.getByRole("button", { name: "Pause", exact: true }).click();
  await explorer.ready();
  expect(await isDark(explorer)).toBe(false);

  await page.getByRole("button", { name: "Joypad A" }).click();
  for (let step = 0; step < 3; step++) await explorer.press("Next frame");
  expect(await isDark(explorer)).toBe(true);
  for (let step = 0; step < 3; step++) await explorer.press("Previous frame");
  expect(await isDark(explorer)).toBe(false);
  for (let step = 0; step < 3; step++) await explorer.press("Next frame");
  const shown = await frame(explorer);
  await expect.poll(() => explorer.params().get("frame")).toBe(String(shown));

  await page.reload();
  await expect(page.getByText(/Blink\.GB \(CRC32 [0-9a-f]{8}\)/).filter({ visible: true }).first()).toBeVisible();
  await drop(page, "renamed.gb", cartridge());
  await explorer.ready();
  await expect.poll(() => isDark(explorer)).toBe(true);
  expect(await frame(explorer)).toBe(shown);
});

test("a cartridge that cannot run says why, and the scene stays", async ({ explorer, page }) => {
  await explorer.open("#/dmg/1?line=50");
  await drop(page, "colour.gb", cartridge((rom) => (rom[0x143] = 0xc0)));
  await expect(explorer.notice).toContainText("colour.gb runs only on a Game Boy Color");
  await drop(page, "cut.gb", cartridge().subarray(0, 0x4000));
  await expect(explorer.notice).toContainText("cut.gb is cut short");
  expect([...explorer.params()]).toEqual([["line", "50"]]);
  await drop(page, "illegal.gb", cartridge((rom) => (rom[0x150] = 0xd3)));
  await expect(page.getByText(/\$D3/).first()).toBeVisible();
});

test("a run stops at a write or a breakpoint, and the CPU page names the instruction", async ({ explorer, page }) => {
  await explorer.open("#/dmg/1");
  await drop(page, "blink.gb", cartridge());
  await playUntil(explorer, 2);
  await explorer.openLivePage("CPU");
  await page.getByLabel("Register or address").fill("bgp");
  await explorer.press("Run until a write to");
  await expect(page.locator(".run-until output")).toContainText("Stopped at a write to BGP");
  await expect(explorer.line).toHaveValue("144");
  await expect(page.getByRole("group", { name: "Writes on this line" })).toContainText("BGP=$00 by $015F");
  await explorer.press("Until LD B,B");
  await expect(page.locator(".run-until output")).toContainText("Stopped at LD B,B");
  await explorer.expectReadouts({ "cpu-a": "$00" });
});

test("Why follows a sprite's pixel through DMA to the instruction that wrote it", async ({ explorer, page }) => {
  await explorer.open(`${LAKE}&line=40&dock=why&pixel=14,40`);
  const first = page.locator(".written-by dd").first();
  await expect(first).toContainText("Then DMA copied it here");
  await first.getByRole("link").last().click();
  await expect(page.getByRole("group", { name: "Writes on this line" })).toContainText(/DMA=\$C\d by \$FF8\d/);
});

test("a gamepad and a finger hold a key, and a phone shows the game", async ({ explorer, page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await explorer.open("#/dmg/1");
  await drop(page, "blink.gb", cartridge());
  await playUntil(explorer, 5);
  const key = page.getByRole("button", { name: "Joypad A" });
  await expect(explorer.monitor).toBeInViewport({ ratio: 1 });
  await expect(key).toBeInViewport();

  const pad = (pressed) => (navigator.getGamepads = () => [null, { buttons: [{}, { pressed }], axes: [] }]);
  for (const pressed of [true, false]) {
    await page.evaluate(pad, pressed);
    await expect.poll(() => isDarkNow(explorer)).toBe(pressed);
  }
  const [browser, { x, y }] = [await page.context().newCDPSession(page), await key.boundingBox()];
  for (const touchPoints of [[{ x: x + 9, y: y + 9 }], []]) {
    await browser.send("Input.dispatchTouchEvent", { type: touchPoints.length ? "touchStart" : "touchEnd", touchPoints });
    await expect.poll(() => isDarkNow(explorer)).toBe(touchPoints.length > 0);
  }
});

test("a cartridge stays in the scene menu, and cannot hide a fault", async ({ explorer, page }) => {
  await explorer.open("#/dmg/1");
  await drop(page, "blink.gb", cartridge());
  await playUntil(explorer, 2);
  await explorer.open("#/dmg/1?scene=lineup");
  await page.getByLabel("Scene", { exact: true }).selectOption({ label: "BLINK" });
  await expect.poll(() => explorer.params().get("cartridge")).toMatch(/^blink\.gb\./);
  await playUntil(explorer, 2);

  await explorer.open(`${LAKE}&dock=repair&task=find`);
  await explorer.dock.getByRole("button", { name: "Hide a random fault" }).click();
  await expect(explorer.dock).toContainText("choose another scene");
});
