//! The standard cells of the Game Boy's CPU die, and the stand-ins around its picture processor.
//! Types and pins are named as the die's tracers name them; `_n` marks an active-low pin.

mod logic;
mod pads;
mod released;
mod stand_ins;
mod storage;

use super::{Expr, Part, PartKind, Shape, UnitBuilder};

pub fn parts() -> Vec<Part> {
    let groups = [logic::parts, storage::parts, pads::parts, stand_ins::parts, released::parts];
    groups.into_iter().flat_map(|parts| parts()).collect()
}

fn cell(name: &'static str, title: &'static str, unit: UnitBuilder) -> Part {
    Part::bare(name, title, PartKind::Cell, vec![unit.finish()])
}

fn stand_in(name: &'static str, title: &'static str, build: fn(&mut UnitBuilder), about: &'static str) -> Part {
    let mut unit = UnitBuilder::new(Shape::Box);
    build(&mut unit);
    Part::bare(name, title, PartKind::StandIn, vec![unit.finish()]).described(about, "")
}

/// Adds a control pin with a bubble, and returns what is 1 while the pin is low.
fn active_low(unit: &mut UnitBuilder, name: &'static str) -> Expr {
    let pin = unit.control(name, "");
    unit.invert_last_port();
    !pin
}
