import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "./site.js";

/** The command that `cargo test` and `cargo build` leave behind. */
const PROGRAM = process.env.SPRITESCOPE ?? path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/spritescope");

export const BOARDS = ["commando", "gng", "dmg"];

export function spritescope(...args) {
  return execFileSync(PROGRAM, args, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 26 });
}

export function sheetsOf(board) {
  return JSON.parse(readFileSync(path.join(ROOT, "schematics", board, "board.json"), "utf8")).sheets;
}
