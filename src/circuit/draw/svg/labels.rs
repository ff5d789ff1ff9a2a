//! Labels as SVG.

use svg::Node;
use svg::node::element::Group;

use super::elements::{group, path, text};
use crate::circuit::draw::geometry::{Rect, polyline, rectangle};
use crate::circuit::draw::lettering::{Backing, Flag, Label};
use crate::circuit::draw::signal::Direction;
use crate::circuit::draw::text::Text;
use crate::circuit::netlist::Board;

/// Each live value is an empty `text[data-value]`, in the order of the labels.
pub fn labels(board: &Board, labels: &[Label]) -> Group {
    let mut all = group("labels");
    for label in labels {
        if let Some(leader) = &label.leader {
            all.append(path("leader", &polyline(leader)));
        }
        if let Some((backing, area)) = label.backing {
            let class = match backing {
                Backing::Plate => "plate",
                Backing::Cover => "cover",
                Backing::ReachedCover => "cover reached",
            };
            all.append(path(class, &rectangle(area)));
        }
        match &label.flag {
            Some(to) => all.append(flag(board, to, &label.texts)),
            None => label.texts.iter().for_each(|words| all.append(text(words))),
        }
        if let Some((slot, _)) = &label.value {
            all.append(text(&Text { words: String::new(), ..slot.clone() }).set("data-value", ""));
        }
    }
    all
}

fn flag(board: &Board, flag: &Flag, names: &[Text]) -> Group {
    let direction = match flag.direction {
        Direction::In => "in",
        Direction::Out => "out",
        Direction::Both => "both",
    };
    let mut drawn = group("flag").set("data-to", board[flag.to].name.as_str()).set("data-direction", direction);
    if let Some(whole) = Rect::around(names.iter().chain(flag.destinations.iter().map(|(_, it)| it)).map(Text::bounds))
    {
        drawn.append(path("target", &rectangle(whole)));
    }
    if !flag.outline.is_empty() {
        drawn.append(path("pennant", &flag.outline));
    }
    names.iter().for_each(|name| drawn.append(text(name)));
    for (sheet, number) in &flag.destinations {
        drawn.append(text(number).set("data-to", board[*sheet].name.as_str()));
    }
    drawn
}
