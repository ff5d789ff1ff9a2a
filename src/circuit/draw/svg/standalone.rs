//! A sheet as a file of its own, with its style and credit inside.

use svg::Node;
use svg::node::element::{Description, SVG, Style, Title};

use super::elements::{units, view_box};
use super::{sheet, title};
use crate::circuit::draw::Drawing;
use crate::circuit::draw::frame::credit;
use crate::circuit::draw::lettering::{Lettering, OVERHANG, View};

const STYLE: &str = include_str!("../../../../style/sheet.css");

pub fn for_print(drawing: &Drawing) -> String {
    let (paper, (root, _)) = (drawing.frame.paper, sheet(drawing, &Lettering::full(drawing)));
    with_preamble(drawing, root.set("width", units(paper.width)).set("height", units(paper.height)), "")
}

/// The circuit alone, as large as in the view.
pub fn for_screen(drawing: &Drawing, view: View, lettering: &Lettering) -> String {
    let (area, class) = (drawing.circuit.grown(OVERHANG / view.pixels_per_step), view.detail().class());
    let [width, height] = [area.width, area.height].map(|steps| (steps * view.pixels_per_step).round());
    let root = sheet(drawing, lettering).0.set("class", format!("sheet {class}")).set("viewBox", view_box(area));
    let own_rule = STYLE.split_once(&format!("svg.sheet.{class} {{")).and_then(|(_, rest)| rest.split('}').next());
    with_preamble(drawing, root.set("width", width).set("height", height), own_rule.unwrap_or_default())
}

fn with_preamble(drawing: &Drawing, mut root: SVG, overrides: &str) -> String {
    let preamble: [Box<dyn Node>; 3] = [
        Title::new(title(drawing)).into(),
        Description::new().add(svg::node::Text::new(credit(drawing.placement.board))).into(),
        Style::new(plain_style(overrides)).into(),
    ];
    root.get_children_mut().into_iter().for_each(|children| drop(children.splice(0..0, preamble.clone())));
    format!("{root}\n")
}

/// The stylesheet with its variables replaced by their light values, since few programs but browsers read them.
fn plain_style(overrides: &str) -> String {
    let mut style = String::from(STYLE);
    let lines = overrides.lines().chain(STYLE.lines());
    for (name, value) in lines.filter_map(|line| line.trim().strip_prefix("--")?.split_once(": ")) {
        style = style.replace(&format!("var(--{name})"), value.trim_end_matches(';'));
    }
    style
}
