// Prints the explorer's response times in Chromium. Not a test: it judges nothing.
// Usage: npm run measure [-- SECONDS_OF_PLAY [BOARD]]. Run scripts/build and cargo build first, and use a quiet machine.
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "./support/browsers.js";
import { BOARDS, sheetsOf, spritescope } from "./support/native.js";
import { bytesSent, serve } from "./support/site.js";

const PLAY_SECONDS = Number(process.argv[2] ?? 10);
const VISITS = 5;

/** Runs in the page before the app does. Times are from an action to the end of the frame that shows its result. */
function installStopwatch() {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const until = (selector) =>
    new Promise((done) => {
      const look = () => document.querySelector(selector) && (observer.disconnect(), done());
      const observer = new MutationObserver(look);
      observer.observe(document, { subtree: true, childList: true, attributeFilter: ["data-ready", "aria-busy"] });
      setTimeout(look);
    });
  const reached = (selector) => until(selector).then(painted).then(() => performance.now());
  self.stopwatch = {
    sheet: reached("svg.sheet"),
    live: reached('[data-ready="true"]'),
    liveAt: until('[data-ready="true"]').then(() => Date.now()),
    go: (query) => () => {
      history.pushState(null, "", `${location.hash.split("?")[0]}?${query}`);
      dispatchEvent(new PopStateEvent("popstate"));
    },
    async time(action, selector = '[data-ready="true"]') {
      await new Promise((rested) => setTimeout(rested, 200));
      const start = performance.now();
      action();
      return (await reached(selector)) - start;
    },
    /** The gaps between animation frames, with `action` run in each. */
    async gaps(milliseconds, action = () => {}) {
      const stamps = [await new Promise(requestAnimationFrame)];
      while (stamps.at(-1) - stamps[0] < milliseconds) {
        action(stamps.length);
        stamps.push(await new Promise(requestAnimationFrame));
      }
      return stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
    },
  };
}

/** Runs in the page. */
async function timeActions(sheets) {
  const { time, gaps } = self.stopwatch;
  const find = (selector) => document.querySelector(selector);
  const click = (selector) => () => find(selector).dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  const wheel = (options) => find(".viewport").dispatchEvent(new WheelEvent("wheel", { clientX: 500, clientY: 300, bubbles: true, ...options }));
  const results = {};
  const note = (name, ...values) => (results[name] ??= []).push(...values);
  await time(() => {}, '.monitor[aria-busy="false"]');
  for (const [index, sheet] of [...sheets.slice(1), sheets[0]].entries()) {
    note("next sheet", await time(click(`[aria-label^="Sheet ${sheet}:"]`)));
    note("click a chip", await time(click(".stage [data-chip] .body")));
    note("next line", await time(click('[aria-label="Next line"]')));
    note("previous line", await time(click('[aria-label="Previous line"]')));
    const line = Object.assign(find("#line"), { value: (index * 67 + 20) % 144 });
    note("go to a line", await time(() => line.dispatchEvent(new Event("change", { bubbles: true }))));
    note("next frame", await time(click('[aria-label="Next frame"]'), '.monitor[aria-busy="false"]'));
    note("frame gap, zooming", ...(await gaps(300, (count) => wheel({ ctrlKey: true, deltaY: count < 10 ? -6 : 1 }))));
    await time(() => {});
    note("frame gap, panning", ...(await gaps(300, () => wheel({ deltaX: 5, deltaY: 3 }))));
    dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
  }
  // Going backwards, no sheet has been drawn ahead.
  for (const sheet of sheets.toReversed()) note("any other sheet", await time(click(`[aria-label^="Sheet ${sheet}:"]`)));
  return results;
}

/** Runs in the page, on a first visit, as soon as a reader could press Next frame. */
async function timeStart() {
  const { time } = self.stopwatch;
  const rest = (milliseconds) => new Promise((rested) => setTimeout(rested, milliseconds));
  const shown = () => Number(document.querySelector("#frame").textContent);
  await time(() => {}, '.monitor[aria-busy="false"]');
  const nextFrame = await time(() => document.querySelector('[aria-label="Next frame"]').click(), '.monitor[aria-busy="false"]');
  dispatchEvent(new KeyboardEvent("keydown", { key: " " }));
  const frames = [];
  for (let before = shown(); frames.length < 2; before = shown()) {
    await rest(1000);
    frames.push(shown() - before);
  }
  return { nextFrame, frames };
}

/** Twelve nets, spread evenly through a board's list: each with its last pin cut, and each stuck. */
function changesAndFaults(board) {
  const nets = JSON.parse(spritescope("nets", "--board", board)).filter(({ pins }) => pins.length > 1);
  const chosen = Array.from({ length: 12 }, (_, index) => nets[Math.floor((index * nets.length) / 12)]);
  return [chosen.map(({ pins }) => `${pins.at(-1)}=open`), chosen.map(({ net }, index) => `net:${net}=${index % 2}`)];
}

/** Runs in the page, with the Repair tab closed so that only the monitor's picture is simulated. */
async function timeChanges([changes, faults]) {
  const { time, go } = self.stopwatch;
  const picture = async (action) => {
    await new Promise((rested) => setTimeout(rested, 1000));
    return time(action, '.monitor[aria-busy="false"]');
  };
  const results = { "picture after a change": [], "picture after a fault": [] };
  for (const change of changes) results["picture after a change"].push(await picture(go(`change=${encodeURIComponent(change)}`)));
  await picture(go(""));
  for (const fault of faults) results["picture after a fault"].push(await picture(go(`fault=${encodeURIComponent(fault)}`)));
  return results;
}

/** Runs in the page. It ends on the Repair tab, whose search goes on. */
async function timeTools() {
  const { time, go } = self.stopwatch;
  const results = { "first line with real delays": [await time(go("delays=typical&line=100"))], "a line with real delays": [] };
  await time(() => {}, '.monitor[aria-busy="false"]');
  // Far enough apart that none has been recorded ahead.
  for (const line of [20, 43, 66, 89, 112, 135]) {
    await new Promise((rested) => setTimeout(rested, 1000));
    results["a line with real delays"].push(await time(go(`delays=typical&line=${line}`)));
  }
  await time(go("dock=repair&task=symptoms"));
  results["first question"] = [await time(go("dock=repair&task=symptoms&symptom=no-sprites"), ".advice a")];
  return results;
}

function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return [0.5, 0.95].map((share) => Math.round(sorted[Math.floor(share * sorted.length)])).join(" / ") + " ms";
}

/** Private memory of the largest renderer, which holds both the page and its worker. Linux only. */
async function megabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const kilobytes = ({ id }) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s*(\d+)/)[1]);
  return `${Math.round(Math.max(...processInfo.filter(({ type }) => type === "renderer").map(kilobytes)) / 1024)} MB`;
}

/** Opens a board's first sheet in a new profile, with nothing cached. */
async function firstVisit(browser, board, site) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  site.sent.length = 0;
  await page.addInitScript(installStopwatch);
  await page.goto("data:text/html,");
  // A new window keeps both cores busy for a moment.
  await page.waitForTimeout(1500);
  const idle = await megabytes(browser);
  await page.goto(`${site.url}#/${board}/1`);
  const [sheet, live, liveAt] = await page.evaluate(() => Promise.all([self.stopwatch.sheet, self.stopwatch.live, self.stopwatch.liveAt]));
  return { page, bytes: bytesSent(site, liveAt), idle, sheet, live };
}

async function measure(board, site) {
  const browser = await chromium.launch(chromiumOptions());
  const [visits, starts] = [[], []];
  while (visits.length < VISITS) {
    await visits.at(-1)?.page.close();
    visits.push(await firstVisit(browser, board, site));
    if (visits.length < VISITS) starts.push(await visits.at(-1).page.evaluate(timeStart));
  }
  const { page, bytes, idle } = visits.at(-1);
  const column = {
    "download before live levels, gzip": `${Math.round(bytes / 1000)} kB`,
    "first sheet": spread(visits.map(({ sheet }) => sheet)),
    "first live levels": spread(visits.map(({ live }) => live)),
    "first next frame": spread(starts.map(({ nextFrame }) => nextFrame)),
    "frames in the first two seconds of play": [0, 1].map((second) => starts.map(({ frames }) => frames[second]).join(" ")).join(", "),
  };
  for (const [name, values] of Object.entries(await page.evaluate(timeActions, sheetsOf(board)))) column[name] = spread(values);

  await page.getByRole("button", { name: "Play", exact: true }).click();
  const play = (seconds) => page.evaluate((milliseconds) => self.stopwatch.gaps(milliseconds), 1000 * seconds);
  await play(2);
  column["memory, blank page"] = idle;
  column["memory, play begun"] = await megabytes(browser);
  const frame = async () => [Number(await page.locator("#frame").innerText()), performance.now()];
  const [first, began] = await frame();
  column["frame gap, playing"] = spread(await play(PLAY_SECONDS));
  const [last, ended] = await frame();
  column["frames a second"] = ((1000 * (last - first)) / (ended - began)).toFixed(1);
  column[`memory, after ${PLAY_SECONDS} s`] = await megabytes(browser);
  await page.getByRole("button", { name: "Pause", exact: true }).click();
  const changes = await page.evaluate(timeChanges, changesAndFaults(board));
  for (const [name, values] of Object.entries(changes)) column[name] = spread(values);
  for (const [name, values] of Object.entries(await page.evaluate(timeTools))) column[name] = spread(values);
  await browser.close();
  return column;
}

const site = await serve();
const table = {};
for (const board of process.argv[3] ? [process.argv[3]] : BOARDS) {
  for (const [name, value] of Object.entries(await measure(board, site))) (table[name] ??= {})[board] = value;
}
site.close();
console.log("Pairs of times are the median and the 95th percentile, over every sheet or visit.");
console.table(table);
