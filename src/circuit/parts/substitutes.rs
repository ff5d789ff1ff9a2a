//! Which parts can take each other's place.

use super::{Part, PartKind, Pin, Port, Shape, Unit};

impl Part {
    /// The other parts that have the same pins.
    pub fn substitutes(&'static self) -> impl Iterator<Item = &'static Self> {
        super::all().iter().filter(move |&other| {
            let is_alike =
                (self.kind, self.package_pins, self.units.len()) == (other.kind, other.package_pins, other.units.len());
            is_alike
                && matches!(self.kind, PartKind::Package | PartKind::Cell)
                && !std::ptr::eq(self, other)
                && self.units.iter().zip(&other.units).all(|(own, other)| have_same_pins(own, other))
        })
    }
}

/// They must also store the same things, so that a swap moves no register or memory of the board.
fn have_same_pins(a: &Unit, b: &Unit) -> bool {
    let outline = |unit: &Unit| {
        // The pins of a gate are all alike, but those of a box have their own jobs.
        let pin = |(port, pin): (&Port, &Pin)| (pin.number, port.role, (unit.shape == Shape::Box).then_some(port.name));
        let registers: Vec<u8> = unit.registers.iter().map(|register| register.width).collect();
        let memories = unit.memories.iter().map(|memory| (memory.address_bits, memory.width, memory.writes.len()));
        (unit.pins().map(pin).collect::<Vec<_>>(), registers, memories.collect::<Vec<_>>())
    };
    outline(a) == outline(b)
}
