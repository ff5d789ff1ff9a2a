//! Counters.

use super::registers::output_register;
use super::{Expr, Part, Shape, Unit, UnitBuilder};

const COUNTING: &str = "H L X X ↑ d X | d X | load
     H H H H ↑ X X | q+1 X | count
     H H L X ↑ X X | q X | hold
     H H X L ↑ X X | q L | hold
     H X X H L X 15 | 15 H | carry at 15
     H X X X L X 14 | 14 L | no carry below 15";

pub fn parts() -> Vec<Part> {
    let table = |clearing: &str| format!("/CLR /LD ENP ENT CLK D q | Q RCO\n{clearing}\n{COUNTING}");
    vec![
        Part::package("74LS161", "4-bit counter, immediate clear", 16, vec![counter(false)]).described(
            "This counter counts from 0 to 15. It steps when the clock rises while both enables are high, or it can \
             load a starting value instead. RCO enables the next counter of a chain. /CLR clears it at once.",
            &table("L X X X X X X | L L | clear"),
        ),
        Part::package("74LS163", "4-bit counter, clocked clear", 16, vec![counter(true)]).described(
            "This counter counts from 0 to 15. It steps when the clock rises while both enables are high, or it can \
             load a starting value instead. RCO enables the next counter of a chain. /CLR waits for the clock.",
            &table("L X X X ↑ X X | L L | clear\nL X X X L X X | q X | wait for the clock"),
        ),
        Part::package(
            "74LS393",
            "Dual 4-bit counter",
            14,
            vec![ripple(1, [1, 2, 3, 4, 5, 6]), ripple(2, [13, 12, 11, 10, 9, 8])],
        )
        .described(
            "Each half counts from 0 to 15, and steps when its clock falls. QD can therefore clock the next \
                 counter. The real chip's outputs change one after another, but here they change together.",
            "CLR /CLK | Q\n H X | L | clear\n L ↓ | q+1 | count\n L ↑ | q | hold",
        ),
        Part::package("74LS590", "8-bit counter with an output register", 16, vec![registered_counter()]).described(
            "This counter steps when CCLK rises while /CCKEN is low. The outputs show the count only when RCLK rises, \
             so with the two clocks joined they are one count behind. /RCO is low while the count is 255.",
            "/CCLR /CCKEN CCLK RCLK /OE q | Q /RCO q
             L X X X X X | X H L | clear the counter
             H L ↑ X X X | X X q+1 | count
             H H ↑ X X X | X X q | hold
             H X L X X 255 | X L q | carry at 255
             H X L X X 254 | X H q | no carry below 255
             H X X ↑ L X | q X q | copy to the outputs
             H L ↑ ↑ L X | q X q+1 | copy, then count
             X X X X H X | Z X X | outputs off",
        ),
    ]
}

fn counter(clocked_clear: bool) -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let count = unit.register("Q", 4);
    let d = unit.data("D", "A:3 B:4 C:5 D:6");
    let enp = unit.control("ENP", "ENP:7");
    let ent = unit.control("ENT", "ENT:10");
    let load = !unit.control("/LD", "/LD:9");
    let clock = unit.clock("CLK", "CLK:2");
    let clear = !unit.control("/CLR", "/CLR:1");
    let next = load.choose(&d, &(&count + (enp & &ent).widened(4)));
    if clocked_clear {
        unit.on_rise(&count, &clock, clear.choose(&Expr::constant(0, 4), &next));
    } else {
        unit.on_rise(&count, &clock, next);
        unit.clear_when(&count, clear);
    }
    unit.output("Q", "QA:14 QB:13 QC:12 QD:11", count.clone());
    unit.output("RCO", "RCO:15", count.all_ones() & ent);
    unit.finish()
}

fn ripple(n: u8, [clock, clear, a, b, c, d]: [u8; 6]) -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let count = unit.register("Q", 4);
    let clock = unit.clock("/CLK", &format!("/{n}CLK:{clock}"));
    let clear = unit.control("CLR", &format!("{n}CLR:{clear}"));
    unit.on_rise(&count, &!clock, &count + Expr::constant(1, 4));
    unit.clear_when(&count, clear);
    unit.output("Q", &format!("{n}QA:{a} {n}QB:{b} {n}QC:{c} {n}QD:{d}"), count);
    unit.finish()
}

fn registered_counter() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let count = unit.register("count", 8);
    let enabled = !unit.control("/CCKEN", "/CCKEN:12");
    let clock = unit.clock("CCLK", "CCLK:11");
    let clear = !unit.control("/CCLR", "/CCLR:10");
    unit.on_rise(&count, &clock, &count + enabled.widened(8));
    unit.clear_when(&count, clear);
    output_register(&mut unit, &count, "RCLK:13", "/OE:14");
    unit.output("/RCO", "/RCO:9", !count.all_ones());
    unit.finish()
}
