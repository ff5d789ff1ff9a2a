//! Bus drivers.

use super::builder::numbered;
use super::{Part, PortRole, Shape, Strength, Unit, UnitBuilder};

pub fn parts() -> Vec<Part> {
    vec![
        Part::package(
            "74LS244",
            "Octal bus driver",
            20,
            vec![buffers(1, &[2, 4, 6, 8], &[18, 16, 14, 12], 1), buffers(2, &[11, 13, 15, 17], &[9, 7, 5, 3], 19)],
        )
        .described(
            "Each half of this driver puts four bits on a bus while its /G is low, and lets go of the bus otherwise.",
            "/G A | Y\n L a | a | on\n H X | Z | off",
        ),
        Part::package("74LS245", "Octal bus transceiver", 20, vec![transceiver()]).described(
            "This chip connects two eight-bit buses. While /G is low, it copies one bus onto the other, and DIR \
             chooses the direction. While /G is high, the buses are separate.",
            "/G DIR A B | A B\n L H a X | Z a | A to B\n L L X b | b Z | B to A\n H X X X | Z Z | apart",
        ),
        Part::package(
            "74LS367",
            "Hex bus driver",
            16,
            vec![buffers(1, &[2, 4, 6, 10], &[3, 5, 7, 9], 1), buffers(2, &[12, 14], &[11, 13], 15)],
        )
        .described(
            "This driver repeats its inputs with enough strength to drive a cable or many chips.",
            "/G A | Y\n L a | a | on\n H X | Z | off",
        ),
    ]
}

fn transceiver() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let a = unit.port(PortRole::Bidirectional, "A", &numbered("A#", 1, &[2, 3, 4, 5, 6, 7, 8, 9]));
    let b = unit.port(PortRole::Bidirectional, "B", &numbered("B#", 1, &[18, 17, 16, 15, 14, 13, 12, 11]));
    let a_to_b = unit.control("DIR", "DIR:1");
    let enabled = !unit.control("/G", "/G:19");
    unit.drive(&b, a.clone(), Strength::When(&enabled & &a_to_b));
    unit.drive(&a, b, Strength::When(enabled & !a_to_b));
    unit.finish()
}

fn buffers(n: u8, inputs: &[u8], outputs: &[u8], enable: u8) -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let a = unit.data("A", &numbered(&format!("{n}A#"), 1, inputs));
    let enabled = !unit.control("/G", &format!("/{n}G:{enable}"));
    unit.three_state("Y", &numbered(&format!("{n}Y#"), 1, outputs), a, enabled);
    unit.finish()
}
