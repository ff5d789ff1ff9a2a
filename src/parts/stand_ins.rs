//! What surrounds an arcade video board: crystal, CPU, work RAM, text layer and monitor.
//! They are written in the same primitives as real parts, so every engine runs them alike.

use super::builder::bus;
use super::{Expr, Part, PartKind, Shape, Unit, UnitBuilder, Update, Write};

/// CPU clocks from the interrupt to the DMA request. The real program's delay is not known.
const DMA_DELAY: u32 = 230;

pub fn parts() -> Vec<Part> {
    let stand_in =
        |name, title, unit: Unit, about| Part::bare(name, title, PartKind::StandIn, vec![unit]).described(about, "");
    vec![
        stand_in(
            "CRYSTAL",
            "Crystal oscillator",
            crystal(),
            "The one source of time. Every other clock is divided down from it.",
        ),
        stand_in(
            "CPU",
            "Stand-in CPU",
            cpu(false),
            "Runs no program. A line after the frame interrupt it asks for the object table to be copied, \
             and it gives up the bus when the video board requests it.",
        ),
        stand_in(
            "CPU-RW",
            "Stand-in CPU with bus writes",
            cpu(true),
            "Runs no program. It asks for the object table to be copied once a frame, gives up the bus on request, \
             and writes the tile map and scroll registers, waiting for as long as /MRDY is low.",
        ),
        stand_in(
            "WORK-RAM",
            "Stand-in work RAM",
            work_ram(),
            "The CPU's 8 KB. The scene's object table is put here, and the video board has to fetch it.",
        ),
        stand_in(
            "TEXT",
            "Stand-in text layer",
            text_layer(),
            "The text layer is not simulated. Its pixel is always transparent.",
        ),
        stand_in(
            "MONITOR",
            "Stand-in monitor",
            monitor(&[("OBJ", 8, 0)]),
            "Takes a pixel on every clock outside blanking and counts sync pulses. The picture is whatever arrives here.",
        ),
        stand_in(
            "MONITOR3",
            "Stand-in monitor with layer taps",
            monitor(&[("PIX", 8, 2), ("OBJ", 6, 0), ("SCR", 7, 0)]),
            "Takes the mixed pixel on every clock outside blanking and counts sync pulses. \
             Two extra inputs record the layers before the mixer, so that each can be seen alone.",
        ),
    ]
}

fn crystal() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let level = unit.register("level", 1);
    unit.update(&level, Update::Oscillator);
    unit.output("OUT", "", level);
    unit.finish()
}

fn cpu(writes: bool) -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let clock = !unit.clock("/CLK", "");
    let interrupt = unit.control("IRQ", "");
    let request = !unit.control("/BUSRQ", "");

    let since_interrupt = unit.register("since interrupt", 8);
    let counted = &since_interrupt + (!since_interrupt.all_ones()).widened(8);
    unit.on_rise(&since_interrupt, &clock, interrupt.choose(&counted, &Expr::constant(0, 8)));
    let granting = unit.register("granting", 2);
    unit.on_rise(&granting, &clock, Expr::concat([request, granting.bit(0)]));

    let (running, flip) = (unit.register("running", 1), unit.register("flip", 1));
    unit.output("/BUSAK", "", !granting.bit(1));
    unit.output("/DMA", "", !since_interrupt.slice(1, 7).equals(DMA_DELAY / 2));
    unit.output("/RESET", "", running);
    unit.output("FLIP", "", flip);
    if writes {
        write_cycles(&mut unit, &clock);
    }
    unit.finish()
}

/// The bench posts an address and a byte and inverts `posted`; the CPU then makes one write.
fn write_cycles(unit: &mut UnitBuilder, clock: &Expr) {
    let ready = unit.control("/MRDY", "");
    let has_bus = unit.control("BUSEN", "");
    let (address, data) = (unit.register("address", 14), unit.register("data", 8));
    let (posted, done) = (unit.register("posted", 1), unit.register("done", 1));
    // Registers load as their strobe rises, so the byte is held for one clock after it.
    let (strobing, holding) = (unit.register("strobing", 1), unit.register("holding", 1));
    let finishing = &strobing & &ready;
    unit.on_rise(&strobing, clock, (&posted ^ &done) & !&finishing & &has_bus);
    unit.on_rise(&holding, clock, strobing.clone());
    unit.on_rise(&done, clock, &done ^ finishing);

    let driving = &strobing | holding;
    unit.three_state("A", &bus("A", 13), address.slice(0, 13), driving.clone());
    unit.three_state("D", &bus("D", 8), data, driving.clone());
    unit.three_state("/WR", "", Expr::constant(0, 1), driving);
    unit.output("/MAP", "", !(address.slice(11, 3).equals(0x2800 >> 11) & &strobing));
    unit.output("/REGS", "", !(address.slice(8, 6).equals(0x3B) & strobing));
}

fn work_ram() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let address = unit.data("A", &bus("A", 13));
    let enabled = !unit.control("/CS", "") & !unit.control("/OE", "") & unit.control("/WE", "");
    let word = unit.memory("contents", &address, 8, vec![]);
    unit.three_state("D", &bus("D", 8), word, enabled);
    unit.finish()
}

fn text_layer() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    unit.output("PEN", &bus("PEN", 2), Expr::constant(3, 2));
    unit.output("COL", &bus("COL", 4), Expr::constant(15, 4));
    unit.finish()
}

/// A channel is a port name, its width, and the clocks by which its pixels trail the blanking.
fn monitor(channels: &[(&'static str, u8, u8)]) -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let pixels: Vec<Expr> = channels.iter().map(|&(name, width, _)| unit.data(name, &bus(name, width))).collect();
    let in_line = unit.control("/HBLANK", "");
    let in_frame = unit.control("/VBLANK", "");
    let sync = unit.control("/SYNC", "");
    let clock = unit.clock("CLK", "");

    let (x, y, was_lit) = (unit.register("x", 8), unit.register("y", 8), unit.register("was lit", 1));
    let lit = &in_line & &in_frame;
    let zero = Expr::constant(0, 8);
    unit.on_rise(&x, &clock, in_line.choose(&x.plus_one(), &zero));
    unit.on_rise(&y, &clock, in_frame.choose(&(&y + (&was_lit & !in_line).widened(8)), &zero));
    unit.on_rise(&was_lit, &clock, lit.clone());
    let (pulses, was_in_sync) = (unit.register("sync pulses", 16), unit.register("was in sync", 1));
    unit.on_rise(&pulses, &clock, &pulses + (&was_in_sync & &sync).widened(16));
    unit.on_rise(&was_in_sync, &clock, !sync);

    for (&(name, width, delay), data) in channels.iter().zip(pixels) {
        let mut beam = Expr::concat([x.clone(), y.clone(), lit.clone()]);
        for stage in ["beam, one late", "beam, two late"].iter().take(delay.into()) {
            let late = unit.register(stage, beam.width);
            unit.on_rise(&late, &clock, beam);
            beam = late;
        }
        let address = beam.slice(0, 16);
        let write = Write { clock: Some(clock.clone()), enable: beam.bit(16), address: address.clone(), data };
        unit.memory(name, &address, width, vec![write]);
    }
    unit.finish()
}
