//! The cells that remember one bit: flip-flops and latches.

use super::{active_low, cell};
use crate::parts::{Expr, Part, Shape, UnitBuilder, Update};

const TWO_CLOCKS: &str = "A flip-flop made smaller by leaving out its clock inverter: a whole row shares one, \
     which feeds clk_n. It takes d as clk rises. The model goes by clk alone and ignores clk_n.";
const TWO_ENABLES: &str = "A latch made smaller by leaving out its enable inverter: a whole row shares one, \
     which feeds ena_n. It follows d while ena is 1. The model goes by ena alone and ignores ena_n.";
const FLIP_FLOP_TABLE: &str =
    "r_n clk d | q q_n\n L X X | L H | clear\n H ↑ d | d 1-d | load\n H ↓ X | q 1-q | hold\n H L X | q 1-q | hold";
const LATCH_TABLE: &str = "ena d | q q_n\n H d | d 1-d | transparent\n L X | q 1-q | hold";

pub fn parts() -> Vec<Part> {
    vec![
        cell("dffr", "D flip-flop with reset", Bit::flip_flop().cleared().both_outputs()).described(
            "Takes d at the instant clk rises and keeps it. A 0 on r_n clears it at once. \
             With q_n wired back to d it toggles, and a chain of those counts.",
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
            "Takes d as clk rises. A 0 on s_n or r_n forces it to 1 or 0 without a clock, \
             which is how a pixel shifter is loaded. If both are 0, the model lets r_n win.",
            "s_n r_n clk d | q
             L H X X | H | set
             X L X X | L | clear
             H H ↑ d | d | shift in
             H H ↓ X | q | hold",
        ),
        cell("dlatch", "Transparent latch", Bit::latch().both_outputs()).described(
            "While ena is 1 the output follows d, as if through a wire. When ena falls, the last value stays.",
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
            "Follows d while ena is 1, and keeps it afterwards. A 0 on r_n clears it, enabled or not. \
             The model goes by ena alone and ignores its complement, ena_n.",
            "r_n ena d | q q_n\n L X X | L H | clear\n H H d | d 1-d | transparent\n H L X | q 1-q | hold",
        ),
        cell("nor_latch", "Set-reset latch of NOR gates", nor_latch()).described(
            "Two NOR gates, each feeding the other. A pulse of 1 on s sets it, and it stays set until one on r.",
            "s r | q q_n\n H L | H L | set\n L H | L H | reset\n L L | q 1-q | hold\n H H | L L | both at once",
        ),
        cell("nand_latch", "Set-reset latch of NAND gates", nand_latch()).described(
            "Two NAND gates, each feeding the other. A pulse of 0 on s_n sets it, and it stays set until one on r_n.",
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
