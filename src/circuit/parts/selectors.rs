//! Decoders and multiplexers.

use super::builder::numbered;
use super::{Expr, Part, Shape, Unit, UnitBuilder};

pub fn parts() -> Vec<Part> {
    vec![
        Part::package("74LS138", "3-to-8 decoder", 16, vec![decoder8()]).described(
            "A three-bit number picks one of eight outputs. That output goes low while all three enables are active.",
            "G1 /G2A /G2B A | Y
             L X X X | H | off
             X H X X | H | off
             X X H X | H | off
             H L L 0 | HHHHHHHL
             H L L 1 | HHHHHHLH
             H L L 2 | HHHHHLHH
             H L L 3 | HHHHLHHH
             H L L 4 | HHHLHHHH
             H L L 5 | HHLHHHHH
             H L L 6 | HLHHHHHH
             H L L 7 | LHHHHHHH",
        ),
        Part::package(
            "74LS139",
            "Dual 2-to-4 decoder",
            16,
            vec![decoder4(1, [2, 3, 1], [4, 5, 6, 7]), decoder4(2, [14, 13, 15], [12, 11, 10, 9])],
        )
        .described(
            "The two-bit number on B and A picks one of four outputs. That output goes low while /G is low.",
            "/G B A | Y\n H X X | H | off\n L L L | HHHL\n L L H | HHLH\n L H L | HLHH\n L H H | LHHH",
        ),
        Part::package("74LS153", "Dual 4-to-1 multiplexer", 16, vec![four_way()]).described(
            "This chip has two selectors. Each passes one of its four inputs to its output, and the two-bit number on \
             B and A chooses which.",
            "/1G /2G B A 1C 2C | Y
             H X X X X X | XL | 1Y off
             L X L L XXXa X | Xa | 1C0
             L X L H XXaX X | Xa | 1C1
             L X H L XaXX X | Xa | 1C2
             L X H H aXXX X | Xa | 1C3
             X H X X X X | LX | 2Y off
             X L L L X XXXb | bX | 2C0
             X L L H X XXbX | bX | 2C1
             X L H L X XbXX | bX | 2C2
             X L H H X bXXX | bX | 2C3",
        ),
        Part::package("74LS157", "Quad 2-to-1 multiplexer", 16, vec![two_way(false)]).described(
            "This selector passes its four A inputs while S is low, and its four B inputs while S is high. When it is \
             disabled, its outputs are low.",
            "/G S A B | Y\n H X X X | L | off\n L L a X | a | A\n L H X b | b | B",
        ),
        Part::package("74LS257", "Quad 2-to-1 multiplexer, three-state", 16, vec![two_way(true)]).described(
            "This selector passes its four A inputs while S is low, and its four B inputs while S is high. When it is \
             disabled, it disconnects its outputs, so it can share a bus.",
            "/OE S A B | Y\n H X X X | Z | off\n L L a X | a | A\n L H X b | b | B",
        ),
    ]
}

/// All ones but for the bit that `number` names, while enabled.
fn one_cold(number: &Expr, enabled: &Expr) -> Expr {
    let outputs = 1u8 << number.width;
    Expr::concat((0..outputs).map(|output| !(number.equals(output.into()) & enabled)))
}

fn decoder8() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let number = unit.data("A", "A:1 B:2 C:3");
    let enabled = unit.control("G1", "G1:6") & !unit.control("/G2A", "/G2A:4") & !unit.control("/G2B", "/G2B:5");
    unit.output("Y", &numbered("/Y#", 0, &[15, 14, 13, 12, 11, 10, 9, 7]), one_cold(&number, &enabled));
    unit.finish()
}

fn decoder4(n: u8, [a, b, enable]: [u8; 3], outputs: [u8; 4]) -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let number = Expr::concat([unit.data("A", &format!("{n}A:{a}")), unit.data("B", &format!("{n}B:{b}"))]);
    let enabled = !unit.control("/G", &format!("/{n}G:{enable}"));
    unit.output("Y", &numbered(&format!("/{n}Y#"), 0, &outputs), one_cold(&number, &enabled));
    unit.finish()
}

fn four_way() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let inputs =
        [unit.data("1C", &numbered("1C#", 0, &[6, 5, 4, 3])), unit.data("2C", &numbered("2C#", 0, &[10, 11, 12, 13]))];
    let number = Expr::concat([unit.control("A", "A:14"), unit.control("B", "B:2")]);
    let enables = [!unit.control("/1G", "/1G:1"), !unit.control("/2G", "/2G:15")];
    let picked =
        inputs.iter().zip(enables).map(|(input, enabled)| number.select((0..4).map(|bit| input.bit(bit))) & enabled);
    unit.output("Y", "1Y:7 2Y:9", Expr::concat(picked));
    unit.finish()
}

fn two_way(three_state: bool) -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let a = unit.data("A", &numbered("#A", 1, &[2, 5, 11, 14]));
    let b = unit.data("B", &numbered("#B", 1, &[3, 6, 10, 13]));
    let picked = unit.control("S", "S:1").choose(&b, &a);
    let outputs = numbered("#Y", 1, &[4, 7, 9, 12]);
    if three_state {
        let enabled = !unit.control("/OE", "/OE:15");
        unit.three_state("Y", &outputs, picked, enabled);
    } else {
        let disabled = unit.control("/G", "/G:15");
        unit.output("Y", &outputs, disabled.choose(&Expr::constant(0, 4), &picked));
    }
    unit.finish()
}
