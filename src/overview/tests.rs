use std::collections::BTreeSet;

use super::*;
use crate::netlist::{builtin, builtin_ids};

#[test]
fn every_package_has_one_place_on_the_map_and_only_known_positions_are_on_a_grid() {
    for board in ["commando", "gng"].map(|id| builtin(id).unwrap()) {
        let map = BoardMap::new(board).unwrap();
        let shown: Vec<_> = map.fields.iter().flat_map(|field| &field.chips).map(|(chip, _)| *chip).collect();
        assert_eq!(shown.iter().collect::<BTreeSet<_>>().len(), shown.len());
        assert!(board.chip_ids().filter(|&chip| board[chip].is_logic()).all(|chip| shown.contains(&chip)));
        let (tray, grids) = map.fields.split_last().unwrap();
        assert!(tray.chips.iter().all(|&(chip, _)| board[chip].name.starts_with(['U', 'R'])));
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
fn the_block_diagram_follows_the_netlist() {
    let found = Blocks::new(builtin("commando").unwrap());
    let name = |index: usize| found.blocks[index].name.as_str();
    let pairs: Vec<_> = found.connections.iter().map(|link| (name(link.from), name(link.to))).collect();
    assert!(pairs.contains(&("Picture ROMs", "Pixel shifters")), "{pairs:?}");
    assert!(!pairs.contains(&("Pixel shifters", "Picture ROMs")), "{pairs:?}");
}

#[test]
fn blocks_stand_apart_and_no_arrow_passes_through_one() {
    for (id, columns) in builtin_ids().iter().flat_map(|id| [(id, 4), (id, 6)]) {
        let blocks = Blocks::new(builtin(id).unwrap());
        let Outline { centres, arrows, .. } = Outline::new(&blocks, columns);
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
