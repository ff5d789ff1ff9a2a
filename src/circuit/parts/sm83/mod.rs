//! Stand-ins for the SM83 processor and what a program needs around it, in the [notation](super::notation).
//!
//! All but the [`link`] to the die take one step a machine cycle, as the cycle ends. A byte that is read passes along
//! a chain of them, from IN to Q, and the one whose address it is puts in its own.

mod devices;
mod link;
mod memories;
mod processor;

use super::{Part, PartKind, Shape, UnitBuilder, notation};

/// A type, its title, its behaviour, and what it does.
type StandIn = (&'static str, &'static str, &'static str, &'static str);

pub fn parts() -> Vec<Part> {
    let part = |&(name, title, behaviour, about): &StandIn| {
        let mut unit = UnitBuilder::new(Shape::Box);
        notation::describe(&mut unit, behaviour);
        let mut unit = unit.finish();
        unit.is_bulky = unit.port("STEP").is_some_and(|port| port.role.reads());
        Part::bare(name, title, PartKind::StandIn, vec![unit]).described(about, "")
    };
    [processor::PARTS, memories::PARTS, devices::PARTS, link::PARTS].into_iter().flatten().map(part).collect()
}
