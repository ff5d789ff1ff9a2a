// The work of scripts/gb-programs. A row of the index has a ROM, a kind of check, and what is expected.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { inflateRawSync, inflateSync } from "node:zlib";

const [command, folder, wanted] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "gb-programs-"));
const [rom, picture] = [join(scratch, "program.gb"), join(scratch, "frame.pgm")];
const PIXELS = 160 * 144;
const TO_BREAKPOINT = ["--until-breakpoint", "--frames", "600"];

/** `owner/repository:path` is FOLDER/owner/repository/path, and `#member` is a file inside a zip. */
function read(name) {
  const [path, member] = name.replace(":", "/").split("#");
  if (!existsSync(join(folder, path))) throw new Error(`there is no ${path} in the folder`);
  const bytes = readFileSync(join(folder, path));
  return member ? unzip(bytes, member) : bytes;
}

function unzip(zip, member) {
  for (let at = zip.indexOf("PK\x01\x02"); at >= 0; at = zip.indexOf("PK\x01\x02", at + 4)) {
    if (zip.toString("utf8", at + 46, at + 46 + zip.readUInt16LE(at + 28)) !== member) continue;
    const header = zip.readUInt32LE(at + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const stored = zip.subarray(start, start + zip.readUInt32LE(at + 20));
    return zip.readUInt16LE(at + 10) === 0 ? stored : inflateRawSync(stored);
  }
  throw new Error(`the zip has no ${member}`);
}

function paeth(left, above, corner) {
  const distance = (value) => Math.abs(left + above - corner - value);
  return [above, corner].reduce((best, value) => (distance(value) < distance(best) ? value : best), left);
}

/** The shades of a grey PNG, from 0 for white to 3 for black. */
function shades(png) {
  const [width, height, depth, colourType] = [png.readUInt32BE(16), png.readUInt32BE(20), png[24], png[25]];
  if (width * height !== PIXELS || colourType !== 0 || depth > 8 || png[28] !== 0) {
    throw new Error("the reference is not a plain grey PNG of 160 × 144");
  }
  const chunks = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    const data = png.subarray(at + 8, at + 8 + png.readUInt32BE(at));
    if (png.toString("latin1", at + 4, at + 8) === "IDAT") chunks.push(data);
  }
  const [rows, stride, white] = [inflateSync(Buffer.concat(chunks)), 1 + (width * depth) / 8, (1 << depth) - 1];
  for (let at = 0; at < rows.length; at++) {
    const column = at % stride;
    if (column === 0) continue;
    const [left, corner] = column > 1 ? [rows[at - 1], rows[at - stride - 1] ?? 0] : [0, 0];
    const above = rows[at - stride] ?? 0;
    rows[at] += [0, left, above, (left + above) >> 1, paeth(left, above, corner)][rows[at - column]];
  }
  return Array.from({ length: PIXELS }, (_, index) => {
    const bit = (index % width) * depth;
    const grey = (rows[Math.floor(index / width) * stride + 1 + (bit >> 3)] >> (8 - depth - (bit & 7))) & white;
    return 3 - Math.round((3 * grey) / white);
  });
}

function run(...options) {
  const ran = spawnSync(command, ["run", "--board", "dmg", "--program", rom, ...options], { encoding: "utf8" });
  if (ran.status !== 0) throw ran.error ?? new Error(ran.stderr.replace(`${rom}: `, "").trim());
  const result = JSON.parse(ran.stdout);
  if (options.includes("--until-breakpoint") && result.stopped !== "breakpoint") throw new Error("no breakpoint");
  return result;
}

const settings = (text) => text.split(" ").map((setting) => setting.split("="));

/** Each gives what is wrong, or nothing. */
const CHECKS = {
  picture(expected) {
    run(...TO_BREAKPOINT, "--out", picture);
    const ours = readFileSync(picture).subarray(-PIXELS);
    const wrong = shades(read(expected)).filter((shade, index) => shade !== ours[index]).length;
    return wrong > 0 ? `${wrong} pixels differ` : "";
  },
  registers(expected) {
    const { registers } = run(...TO_BREAKPOINT);
    const wrong = settings(expected).filter(([name, value]) => registers[name.toLowerCase()] !== Number(value));
    return wrong.map(([name]) => `${name}=${registers[name.toLowerCase()]}`).join(" ");
  },
  memory(expected) {
    const { memory } = run("--frames", "4", ...settings(expected).flatMap(([address]) => ["--peek", `0x${address}`]));
    const wrong = settings(expected).filter(([address, value]) => memory[`0x${address}`] !== parseInt(value, 16));
    return wrong.map(([address]) => `${address}=${memory[`0x${address}`].toString(16).toUpperCase()}`).join(" ");
  },
};

const rows = readFileSync(join(folder, "index.tsv"), "utf8").split(/\r?\n/).slice(1);
const suites = new Map();
console.log("| ROM | Result |\n|---|---|");
for (const [name, check, expected] of rows.map((row) => row.split("\t"))) {
  if (!Object.hasOwn(CHECKS, check) || !name.includes(wanted)) continue;
  let wrong;
  try {
    writeFileSync(rom, read(name));
    wrong = CHECKS[check](expected);
  } catch (error) {
    wrong = error.message;
  }
  const suite = name.match(/testroms\/([^/]+)/)?.[1] ?? basename(name.split(":")[0]);
  suites.set(suite, [...(suites.get(suite) ?? []), !wrong]);
  console.log(`| ${suite}: ${name.split(/[#/:]/).at(-1)} | ${wrong ? `FAILS: ${wrong}` : "passes"} |`);
}
rmSync(scratch, { recursive: true });
console.log("\n| Suite | Pass | Of |\n|---|---:|---:|");
for (const [suite, results] of suites) console.log(`| ${suite} | ${results.filter(Boolean).length} | ${results.length} |`);
process.exitCode = suites.size > 0 && [...suites.values()].flat().every(Boolean) ? 0 : 1;
