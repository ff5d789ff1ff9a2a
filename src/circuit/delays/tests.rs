//! The library's figures, and a board's own.

use serde_json::json;

use super::*;
use crate::circuit::netlist::tests::{crystal, nand, small_board};
use crate::circuit::parts::{self, PartKind};

fn gate() -> Board {
    small_board(json!({"chips": [crystal(), nand("U1", "CLK", "1", "Y")]})).unwrap()
}

fn own(chips: serde_json::Value) -> Result<Figures, String> {
    Figures::new(&gate(), Some(&json!({"version": 1, "groups": [{"source": "Mine", "chips": chips}]}).to_string()))
}

#[test]
fn every_way_through_every_package_has_a_figure_and_the_worst_is_no_quicker() {
    let (figures, mut legs) = (Figures::new(&gate(), None).unwrap(), 0);
    for part in parts::all().iter().filter(|part| part.kind == PartKind::Package) {
        let entry = figures.of_part(part);
        for unit in &part.units {
            let [typical, worst] =
                [Grade::Typical, Grade::Worst].map(|grade| CellDelays::new(unit, &entry.rows, "", grade));
            let times = |cell: &CellDelays| {
                let all = cell.outputs.iter().flat_map(Output::legs);
                Vec::from_iter(all.flat_map(|leg| leg.ticks.map(|ticks| (ticks + cell.setups[leg.pin], leg.pin))))
            };
            for ((typical, pin), (worst, _)) in times(&typical).into_iter().zip(times(&worst)) {
                assert!((5_000..=worst).contains(&typical), "{} from {}", part.name, unit.pin(pin).1.name);
                legs += 1;
            }
        }
    }
    assert!(legs > 2_000, "{legs}");
}

#[test]
fn a_chip_s_own_figures_win_over_its_part_s() {
    let (board, figures) = (gate(), own(json!({"U1": "A > Y: 1.5 2 / 3"})).unwrap());
    let ticks = |grade: Grade| {
        let delays = Delays::new(&board, &figures, Pace::new(Some(grade), None));
        Vec::from_iter(delays.cells[1].outputs[2].level.iter().map(|leg| leg.ticks))
    };
    assert_eq!(ticks(Grade::Typical), [[2_000, 1_500], [10_000, 9_000]]);
    assert_eq!(ticks(Grade::Worst), [[3_000; 2], [15_000; 2]]);
    assert_eq!(ticks(Grade::Unit), [[1; 2]; 2]);
}

#[test]
fn a_mistake_in_the_figures_is_named() {
    for (chips, cause) in [
        (json!({"U2": "* > *: 1"}), "the board has no chip “U2”"),
        (json!({"U1": "C > Y: 1"}), "U1: “C > Y: 1”: a 74LS00 has no pin “C”"),
        (json!({"U1": "A > Y: -1"}), "“-1” is not a number of nanoseconds"),
        (json!({"U1": "A > Y: NaN"}), "“NaN” is not a number of nanoseconds"),
        (json!({"U1": "A > Y: 1 2 3"}), "write “INPUTS > OUTPUTS"),
        (json!({"U1": "> Y: 1"}), "write “INPUTS > OUTPUTS"),
        (json!({"U1": "A Y 1"}), "write “INPUTS > OUTPUTS"),
    ] {
        let refusal = own(chips).err().unwrap();
        assert!(refusal.starts_with("delays.json: ") && refusal.contains(cause), "{refusal}");
    }
    assert!(Figures::new(&gate(), Some(r#"{"version": 2}"#)).err().unwrap().contains("version 2"));
}
