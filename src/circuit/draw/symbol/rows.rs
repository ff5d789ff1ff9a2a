//! Which side of a symbol each pin is on, and in which row.

use crate::circuit::netlist::layout::SymbolHints;
use crate::circuit::parts::{Port, PortRole, Shape, Unit};

const GAP: &str = "_";

/// Pin indices from the top. `None` is an empty row.
pub type Column = Vec<Option<usize>>;

/// The input side and the output side.
pub fn columns(unit: &Unit, hints: &SymbolHints) -> [Column; 2] {
    let mut placed: Vec<&str> = vec![];
    let mut columns: [Column; 2] = [&hints.left, &hints.right].map(|hint| {
        let mut column = Column::new();
        for name in hint.iter().flat_map(|hint| hint.split_whitespace()) {
            match unit.port(name) {
                Some(port) if !placed.contains(&port.name) => {
                    placed.push(port.name);
                    column.extend(rows_of(port));
                }
                _ => column.push(None),
            }
        }
        column
    });

    let mut remaining: Vec<&Port> = unit.ports.iter().filter(|port| !placed.contains(&port.name)).collect();
    // An optional port makes no symbol taller: it takes the empty row before the controls or, if a hint has
    // arranged that side without it, a row on the other.
    remaining.sort_by_key(|port| (matches!(port.role, PortRole::Control | PortRole::Clock), !port.optional));
    for port in remaining {
        let crowded_out = port.optional && hints.left.is_some();
        let column = &mut columns[usize::from(crowded_out || is_on_output_side(unit, port))];
        let follows_wide_port = column.last().copied().flatten().map(|pin| unit.pin(pin).0.pins.len() > 1);
        if (crowded_out || !port.optional) && follows_wide_port.is_some_and(|wide| wide || port.pins.len() > 1) {
            column.push(None);
        }
        column.extend(rows_of(port));
    }
    columns
}

/// A name in the hints that is no port of the unit.
pub fn unknown_port<'a>(unit: &Unit, hints: &'a SymbolHints) -> Option<&'a str> {
    let mut names = hints.left.iter().chain(&hints.right).flat_map(|hint| hint.split_whitespace());
    names.find(|&name| name != GAP && unit.port(name).is_none())
}

fn rows_of(port: &Port) -> impl Iterator<Item = Option<usize>> {
    (0..port.pins.len()).map(|bit| Some(usize::from(port.first) + bit))
}

fn is_on_output_side(unit: &Unit, port: &Port) -> bool {
    match port.role {
        PortRole::Output => unit.shape != Shape::PullUp,
        // A transceiver has no plain inputs, so its first port takes their place.
        PortRole::Bidirectional => port.first > 0 || unit.ports.iter().any(|port| port.role == PortRole::Data),
        _ => false,
    }
}
