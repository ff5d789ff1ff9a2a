//! The binary adder.

use super::builder::numbered;
use super::{Part, Shape, UnitBuilder};

pub fn parts() -> Vec<Part> {
    let mut unit = UnitBuilder::new(Shape::Box);
    let a = unit.data("A", &numbered("A#", 1, &[5, 3, 14, 12]));
    let b = unit.data("B", &numbered("B#", 1, &[6, 2, 15, 11]));
    let carry = unit.control("CI", "C0:7");
    let sum = a.widened(5) + b.widened(5) + carry.widened(5);
    unit.output("S", &numbered("S#", 1, &[4, 1, 13, 10]), sum.slice(0, 4));
    unit.output("CO", "C4:9", sum.bit(4));
    vec![Part::package("74LS283", "4-bit adder", 16, vec![unit.finish()]).described(
        "This chip adds two four-bit numbers and a carry, and needs no clock. Two of them add bytes when the carry of \
         one feeds the other. To subtract a number, a board adds its inverse.",
        "A B CI | S CO
         a b c | a+b+c (a+b+c)÷16 | the low four bits of the sum, and the fifth
         6 9 L | 15 L | the largest sum without a carry
         6 9 H | 0 H | one more",
    )]
}
