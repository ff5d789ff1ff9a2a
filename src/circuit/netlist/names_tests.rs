//! Finding things by pin, by cell and by the names of earlier releases.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::tests::{board_with, crystal, nand};
use super::*;
use crate::package::builtin;

/// The gates of the old U1 are now in 1A and 2A, and the old 1A was today's 2A.
pub fn renamed_board() -> Board {
    with_aliases(json!({
        "version": 1,
        "chips": {"U2": "2A", "1A": "2A"},
        "moved": {"U1": {"part": "74LS00", "sections": {"A": "1A.B", "B": "2A", "C": "-"},
            "pins": {"1,2": "1A.5,1A.4"}}},
        "nets": {"OLD0..2": "4/3H,2A.3,6MB", "6MB": "CMP.SYNC"},
        "gone": [{"chips": "U9", "nets": "W0..1", "says": "1A does its job.", "nearest": "1A"}]
    }))
    .unwrap()
}

fn with_aliases(aliases: Value) -> Result<Board, LoadError> {
    let gate = |unit: &str, a: &str, y: &str| json!({"unit": unit, "pins": {"A": a, "B": "1", "Y": y}});
    let two = json!({"id": "1A", "part": "74LS00", "units": [gate("A", "CLK", "6MB"), gate("B", "6MB", "4/3H")]});
    let chips = [crystal(), two, nand("2A", "4/3H", "CLK", "/24/96TM"), nand("A-2A", "/24/96TM", "1", "CMP.SYNC")];
    board_with(json!({"chips": chips}), json!({}), Some(aliases))
}

#[test]
fn a_net_is_found_by_name_pin_or_alias_and_today_s_name_wins() {
    let board = renamed_board();
    let found = |reading: Reading, names: &str| -> Vec<&str> {
        board.names_read(reading).bus(names).unwrap().into_iter().map(|net| board[net].name.as_str()).collect()
    };
    assert_eq!(found(Reading::TodayFirst, "cmp.sync,2a.3,2A.1Y,U2.1"), ["CMP.SYNC", "/24/96TM", "/24/96TM", "4/3H"]);
    assert_eq!(found(Reading::TodayFirst, "old0..2"), ["4/3H", "/24/96TM", "6MB"]);
    assert_eq!(found(Reading::TodayFirst, "U1.3,U1.2,U1.2Y"), ["4/3H", "6MB", "/24/96TM"]);
    assert_eq!(found(Reading::TodayFirst, "6MB,1A.3"), ["6MB", "6MB"]);
    assert_eq!(found(Reading::AliasFirst, "6MB,1A.3,CMP.SYNC"), ["CMP.SYNC", "/24/96TM", "CMP.SYNC"]);
}

#[test]
fn a_name_that_leads_to_no_net_says_why() {
    let board = renamed_board();
    let here = Some(Place::Chip(board.chip("1A").unwrap()));
    for (name, message, nearest) in [
        ("1A.2", "1A.2 is tied high, so it is on no net", here),
        ("1A.7", "1A has no pin 7 in use; it has 1A, 1B, 1Y, 2A, 2B, 2Y", here),
        ("9Z.1", "Small has no chip 9Z", None),
        ("1A", "Small has no net 1A", None),
        ("U1.8", "U1 pin 8 has no counterpart on the real board. The nearest place is 1A", here),
        ("U9.1", "Small never had a chip U9. 1A does its job. The nearest place is 1A", here),
        ("W1", "Small never had a net W1. 1A does its job. The nearest place is 1A", here),
    ] {
        let miss = board.names().net(name).unwrap_err();
        assert_eq!((miss.message.as_str(), miss.nearest), (message, nearest));
    }
}

#[test]
fn a_cell_s_name_stands_for_its_output() {
    let board = builtin("dmg").unwrap();
    assert_eq!(board.bus("XYMU,sacu,XYMU.q_n"), board.bus("mode3,clkpipe,mode3"));
    assert_eq!(board[board[board[board.net("VAVA").unwrap()].drivers[0].symbol].chip].name, "VAVA");
}

#[test]
fn a_position_on_two_boards_knows_its_namesake() {
    let board = renamed_board();
    let namesake = |name: &str| board.namesake(board.chip(name).unwrap()).map(|chip| board[chip].name.as_str());
    assert_eq!(["2A", "A-2A", "1A", "X"].map(namesake), [Some("A-2A"), Some("2A"), None, None]);
}

#[test]
fn an_alias_that_leads_nowhere_is_reported() {
    assert_eq!(renamed_board().check_aliases(), [""; 0]);
    let board = with_aliases(json!({
        "version": 1,
        "chips": {"U2": "9Z", "U3": "U2"},
        "moved": {"U1": {"part": "74LS00", "sections": {"A": "1A.D"}}},
        "nets": {"OLD": "1A.2"},
        "gone": [{"chips": "U9", "says": "", "nearest": "net:NO"}]
    }));
    let causes = [
        ("OLD", "1A.2 is tied high, so it is on no net"),
        ("U1", "1A has no unit D in use"),
        ("U2", "Small has no chip 9Z"),
        ("U3", "Small has no chip U2"),
        ("U9", "Small has no net NO"),
    ];
    let expected = causes.map(|(old, cause)| format!("aliases.json: {old} leads nowhere: {cause}"));
    assert_eq!(board.unwrap().check_aliases(), expected);
    for (aliases, cause) in [
        (json!({"version": 2}), "is in format version 2; this release reads version 1"),
        (json!({"version": 1, "nets": {"A0..2": "CLK"}}), "“A0..2” names 3, but “CLK” names 1"),
        (json!({"version": 1, "chips": {"U1": "1A", "u1": "2A"}}), "u1 is listed twice"),
    ] {
        assert_eq!(with_aliases(aliases).unwrap_err().to_string(), format!("aliases.json: {cause}"));
    }
}

/// A name may also be one that the real board never had, if it says so and has a nearest place.
#[test]
fn every_released_name_still_resolves() {
    #[derive(serde::Deserialize)]
    struct Released {
        /// The names and numbers of some pins, and the chips that had just those in use.
        chips: BTreeMap<String, String>,
        nets: String,
    }
    let text = include_str!("../../../tests/fixtures/released/0.1/names.json");
    let (mut count, mut lost): (usize, Vec<String>) = (0, vec![]);
    for (id, released) in serde_json::from_str::<BTreeMap<String, Released>>(text).unwrap() {
        let board = builtin(&id).unwrap();
        let names = board.names_read(Reading::AliasFirst);
        let mut misses: Vec<Option<Miss>> = released.nets.split(' ').map(|net| names.net(net).err()).collect();
        for (pins, chips) in &released.chips {
            for chip in chips.split(' ') {
                misses.push(names.chips(chip).err());
                misses.extend(pins.split([' ', ':']).map(|pin| names.pin(&format!("{chip}.{pin}")).err()));
            }
        }
        count += misses.len();
        let explained = |miss: &Miss| miss.nearest.is_some() && miss.message.contains("The nearest place is");
        lost.extend(misses.into_iter().flatten().filter(|miss| !explained(miss)).map(|miss| format!("{id}: {miss}")));
        lost.extend(board.check_aliases());
    }
    lost.dedup();
    assert!(lost.is_empty() && count == 17_598, "of {count} names:\n{}", lost.join("\n"));
}
