// Links and browser storage from every release, which must keep working. The command line's side is `../released.rs`.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "./support/index.js";
import { ROOT } from "./support/site.js";

const RELEASED = path.join(ROOT, "tests/fixtures/released");

/** After the buttons in `presses`, each selector in `shows` holds its text, or has it as its value. */
async function expectPage(page, explorer, { link, presses = [], shows }) {
  await page.goto("about:blank");
  await page.goto(`./${link}`);
  for (const name of presses) await page.getByRole("button", { name }).click();
  for (const [selector, text] of Object.entries(shows)) {
    const content = () => page.locator(selector).first().evaluate((element) => (element.matches("input, textarea") ? element.value : element.textContent));
    await expect.poll(content, `${link}: ${selector}`).toContain(text);
  }
  await expect(explorer.notice, link).toHaveText("");
}

for (const release of readdirSync(RELEASED)) {
  const read = (name) => readFileSync(path.join(RELEASED, release, name), "utf8");

  test(`links from ${release} open what they opened`, async ({ page, explorer }) => {
    const links = JSON.parse(read("links.json"));
    expect(links.length).toBeGreaterThan(0);
    for (const link of links) await expectPage(page, explorer, link);
  });

  test(`what ${release} kept in the browser is still found`, async ({ page, explorer }) => {
    const { text, files, links } = JSON.parse(read("storage.json"));
    const stored = { ...text, ...Object.fromEntries(Object.entries(files).map(([key, name]) => [key, read(name)])) };
    await page.goto("./");
    await page.evaluate((items) => Object.assign(localStorage, items), stored);
    for (const link of links) await expectPage(page, explorer, link);
  });
}
