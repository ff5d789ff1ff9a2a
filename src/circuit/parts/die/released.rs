//! The stand-ins that surrounded the sprite path up to release 0.2. Copies of that board still name them.

use super::stand_in;
use crate::circuit::parts::builder::bus;
use crate::circuit::parts::{Expr, Op, Part, UnitBuilder};

const ABOUT: &str = "This stand-in is from release 0.2. It is kept so that board files from that release still open.";

pub fn parts() -> Vec<Part> {
    vec![
        stand_in("IDLE-CPU", "Earlier stand-in Game Boy CPU", idle_cpu, ABOUT),
        stand_in("REGISTER", "Earlier stand-in register", register, ABOUT),
        stand_in("OAM", "Earlier stand-in object memory", object_memory, ABOUT),
        stand_in("VRAM", "Earlier stand-in video memory", video_memory, ABOUT),
    ]
}

fn idle_cpu(unit: &mut UnitBuilder) {
    let running = unit.register("running", 1);
    unit.output("/RESET", "", running);
    unit.output("DMA", "", Expr::constant(0, 1));
    unit.output("/OAMRD", "", Expr::constant(1, 1));
    unit.output("/OAMCLK", "", Expr::constant(1, 1));
}

fn register(unit: &mut UnitBuilder) {
    let value = unit.register("value", 8);
    unit.output("Q", &bus("Q", 8), value);
}

fn object_memory(unit: &mut UnitBuilder) {
    let word = unit.data("A", "A1 A2 A3 A4 A5 A6 A7");
    let reading = !unit.control("/RD", "");
    unit.control("/PRE", "");
    let address = |byte: u32| Expr::concat([Expr::constant(byte, 1), word.clone()]);
    let even = unit.memory("contents", &address(0), 8, vec![]);
    let odd = Expr { width: 8, op: Op::Read { memory: 0, address: Box::new(address(1)) } };
    unit.three_state("/DA", &bus("/DA", 8), !odd, reading.clone());
    unit.three_state("/DB", &bus("/DB", 8), !even, reading);
}

fn video_memory(unit: &mut UnitBuilder) {
    let address = !unit.data("/A", &bus("/A", 13));
    let byte = unit.memory("contents", &address, 8, vec![]);
    unit.output("D", &bus("D", 8), byte);
}
