//! The stand-ins of release 0.1. No built-in board has them now, but board files made from that release name them.

use super::monitors::Monitor;
use super::stand_in;
use crate::circuit::parts::builder::bus;
use crate::circuit::parts::{Expr, Part, Shape, Unit, UnitBuilder};

/// CPU clocks from the interrupt to the DMA request.
const DMA_DELAY: u32 = 230;
const ABOUT: &str = "This stand-in is from release 0.1. It is kept so that board files from that release still open.";

pub fn parts() -> Vec<Part> {
    [
        ("CPU", "Earlier stand-in CPU", cpu(false)),
        ("CPU-RW", "Earlier stand-in CPU with bus writes", cpu(true)),
        ("WORK-RAM", "Earlier stand-in work RAM", work_ram()),
        ("TEXT", "Earlier stand-in text layer", super::clear_text().finish()),
        ("MONITOR", "Earlier stand-in monitor", monitor(&[("OBJ", 8, 0)])),
        (
            "MONITOR3",
            "Earlier stand-in monitor with layer taps",
            monitor(&[("PIX", 8, 2), ("OBJ", 6, 0), ("SCR", 7, 0)]),
        ),
    ]
    .map(|(name, title, unit)| stand_in(name, title, unit, ABOUT))
    .into()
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

fn monitor(taps: &[(&'static str, u8, usize)]) -> Unit {
    Monitor::with_taps(taps).unit.finish()
}
