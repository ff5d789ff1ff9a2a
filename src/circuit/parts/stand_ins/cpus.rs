//! The two CPUs, at their own pins. They run no program and never read: they make write cycles and give up the bus.

use super::stand_in;
use crate::circuit::parts::builder::numbered;
use crate::circuit::parts::{Expr, Part, Shape, Unit, UnitBuilder};

/// The write that asks for the DMA.
struct Request {
    address: u32,
    /// Idle cycles after the interrupt. They come to a little over a line; the real programs' delay is not known.
    delay: u32,
}

pub fn parts() -> Vec<Part> {
    vec![
        stand_in(
            "Z80",
            "Stand-in for the Z80",
            z80(),
            "This stand-in runs no program. It makes the writes that the scene needs, and writes to $C806 one line \
             after each interrupt. It gives up its bus while /BUSRQ is low.",
        ),
        stand_in(
            "6809",
            "Stand-in for the 6809",
            m6809(),
            "This stand-in runs no program. It makes the writes that the scene needs, and writes to $3C00 one line \
             after each interrupt. It gives up its bus while /HALT is low, and keeps E high until two clocks after \
             MRDY is high.",
        ),
    ]
}

/// The inputs that both CPUs have, active high.
struct Inputs {
    clock: Expr,
    reset: Expr,
    interrupt: Expr,
    bus_wanted: Expr,
}

/// What the present cycle is for.
struct Cycle {
    /// $FFFF when there is nothing to write.
    address: Expr,
    data: Expr,
    /// The bus is someone else's.
    granted: Expr,
}

/// Chooses each cycle as it `starts`, and keeps `writing` true to it. To have a byte written, the bench puts the
/// byte, its address and a top bit that differs from the last order's into the register `order`.
fn choose_cycles(unit: &mut UnitBuilder, inputs: &Inputs, starts: &Expr, writing: &Expr, dma: &Request) -> Cycle {
    let [order, done, timer, granting, bus] =
        [("order", 25), ("done", 1), ("since interrupt", 8), ("granting", 2), ("bus", 24)]
            .map(|(name, width)| unit.register(name, width));
    let free = granting.equals(0);
    let (due, ordered) = (timer.equals(dma.delay), order.bit(24) ^ &done);
    let (asks, obeys) = (&due & &free, &ordered & !&due & &free);
    let counted = &timer + (!&due & (!timer.equals(0) | &inputs.interrupt)).widened(8);
    let otherwise = asks.choose(&Expr::constant(dma.address << 8, 24), &Expr::constant(u32::MAX, 24));
    for (register, next) in [
        (&done, &done ^ &obeys),
        (&timer, asks.choose(&Expr::constant(0, 8), &counted)),
        (&granting, Expr::concat([inputs.bus_wanted.clone(), granting.bit(0)])),
        (&bus, obeys.choose(&order.slice(0, 24), &otherwise)),
        (writing, asks | obeys),
    ] {
        unit.on_rise(register, &inputs.clock, starts.choose(&next, register));
    }
    [&timer, &granting, writing].into_iter().for_each(|register| unit.clear_when(register, inputs.reset.clone()));
    unit.idle_when(!ordered & free & timer.equals(0) & bus.all_ones() & !writing);
    Cycle { address: bus.slice(8, 16), data: bus.slice(0, 8), granted: granting.bit(1) }
}

/// A write takes four clocks, with its strobes low for the middle two. An idle cycle takes one.
fn z80() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let inputs = Inputs {
        reset: !unit.control("/RESET", "/RESET:26"),
        interrupt: !unit.control("/INT", "/INT:16"),
        clock: !unit.clock("CLK", "CLK:6"),
        bus_wanted: !unit.control("/BUSRQ", "/BUSRQ:25"),
    };
    let (writing, step) = (unit.register("writing", 1), unit.register("step", 2));
    unit.on_rise(&step, &inputs.clock, writing.choose(&step.plus_one(), &Expr::constant(0, 2)));
    let starts = !&writing | step.all_ones();
    let cycle = choose_cycles(&mut unit, &inputs, &starts, &writing, &Request { address: 0xC806, delay: 228 });
    unit.idle_when(step.equals(0));

    let (strobe, high, has_bus) = (!(step.bit(0) ^ step.bit(1)), Expr::constant(1, 1), !cycle.granted);
    let address_pins = numbered("A#", 0, &[30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 1, 2, 3, 4, 5]);
    unit.three_state("A", &address_pins, cycle.address, has_bus.clone());
    unit.three_state("D", &numbered("D#", 0, &[14, 15, 12, 8, 7, 9, 10, 13]), cycle.data, writing);
    unit.three_state("/RD", "/RD:21", high.clone(), has_bus.clone());
    unit.three_state("/WR", "/WR:22", strobe.clone(), has_bus.clone());
    unit.three_state("/MREQ", "/MREQ:19", strobe, has_bus.clone());
    unit.output("/RFSH", "/RFSH:28", high);
    unit.output("/BUSAK", "/BUSAK:23", has_bus);
    unit.finish()
}

/// A cycle is four clocks: Q rises, E rises, Q falls, E falls. After a wait, the next starts on the same beat as
/// before,
/// so that the DMA comes at one dot whatever was written earlier.
fn m6809() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let inputs = Inputs {
        reset: !unit.control("/RESET", "/RESET:37"),
        interrupt: !unit.control("/IRQ", "/IRQ:3"),
        clock: !unit.clock("EXTAL", "EXTAL:38"),
        bus_wanted: !unit.control("/HALT", "/HALT:40"),
    };
    // MRDY acts two clocks late, so the tile map's turn closes, and ends the write, while the byte is still on the bus.
    let (ready, heard) = (unit.control("MRDY", "MRDY:36"), unit.register("heard ready", 2));
    unit.on_rise(&heard, &inputs.clock, Expr::concat([ready, heard.bit(0)]));
    let [beat, q, e, writing, answering] = [("beat", 2), ("Q", 1), ("E", 1), ("writing", 1), ("answering", 1)]
        .map(|(name, width)| unit.register(name, width));
    let starts = beat.all_ones() & !&e & !&q;
    unit.on_rise(&beat, &inputs.clock, beat.plus_one());
    unit.on_rise(&q, &inputs.clock, &starts | (&q & !&e));
    unit.on_rise(&e, &inputs.clock, &q | (&e & !heard.bit(1)));
    unit.on_rise(&answering, &inputs.clock, starts.choose(&inputs.interrupt, &answering));
    let cycle = choose_cycles(&mut unit, &inputs, &starts, &writing, &Request { address: 0x3C00, delay: 114 });
    unit.idle_when(heard.all_ones() & !&answering);

    let has_bus = !&cycle.granted;
    let address_pins = numbered("A#", 0, &[8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]);
    unit.three_state("A", &address_pins, cycle.address, has_bus.clone());
    unit.three_state("D", &numbered("D#", 0, &[31, 30, 29, 28, 27, 26, 25, 24]), cycle.data, writing.clone());
    unit.three_state("R/W", "R/W:32", !writing, has_bus);
    unit.output("E", "E:34", e);
    unit.output("Q", "Q:35", q);
    unit.output("BA", "BA:6", cycle.granted.clone());
    unit.output("BS", "BS:5", cycle.granted | answering);
    unit.finish()
}
