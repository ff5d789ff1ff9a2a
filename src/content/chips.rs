//! Lists of chips, made from the netlist: for the index, the end of a story and tables of gates.

use std::collections::{BTreeMap, BTreeSet};

use super::Document;
use super::figure::View;
use crate::circuit::netlist::{ChipId, NetId, PinRef, SheetId};
use crate::circuit::parts::Part;
use crate::package::Package;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Name,
    Part,
    Sheet,
    Evidence,
}

/// A name cut into runs of digits and of other signs, so that 9B sorts before 10E.
fn natural(name: &str) -> Vec<(u32, String)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_utf8_lossy);
    runs.map(|run| run.parse().map_or_else(|_| (u32::MAX, run.to_string()), |number| (number, String::new()))).collect()
}

pub fn sorted(board: &Package, mut chips: Vec<ChipId>, order: Order) -> Vec<ChipId> {
    chips.sort_by_cached_key(|&chip| natural(&board[chip].name));
    match order {
        Order::Name => {}
        Order::Part => chips.sort_by_cached_key(|&chip| natural(board[chip].part.name)),
        Order::Sheet => chips.sort_by_cached_key(|&chip| board.sheets_of_chip(chip)),
        Order::Evidence => chips.sort_by_cached_key(|&chip| evidence(board, chip)),
    }
    chips
}

/// Whether its name, part or job has every word of the query.
pub fn matches(board: &Package, chip: ChipId, query: &str) -> bool {
    let chip = &board[chip];
    let text = [&chip.name, chip.part.name, &chip.part.short_name(), chip.part.title, &chip.label, &chip.role]
        .join(" ")
        .to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// How its designator and its wiring are known, in a few words.
pub fn evidence(board: &Package, chip: ChipId) -> String {
    let known = &board[chip].provenance;
    let how = if known.designator == known.wiring {
        known.wiring.word().into()
    } else {
        format!("name {}; wiring {}", known.designator.word(), known.wiring.word())
    };
    if known.drawings.is_empty() { how } else { format!("{how} ({})", known.drawings.join("; ")) }
}

pub fn on_sheet(board: &Package, sheet: SheetId) -> Vec<ChipId> {
    let chips: BTreeSet<ChipId> = board[sheet].symbols.iter().map(|&symbol| board[symbol].chip).collect();
    chips.into_iter().collect()
}

/// Fitted packages and die cells, without resistors, stand-ins or empty sockets.
pub fn count_fitted(board: &Package, chips: impl IntoIterator<Item = ChipId>) -> usize {
    chips.into_iter().filter(|&chip| board[chip].is_logic() && !board[chip].empty).count()
}

/// A count of fitted chips, with the board's word for them.
pub fn tally(board: &Package, chips: impl IntoIterator<Item = ChipId>) -> String {
    let on_a_die = board.chips.iter().any(|chip| chip.part.kind == crate::circuit::parts::PartKind::Cell);
    match count_fitted(board, chips) {
        0 => "stand-ins only".into(),
        count => format!("{count} {}", if on_a_die { "cells" } else { "chips" }),
    }
}

/// The chips of a board that a page names or shows.
pub fn in_document(board: &Package, document: &Document) -> Vec<ChipId> {
    let references = document.references().into_iter().filter(|reference| reference.link.board == Some(board));
    let mut chips: BTreeSet<ChipId> = references.flat_map(|reference| reference.link.selection.chips.clone()).collect();
    let boards = document.sections.iter().filter_map(|section| section.figure()).flat_map(|figure| &figure.boards);
    for view in boards.filter(|stage| stage.link.board == Some(board)).flat_map(|stage| &stage.views) {
        if let View::Sheet(_, symbols) = view {
            chips.extend(symbols.iter().map(|&symbol| board[symbol].chip));
        }
    }
    chips.into_iter().collect()
}

/// The nets that a chip reads and those that it drives, each once, in pin order.
pub fn inputs_and_outputs(board: &Package, chip: ChipId) -> [Vec<NetId>; 2] {
    [false, true].map(|outputs| {
        let mut seen: BTreeSet<NetId> = BTreeSet::new();
        let pins = board.pins_of(chip).filter(|&pin: &PinRef| board.pin(pin).0.role.drives() == outputs);
        pins.filter_map(|pin| board.connection(pin).net())
            .filter(|&net| !board[net].unused && seen.insert(net))
            .collect()
    })
}

/// Each board that uses a part, with its chips of that type.
pub fn uses(part: &Part) -> Vec<(&'static Package, Vec<ChipId>)> {
    let of_type = |board: &Package| board.chip_ids().filter(|&chip| board[chip].part.name == part.name).collect();
    let uses = crate::package::builtins().map(|board| (board, sorted(board, of_type(board), Order::Name)));
    uses.filter(|(_, chips)| !chips.is_empty()).collect()
}

/// The parts that a board uses, each with its number of chips.
pub fn parts_of(board: &Package) -> Vec<(&'static Part, usize)> {
    let mut parts: BTreeMap<Vec<(u32, String)>, (&'static Part, usize)> = BTreeMap::new();
    for chip in board.chips.iter().filter(|chip| chip.is_logic() && !chip.empty) {
        parts.entry(natural(chip.part.name)).or_insert((chip.part, 0)).1 += 1;
    }
    parts.into_values().collect()
}
