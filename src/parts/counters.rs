//! The synchronous counters, which differ only in when their clear acts.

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
