//! The column sum and the state diagram, against the simulation.

use std::collections::BTreeSet;

use super::board;
use crate::content::facts::Checker;
use crate::content::sum::Sum;
use crate::families::capcom::sequencer::{ARROWS, Sequencer, State};
use crate::link::Link;

#[test]
fn the_column_sum_reads_the_adders_of_both_boards() {
    for id in ["commando", "gng"] {
        let line = Checker::default().line(&Link::parse(&format!("#/{id}?scene=one-sprite&line=98")).0);
        let rows = |sum: &Sum| sum.rows(|net| line.recording.level(net, line.at_half(20)).is_high());
        let test = Sum::parse(board(id), "Y=DE0..7 | line term=VA0..7 | /MATCH").unwrap();
        assert_eq!(rows(&test), [0, 0x64, 0x9B, 0xFF]);
        assert_eq!(test.columns.iter().position(|column| column.is_judged), Some(4));
        assert_eq!(rows(&Sum::parse(board(id), "NV0..7 | constant").unwrap()), [0x1F8, 0x9D, 0xFE, 0x9B]);
        for wrong in ["DE0..7", "DE0..7 | x=DF0..7", "DE0..7 | x | /HIT"] {
            assert!(Sum::parse(board(id), wrong).is_err(), "{wrong}");
        }
    }
}

#[test]
fn the_state_diagram_has_exactly_the_arrows_that_the_sequencer_takes() {
    for id in ["commando", "gng"] {
        let (sequencer, mut checker) = (Sequencer::of(board(id)).unwrap(), Checker::default());
        let mut taken: BTreeSet<(State, State)> = BTreeSet::new();
        for (scene, line) in [("one-sprite", 98), ("crowded", 98), ("crowded", 99)] {
            let line = checker.line(&Link::parse(&format!("#/{id}?scene={scene}&line={line}")).0);
            let readings = (0..line.halves()).map(|half| sequencer.read(&line, half));
            taken.extend(readings.filter_map(|reading| Some((reading.state, reading.next?))));
        }
        taken.remove(&(State::Stopped, State::Stopped));
        assert_eq!(taken, ARROWS.into());
    }
    assert!(Sequencer::of(board("dmg")).is_err());
}
