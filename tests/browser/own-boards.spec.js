import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, Explorer, test } from "./support/index.js";
import { BOARDS } from "./support/native.js";
import { ROOT } from "./support/site.js";

const COUNTER = path.join(ROOT, "examples/push-counter");

/** Each file of a folder, as its path there and its text. */
function filesOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.(json|md)$/.test(name));
  return files.map((name) => [name, readFileSync(path.join(folder, name), "utf8")]);
}

function decade() {
  const manual = readFileSync(path.join(ROOT, "docs/board-format.md"), "utf8");
  return [...manual.matchAll(/```json (\S+)\n(.*?)```/gs)].map(([, name, text]) => [name, text]);
}

const edited = (files, from, to) => files.map(([name, text]) => [name, text.replace(from, to)]);

async function drop(page, files) {
  await expect(page.getByRole("banner")).toBeVisible();
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], `folder/${name}`));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

async function choose(page, folder) {
  await page.locator(".board-button").click();
  await page.getByLabel("Board folder").setInputFiles(folder);
}

test("the manual's decade, dropped on the front page, steps, probes and breaks", async ({ explorer, page }) => {
  await page.goto("./");
  await drop(page, decade());
  await explorer.expectReadouts({ "N0..3": "$1" });
  await expect(explorer.notice).toContainText("spritescope route");
  await page.keyboard.press("Escape");
  await expect(page.locator(".monitor")).toHaveCount(0);
  await expect(page.locator(".dock-tabs button")).toHaveText(["Live", "Analyser", "Repair"]);
  for (let dot = 0; dot < 9; dot++) await explorer.press("Next dot");
  await explorer.expectReadouts({ "N0..3": "$0" });

  await explorer.clickChip("U2");
  await page.getByText("Probe table of U2").click();
  await expect(page.locator(".probe-table")).toContainText("100.0 kHz");
  await page.getByRole("button", { name: "Kill U2" }).click();
  await explorer.expectReadouts({ "N0..3": "$A" });
  await explorer.openDock("Analyser");
  await expect(explorer.dock).toContainText("N0..3");
  await explorer.openDock("Repair");
  await expect(explorer.dock).toContainText("U2 is dead");

  await drop(page, edited(decade(), '"A": "N0"', '"A": "N1"'));
  await expect(page).not.toHaveURL(/fault=/);
  await explorer.open("#/decade/1?frame=0&dot=9");
  await explorer.expectReadouts({ "N0..3": "$A" });
  for (const [link, heading] of [["", "Decade counter"], ["/chips", "Chip index"], ["/2/about", "Sheet 2: Latch"]]) {
    await page.goto(`./#/decade${link}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(heading);
  }
});

test("a board's switches and lamps work, and its link opens it in another browser", async ({ explorer, page, browser }) => {
  await explorer.open("#/dmg/1?dock=edit");
  await choose(page, COUNTER);
  await explorer.expectReadouts({ "N0..3": "$0" });
  await explorer.clickChip("PB1");
  await expect(explorer.chip("D0")).toHaveClass(/\bon\b/);
  await explorer.press("SW1 run");
  await explorer.press("Next dot");
  await explorer.expectReadouts({ "N0..3": "$3" });
  await expect(explorer.dock.getByRole("img", { name: "lit" })).toHaveCount(2);

  const friend = new Explorer(await browser.newPage({ serviceWorkers: "block" }));
  await friend.page.goto(page.url());
  await friend.expectReadouts({ "N0..3": "$3" });
  await friend.page.close();

  await page.goto(page.url().replace("?", "?fault=U2=dead&"));
  await expect(explorer.dock.getByRole("img", { name: "dark" })).toHaveCount(4);
  await page.goBack();

  await explorer.press("Start again");
  await explorer.expectReadouts({ "N0..3": "$0" });
  expect(explorer.params().has("input")).toBe(false);
});

for (const board of BOARDS) {
  test(`a copy of ${board} under another id draws the same frame, with its panels`, async ({ explorer, page }, testInfo) => {
    await explorer.open(`#/${board}/2?scene=lineup`);
    const [picture, panels] = [await explorer.picture(), await explorer.dock.innerText()];
    for (const [name, text] of edited(filesOf(path.join(ROOT, "schematics", board)), `"id": "${board}"`, '"id": "copy"')) {
      const file = testInfo.outputPath("copy", name);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, text);
    }
    await choose(page, testInfo.outputPath("copy"));
    await expect(explorer.notice).toContainText("too large for a link");
    await explorer.open("#/copy/2?scene=lineup");
    await expect(explorer.sheet).toHaveAttribute("data-board", "copy");
    expect((await explorer.picture()).equals(picture)).toBe(true);
    await expect(explorer.dock).toHaveText(panels, { useInnerText: true });
  });
}

test("a bad board is refused, and a hostile one's words stay words", async ({ explorer, page }) => {
  await explorer.open("#/commando/2");
  for (const [from, to, cause] of [['"/LD": "/LAST"', '"/LD": "/LSAT"', "1.json"], ['"decade"', '"gng"', "is taken"]]) {
    await drop(page, edited(decade(), from, to));
    await expect(explorer.notice).toContainText(cause);
    await expect(explorer.sheet).toHaveAttribute("data-board", "commando");
  }
  const markup = "<img src=x class=intruder>";
  const prose = ["board.md", `${markup} [link](javascript:alert(1))`];
  await drop(page, [...edited(decade(), /Decade counter|digit|Divide by ten|\/LAST/g, markup.replaceAll(/[ =]/g, "/")), prose]);
  await expect(explorer.sheet).toHaveAttribute("data-board", "decade");
  await expect(page.locator("img:not([src='icon.svg'])")).toHaveCount(0);
  await page.goto("./#/decade");
  await expect(page.locator(".prose").first()).toContainText(markup);
  await expect(page.locator("img.intruder, a[href^=javascript]")).toHaveCount(0);
});
