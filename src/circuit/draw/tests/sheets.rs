//! Whole sheets: the built-in ones, and the SVG that the page relies on.

use super::{FIRST, example, example_with, unrouted_example};
use crate::circuit::draw::lettering::{Lettering, Owner, Value};
use crate::circuit::draw::{Drawing, Rect, check, export};
use crate::circuit::netlist::{Board, SheetId};
use crate::package::{built_in, builtin};

fn full_svg(board: &Board, sheet: SheetId) -> String {
    let drawing = Drawing::new(board, sheet);
    drawing.svg(&Lettering::full(&drawing)).0
}

#[test]
fn every_built_in_sheet_passes_and_has_its_hooks() {
    let mut sheets: usize = 0;
    for board in built_in::IDS.iter().filter_map(|id| builtin(id)) {
        for sheet in board.sheet_ids() {
            assert_eq!(check(board, sheet), [""; 0], "{}", board.id);
            let svg = full_svg(board, sheet);
            let nets = board.net_ids().filter(|&net| board.sheets_of_net(net).contains(&sheet)).count();
            assert_eq!(svg.matches(" data-net=").count(), nets);
            assert_eq!(svg.matches(" data-chip=").count(), board[sheet].symbols.len());
            sheets += 1;
        }
    }
    assert_eq!(sheets, 9 + 12 + 23);
}

#[test]
fn flags_give_their_direction_and_destination() {
    let board = example();
    let flags = |sheet, attributes: &str| full_svg(&board, sheet).matches(attributes).count();
    assert_eq!(flags(FIRST, r#"data-direction="out" data-to="2""#), 2);
    assert_eq!(flags(board.sheet("2").unwrap(), r#"data-direction="in" data-to="1""#), 2);
}

#[test]
fn a_counter_and_a_bus_each_have_a_value() {
    let board = example();
    let lettering = Lettering::full(&Drawing::new(&board, FIRST));
    let values = lettering.labels.into_values().flatten().filter_map(|label| label.value).map(|(_, value)| value);
    let (nets, counter) = (board.bus("N0..3").unwrap(), board[board.chip("U1").unwrap()].symbols[0]);
    assert_eq!(values.collect::<Vec<_>>(), [Value::Bus(nets.clone()), Value::Outputs(counter, nets)]);
}

#[test]
fn a_chip_wired_to_its_bus_backwards_shows_the_value_of_the_bus() {
    let board = builtin("commando").unwrap();
    let buffer = board[board.chip("2D").unwrap()].symbols[0];
    let lettering = Lettering::full(&Drawing::new(board, board[buffer].sheet));
    let (_, value) = lettering.labels[&Owner::Symbol(buffer)][0].value.clone().unwrap();
    assert_eq!(value, Value::Outputs(buffer, board.bus("DE0..7").unwrap()));
}

#[test]
fn bounds_are_in_svg_units_and_inside_the_sheet() {
    let board = example();
    let drawing = Drawing::new(&board, FIRST);
    let (gate, net) = (
        drawing.symbol_bounds(board[board.chip("U2").unwrap()].symbols[0]).unwrap(),
        drawing.net_bounds(board.net("/LAST").unwrap()).unwrap(),
    );
    assert!(gate.overlaps(Rect::between([565.0, 215.0], [575.0, 225.0])) && gate.width < 61.0, "{gate:?}");
    assert!(net.x < 300.0 && net.right() > 600.0, "{net:?}");
    assert!(drawing.bounds().x < net.x && drawing.bounds().right() > net.right());
    assert_eq!(drawing.symbol_bounds(board[board.chip("U3").unwrap()].symbols[0]), None);
}

#[test]
fn a_sheet_with_no_wires_is_drawn_with_names() {
    assert_eq!(full_svg(&unrouted_example(&[]), FIRST).lines().filter(|line| *line == "/LAST").count(), 2);
}

#[test]
fn text_from_a_board_stays_text() {
    let board = example_with(&[("Divide by ten", "<script>&"), ("U2", r#"\"><b"#)]);
    let svg = full_svg(&board, FIRST);
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script") && !svg.contains("<b"));
}

#[test]
fn an_exported_sheet_carries_its_credit_and_needs_no_variables() {
    let files = export(builtin("dmg").unwrap()).unwrap();
    assert_eq!(files[0].0, "dmg-1.svg");
    for (name, bytes) in files {
        let svg = String::from_utf8(bytes).unwrap();
        assert!(svg.contains("CC BY-SA 4.0") && svg.contains("<style>") && !svg.contains("var(--"), "{name}");
    }
}
