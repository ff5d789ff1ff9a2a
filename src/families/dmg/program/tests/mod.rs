//! Small programs of our own, for the behaviours that public test programs measure on real consoles.

mod cartridges;
mod devices;
mod picture;
mod processor;
mod time_travel;

use std::sync::Arc;

use super::*;
use crate::testing::board;

/// Where programs leave their results: `note` stores A at the next address.
const RESULTS: u16 = 0xC800;
const NOTE: &str = "ld [de],a | inc de";

/// A cartridge that runs these lines, which are divided by `|`, and then reaches a breakpoint.
fn cartridge(lines: &str) -> Vec<u8> {
    let source = format!("org $100 | jp main | org $150 | main: ld de,{RESULTS} | {lines} | ld b,b | end: jr end");
    assembler::cartridge(&source.replace("note", NOTE).replace('|', "\n")).unwrap()
}

fn program(lines: &str) -> Arc<Scene> {
    Arc::new(Cartridges.open(&cartridge(lines)).unwrap())
}

/// One session for many programs, since the fast engine keeps what it has learnt.
struct Console(Session);

impl Console {
    fn new() -> Self {
        Self(Session::new(board("dmg"), program(""), &[]).unwrap())
    }

    fn run_to_breakpoint(&mut self, scene: Arc<Scene>) -> Instant {
        self.0.set_scene(scene).unwrap();
        Cartridges.run_until(&mut self.0, Event::Breakpoint, Instant::default(), 20).unwrap().expect("a breakpoint")
    }

    /// What the program has noted.
    fn notes_of(&mut self, scene: Arc<Scene>) -> Vec<u8> {
        let end = self.run_to_breakpoint(scene);
        let registers = Cartridges.inspect(&mut self.0, end, &[]).unwrap().registers;
        let addresses: Vec<u16> = (RESULTS..registers[4].1 << 8 | registers[5].1).collect();
        Cartridges.inspect(&mut self.0, end, &addresses).unwrap().memory
    }

    fn notes(&mut self, lines: &str) -> Vec<u8> {
        self.notes_of(program(lines))
    }
}
