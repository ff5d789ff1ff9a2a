//! The CPU's side of the bus, for scenes.

use super::stand_in;
use crate::circuit::parts::builder::bus;
use crate::circuit::parts::{Expr, Part, UnitBuilder};

pub fn parts() -> Vec<Part> {
    vec![
        stand_in(
            "BUS-CPU",
            "Stand-in CPU",
            cpu,
            "This stand-in runs no program. It ends the reset, and then makes the writes that the scene needs, one in \
             each machine cycle of four dots.",
        ),
        stand_in(
            "DMA-SOURCE",
            "Stand-in work RAM",
            source,
            "This memory holds the scene's sprite table, which DMA copies into OAM.",
        ),
    ]
}

/// To have a byte written, the bench puts the byte, its address and a 1 into `order` for one machine cycle.
fn cpu(unit: &mut UnitBuilder) {
    let starts = unit.clock("PHI", "");
    let [running, order, cycle] =
        [("running", 1), ("order", 25), ("cycle", 25)].map(|(name, width)| unit.register(name, width));
    unit.on_rise(&cycle, &starts, order);
    let writing = cycle.bit(24);
    unit.output("A", &bus("A", 16), cycle.slice(8, 16));
    unit.three_state("D", &bus("D", 8), cycle.slice(0, 8), writing.clone());
    unit.output("MREQ", "", writing.clone());
    unit.output("RD", "", Expr::constant(0, 1));
    unit.output("WR", "", writing);
    unit.output("/HALT", "", Expr::constant(1, 1));
    unit.output("/RESET", "", running);
    unit.output("DIV", &bus("DIV", 2), Expr::constant(0, 2));
}

fn source(unit: &mut UnitBuilder) {
    let address = unit.data("A", &bus("A", 8));
    let byte = unit.memory("contents", &address, 8, vec![]);
    unit.output("D", &bus("D", 8), byte);
}
