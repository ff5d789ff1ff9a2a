//! What surrounds the sprite path: the CPU, its registers, the two memories and the panel.

use crate::parts::builder::bus;
use crate::parts::{Expr, Op, Part, PartKind, Shape, UnitBuilder, Write};

/// A type, its title, how it is built, and what it does.
type StandIn = (&'static str, &'static str, fn(&mut UnitBuilder), &'static str);

const STAND_INS: [StandIn; 6] = [
    (
        "IDLE-CPU",
        "Stand-in CPU",
        idle_cpu,
        "Runs no program. It releases reset and then keeps off the object memory, with no DMA running.",
    ),
    ("TIES", "Fixed levels", ties, "Wires that the die holds at 0 or at 1 for good."),
    (
        "REGISTER",
        "Stand-in register",
        register,
        "One of the bytes through which a program controls the picture. The scene sets it between frames.",
    ),
    (
        "OAM",
        "Stand-in object memory",
        object_memory,
        "Forty entries of four bytes, read two bytes at a time: Y with X, or the tile with its attributes. \
         The bits come out inverted, and only while /RD is low. The model needs no precharge and ignores /PRE.",
    ),
    (
        "VRAM",
        "Stand-in video memory",
        video_memory,
        "The 8 KB of tiles and tile maps, a chip of its own in the console. \
         Its address arrives inverted, because the inverting pads are left out.",
    ),
    (
        "LCD",
        "Stand-in LCD panel",
        panel,
        "Takes a line's first pixel as the line sync /ST ends, and the rest as each pulse of the pixel clock /CP ends. \
         The frame sync /S sends it back to the top. The picture is whatever arrives here.",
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
