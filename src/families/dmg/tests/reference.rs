//! The tables of the reference data. The pictures there are checked through the command.

use std::collections::BTreeMap;
use std::path::Path;

use super::*;
use crate::circuit::netlist::ChipId;
use crate::circuit::parts::PartKind;
use crate::families::dmg::reading::Cause;

type Row = BTreeMap<String, String>;

fn table(path: &str) -> Vec<Row> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path);
    let reader = csv::ReaderBuilder::new().delimiter(b'\t').from_path(&path);
    reader.expect("the reference data is beside the checkout").deserialize().map(Result::unwrap).collect()
}

/// Line 1 for each row, in one session so that the engine is built once.
fn readings(rows: &[Row]) -> impl Iterator<Item = (&Row, Reading)> {
    let mut session = session(plain(&[], &[]));
    rows.iter().map(move |row| {
        let objects: Vec<Object> =
            row["sprite_x"].split(',').filter(|x| *x != "-").map(|x| at(x.parse().unwrap())).collect();
        let scroll: u32 = row.get("scx").map_or(0, |scx| scx.parse().unwrap());
        session.set_scene(Arc::new(plain(&objects, &[("SCX", scroll)]))).unwrap();
        (row, Study::new(&mut session, 0, 1).reading)
    })
}

#[test]
#[ignore = "needs ../shared/cases"]
fn every_cell_and_connection_is_as_traced() {
    let rows = table("hardware/dmg-cells.tsv");
    let board = board();
    let wired = |chip: ChipId| -> BTreeMap<&str, &str> {
        let nets = board.pins_of(chip).map(|pin| (board.pin(pin).0.name, &board[board.connection(pin).net().unwrap()]));
        nets.filter(|(_, net)| !net.unused).map(|(port, net)| (port, net.name.as_str())).collect()
    };
    for row in &rows {
        let chip = board.chip(&row["cell"]).unwrap_or_else(|| panic!("no cell {}", row["cell"]));
        let traced: BTreeMap<&str, &str> = row["pins"].split(' ').map(|pin| pin.split_once('=').unwrap()).collect();
        assert_eq!(board[chip].name, row["cell"].to_uppercase());
        // The table covers the sprite path, and leaves out the outputs that only the other cells read.
        let mut wired = wired(chip);
        wired.retain(|port, _| traced.contains_key(port) || !["q", "q_n"].contains(port));
        assert_eq!((board[chip].part.name, wired), (row["type"].as_str(), traced), "{}", row["cell"]);
    }
    let real = board.chips.iter().filter(|chip| chip.part.kind != PartKind::StandIn);
    assert_eq!((real.count(), rows.len()), (2134, 1393));
}

#[test]
#[ignore = "needs ../shared/cases"]
fn penalties_are_those_of_real_consoles() {
    let rows = table("cases/dmg/penalties.tsv");
    for (row, reading) in readings(&rows) {
        let extra = reading.dots_lost(|cause| matches!(cause, Cause::Waiting(_) | Cause::Fetching(_)));
        let wanted = ["mode3_dots", "extra_dots", "extra_m_cycles"].map(|column| row[column].parse::<u32>().unwrap());
        assert_eq!([reading.mode3_dots, extra, extra / 4], wanted, "objects at {}", row["sprite_x"]);
    }
    assert_eq!(rows.len(), 103);
}

#[test]
#[ignore = "needs ../shared/cases"]
fn fine_scroll_lengthens_mode_3_as_measured() {
    let rows = table("cases/dmg/scroll.tsv");
    for (row, reading) in readings(&rows) {
        assert_eq!(reading.mode3_dots.to_string(), row["mode3_dots"], "{row:?}");
        assert_eq!(reading.dots_lost(|cause| cause == Cause::FineScroll).to_string(), row["scx"], "{row:?}");
    }
    assert_eq!(rows.len(), 24);
}
