import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import compat from "@mdn/browser-compat-data/forLegacyNode";
import { Linter } from "eslint";
import loadWabt from "wabt";
import { onPath } from "./support/browsers.js";
import { FLOOR, isAtFloor, scriptRules } from "./support/floor.js";
import { expect, test } from "./support/index.js";
import { DIST, ROOT } from "./support/site.js";
import { withFirefoxEsr, withWebKit } from "./support/stock-browsers.js";

const PROGRAM = path.join(DIST, readdirSync(DIST).find((name) => name.startsWith("program-")));
const built = (ending) => readdirSync(PROGRAM).filter((name) => name.endsWith(ending)).map((name) => readFileSync(path.join(PROGRAM, name)));

test("the Rust code calls nothing that the oldest browsers lack", () => {
  const harmless = [
    // wasm-bindgen's own names, what it tests for before use, and the streams of leptos, which the app never opens.
    ...["memory", "capture", "dispose", "detached", "byobRequest", "respond"],
    // Without these, presenter mode stays in its window.
    ...["requestFullscreen", "exitFullscreen", "fullscreenElement"],
  ];
  const complaints = (code) => new Linter().verify(code, scriptRules(harmless)).map(({ message }) => message);
  expect(complaints("menu.hidePopover()")).toHaveLength(1);
  expect(built(".js").map(String).map(complaints)).toEqual([[], []]);
});

test("the program and the code that it generates are WebAssembly that the oldest browsers run", async ({ explorer, page }) => {
  await explorer.open("#/commando/2");
  const [worker] = page.workers();
  await worker.evaluate(() => {
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
      construct: (Module, [bytes]) => new Module((self.generated = bytes.slice())),
    });
  });
  await explorer.open("#/dmg/1?frame=2");
  await expect.poll(() => worker.evaluate(() => self.generated?.length)).toBeGreaterThan(0);
  const generated = Buffer.from(await worker.evaluate(() => self.generated.toBase64()), "base64");

  // wabt's names for MDN's features. It starts with these on, and all later ones off.
  const names = {
    bulk_memory: "bulk-memory-operations",
    multi_value: "multi-value",
    reference_types: "reference-types",
    sat_float_to_int: "non-trapping-float-to-int-conversions",
    sign_extension: "sign-extension-operations",
    simd: "fixed-width-SIMD",
  };
  const wabt = await loadWabt();
  const features = Object.fromEntries(Object.entries(names).map(([own, mdn]) => [own, isAtFloor(compat.webassembly[mdn])]));
  const read = (bytes) => wabt.readWasm(new Uint8Array(bytes), features).destroy();
  expect(() => read(wabt.parseWat("", "(module (func (param v128)))").toBinary({}).buffer)).toThrow();
  read(generated);
  built(".wasm").forEach(read);
});

test("only a browser below the floor is told so, with the versions that the manual names", async ({ explorer, page }) => {
  const notice = page.locator("#old-browser");
  await explorer.open("#/commando/2");
  await expect(notice).toBeHidden();

  const body = readFileSync(path.join(DIST, "index.html"), "utf8").replaceAll("selector(:has(", "selector(:lacks(");
  await page.route("**/folder/", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.reload();
  await expect(notice).toBeInViewport();
  for (const name of ["Safari", "Firefox", "Chrome"]) {
    const oldest = `${name} ${FLOOR[name.toLowerCase()]}`;
    await expect(notice).toContainText(oldest);
    expect(readFileSync(path.join(ROOT, "docs/publishing.md"), "utf8")).toContain(oldest);
  }
});

test("presenter mode works with no full screen, as on an iPhone", async ({ explorer, page }) => {
  await page.addInitScript(() => {
    delete Element.prototype.requestFullscreen;
    delete Document.prototype.exitFullscreen;
    delete Document.prototype.fullscreenElement;
  });
  await explorer.open("#/commando/2?present=1&line=98");
  await expect(page.locator("html")).toHaveClass(/presenter/);
  await page.keyboard.press("ArrowDown");
  await expect(explorer.line).toHaveValue("99");
  await page.keyboard.press("Escape");
  await expect(page.locator("html")).not.toHaveClass(/presenter/);
});

test("the boards menu keeps the keys while it is open, and closes on Esc and on a choice", { tag: "@firefox" }, async ({ explorer, page }) => {
  const menu = page.getByRole("navigation", { name: "Boards" });
  await explorer.open("#/commando/2?line=98");
  await explorer.press("Commando");
  await expect(menu).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Escape");
  await expect(menu).toBeHidden();
  await expect(explorer.line).toHaveValue("98");
  await explorer.press("Commando");
  await menu.locator('[href="#/gng/3"]').click();
  await expect(menu).toBeHidden();
  await expect(explorer.sheet).toHaveAttribute("data-board", "gng");
});

/** What a reader sees of a selection and of the picture. It runs in the page. */
function seen() {
  const canvas = document.querySelector('.monitor[aria-busy="false"] canvas');
  const picture = canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  const describe = (net) => `${net.dataset.net} ${net.classList} ${getComputedStyle(net).color}`;
  return {
    lit: [...document.querySelectorAll("svg.sheet .lit[data-net]")].map(describe),
    picture: picture?.reduce((hash, byte) => (hash * 31 + byte) | 0, 0) ?? null,
    notice: getComputedStyle(document.getElementById("old-browser")).display,
  };
}

for (const [name, programs, withBrowser] of [
  ["Debian's Firefox ESR", ["firefox-esr"], withFirefoxEsr],
  ["WebKitGTK", ["WebKitWebDriver", "Xvfb"], withWebKit],
]) {
  test(`${name} selects, steps and shows the same levels, colours and picture on each board`, async ({ explorer, page, site }) => {
    test.skip(!programs.every((program) => onPath(program)), `it needs ${programs.join(" and ")}`);
    await withBrowser(async (other) => {
      for (const [sheet, chip] of [["commando/2", "7D"], ["gng/2", "5H"], ["dmg/3", "CARE"]]) {
        await other.goto(`${site.url}#/${sheet}?line=98&dot=30`);
        await explorer.open(`#/${sheet}?chip=${chip}&line=99&dot=30`);
        await explorer.pictureReady();
        const expected = await page.evaluate(seen);
        expect(expected.lit.length).toBeGreaterThan(2);

        await expect.poll(async () => (await other.evaluate(seen)).picture).toBe(expected.picture);
        await other.click(`[data-chip="${chip}"] .body`);
        await other.click('[aria-label="Next line"]');
        await expect.poll(() => other.evaluate(seen)).toEqual(expected);
      }
    });
  });
}
