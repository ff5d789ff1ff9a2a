//! Most of these draw the small board of `docs/board-format.md`, which keeps that page true.

mod lettering;
mod routing;
mod rules;
mod shapes;
mod sheets;
mod sizes;

use super::route;
use crate::circuit::netlist::{Board, SheetId, load};

const MANUAL: &str = include_str!("../../../../docs/board-format.md");
const FIRST: SheetId = SheetId(0);

pub fn example() -> Board {
    example_with(&[])
}

/// The example with jumpers, resistors and names as Capcom wrote them on its second sheet.
pub fn example_with_passives() -> Board {
    let passives = r#"
        { "id": "J1", "part": "JUMPER", "at": [44, 4], "pins": { "A": "L0", "Y": "4/3H" } },
        { "id": "J2", "part": "JUMPER", "empty": true, "at": [44, 8], "pins": { "A": "L1", "Y": "4/3H" } },
        { "id": "J3", "part": "JUMPER", "empty": true, "at": [44, 30], "pins": { "A": "0", "Y": "/24/96TM" } },
        { "id": "J4", "part": "JUMPER", "at": [44, 34], "pins": { "A": "0", "Y": "CMP.SYNC" } },
        { "id": "RA1", "part": "SIP4", "at": [62, 30], "pins": { "R": "/24/96TM,CMP.SYNC,-,-" } },
        { "id": "R1-5", "part": "LADDER5", "at": [62, 12], "pins": { "D": "4/3H,L1..3", "BLANK": "CMP.SYNC" } },
        { "id": "U4", "#;
    let connectors = r#""connectors": { "CN-1": { "A1..4": "N0..3", "C18": "CLK" } }, "sheets":"#;
    example_with(&[(r#"{ "id": "U4", "#, passives), ("[40, 12]", "[44, 20]"), (r#""sheets":"#, connectors)])
}

/// The example, routed after these replacements in its text.
pub fn example_with(changes: &[(&str, &str)]) -> Board {
    let mut board = unrouted_example(changes);
    for sheet in board.sheet_ids() {
        board[sheet].wires = Some(route(&board, sheet).unwrap());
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

#[test]
fn passives_and_connector_pins_are_drawn_within_the_rules() {
    let board = example_with_passives();
    for sheet in board.sheet_ids() {
        assert_eq!(super::check(&board, sheet), [""; 0]);
    }
    let svg = String::from_utf8(super::export_sheet(&board, SheetId(1)).1).unwrap();
    assert!(["(C18)", "(A4)", "2.2k"].iter().all(|words| svg.contains(words)));
}
