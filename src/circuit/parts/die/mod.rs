//! The standard cells of the Game Boy's CPU die, and the stand-ins around its sprite path.
//! Types and pins are named as the die's tracers name them; `_n` marks an active-low pin.

mod logic;
mod stand_ins;
mod storage;

use super::{Expr, Part, PartKind, UnitBuilder};

pub fn parts() -> Vec<Part> {
    [logic::parts(), storage::parts(), stand_ins::parts()].into_iter().flatten().collect()
}

fn cell(name: &'static str, title: &'static str, unit: UnitBuilder) -> Part {
    Part::bare(name, title, PartKind::Cell, vec![unit.finish()])
}

/// Adds a control pin with a bubble, and returns what is 1 while the pin is low.
fn active_low(unit: &mut UnitBuilder, name: &'static str) -> Expr {
    let pin = unit.control(name, "");
    unit.invert_last_port();
    !pin
}
