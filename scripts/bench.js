// @ts-check
// The measuring half of scripts/bench: node scripts/bench.js PROGRAM [--json]. One thing runs at a time.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../tests/browser/support/browsers.js";
import { serve } from "../tests/browser/support/site.js";

/** A board, and after a colon a scene if it is not the demonstration. */
const ROWS = ["commando", "gng", "dmg", "dmg:program"];
/** Seconds. The fast engine generates its code as it goes. */
const WARM_UP = 10;
const TIMED = 3;
const [program, format] = process.argv.slice(2);

/** @param {string} text */
function say(text) {
  console.error(`spritescope: ${text}`);
}

/** @param {string} row */
function input(row) {
  const [board, scene] = row.split(":");
  return ["--board", board, ...(scene ? ["--scene", scene] : [])];
}

/**
 * @param {string} row
 * @param {string} options
 * @returns {{dots_per_second: number, dots_per_frame: number, share_of_real_speed: number}}
 */
function commandLine(row, options) {
  return JSON.parse(execFileSync(program, ["bench", ...input(row), ...options.split(" ")], { encoding: "utf8" }));
}

/**
 * Runs in the app's own worker.
 * @param {{glue: string, row: string, warmUp: number, timed: number}} task
 * @returns {Promise<{framesPerSecond: number, slowestLine: number}>}
 */
async function playInWorker({ glue, row, warmUp, timed }) {
  const workload = await (await import(glue)).Workload.of(...row.split(":"));
  const play = (/** @type {number} */ seconds) => {
    const start = performance.now();
    let frames = 0;
    for (; performance.now() - start < seconds * 1000; frames++) workload.nextFrame();
    return (frames * 1000) / (performance.now() - start);
  };
  play(warmUp);
  const framesPerSecond = play(timed);
  const lineTimes = [143, 142, 141, 30, 100, 99, 7].map((line) => {
    const start = performance.now();
    workload.recordLine(line);
    return performance.now() - start;
  });
  workload.free();
  return { framesPerSecond, slowestLine: Math.max(...lineTimes) };
}

/** @param {string} row */
async function inChromium(row) {
  const [board] = row.split(":");
  const [site, browser] = await Promise.all([serve(), chromium.launch(chromiumOptions())]);
  try {
    const page = await browser.newPage({ serviceWorkers: "block" });
    const [worker] = await Promise.all([page.waitForEvent("worker"), page.goto(`${site.url}#/${board}/1`)]);
    // The explorer is left paused, and given time to finish what it asks of the worker on opening.
    await page.waitForSelector("svg.sheet");
    await page.waitForTimeout(2000);
    const glue = await page.evaluate(async (host) => (await import(host)).program().glue, `${site.url}host.js`);
    return await worker.evaluate(playInWorker, { glue, row, warmUp: WARM_UP, timed: TIMED });
  } finally {
    await browser.close();
    site.close();
  }
}

/**
 * Times the test bench by the line that it prints between frames, from the end of power-up.
 * @param {string} folder
 * @param {string[]} command
 * @returns {Promise<number>} frames a second
 */
async function testBench(folder, [name, ...options]) {
  const child = spawn(name, [...options, "+frames=1000000"], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  /** @type {number[]} */
  const times = [];
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith("frames done")) times.push(performance.now() / 1000);
    const seconds = times[times.length - 1] - times[0];
    if (seconds >= TIMED) {
      child.kill();
      await exited;
      return (times.length - 1) / seconds;
    }
  }
  throw new Error(`${name} stopped early in ${folder}`);
}

/** @param {string} row */
async function asVerilog(row) {
  const folder = mkdtempSync(path.join(os.tmpdir(), "spritescope-bench-"));
  try {
    execFileSync(program, ["export", ...input(row), "--format", "verilog", "--out", folder]);
    execFileSync("make", ["-j2", "obj_dir/Vbench", "bench.vvp"], { cwd: folder, stdio: "pipe" });
    const verilator = await testBench(folder, [path.join(folder, "obj_dir/Vbench")]);
    return { verilator, icarus: await testBench(folder, ["vvp", "-n", "bench.vvp"]) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @type {Record<string, Record<string, number>>} */
const speeds = {};
/** @type {Record<string, Record<string, number>>} */
const findings = {};
for (const row of ROWS) {
  say(`${row}: the reference and fast engines`);
  const reference = commandLine(row, "--engine reference --warm-up 0 --seconds 1");
  const native = commandLine(row, `--warm-up ${WARM_UP} --seconds ${TIMED}`);
  say(`${row}: Chromium`);
  const { framesPerSecond, slowestLine } = await inChromium(row);
  say(`${row}: Verilator and Icarus Verilog`);
  const { verilator, icarus } = await asVerilog(row);
  const dots = (/** @type {number} */ frames) => Math.round(frames * native.dots_per_frame);
  speeds[row] = {
    reference: reference.dots_per_second,
    native: native.dots_per_second,
    browser: dots(framesPerSecond),
    verilator: dots(verilator),
    icarus: dots(icarus),
  };
  const real = native.dots_per_second / native.share_of_real_speed;
  findings[row] = {
    "native ÷ Verilator": Number((native.dots_per_second / dots(verilator)).toFixed(2)),
    "native ÷ real board": Number(native.share_of_real_speed.toFixed(2)),
    "Chromium ÷ real board": Number((dots(framesPerSecond) / real).toFixed(2)),
    "slowest jump to a line, ms": Math.round(slowestLine),
  };
}
if (format === "--json") {
  console.log(JSON.stringify(speeds));
} else {
  console.log(`Dots a second on ${os.cpus()[0].model}`);
  console.table(speeds);
  console.table(findings);
  say("a synthetic board ten times the size of Commando");
  const [one, ten] = [1, 10].map((copies) => commandLine("commando", `--copies ${copies} --warm-up ${2 * copies}`));
  console.log(`Ten copies of Commando cost ${(one.dots_per_second / ten.dots_per_second).toFixed(1)} times one.`);
}
