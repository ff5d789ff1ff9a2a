//! The cells that remember one bit: flip-flops and latches.

use super::{active_low, cell};
use crate::circuit::parts::{Expr, Part, Shape, UnitBuilder, Update};

const TWO_CLOCKS: &str = "This flip-flop stores d when clk rises. To save space, a row of them shares one clock \
                          inverter, which feeds clk_n. The simulation uses only clk.";
const TWO_ENABLES: &str = "This latch copies d while ena is 1, and then keeps the last value. To save space, a row of \
                           them shares one inverter, which feeds ena_n. The simulation uses only ena.";
const FLIP_FLOP_TABLE: &str =
    "r_n clk d | q q_n\n L X X | L H | clear\n H ↑ d | d 1-d | load\n H ↓ X | q 1-q | hold\n H L X | q 1-q | hold";
const LATCH_TABLE: &str = "ena d | q q_n\n H d | d 1-d | transparent\n L X | q 1-q | hold";

pub fn parts() -> Vec<Part> {
    vec![
        cell("dffr", "D flip-flop with reset", Bit::flip_flop().cleared().both_outputs()).described(
            "This flip-flop stores d when clk rises. A 0 on r_n clears it at once. With q_n wired back to d, it \
             changes state on every clock, so a chain of them makes a counter.",
            FLIP_FLOP_TABLE,
        ),
        cell(
            "dffr_cc",
            "D flip-flop with reset and two clock phases",
            Bit::flip_flop().also_given("clk_n").cleared().both_outputs(),
        )
        .described(TWO_CLOCKS, FLIP_FLOP_TABLE),
        cell(
            "dffr_cc_q",
            "D flip-flop with reset, two clock phases and one output",
            Bit::flip_flop().also_given("clk_n").cleared().true_output(),
        )
        .described(TWO_CLOCKS, "r_n clk d | q\n L X X | L | clear\n H ↑ d | d | load\n H ↓ X | q | hold"),
        cell("dffsr", "D flip-flop with set and reset", Bit::flip_flop().settable().cleared().true_output()).described(
            "This flip-flop stores d when clk rises. A 0 on s_n sets it and a 0 on r_n clears it, without a clock, \
             which is how a shifter is loaded. If both are 0, the simulation clears it.",
            "s_n r_n clk d | q
             L H X X | H | set
             X L X X | L | clear
             H H ↑ d | d | shift in
             H H ↓ X | q | hold",
        ),
        cell("dlatch", "Transparent latch", Bit::latch().both_outputs()).described(
            "While ena is 1, the output copies d. When ena falls, the latch keeps the last value.",
            LATCH_TABLE,
        ),
        cell("dlatch_ee", "Transparent latch with two enables", Bit::latch().also_given("ena_n").both_outputs())
            .described(TWO_ENABLES, LATCH_TABLE),
        cell(
            "dlatch_ee_q",
            "Transparent latch with two enables and one output",
            Bit::latch().also_given("ena_n").true_output(),
        )
        .described(TWO_ENABLES, "ena d | q\n H d | d | transparent\n L X | q | hold"),
        cell(
            "drlatch_ee",
            "Transparent latch with reset and two enables",
            Bit::latch().also_given("ena_n").cleared().both_outputs(),
        )
        .described(
            "This latch copies d while ena is 1, and then keeps the last value. A 0 on r_n clears it at any time. The \
             simulation uses only ena, and ignores its inverse, ena_n.",
            "r_n ena d | q q_n\n L X X | L H | clear\n H H d | d 1-d | transparent\n H L X | q 1-q | hold",
        ),
        cell("nor_latch", "Set-reset latch of NOR gates", nor_latch()).described(
            "Two NOR gates feed each other to hold one bit. A 1 on s sets the bit, and it stays set until a 1 on r.",
            "s r | q q_n\n H L | H L | set\n L H | L H | reset\n L L | q 1-q | hold\n H H | L L | both at once",
        ),
        cell("nand_latch", "Set-reset latch of NAND gates", nand_latch()).described(
            "Two NAND gates feed each other to hold one bit. A 0 on s_n sets the bit, and it stays set until a 0 on \
             r_n.",
            "s_n r_n | q q_n\n L H | H L | set\n H L | L H | reset\n H H | q 1-q | hold\n L L | H H | both at once",
        ),
    ]
}

/// A one-bit cell, built up pin by pin.
struct Bit {
    unit: UnitBuilder,
    stored: Expr,
}

impl Bit {
    fn new() -> Self {
        let mut unit = UnitBuilder::new(Shape::Box);
        let stored = unit.register("q", 1);
        Self { unit, stored }
    }

    fn flip_flop() -> Self {
        let mut bit = Self::new();
        let (data, clock) = (bit.unit.data("d", ""), bit.unit.clock("clk", ""));
        bit.unit.on_rise(&bit.stored, &clock, data);
        bit
    }

    fn latch() -> Self {
        let mut bit = Self::new();
        let (data, enable) = (bit.unit.data("d", ""), bit.unit.control("ena", ""));
        bit.unit.update(&bit.stored, Update::Level { enable, data });
        bit
    }

    /// The complement of the clock or enable, which the transistors need and the logic does not.
    fn also_given(mut self, complement: &'static str) -> Self {
        active_low(&mut self.unit, complement);
        self
    }

    fn settable(mut self) -> Self {
        let set = active_low(&mut self.unit, "s_n");
        self.unit.set_when(&self.stored, set);
        self
    }

    fn cleared(mut self) -> Self {
        let clear = active_low(&mut self.unit, "r_n");
        self.unit.clear_when(&self.stored, clear);
        self
    }

    fn true_output(mut self) -> UnitBuilder {
        self.unit.output("q", "", self.stored);
        self.unit
    }

    fn both_outputs(self) -> UnitBuilder {
        let (q, not_q) = (self.stored.clone(), !&self.stored);
        self.outputs(q, not_q)
    }

    fn outputs(mut self, q: Expr, not_q: Expr) -> UnitBuilder {
        self.unit.output("q", "", q);
        self.unit.output("q_n", "", not_q);
        self.unit.invert_last_port();
        self.unit
    }
}

fn nor_latch() -> UnitBuilder {
    let mut bit = Bit::new();
    let (set, clear) = (bit.unit.control("s", ""), bit.unit.control("r", ""));
    bit.unit.set_when(&bit.stored, set.clone());
    bit.unit.clear_when(&bit.stored, clear);
    let (q, not_q) = (bit.stored.clone(), !(&bit.stored | set));
    bit.outputs(q, not_q)
}

fn nand_latch() -> UnitBuilder {
    let mut bit = Bit::new();
    let set = active_low(&mut bit.unit, "s_n");
    bit.unit.set_when(&bit.stored, set.clone());
    let (q, not_q) = (&bit.stored | set, !&bit.stored);
    bit.cleared().outputs(q, not_q)
}
