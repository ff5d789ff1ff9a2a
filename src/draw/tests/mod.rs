//! Most of these draw the small board of `docs/board-format.md`, which keeps that page true.

mod lettering;
mod routing;
mod rules;
mod shapes;
mod sheets;

use super::route;
use crate::netlist::{Board, SheetId, load};

const MANUAL: &str = include_str!("../../../docs/board-format.md");
const FIRST: SheetId = SheetId(0);

pub fn example() -> Board {
    example_with(&[])
}

/// The example, routed after these replacements in its text.
pub fn example_with(changes: &[(&str, &str)]) -> Board {
    let mut board = unrouted_example(changes);
    for sheet in board.sheet_ids() {
        board.sheets[sheet.index()].wires = Some(route(&board, sheet).unwrap());
    }
    board
}

fn unrouted_example(changes: &[(&str, &str)]) -> Board {
    let manual = changes.iter().fold(String::from(MANUAL), |manual, (from, to)| {
        assert!(manual.contains(from), "the example has no {from}");
        manual.replace(from, to)
    });
    let file = |name: &str| Some(manual.split_once(&format!("```json {name}"))?.1.split_once("```")?.0.into());
    load(&|name| Ok(file(name))).unwrap()
}

/// The change that adds hints to the first sheet.
fn hint(hints: &str) -> (&'static str, &str) {
    (r#""wired": ["/LAST"]"#, hints)
}
