//! KiCad itself reads the export and must find our nets.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use super::library::pin_number;
use super::*;
use crate::circuit::draw::tests::{example_with, example_with_passives};
use crate::circuit::netlist::Connection;
use crate::circuit::netlist::change_tests::{changed, spare_inverter};
use crate::package::{built_in, builtin};

/// Each net's pins, as reference and number, by the net's name.
type Nets = BTreeMap<String, BTreeSet<(String, String)>>;

fn our_nets(board: &Board) -> Nets {
    let mut nets = Nets::new();
    for id in board.chip_ids() {
        let mut add =
            |net: &str, pin| nets.entry(net.into()).or_default().insert((reference(&board[id]), pin_number(pin)));
        for pin in board.pins_of(id) {
            match board.connection(pin) {
                Connection::Net(net) if board[net].unused => false,
                Connection::Net(net) => add(&board[net].name, board.pin(pin).1),
                Connection::Tied(high) => add(if high { SUPPLY } else { GROUND }, board.pin(pin).1),
            };
        }
        for pin in board[id].part.supply.iter().filter(|pin| [SUPPLY, GROUND].contains(&pin.name.as_str())) {
            add(&pin.name, pin);
        }
    }
    nets
}

/// `kicad-cli` came with KiCad 7.
fn kicads_nets(board: &Board) -> Nets {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in export(board).unwrap() {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut command = Command::new("kicad-cli");
    command.args([
        "sch",
        "export",
        "netlist",
        "--format",
        "kicadxml",
        "-o",
        "nets.xml",
        &format!("{}.kicad_sch", board.id),
    ]);
    let output = command.current_dir(&folder).env("KICAD_CONFIG_HOME", folder.path()).output().expect("kicad-cli runs");
    assert!(output.status.success(), "{output:?}");
    assert!(!String::from_utf8_lossy(&output.stdout).contains("Warning"), "{output:?}");

    let xml = std::fs::read_to_string(folder.path().join("nets.xml")).unwrap();
    let attribute = |tag: &str, name: &str| {
        tag.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap().to_string()
    };
    let mut nets = Nets::new();
    for net in xml.split("<net code").skip(1) {
        // A local net's name starts with its sheet's, which holds a space, as no net's name can.
        let whole = attribute(net, "name").replace("{slash}", "/");
        let name = whole.rsplit_once(' ').map_or(&*whole, |(_, end)| end.split_once('/').unwrap().1).to_string();
        let pins: BTreeSet<_> =
            net.split("<node").skip(1).map(|node| (attribute(node, "ref"), attribute(node, "pin"))).collect();
        if attribute(net, "name").starts_with("unconnected-") {
            assert_eq!(pins.len(), 1, "{name}");
        } else {
            assert!(nets.insert(name.clone(), pins).is_none(), "KiCad finds {name} in two pieces");
        }
    }
    nets
}

#[test]
#[ignore = "needs kicad-cli"]
fn kicad_finds_the_same_nets_under_the_same_names() {
    let (example, [input, output]) = (example_with_passives(), spare_inverter());
    let changes = format!("7D.D=0 7D.ENP=open 8D=163 {input}=P1_8 5L.ENT={output} 7D.A=8D.QD");
    let changed: &Board = changed("commando", &changes);
    for board in built_in::IDS.iter().map(|id| &builtin(id).unwrap().netlist).chain([&example, changed]) {
        let (theirs, ours) = (kicads_nets(board), our_nets(board));
        for (name, pins) in &ours {
            assert_eq!(theirs.get(name), Some(pins), "{} {name}", board.id);
        }
        assert_eq!(theirs.len(), ours.len(), "{}", board.id);
    }
}

#[test]
fn every_sheet_carries_the_credit() {
    let files = export(builtin("dmg").unwrap()).unwrap();
    let sheets: Vec<_> = files.iter().filter(|(name, _)| name.ends_with(".kicad_sch")).collect();
    assert_eq!(sheets.len(), 24);
    for (name, bytes) in sheets {
        let text = String::from_utf8_lossy(bytes);
        assert!(text.contains("CC BY-SA 4.0") && text.contains("Furrtek"), "{name}");
    }
}

#[test]
fn a_net_named_as_a_supply_is_refused() {
    assert!(export(&example_with(&[("/LAST", "GND")])).unwrap_err().contains("GND"));
}

#[test]
fn text_cannot_break_out_of_its_quotes() {
    assert_eq!(quoted("a\"b\\\nc"), r#""a\"b\\\nc""#);
    assert_eq!(syntax::net_name("/A[0]"), "{slash}A(.0.)");
}
