//! Seeded netlists of any parts, with gated clocks, feedback and shared buses.

use serde_json::Value;

use super::*;
use crate::circuit::netlist::tests::board_with;
use crate::circuit::parts::{self, Part, PartKind, Port, PortRole, Strength, Unit};

const EDGES: usize = 96;
/// Nets that three-state outputs share.
const BUS: [&str; 4] = ["B0", "B1", "B2", "B3"];

fn pick<'a, T>(items: &'a [T], random: &mut TestRng) -> &'a T {
    &items[random.random_range(0..items.len())]
}

/// The nets on a port that drives.
fn outputs(chip: usize, unit: &Unit, port: &Port, random: &mut TestRng) -> Vec<String> {
    let always = unit.drive_of(port.first.into()).is_some_and(|drive| matches!(drive.strength, Strength::Always));
    let shares = !always && random.random_bool(0.6);
    let net = |pin: usize| match BUS.get(pin).filter(|_| shares) {
        Some(net) => net.to_string(),
        None => format!("U{chip}_{}", usize::from(port.first) + pin),
    };
    (0..port.pins.len()).map(net).collect()
}

/// Inputs mostly come from `earlier` chips, so that most boards settle, and enables are often tied, so that they work.
fn input(port: &Port, earlier: &[String], all: &[String], random: &mut TestRng) -> String {
    match (port.role, random.random_range(0..20)) {
        (PortRole::Clock, 0..10) => "CLK".into(),
        (PortRole::Control, 0..6) | (_, 0) => random.random_range(0..2).to_string(),
        (_, 18..) => pick(all, random).clone(),
        _ => pick(earlier, random).clone(),
    }
}

/// A counter and a buffer keep the nets moving, and the other chips are chosen by chance.
fn random_board(random: &mut TestRng) -> Board {
    let library: Vec<&Part> = parts::all().iter().filter(|part| part.kind != PartKind::StandIn).collect();
    let chosen: Vec<&Part> = (0..random.random_range(4..24)).map(|_| *pick(&library, random)).collect();
    let mut nets: Vec<String> = ["CLK", "N0", "N1", "N2", "N3"].into_iter().chain(BUS).map(String::from).collect();
    let mut drafts: Vec<(Value, usize)> = vec![];
    for (chip, part) in chosen.iter().enumerate() {
        let (mut pins, earlier) = (json!({}), nets.len());
        for port in part.units[0].ports.iter().filter(|port| port.role.drives()) {
            let driven = outputs(chip, &part.units[0], port, random);
            pins[port.name] = driven.join(",").into();
            nets.extend(driven);
        }
        drafts.push((pins, earlier));
    }
    let counter = json!({"D": "0,0,0,0", "ENP": "1", "ENT": "1", "/LD": "1", "CLK": "CLK", "/CLR": "1", "Q": "N0..3",
        "RCO": "-"});
    let mut chips: Vec<Value> = vec![
        crystal(),
        json!({"id": "C", "part": "74LS161", "pins": counter}),
        json!({"id": "B", "part": "74LS367", "pins": {"A": "N0..3", "/G": "N2", "Y": "B0..3"}}),
    ];
    for (chip, (part, (mut pins, earlier))) in chosen.iter().zip(drafts).enumerate() {
        for port in part.units[0].ports.iter().filter(|port| !port.role.drives()) {
            let read: Vec<String> = port.pins.iter().map(|_| input(port, &nets[..earlier], &nets, random)).collect();
            pins[port.name] = read.join(",").into();
        }
        chips.push(json!({"id": format!("U{chip}"), "part": part.name, "pins": pins}));
    }
    board_with(json!({"chips": chips}), json!({"undriven": pick(&["high", "hold"], random)}), None).unwrap()
}

/// With its memories full of noise. `None` if it oscillates at once.
fn powered(board: &Board, faults: &[Fault], random: &mut TestRng) -> Option<Fast> {
    let circuit = Arc::new(Circuit::new(board, faults));
    let mut blank = circuit.blank_state(board, |_| None);
    for word in blank.memories.iter_mut().flat_map(|memory| Arc::make_mut(memory).iter_mut()) {
        *word &= random.random::<u8>();
    }
    Some(Fast::new(&circuit, &Reference::power_up(&circuit, &blank).ok()?))
}

#[test]
fn the_engines_agree_after_every_edge_on_random_boards() {
    let rounds: u32 = std::env::var("RANDOM_BOARDS").map_or(60, |rounds| rounds.parse().unwrap());
    let steps = vec![Command::Run { edges: 1 }; EDGES];
    let mut compiled = 0;
    for round in 0..rounds {
        let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &round.to_le_bytes().repeat(8));
        let board = random_board(&mut random);
        let faults: Vec<Fault> = (0..round % 3).map(|_| random_fault(&board, &mut random)).collect();
        let Some(mut fast) = powered(&board, &faults, &mut random) else { continue };
        let effort = if round % 4 == 0 { Effort::Thorough } else { Effort::Quick };
        let settled = all_agree(&board, &mut fast, &steps, effort, &format!("random board {round}"));
        compiled += u32::from(settled && fast.edges.blocks.iter().any(|block| block.exit == Exit::Done));
    }
    assert!(compiled > rounds / 2, "only {compiled} boards settled and were compiled");
}
