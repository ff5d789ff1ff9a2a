//! What a reader can work or watch: switches, buttons and lamps.

use super::{Part, PartKind, Shape, UnitBuilder};

pub fn parts() -> Vec<Part> {
    let mut lamp = UnitBuilder::new(Shape::Lamp);
    lamp.data("A", "");
    vec![
        input("SWITCH", "Switch", Shape::Switch).described(
            "This switch gives 0 or 1, and stays where it is put. It starts at 0, and it does not bounce.",
            "",
        ),
        input("BUTTON", "Push button", Shape::Button)
            .described("This button gives 1 while it is pressed, and 0 otherwise. It does not bounce.", ""),
        Part::bare("LED", "Light-emitting diode", PartKind::Control, vec![lamp.finish()])
            .described("This lamp is lit while something drives its net high. Its resistor is not drawn.", ""),
    ]
}

fn input(name: &'static str, title: &'static str, shape: Shape) -> Part {
    let mut unit = UnitBuilder::new(shape);
    let level = unit.register("level", 1);
    unit.output("OUT", "", level);
    Part::bare(name, title, PartKind::Control, vec![unit.finish()])
}
