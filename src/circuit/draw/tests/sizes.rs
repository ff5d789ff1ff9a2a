//! Sheets far larger or more crowded than a real one.

use serde_json::{Value, json};

use super::FIRST;
use crate::circuit::draw::route::{EXACT_STEPS, MOST_WIRED, route_counting_steps};
use crate::circuit::draw::wiring::Wiring;
use crate::circuit::draw::{Placement, check};
use crate::circuit::netlist::Board;
use crate::circuit::netlist::tests::{nand, small_board};

fn placed(mut chip: Value, at: [i32; 2]) -> Value {
    chip["at"] = json!(at);
    chip
}

/// With the steps that the router's searches took.
fn routed(sheet: Value) -> (Board, u64) {
    let mut board = small_board(sheet).unwrap();
    let (wires, steps) = route_counting_steps(&board, FIRST).unwrap();
    board[FIRST].wires = Some(wires);
    (board, steps)
}

/// A chain of gates in rows, which all share the first one's output too.
fn gates(count: i32) -> Value {
    let gate = |n: i32| {
        let [before, shared] = [n - 1, 0].map(|from| if n == 0 { "1".into() } else { format!("Y{from}") });
        placed(nand(&format!("U{n}"), &before, &shared, &format!("Y{n}")), [n % 16 * 16, n / 16 * 10])
    };
    json!({"chips": (0..count).map(gate).collect::<Vec<Value>>()})
}

#[test]
fn three_times_the_gates_take_about_three_times_the_search() {
    let [(_, fewer), (board, more)] = [2, 6].map(|times| routed(gates(times * MOST_WIRED as i32)));
    assert!(more < 4 * fewer, "{fewer} and {more}");
    assert_eq!(check(&board, FIRST), [""; 0]);
}

#[test]
fn chips_in_the_far_corners_are_wired_with_a_short_search() {
    let corners = [[-990, -990], [990, 990], [-990, 990], [990, -990]].into_iter().zip(0..);
    let gate = |(at, n)| placed(nand(&format!("U{n}"), &format!("Y{}", (n + 3) % 4), "1", &format!("Y{n}")), at);
    let (board, steps) =
        routed(json!({"chips": corners.map(gate).collect::<Vec<Value>>(), "layout": {"wired": ["Y0..3"]}}));
    assert!(steps < 4 * EXACT_STEPS, "{steps}");
    assert_eq!(check(&board, FIRST), [""; 0]);
    let wiring = Wiring::stored(&Placement::new(&board, FIRST)).unwrap();
    assert!(wiring.nets.values().all(|run| run.steps().count() > 1900));
}

#[test]
fn stacked_symbols_give_a_short_report() {
    let chips: Vec<Value> = (0..1024).map(|n| placed(nand(&format!("U{n}"), "1", "1", "-"), [0, 0])).collect();
    let problems = check(&routed(json!({"chips": chips})).0, FIRST);
    assert!(problems[0].contains("U1 unit A touches U0 unit A"), "{}", problems[0]);
    assert_eq!(problems[50..], ["1.json: has more problems than these 50"]);
}
