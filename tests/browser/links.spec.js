import { expect, test } from "./support/index.js";

const link = (scope, name) => scope.getByRole("link", { name, exact: true });

test("a reader's place survives a sheet's page, a part's page and the other arcade board", async ({ explorer, page }) => {
  const edited = "1.eNrtyCERAAAIBMHrQjHEt2DojSQASCRizRIJ1GAubf_uNbG4Xkw";
  await explorer.open(`#/commando/2?chip=7D&scene=one-sprite&line=98&dot=10&data=${edited}`);
  const start = page.url();
  await page.getByTitle("About this sheet").click();
  await link(page, "Open the sheet").click();
  await expect(page).toHaveURL(start);
  await expect(explorer.chip("7D")).toHaveClass(/selected/);

  await page.getByTitle("About this sheet").click();
  await link(page.locator("table.chips"), "74LS161").first().click();
  await link(page.getByRole("main"), "7D").first().click();
  await expect(page).toHaveURL(start);

  await explorer.inspector.locator("li", { hasText: /^On Ghosts/ }).getByRole("link").click();
  await expect(page).toHaveURL(/#\/gng\/2\?chip=5H&scene=one-sprite&line=98&dot=10$/);
  await page.goBack();
  await expect(page).toHaveURL(start);
});

test("Back undoes a selection and keeps the time, but undoes a scene with its moment", async ({ explorer, page }) => {
  await explorer.open("#/commando/2?scene=one-sprite&line=98");
  await explorer.clickChip("7D");
  await explorer.press("Next line");
  await page.goBack();
  await expect(page).toHaveURL(/2\?scene=one-sprite&line=99&/);
  await page.goForward();
  await expect(page).toHaveURL(/2\?chip=7D&scene=one-sprite&line=99&/);
  await page.locator(".monitor-panel").getByRole("combobox").selectOption("crowded");
  await expect(page).toHaveURL(/scene=crowded$/);
  await page.goBack();
  await expect(page).toHaveURL(/2\?chip=7D&scene=one-sprite&line=99&/);
});

test("each slip in a link is named, and the rest of the link works", async ({ explorer }) => {
  await explorer.open("#/commando/2?chp=7D&amp;line=98&layer=sprite&dock=analyzer&view=uprigth");
  for (const meant of ["chip", "sprites", "analyser", "upright"]) {
    await expect(explorer.notice).toContainText(`Did you mean “${meant}”?`);
  }
  await expect(explorer.line).toHaveValue("98");
});

for (const board of ["gng", "dmg"]) {
  test(`the link of every tab and page under ${board}'s sheet is understood`, async ({ explorer, page }) => {
    await explorer.open(`#/${board}/2?scene=one-sprite`);
    const written = new Set();
    const pressAll = async (group) => {
      for (const each of await group.getByRole("button").filter({ hasText: /\w/ }).all()) {
        await each.click();
        await expect(each).toHaveAttribute("aria-pressed", "true");
        for (const pair of explorer.params()) written.add(pair.join("="));
      }
    };
    await pressAll(page.getByRole("group", { name: "Live panels" }));
    await pressAll(page.locator(".dock-tabs"));
    await explorer.openDock("Repair");
    await pressAll(page.getByRole("group", { name: "Task" }));
    expect(written.size).toBeGreaterThan(4);
    await explorer.open(`#/${board}/2?chip=none&${[...written].join("&")}`);
    await expect(explorer.notice).toContainText("none");
    await expect(explorer.notice).not.toContainText(/cannot be|no parameter/);
  });
}
