//! Each drawing rule, shown failing on a drawing that breaks it.

use super::{FIRST, example, example_with, hint, unrouted_example};
use crate::circuit::draw::wiring::{Run, Wiring};
use crate::circuit::draw::{Placement, check};
use crate::circuit::netlist::Board;

#[track_caller]
fn assert_reports(board: &Board, words: &str) {
    let problems = check(board, FIRST);
    assert!(problems.iter().any(|problem| problem.contains(words)), "“{words}” is not among {problems:#?}");
}

/// The example, with one net of its first sheet drawn otherwise.
fn redrawn(net: &str, change: impl FnOnce(&mut Run)) -> Board {
    let mut board = example();
    let mut wiring = Wiring::stored(&Placement::new(&board, FIRST)).unwrap();
    change(wiring.nets.get_mut(net).unwrap());
    board[FIRST].wires = Some(wiring.to_json());
    board
}

fn drawn_as(net: &str, wires: &[&str], marks: &[&str]) -> Board {
    redrawn(net, |run| {
        run.wires = wires.iter().map(|&wire| String::from(wire).try_into().unwrap()).collect();
        run.marks = marks.iter().map(|&mark| String::from(mark).try_into().unwrap()).collect();
    })
}

/// From the gate, under the counter and across the clock, to the counter's load pin.
const FEEDBACK: &str = "60,22 62,22 62,30 26,30 26,23 30,23";

#[test]
fn the_example_passes_as_routed_and_as_drawn_here() {
    assert_eq!(check(&example(), FIRST), [""; 0]);
    assert_eq!(check(&drawn_as("/LAST", &[], &["end 60,22 right", "end 30,23 left"]), FIRST), [""; 0]);
}

#[test]
fn a_wire_through_a_symbol_or_text() {
    assert_reports(
        &drawn_as("/LAST", &["60,22 62,22 62,20 26,20 26,23 30,23"], &[]),
        "at 32,20: wire /LAST runs through U1",
    );
    assert_reports(&drawn_as("/LAST", &["0,9 20,9"], &[]), "wire /LAST runs through the text “Divide by ten”");
}

#[test]
fn a_wire_along_another() {
    assert_reports(&drawn_as("/LAST", &[FEEDBACK, "27,24 29,24"], &[]), "runs along wire");
}

#[test]
fn a_wire_that_ends_in_nothing() {
    assert_reports(&drawn_as("/LAST", &[FEEDBACK, "62,26 65,26"], &[]), "at 65,26: wire /LAST ends in nothing");
}

#[test]
fn a_four_way_join() {
    assert_reports(&drawn_as("/LAST", &[FEEDBACK, "61,26 64,26"], &[]), "at 62,26: wire /LAST makes a four-way join");
}

#[test]
fn a_wire_that_touches_another_net() {
    let board = drawn_as("/LAST", &["30,23 29,23 29,24"], &["end 60,22 right"]);
    assert_reports(&board, "makes a join with no dot");
    assert_reports(&board, "which the netlist keeps apart");
}

#[test]
fn a_name_on_the_wrong_pin() {
    assert_reports(
        &drawn_as("/LAST", &[FEEDBACK], &["over 22,24 right"]),
        "the name /LAST is joined to X1 pin OUT (CLK)",
    );
}

#[test]
fn a_net_in_two_pieces() {
    let board = drawn_as("/LAST", &["60,22 62,22"], &["end 30,23 left"]);
    assert_reports(&board, "U2 unit A pin 1Y is not joined to U1 pin /LD");
}

#[test]
fn a_loose_pin_and_a_loose_name() {
    let board = drawn_as("/LAST", &[], &["end 60,22 right", "end 10,29 left"]);
    assert_reports(&board, "at 30,23: U1 pin /LD is loose");
    assert_reports(&board, "at 10,29: the name /LAST is on no wire");
}

#[test]
fn a_wire_to_a_strapped_pin() {
    assert_reports(&drawn_as("/LAST", &["30,23 30,22"], &[]), "U1 pin ENT should take no wire");
}

#[test]
fn a_tap_that_misses_its_bus() {
    assert_reports(&drawn_as("N1", &["40,17 43,17"], &["tap-up 44,17 left"]), "the tap N1 meets no bus");
}

#[test]
fn a_net_that_leaves_without_a_flag() {
    assert_reports(&drawn_as("CLK", &["22,24 30,24"], &[]), "CLK leaves the sheet, but has no flag");
}

#[test]
fn things_that_touch() {
    assert_reports(&example_with(&[("[54, 22]", "[34, 20]")]), "U2 unit A touches U1");
    assert_reports(&example_with(&[("[8, 24]", "[8, 11]")]), "the text “Divide by ten” touches X1");
    assert_reports(&example_with(&[("[64, 24]", "[52, 24]")]), "a block's outline touches U2");
    assert_reports(
        &drawn_as("/LAST", &[], &["end 60,22 right", "end 61,22 right"]),
        "the name /LAST touches the name /LAST",
    );
}

#[test]
fn wires_that_are_missing_stale_or_unreadable() {
    assert_reports(&unrouted_example(&[]), "1.wires.json: is missing");
    let wires = example()[FIRST].wires.clone().unwrap();
    let cases = [
        (vec![("[54, 22]", "[55, 22]")], wires.clone(), "is stale"),
        (vec![hint(r#""named": ["/LAST"]"#)], wires.clone(), "is stale"),
        (vec![], wires.replace("\"version\": 1", "\"version\": 2"), "format version 2"),
        (vec![], wires.replace("/LAST", "/FIRST"), "names /FIRST"),
        (vec![], wires[..wires.len() / 2].into(), "EOF"),
    ];
    for (changes, wires, cause) in cases {
        let mut board = unrouted_example(&changes);
        board[FIRST].wires = Some(wires);
        assert_reports(&board, cause);
    }
}

#[test]
fn a_symbol_with_no_place_and_hints_that_are_not_met() {
    assert_reports(&example_with(&[(r#""at": [54, 22],"#, "")]), "U2 unit A needs an \"at\"");
    assert_reports(&example_with(&[("[54, 22]", "[54, -2147483648]")]), "U2 unit A needs an \"at\"");
    assert_reports(&example_with(&[(r#""label": "nine","#, r#""draw": {"left": "Z"},"#)]), "has no port Z");
    assert_reports(&example_with(&[hint(r#""flags": {"CLK": [35, 20]}"#)]), "no room for the flag of CLK");
    assert_reports(&example_with(&[hint(r#""via": {"CLK": [[35, 20]]}"#)]), "CLK cannot pass through");
}
