//! The cells that remember nothing: gates, adders and bus drivers.

use super::{active_low, cell};
use crate::circuit::parts::gates::gate_output;
use crate::circuit::parts::{Expr, Part, Shape, UnitBuilder};

const INPUTS: [&str; 8] = ["in1", "in2", "in3", "in4", "in5", "in6", "in7", "in8"];

/// Gates that differ only in their number of inputs.
struct Family {
    shape: Shape,
    inverts: bool,
    about: &'static str,
    /// Type, title and number of inputs.
    sizes: &'static [(&'static str, &'static str, usize)],
}

const FAMILIES: [Family; 4] = [
    Family {
        shape: Shape::And,
        inverts: false,
        about: "This gate gives 1 only when every input is 1. One input often acts as a switch for the others.",
        sizes: &[("and2", "2-input AND gate", 2), ("and3", "3-input AND gate", 3), ("and4", "4-input AND gate", 4)],
    },
    Family {
        shape: Shape::And,
        inverts: true,
        about: "This gate gives 0 only when every input is 1. If its inputs are active low, it gives 1 when any of \
                them is active.",
        sizes: &[
            ("nand2", "2-input NAND gate", 2),
            ("nand3", "3-input NAND gate", 3),
            ("nand4", "4-input NAND gate", 4),
            ("nand5", "5-input NAND gate", 5),
            ("nand6", "6-input NAND gate", 6),
            ("nand7", "7-input NAND gate", 7),
        ],
    },
    Family {
        shape: Shape::Or,
        inverts: false,
        about: "This gate gives 1 when any input is 1. If its inputs are active low, it gives 0 only when all of them \
                are active.",
        sizes: &[("or2", "2-input OR gate", 2), ("or3", "3-input OR gate", 3)],
    },
    Family {
        shape: Shape::Or,
        inverts: true,
        about: "This gate gives 1 only when every input is 0, so it detects the number zero.",
        sizes: &[
            ("nor2", "2-input NOR gate", 2),
            ("nor3", "3-input NOR gate", 3),
            ("nor4", "4-input NOR gate", 4),
            ("nor8", "8-input NOR gate", 8),
        ],
    },
];

pub fn parts() -> Vec<Part> {
    let mut parts: Vec<Part> = inverters();
    for family in &FAMILIES {
        parts.extend(family.sizes.iter().map(|&(name, title, count)| {
            cell(name, title, gate(family.shape, family.inverts, count)).described(family.about, &family.table(count))
        }));
    }
    parts.extend([
        cell("xor", "Exclusive-OR gate", gate(Shape::Xor, false, 2)).described(
            "This gate gives 1 when its inputs differ. It can compare two bits, or invert one bit when the other is 1.",
            "in1 in2 | y\n L L | L | equal\n H H | L | equal\n L H | H | different\n H L | H | different",
        ),
        cell("xnor", "Exclusive-NOR gate", gate(Shape::Xor, true, 2)).described(
            "This gate gives 1 when its inputs are equal. A row of them compares two numbers.",
            "in1 in2 | y\n L L | H | equal\n H H | H | equal\n L H | L | different\n H L | L | different",
        ),
        cell("ao22", "AND-OR gate, two pairs", and_or(2)).described(
            "Two AND gates feed an OR gate. The cell gives 1 when in1 and in2 are both 1, or when in3 and in4 are.",
            "in1 in2 in3 in4 | y
             H H X X | H | first pair
             X X H H | H | second pair
             L X L X | L | neither
             L X X L | L | neither
             X L L X | L | neither
             X L X L | L | neither",
        ),
        cell("ao2222", "AND-OR gate, four pairs", and_or(4)).described(
            "This cell gives 1 when both inputs of any pair are 1. If one input of each pair is a select signal, the \
             cell picks one of four bits.",
            "in1 in2 in3 in4 in5 in6 in7 in8 | y
             H a L X L X L X | a | first pair selected
             L X H a L X L X | a | second pair selected
             L X L X H a L X | a | third pair selected
             L X L X L X H a | a | fourth pair selected
             L X L X L X L X | L | none selected",
        ),
        cell("ao21", "AND-OR gate, one pair", pair_or_one()).described(
            "An AND gate feeds an OR gate. The cell gives 1 when in1 and in2 are both 1, or when in3 is 1.",
            "in1 in2 in3 | y\n H H X | H\n X X H | H\n L X L | L\n X L L | L",
        ),
        cell("oai21", "OR-NAND gate", or_and(true)).described(
            "An OR gate feeds a NAND gate. The cell gives 0 when in3 is 1 and at least one of in1 and in2 is 1.",
            "in1 in2 in3 | y\n H X H | L\n X H H | L\n L L X | H\n X X L | H",
        ),
        cell("oa21", "OR-AND gate", or_and(false)).described(
            "An OR gate feeds an AND gate. The cell gives 1 when in3 is 1 and at least one of in1 and in2 is 1.",
            "in1 in2 in3 | y\n H X H | H\n X H H | H\n L L X | L\n X X L | L",
        ),
        cell("mux", "2-to-1 multiplexer", multiplexer(false)).described(
            "This selector passes one of two inputs to its output, and sel chooses which.",
            "sel d0 d1 | y\n L a X | a | passes d0\n H X b | b | passes d1",
        ),
        cell("muxi", "Inverting 2-to-1 multiplexer", multiplexer(true)).described(
            "This selector passes the inverse of one of two inputs to its output, and sel chooses which.",
            "sel d0 d1 | y\n L a X | 1-a | inverts d0\n H X b | 1-b | inverts d1",
        ),
        cell("half_add", "Half adder", adder(&["a", "b"])).described(
            "This cell adds two bits. It has no carry input, so it is used for the lowest bit of a sum.",
            "a b | sum cout\n L L | L L | 0\n L H | H L | 1\n H L | H L | 1\n H H | L H | 2",
        ),
        cell("full_add", "Full adder", adder(&["a", "b", "cin"])).described(
            "This cell adds two bits and the carry from the bit below. A chain of these cells adds two whole numbers.",
            "a b cin | sum cout
             L L L | L L | 0
             L L H | H L | 1
             L H L | H L | 1
             H L L | H L | 1
             L H H | L H | 2
             H L H | L H | 2
             H H L | L H | 2
             H H H | H H | 3",
        ),
    ]);
    parts
}

impl Family {
    /// The one row in which all inputs matter, then a row for each input that can decide alone.
    fn table(&self, count: usize) -> String {
        let level = |high: bool| if high { "H" } else { "L" };
        let deciding = self.shape == Shape::Or;
        let row =
            |inputs: Vec<&str>, output: bool| format!("{} | {}\n", inputs.join(" "), level(output != self.inverts));
        let alone =
            |pin| row((0..count).map(|other| if other == pin { level(deciding) } else { "X" }).collect(), deciding);
        let together = row(vec![level(!deciding); count], !deciding);
        format!("{} | y\n{together}{}", INPUTS[..count].join(" "), (0..count).map(alone).collect::<String>())
    }
}

fn inverters() -> Vec<Part> {
    let sizes = [
        ("not_x1", "Inverter"),
        ("not_x2", "Inverter, double strength"),
        ("not_x3", "Inverter, triple strength"),
        ("not_x4", "Inverter, quadruple strength"),
        ("not_x6", "Inverter, sixfold strength"),
    ];
    let inverter = |(name, title)| {
        let mut unit = UnitBuilder::new(Shape::Buffer);
        let input = unit.data("in", "");
        gate_output(&mut unit, Shape::Buffer, true, vec![input], "y", "");
        cell(name, title, unit).described(
            "An inverter turns 0 into 1 and 1 into 0. The die uses larger ones to drive long wires or many inputs. In \
             the simulation, all sizes take the same time.",
            "in | y\n L | H\n H | L",
        )
    };
    let drivers = [
        cell("not_if0", "Three-state inverter, enabled by 0", bus_driver(|unit| active_low(unit, "ena_n"))).described(
            "While ena_n is 0, this driver puts the inverse of its input on a shared wire. Otherwise it is \
             disconnected. A wire that nothing drives keeps its charge, and so keeps its last value.",
            "ena_n in | y\n L L | H | driving\n L H | L | driving\n H X | Z | off",
        ),
        cell("not_if1", "Three-state inverter, enabled by 1", bus_driver(|unit| unit.control("ena", ""))).described(
            "While ena is 1, this driver puts the inverse of its input on a shared wire. Otherwise it is \
             disconnected. A wire that nothing drives keeps its charge, and so keeps its last value.",
            "ena in | y\n H L | H | driving\n H H | L | driving\n L X | Z | off",
        ),
        cell("buf_if0", "Three-state buffer, enabled by 0", bus_buffer()).described(
            "While ena_n is 0, this driver copies its input to a shared wire. Otherwise it is disconnected.",
            "ena_n in | y\n L L | L | driving\n L H | H | driving\n H X | Z | off",
        ),
    ];
    sizes.into_iter().map(inverter).chain(drivers).collect()
}

fn bus_driver(enable: fn(&mut UnitBuilder) -> Expr) -> UnitBuilder {
    let mut unit = UnitBuilder::new(Shape::Buffer);
    let input = unit.data("in", "");
    let enabled = enable(&mut unit);
    unit.three_state("y", "", !input, enabled);
    unit.invert_last_port();
    unit
}

fn bus_buffer() -> UnitBuilder {
    let (mut unit, inputs) = with_inputs(Shape::Buffer, &["in"]);
    let enabled = active_low(&mut unit, "ena_n");
    unit.three_state("y", "", inputs[0].clone(), enabled);
    unit
}

fn with_inputs(shape: Shape, names: &[&'static str]) -> (UnitBuilder, Vec<Expr>) {
    let mut unit = UnitBuilder::new(shape);
    let inputs = names.iter().map(|name| unit.data(name, "")).collect();
    (unit, inputs)
}

fn gate(shape: Shape, inverts: bool, count: usize) -> UnitBuilder {
    let (mut unit, inputs) = with_inputs(shape, &INPUTS[..count]);
    gate_output(&mut unit, shape, inverts, inputs, "y", "");
    unit
}

fn and_or(pairs: usize) -> UnitBuilder {
    let (mut unit, inputs) = with_inputs(Shape::Box, &INPUTS[..2 * pairs]);
    gate_output(&mut unit, Shape::Or, false, inputs.chunks(2).map(|pair| &pair[0] & &pair[1]).collect(), "y", "");
    unit
}

fn pair_or_one() -> UnitBuilder {
    let (mut unit, inputs) = with_inputs(Shape::Box, &INPUTS[..3]);
    unit.output("y", "", (&inputs[0] & &inputs[1]) | &inputs[2]);
    unit
}

fn box_output(mut unit: UnitBuilder, value: Expr, inverts: bool) -> UnitBuilder {
    unit.output("y", "", if inverts { !value } else { value });
    if inverts {
        unit.invert_last_port();
    }
    unit
}

fn or_and(inverts: bool) -> UnitBuilder {
    let (unit, inputs) = with_inputs(Shape::Box, &INPUTS[..3]);
    box_output(unit, (&inputs[0] | &inputs[1]) & &inputs[2], inverts)
}

fn multiplexer(inverts: bool) -> UnitBuilder {
    let (mut unit, inputs) = with_inputs(Shape::Box, &["d0", "d1"]);
    let select = unit.control("sel", "");
    box_output(unit, select.select(inputs), inverts)
}

fn adder(names: &[&'static str]) -> UnitBuilder {
    let (mut unit, inputs) = with_inputs(Shape::Box, names);
    let (mut sum, mut carry) = (&inputs[0] ^ &inputs[1], &inputs[0] & &inputs[1]);
    if let Some(carry_in) = inputs.get(2) {
        (sum, carry) = (&sum ^ carry_in, carry | (sum & carry_in));
    }
    unit.output("sum", "", sum);
    unit.output("cout", "", carry);
    unit
}
