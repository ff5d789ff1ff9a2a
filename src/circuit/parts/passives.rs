//! Resistors and jumpers.

use super::builder::{bus, numbered};
use super::{Expr, Part, PartKind, PortRole, Shape, Strength, UnitBuilder};

const LADDER_ABOUT: &str = "These resistors turn a few bits into the brightness of one colour. Each has about half the \
                            resistance of the one before, so each bit counts twice as much. We do not simulate the \
                            voltage, so the monitor reads the bits.";

pub fn parts() -> Vec<Part> {
    vec![
        pull_up("PULLUP1", "Pull-up resistor", &bus("R", 1)),
        pull_up("PULLUP2", "Two pull-up resistors", &bus("R", 2)),
        pull_up("PULLUP4", "Four pull-up resistors", &bus("R", 4)),
        pull_up("PULLUP8", "Eight pull-up resistors", &bus("R", 8)),
        pull_up("SIP4", "Pack of four pull-up resistors, with +5 V on pin 1", &numbered("R#", 0, &[2, 3, 4, 5])),
        pull_up(
            "SIP8",
            "Pack of eight pull-up resistors, with +5 V on pin 1",
            &numbered("R#", 0, &[2, 3, 4, 5, 6, 7, 8, 9]),
        ),
        ladder("LADDER2", "Two-bit resistor ladder", &["1.5k", "680"]),
        ladder("LADDER4", "Four-bit resistor ladder", &["2.2k", "1k", "470", "220"]),
        ladder("LADDER5", "Four-bit resistor ladder with a blanking input", &["2.2k", "1k", "470", "220", "100"]),
        jumper(),
        pads(),
    ]
}

fn pull_up(name: &'static str, title: &'static str, pins: &str) -> Part {
    let mut unit = UnitBuilder::new(Shape::PullUp);
    let resistors = unit.port(PortRole::Output, "R", pins);
    unit.drive(&resistors, Expr::constant(u32::MAX, resistors.width), Strength::Weak);
    Part::bare(name, title, PartKind::Resistor, vec![unit.finish()])
        .described("A resistor to +5 V makes a wire read 1 when nothing drives it. Any output overrides it.", "")
}

fn ladder(name: &'static str, title: &'static str, ohms: &'static [&'static str]) -> Part {
    let mut unit = UnitBuilder::new(Shape::Ladder(ohms));
    unit.data("D", &bus("D", ohms.len().min(4) as u8));
    if ohms.len() > 4 {
        unit.control("BLANK", "");
    }
    Part::bare(name, title, PartKind::Resistor, vec![unit.finish()]).described(LADDER_ABOUT, "")
}

/// It drives as a three-state output does, so that a closed jumper and an open one may end on one net.
fn jumper() -> Part {
    let mut unit = UnitBuilder::new(Shape::Jumper);
    let level = unit.data("A", "");
    unit.three_state("Y", "", level, Expr::constant(1, 1));
    Part::bare("JUMPER", "Jumper", PartKind::Resistor, vec![unit.finish()]).described(
        "A jumper is two pads that the factory either joined or left open. A closed jumper passes the level from A to \
         Y. In the simulation that takes one step, as it does through any other part.",
        "",
    )
}

/// Links that are plain wire, so that both pads of each are on one net.
fn pads() -> Part {
    let mut unit = UnitBuilder::new(Shape::Box);
    unit.data("LINK", &bus("LINK", 7));
    unit.data("OPEN", &bus("OPEN", 4));
    Part::bare("PADS11", "Seven wire links and four open pads", PartKind::Resistor, vec![unit.finish()]).described(
        "The factory wires this row of solder pads to suit a game. A link carries its net straight through, and an \
         open pad joins nothing.",
        "",
    )
}
