import { expect, test } from "./support/index.js";

const scenes = (page) => page.getByLabel("Scene", { exact: true });
const pause = (page) => page.getByRole("button", { name: "Pause", exact: true });

/** Opens a list with the mouse, and takes the entry after the present one. */
async function chooseNext(page, list) {
  const before = await list.inputValue();
  await list.click();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(list).not.toHaveValue(before);
}

async function expectDownToStep(explorer) {
  const line = Number(await explorer.line.inputValue());
  await explorer.page.keyboard.press("ArrowDown");
  await expect(explorer.line).toHaveValue(String(line + 1));
}

test("↓ steps a line after any control has been used", async ({ explorer, page }) => {
  await explorer.open("#/commando/2");
  await chooseNext(page, scenes(page));
  const scene = await scenes(page).inputValue();
  await explorer.ready();
  await expectDownToStep(explorer);
  await expect(scenes(page)).toHaveValue(scene);

  await page.getByRole("slider", { name: "Dot", exact: true }).click();
  await expectDownToStep(explorer);
  await explorer.clickPixel(58, 92);
  await expectDownToStep(explorer);
  await explorer.dock.getByRole("spinbutton", { name: "X", exact: true }).press("Enter");
  await expectDownToStep(explorer);
  await explorer.openDock("Edit");
  await page.locator(".easel").click();
  await expectDownToStep(explorer);
});

test("the line box gives the keys back on Enter and on Esc", { tag: "@firefox" }, async ({ explorer, page }) => {
  await explorer.open("#/commando/2?line=50&chip=7D");
  await page.keyboard.press("g");
  await page.keyboard.type("100\n");
  await page.keyboard.press("ArrowDown");
  await expect(explorer.line).toHaveValue("101");

  await page.keyboard.press("g");
  await page.keyboard.type("7");
  await page.keyboard.press("Escape");
  await expect(explorer.line).not.toBeFocused();
  await expect(explorer.line).toHaveValue("101");
  await expect(explorer.chip("7D")).toHaveClass(/selected/);

  await explorer.line.click();
  await expectDownToStep(explorer);
});

test("a click in the line box selects its number, so typing replaces it", async ({ explorer, page }) => {
  await explorer.open("#/commando/2?line=99");
  await explorer.line.click();
  await page.keyboard.type("100");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/line=100\b/);
});

test("a line typed during play is not overwritten", async ({ explorer, page }) => {
  await explorer.open("#/commando/2?line=50");
  await page.getByLabel("Speed").selectOption({ label: "20 lines a second" });
  await page.keyboard.press(" ");
  await expect(explorer.line).not.toHaveValue("50");
  await page.keyboard.press("g");
  await page.keyboard.type("2");
  const beam = await page.locator(".beam").getAttribute("style");
  await expect(page.locator(".beam")).not.toHaveAttribute("style", beam);
  await page.keyboard.type("00\n");
  await expect(explorer.line).toHaveValue("200");
  await expect(pause(page)).toBeHidden();
});

test("Space plays after a click on a button, and after the dialog that it opened", async ({ explorer, page }) => {
  await explorer.open("#/commando/2?line=50");
  await explorer.press("Next line");
  await page.keyboard.press(" ");
  await pause(page).click();
  await expect(explorer.line).toHaveValue("51");

  await explorer.press("Keys and marks");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.keyboard.press(" ");
  await expect(pause(page)).toBeVisible();
});

test("a control reached by the keyboard keeps the keys that work it", async ({ explorer, page }) => {
  await explorer.open("#/commando/2?line=50&dot=10");
  await explorer.press("Previous line");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: "Next line" })).toBeFocused();
  for (const key of [" ", " ", "Enter"]) await page.keyboard.press(key);
  await expect(explorer.line).toHaveValue("52");

  await page.getByRole("slider", { name: "Dot", exact: true }).focus();
  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await expect(explorer.dot).toHaveText("11");

  await scenes(page).focus();
  for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  await expect(scenes(page)).toHaveJSProperty("selectedIndex", 2);
  await page.keyboard.press("Enter");
  await expectDownToStep(explorer);
  await scenes(page).press("Escape");
  await expectDownToStep(explorer);
});

test("PageDown advances a lesson after the line box and the speed menu", async ({ explorer, page }) => {
  await explorer.open("#/commando/2?lesson=the-limit-of-24");
  const caption = page.locator(".tour-caption");
  const speed = page.getByLabel("Speed");
  await speed.selectOption({ index: 0 });
  for (const use of [() => explorer.line.click(), () => chooseNext(page, speed), () => speed.focus()]) {
    await use();
    const before = await caption.innerText();
    await page.keyboard.press("PageDown");
    await expect.poll(() => caption.innerText()).not.toBe(before);
  }
  await expect(speed).toHaveJSProperty("selectedIndex", 1);
});

test("Undo works after Colour, and Paste after Choose files", async ({ explorer, page, context }) => {
  await explorer.open("#/commando/4?scene=one-sprite&dock=edit");
  const colour = page.locator("[type=color]");
  const before = await colour.inputValue();
  await colour.focus();
  await colour.fill("#123456");
  await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
  await page.keyboard.press("Control+z");
  await expect(colour).toHaveValue(before);

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((table) => navigator.clipboard.writeText(table), Array(96).fill("23 60 50 20").join("\n"));
  await explorer.press("Open your own files");
  await page.getByLabel("Choose files").focus();
  await page.keyboard.press("Control+v");
  await expect(page.locator(".outcome")).toContainText("The pasted text: the sprite table");
});
