//! The pads through which the die both drives and reads a pin of its package.

use super::{active_low, cell};
use crate::circuit::parts::{Part, PortRole, Shape, Strength, UnitBuilder};

const TABLE: &str =
    "pdrv_n ndrv | pad\n L L | H | drives 1\n H H | L | drives 0\n H L | Z | off\n L H | L | both on, simulated as 0";

pub fn parts() -> Vec<Part> {
    vec![
        cell("pad_bidir", "Two-way pad", pad(false)).described(
            "A pad joins the die to a pin of the chip. A 0 on pdrv_n drives the pin high, and a 1 on ndrv drives it \
             low. The output i_n is always the inverse of the pin, whoever drives it.",
            TABLE,
        ),
        cell("pad_bidir_pu", "Two-way pad with a pull-up", pad(true)).described(
            "A 0 on pdrv_n drives the chip's pin high, and a 1 on ndrv drives it low. The output i_n is always the \
             inverse of the pin. A 0 on ena_n_pu slowly pulls an undriven pin high, which the simulation ignores.",
            TABLE,
        ),
    ]
}

fn pad(has_pull_up: bool) -> UnitBuilder {
    let mut unit = UnitBuilder::new(Shape::Box);
    let (high, low) = (active_low(&mut unit, "pdrv_n"), unit.control("ndrv", ""));
    if has_pull_up {
        active_low(&mut unit, "ena_n_pu");
    }
    let pin = unit.port(PortRole::Bidirectional, "pad", "");
    unit.drive(&pin, !&low, Strength::When(high | &low));
    unit.output("i_n", "", !pin);
    unit.invert_last_port();
    unit
}
