use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::circuit::netlist::load_folder;
use crate::package::{built_in, builtin};

#[test]
fn every_package_has_one_place_on_the_map_and_only_known_positions_are_on_a_grid() {
    // Five packages have no printed position, and two share theirs with another package.
    let gng = ["U105", "U106", "U107", "U401", "U604", "A-4N-2", "A-4E-2"];
    for (id, unplaced) in [("commando", &[][..]), ("gng", &gng)] {
        let board = builtin(id).unwrap();
        let map = BoardMap::new(board).unwrap();
        let shown: Vec<_> = map.fields.iter().flat_map(|field| &field.chips).map(|(chip, _)| *chip).collect();
        assert_eq!(shown.iter().collect::<BTreeSet<_>>().len(), shown.len());
        assert!(board.chip_ids().filter(|&chip| board[chip].is_logic()).all(|chip| shown.contains(&chip)));
        let (trays, grids): (Vec<_>, Vec<_>) = map.fields.iter().partition(|field| field.rows[0].is_empty());
        let loose = trays.iter().flat_map(|tray| &tray.chips).map(|&(chip, _)| &*board[chip].name);
        assert_eq!(loose.collect::<BTreeSet<&str>>(), unplaced.iter().copied().collect());
        for field in grids {
            for &(chip, [column, row]) in &field.chips {
                let name = board[chip].name.trim_start_matches("A-");
                assert_eq!(name, format!("{}{}", field.columns[column], field.rows[row]));
            }
        }
    }
    assert!(BoardMap::new(builtin("dmg").unwrap()).is_none());
}

#[test]
fn every_arrow_of_a_block_diagram_is_a_real_connection() {
    for id in built_in::IDS {
        assert_eq!(check_diagram(builtin(id).unwrap()), [""; 0], "{id}");
    }
}

#[test]
fn a_diagram_that_departs_from_the_netlist_is_reported() {
    let mut board = load_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("schematics/commando")).unwrap();
    board.diagram.data.push(vec!["Picture ROMs".into(), "Object RAM".into()]);
    board.diagram.rows[0][1] = "Blitter".into();
    let expected = [
        "no chip is in the block “Blitter”",
        "the block “DMA” has 0 places, not one",
        "no net runs from “Picture ROMs” to “Object RAM”",
    ];
    assert_eq!(check_diagram(&board), expected.map(|problem| format!("board.json: diagram: {problem}")));
}

#[test]
fn blocks_stand_apart_and_no_arrow_passes_through_one() {
    for id in built_in::IDS {
        let blocks = Blocks::new(builtin(id).unwrap());
        let Outline { centres, arrows, .. } = Outline::new(&blocks);
        assert!(centres.len() > 10 && centres.iter().collect::<BTreeSet<_>>().len() == centres.len());
        for (index, centre) in centres.iter().enumerate() {
            assert!(blocks.connections.iter().any(|link| link.from == index || link.to == index));
            for ends in arrows.iter().flat_map(|arrow| arrow.windows(2)) {
                let overlaps = |axis: usize| {
                    let (low, high) = (ends[0][axis].min(ends[1][axis]), ends[0][axis].max(ends[1][axis]));
                    low < centre[axis] + BLOCK[axis] / 2 && high > centre[axis] - BLOCK[axis] / 2
                };
                assert!(!(overlaps(0) && overlaps(1)), "{id}: {ends:?} crosses {}", blocks.blocks[index].name);
            }
        }
    }
}
