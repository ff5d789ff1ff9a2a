//! Packages of plain gates.

use super::{Expr, Part, Shape, Unit, UnitBuilder};

const QUAD: &[&[u8]] = &[&[1, 2, 3], &[4, 5, 6], &[9, 10, 8], &[12, 13, 11]];
const QUAD_NOR: &[&[u8]] = &[&[2, 3, 1], &[5, 6, 4], &[8, 9, 10], &[11, 12, 13]];
const HEX: &[&[u8]] = &[&[1, 2], &[3, 4], &[5, 6], &[9, 8], &[11, 10], &[13, 12]];
const TRIPLE: &[&[u8]] = &[&[1, 2, 13, 12], &[3, 4, 5, 6], &[9, 10, 11, 8]];
const DUAL: &[&[u8]] = &[&[1, 2, 4, 5, 6], &[9, 10, 12, 13, 8]];
const SINGLE: &[&[u8]] = &[&[1, 2, 3, 4, 5, 6, 11, 12, 8]];
const INPUTS: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];

pub fn parts() -> Vec<Part> {
    vec![
        package("74LS00", "Quad 2-input NAND gate", QUAD, Shape::And, true).described(
            "A NAND gate's output is low only while all its inputs are high. With its inputs joined, it works as an \
             inverter.",
            "A B | Y\n H H | L\n L X | H\n X L | H",
        ),
        package("74LS02", "Quad 2-input NOR gate", QUAD_NOR, Shape::Or, true).described(
            "A NOR gate's output is high only while all its inputs are low. Its pins are in a different order from \
             those of the other quad gates.",
            "A B | Y\n H X | L\n X H | L\n L L | H",
        ),
        package("74LS04", "Hex inverter", HEX, Shape::Buffer, true)
            .described("An inverter's output is the opposite of its input.", "A | Y\n H | L\n L | H"),
        package("74LS08", "Quad 2-input AND gate", QUAD, Shape::And, false).described(
            "An AND gate's output is high only while all its inputs are high. If the signals are active low, the \
             output is active when either input is.",
            "A B | Y\n H H | H\n L X | L\n X L | L",
        ),
        package("74LS10", "Triple 3-input NAND gate", TRIPLE, Shape::And, true).described(
            "Each output is low only while all three of its inputs are high.",
            "A B C | Y\n H H H | L\n L X X | H\n X L X | H\n X X L | H",
        ),
        package("74LS14", "Hex Schmitt-trigger inverter", HEX, Shape::Buffer, true).described(
            "This inverter turns a slowly changing input into a sharp edge. The simulation has no slow edges, so here \
             it is a plain inverter.",
            "A | Y\n H | L\n L | H",
        ),
        package("74LS20", "Dual 4-input NAND gate", DUAL, Shape::And, true).described(
            "Each output is low only while all four of its inputs are high, so it detects the number 15.",
            "A B C D | Y\n H H H H | L\n L X X X | H\n X L X X | H\n X X L X | H\n X X X L | H",
        ),
        package("74LS21", "Dual 4-input AND gate", DUAL, Shape::And, false).described(
            "Each output is high only while all four of its inputs are high, so it detects the number 15.",
            "A B C D | Y\n H H H H | H\n L X X X | L\n X L X X | L\n X X L X | L\n X X X L | L",
        ),
        package("74LS27", "Triple 3-input NOR gate", TRIPLE, Shape::Or, true).described(
            "Each output is high only while all three of its inputs are low.",
            "A B C | Y\n L L L | H\n H X X | L\n X H X | L\n X X H | L",
        ),
        package("74LS30", "8-input NAND gate", SINGLE, Shape::And, true).described(
            "The output is low only while all eight inputs are high. Inputs that are not needed are tied high.",
            "A B C D E F G H | Y
             H H H H H H H H | L
             L X X X X X X X | H
             X L X X X X X X | H
             X X L X X X X X | H
             X X X L X X X X | H
             X X X X L X X X | H
             X X X X X L X X | H
             X X X X X X L X | H
             X X X X X X X L | H",
        ),
        package("74LS32", "Quad 2-input OR gate", QUAD, Shape::Or, false).described(
            "An OR gate's output is high while any input is high. If the signals are active low, the output is active \
             only when both inputs are.",
            "A B | Y\n H X | H\n X H | H\n L L | L",
        ),
        package("74LS86", "Quad 2-input exclusive-OR gate", QUAD, Shape::Xor, false).described(
            "The output is high while the two inputs differ. One input can therefore act as a switch: a 0 passes the \
             other input unchanged, and a 1 inverts it.",
            "A B | Y\n L L | L\n L H | H\n H L | H\n H H | L",
        ),
    ]
}

/// `pinout` lists each gate's input pins and then its output pin.
fn package(name: &'static str, title: &'static str, pinout: &[&[u8]], shape: Shape, inverts: bool) -> Part {
    let gate = |(index, pins): (usize, &&[u8])| -> Unit {
        let section = if pinout.len() > 1 { (index + 1).to_string() } else { String::new() };
        let (output, inputs) = pins.split_last().expect("a gate has an output");
        let mut unit = UnitBuilder::new(shape);
        let inputs: Vec<Expr> =
            INPUTS.iter().zip(inputs).map(|(port, pin)| unit.data(port, &format!("{section}{port}:{pin}"))).collect();
        gate_output(&mut unit, shape, inverts, inputs, "Y", &format!("{section}Y:{output}"));
        unit.finish()
    };
    Part::package(name, title, 14, pinout.iter().enumerate().map(gate).collect())
}

/// Adds the output of the gate that `shape` draws.
pub fn gate_output(
    unit: &mut UnitBuilder,
    shape: Shape,
    inverts: bool,
    inputs: Vec<Expr>,
    port: &'static str,
    pin: &str,
) {
    let combine = |left: Expr, right: Expr| match shape {
        Shape::Or => left | right,
        Shape::Xor => left ^ right,
        _ => left & right,
    };
    let value = inputs.into_iter().reduce(combine).expect("a gate has an input");
    unit.output(port, pin, if inverts { !value } else { value });
    if inverts {
        unit.invert_last_port();
    }
}
