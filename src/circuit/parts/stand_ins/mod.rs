//! What surrounds an arcade video board: crystal, CPU, the other layers and the monitor.
//! They are written in the same primitives as real parts, so every engine runs them alike.

mod cpus;
mod monitors;
mod released;

use super::builder::bus;
use super::{Expr, Part, PartKind, Shape, Unit, UnitBuilder, Update};

/// The first line after the picture.
const INTERRUPT_LINE: u32 = 240;

pub fn parts() -> Vec<Part> {
    let own = vec![
        stand_in(
            "CRYSTAL",
            "Crystal oscillator",
            crystal(),
            "This oscillator makes the board's fastest clock. Every other clock is divided down from it.",
        ),
        stand_in(
            "POWER-ON",
            "Stand-in reset circuit",
            power_on(),
            "This circuit holds its output low for a moment after the power comes on.",
        ),
        stand_in(
            "INTERRUPT",
            "Stand-in interrupt timer",
            interrupt(),
            "This stand-in watches the line number, and holds /INT low for the first line after the picture.",
        ),
        stand_in(
            "TEXT-LAYER",
            "Stand-in text layer",
            text_layer(),
            "The text layer is not simulated. Its pixel is always transparent, and it never makes the CPU wait.",
        ),
        stand_in(
            "SCROLL-BOARD",
            "Stand-in scroll board",
            scroll_board(),
            "Commando's background is not simulated. Its pixel is always 0, and it never makes the CPU wait.",
        ),
    ];
    [own, cpus::parts(), monitors::parts(), released::parts()].into_iter().flatten().collect()
}

fn stand_in(name: &'static str, title: &'static str, unit: Unit, about: &'static str) -> Part {
    Part::bare(name, title, PartKind::StandIn, vec![unit]).described(about, "")
}

fn crystal() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let level = unit.register("level", 1);
    unit.update(&level, Update::Oscillator);
    unit.output("OUT", "", level);
    unit.finish()
}

fn power_on() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let running = unit.register("running", 1);
    unit.output("/RESET", "", running);
    unit.finish()
}

fn interrupt() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let line = unit.data("V", &bus("V", 8));
    unit.output("/INT", "", !line.equals(INTERRUPT_LINE));
    unit.finish()
}

fn clear_text() -> UnitBuilder {
    let mut unit = UnitBuilder::new(Shape::Box);
    unit.output("PEN", &bus("PEN", 2), Expr::constant(3, 2));
    unit.output("COL", &bus("COL", 4), Expr::constant(15, 4));
    unit
}

/// Commando's text layer stops the CPU with a high level, and that of Ghosts'n Goblins with a low one.
fn text_layer() -> Unit {
    let mut unit = clear_text();
    unit.output("WAIT", "", Expr::constant(0, 1));
    unit.output("READY", "", Expr::constant(1, 1));
    unit.finish()
}

fn scroll_board() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    unit.output("PIX", &bus("PIX", 7), Expr::constant(0, 7));
    unit.output("WAIT", "", Expr::constant(0, 1));
    unit.finish()
}
