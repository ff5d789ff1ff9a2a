//! Geometry, lettering and symbols, in plain numbers.

use super::{example, example_with};
use crate::circuit::draw::geometry::{Point, Rect, RectIndex, Side, corners, unit_steps};
use crate::circuit::draw::route::hints::range_name;
use crate::circuit::draw::symbol::Figure;
use crate::circuit::draw::text::{Style, Text};
use crate::circuit::draw::wiring::{Mark, Wire};
use crate::circuit::netlist::Board;

fn figure(board: &Board, chip: &str) -> Figure {
    Figure::new(board, board[board.chip(chip).unwrap()].symbols[0], [100, 50])
}

fn tips(board: &Board, chip: &str) -> Vec<Point> {
    figure(board, chip).pins.iter().map(|pin| [pin.tip[0] - 100, pin.tip[1] - 50]).collect()
}

#[test]
fn a_wire_is_its_corners_and_its_steps() {
    assert_eq!(corners(&[[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]]), [[0, 0], [2, 0], [2, 2]]);
    let steps: Vec<_> = unit_steps(&[[2, 0], [0, 0], [0, 1]]).collect();
    assert_eq!(steps, [([2, 0], [1, 0]), ([1, 0], [0, 0]), ([0, 0], [0, 1])]);
}

#[test]
fn rectangles_that_share_an_edge_do_not_overlap() {
    let mut index = RectIndex::default();
    index.insert(Rect::between([-9.0, -9.0], [9.0, 1.0]), ());
    assert!(index.is_clear(Rect::between([9.0, 0.0], [12.0, 4.0])));
    assert!(!index.is_clear(Rect::between([8.9, 0.0], [12.0, 4.0])));
    assert!(!index.is_clear(Rect::between([-20.0, -3.0], [-8.0, -3.0])));
}

#[test]
fn text_is_measured_and_wrapped_by_its_letters() {
    let text = Text::centred("Hi", Style::Note, 10.0, [20.0, 10.0]);
    let left = |text: Text| (text.bounds().x * 10.0).round();
    assert_eq!(
        [left(text.clone()), left(text.clone().towards(Side::Left)), left(text.towards(Side::Right))],
        [153.0, 106.0, 200.0]
    );
    assert_eq!(Style::Note.wrap("slot counter, low half", 1.0, 5.5), ["slot counter,", "low half"]);
}

#[test]
fn a_counter_has_data_above_control_and_outputs_on_the_right() {
    let left = [0, 1, 2, 3, 5, 6, 7, 8, 9].map(|row| [0, row]);
    let right = [0, 1, 2, 3, 5].map(|row| [10, row]);
    assert_eq!(tips(&example(), "U1"), [&left[..], &right[..]].concat());
}

#[test]
fn a_gates_inputs_lie_either_side_of_its_output() {
    let board = example();
    assert_eq!(tips(&board, "U2"), [[0, -1], [0, 1], [6, 0]]);
    assert_eq!(tips(&board, "U4"), [[0, -2], [0, -1], [0, 1], [0, 2], [6, 0]]);
}

#[test]
fn hints_mirror_a_symbol_and_reorder_its_pins() {
    let board = example_with(&[(r#""label": "nine","#, r#""draw": {"flip": true, "left": "B A"},"#)]);
    assert_eq!(tips(&board, "U2"), [[6, 1], [6, -1], [0, 0]]);
    assert_eq!(figure(&board, "U2").pins[2].side, Side::Left);
}

#[test]
fn an_active_low_pin_has_a_bubble_and_no_slash() {
    let counter = figure(&example(), "U1");
    assert_eq!(counter.pins.iter().filter(|pin| pin.bubble.is_some()).count(), 2);
    let words: Vec<&str> = counter.texts.iter().map(|text| text.words.as_str()).collect();
    assert!(words.contains(&"LD") && !words.contains(&"/LD"), "{words:?}");
}

#[test]
fn a_strapped_port_shows_its_value() {
    let counter = figure(&example_with(&[("0,0,0,0", "0,0,0,1")]), "U1");
    let straps: Vec<&str> =
        counter.loose_ends.iter().filter_map(|end| Some(end.text.as_ref()?.words.as_str())).collect();
    assert_eq!(straps, ["0", "0", "0", "1", "1", "1", "1", "8"]);
}

#[test]
fn a_bus_is_named_by_its_range() {
    assert_eq!(range_name(&["DF0", "DF1", "DF2", "DF7"]), "DF0..2,DF7");
    assert_eq!(range_name(&["oam_a0_n", "oam_a1_n", "HOVER"]), "oam_a0..1_n,HOVER");
    assert_eq!(range_name(&["V1F", "V2F", "V4F"]), "V1F…V4F");
}

#[test]
fn stored_wires_and_marks_read_back_as_written() {
    assert_eq!(String::from(Wire::try_from(String::from("1,2 -3,2 -3,9")).unwrap()), "1,2 -3,2 -3,9");
    for mark in ["end 1,2 left", "over 1,2 right", "flag 1,2 left", "tap-up 1,2 left", "tap-down -1,2 right"] {
        assert_eq!(String::from(Mark::try_from(String::from(mark)).unwrap()), mark);
    }
    for bad in ["", "1,2", "1,2 3,4", "1,2 1,2", "0,0 0,99999", "a,b c,d"] {
        assert!(Wire::try_from(String::from(bad)).is_err(), "{bad}");
    }
}
