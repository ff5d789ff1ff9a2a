//! What surrounds the sprite path: the CPU, its registers, the two memories and the panel.

use crate::circuit::parts::builder::bus;
use crate::circuit::parts::{Expr, Op, Part, PartKind, Shape, UnitBuilder, Write};

/// A type, its title, how it is built, and what it does.
type StandIn = (&'static str, &'static str, fn(&mut UnitBuilder), &'static str);

const STAND_INS: [StandIn; 6] = [
    (
        "IDLE-CPU",
        "Stand-in CPU",
        idle_cpu,
        "This stand-in runs no program. It ends the reset, and then never uses OAM or starts a DMA.",
    ),
    ("TIES", "Fixed levels", ties, "The die holds these wires at 0 or 1 all the time."),
    (
        "REGISTER",
        "Stand-in register",
        register,
        "A game controls the picture by writing to registers like this one. Here the scene sets it between frames.",
    ),
    (
        "OAM",
        "Stand-in object memory",
        object_memory,
        "OAM holds 40 entries of four bytes, and gives two bytes at a time: Y with X, or the tile number with the \
         attributes. The bits come out inverted, and only while /RD is low. The simulation ignores the precharge \
         input, /PRE. A real CPU is locked out of OAM in modes 2 and 3.",
    ),
    (
        "VRAM",
        "Stand-in video memory",
        video_memory,
        "VRAM holds 8 KB of tiles and tile maps, and is a separate chip in the console. Its address arrives inverted \
         here, because we leave out the die's output pads, which invert it again.",
    ),
    (
        "LCD",
        "Stand-in LCD panel",
        panel,
        "The screen takes a line's first pixel when the line sync /ST ends, and another as each pulse of the pixel \
         clock /CP ends. The frame sync /S sends it back to the top. This stand-in shows every frame, but a real \
         screen stays blank for the first frame after it is switched on.",
    ),
];

pub fn parts() -> Vec<Part> {
    let part = |(name, title, build, about): StandIn| {
        let mut unit = UnitBuilder::new(Shape::Box);
        build(&mut unit);
        Part::bare(name, title, PartKind::StandIn, vec![unit.finish()]).described(about, "")
    };
    STAND_INS.map(part).into()
}

fn idle_cpu(unit: &mut UnitBuilder) {
    let running = unit.register("running", 1);
    unit.output("/RESET", "", running);
    unit.output("DMA", "", Expr::constant(0, 1));
    unit.output("/OAMRD", "", Expr::constant(1, 1));
    unit.output("/OAMCLK", "", Expr::constant(1, 1));
}

fn ties(unit: &mut UnitBuilder) {
    unit.output("LOW", "", Expr::constant(0, 1));
    unit.output("HIGH", &bus("HIGH", 2), Expr::constant(3, 2));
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

/// Keeps each shade as it arrives, inverted, so that a pixel never written is blank.
fn panel(unit: &mut UnitBuilder) {
    let data = unit.data("/D", &bus("/D", 2));
    let pulse = !unit.clock("/CP", "");
    let line_sync = !unit.clock("/ST", "");
    let frame_sync = !unit.control("/S", "");

    let (rows_begun, pulses) = (unit.register("rows begun", 8), unit.register("sync pulses", 16));
    unit.on_rise(&rows_begun, &line_sync, frame_sync.choose(&Expr::constant(1, 8), &rows_begun.plus_one()));
    unit.on_rise(&pulses, &line_sync, pulses.plus_one());

    let take = !(pulse | &line_sync);
    let next_column = unit.register("column", 8);
    let column = line_sync.choose(&Expr::constant(0, 8), &next_column);
    unit.on_rise(&next_column, &take, column.plus_one());

    let address = Expr::concat([column, rows_begun + Expr::constant(u32::MAX, 8)]);
    let write = Write { clock: Some(take), enable: Expr::constant(1, 1), address: address.clone(), data };
    unit.memory("picture", &address, 2, vec![write]);
}
