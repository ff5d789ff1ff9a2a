//! `spritescope chips`.

use super::input::parse_board;
use super::{Outcome, output};
use crate::circuit::netlist::{ChipId, Provenance};
use crate::package::Package;

#[derive(clap::Args)]
pub struct Options {
    /// commando, gng or dmg, or the folder or zip of a board
    #[arg(long, value_parser = parse_board)]
    board: &'static Package,
}

#[derive(serde::Serialize)]
struct Row<'a> {
    id: &'a str,
    part: &'a str,
    sheets: Vec<&'a str>,
    role: &'a str,
    provenance: String,
    evidence: &'a Provenance,
    empty: bool,
}

/// Lists packages, sockets and cells. Resistors and stand-ins are not chips of the board.
pub fn run(Options { board }: Options) -> Outcome {
    let row = |id: ChipId| {
        let chip = &board[id];
        Row {
            id: &chip.name,
            part: chip.part.name,
            sheets: board.sheets_of_chip(id).into_iter().map(|sheet| board[sheet].name.as_str()).collect(),
            role: &chip.role,
            provenance: chip.provenance.to_string(),
            evidence: &chip.provenance,
            empty: chip.empty,
        }
    };
    output::print_rows(&board.chip_ids().filter(|&id| board[id].is_logic()).map(row).collect::<Vec<Row>>())
}
