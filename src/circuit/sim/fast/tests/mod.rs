//! The fast engine against the reference engine: every net, register and memory, after every edge.

mod back_ends;
mod random_boards;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::json;

use super::native::Effort;
use super::*;
use crate::bench::{Command, Session, perform};
use crate::circuit::netlist::change_tests::randomly_changed;
use crate::circuit::netlist::tests::{crystal, nand, small_board};
use crate::circuit::netlist::{Board, ChipId, NetId, PinRef, SymbolId};
use crate::circuit::sim::Fault;
use crate::package::{built_in, builtin};
use back_ends::all_agree;

fn seeded(seed: u8) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])
}

/// A board's demonstration with a random object table, its objects crowded around the lines under test.
fn busy_session(id: &str, faults: &[Fault], random: &mut TestRng) -> Option<Session> {
    let mut scene = crate::testing::named_scene(id, None);
    let y_byte = if id == "dmg" { 0 } else { 2 };
    for (index, byte) in scene.freeze(0).objects.iter_mut().enumerate() {
        *byte = if index % 4 == y_byte { random.random_range(8..56) } else { random.random() };
    }
    scene.flip = id != "dmg" && random.random();
    Session::new(builtin(id).unwrap(), Arc::new(scene), faults).ok()
}

fn lines(session: &Session, lines: std::ops::Range<u32>) -> Vec<Command> {
    lines.flat_map(|line| session.rig.line(session.scene(), 0, line)).collect()
}

fn edge_by_edge(steps: Vec<Command>) -> Vec<Command> {
    let split = |step: Command| match step {
        Command::Run { edges } => vec![Command::Run { edges: 1 }; edges as usize],
        other => vec![other],
    };
    steps.into_iter().flat_map(split).collect()
}

/// Gives both engines the steps, and compares them after each. False if both found an oscillation.
fn agree(board: &Board, fast: &mut Fast, steps: &[Command], what: &str) -> bool {
    agree_by(board, fast, steps, what, |fast, step| perform(fast, std::slice::from_ref(step)))
}

fn agree_by(
    board: &Board,
    fast: &mut Fast,
    steps: &[Command],
    what: &str,
    mut advance: impl FnMut(&mut Fast, &Command) -> Result<(), Unsettled>,
) -> bool {
    let mut reference = Reference::new(&fast.machine.plan.circuit.clone(), &fast.snapshot());
    for (index, step) in steps.chunks(1).enumerate() {
        let outcome = perform(&mut reference, step);
        assert_eq!(advance(fast, &step[0]), outcome, "{what}, step {index}");
        if outcome.is_err() {
            return false;
        }
        let (found, expected) = (fast.snapshot(), reference.snapshot());
        if found != expected {
            let differs = |net: &NetId| found.levels[net.index()] != expected.levels[net.index()];
            let nets: Vec<&str> = board.net_ids().filter(differs).map(|net| board[net].name.as_str()).collect();
            panic!("{what}, step {index}: the states differ, with these nets: {nets:?}");
        }
    }
    true
}

/// An engine at the start of a line of frame 0.
fn engine_at(session: &Session, line: u32) -> Fast {
    let mut fast = Fast::new(&session.circuit, session.powered_state());
    perform(&mut fast, &session.rig.power_up(session.scene(), 0)).unwrap();
    perform(&mut fast, &lines(session, 0..line)).unwrap();
    fast
}

#[test]
fn every_part_can_be_traced() {
    assert!(crate::circuit::parts::all().iter().flat_map(|part| &part.units).all(plan::is_traceable));
}

#[test]
fn the_engines_agree_after_every_edge_interpreted_and_compiled() {
    for (id, seed) in built_in::IDS.iter().zip(1..) {
        let session = busy_session(id, &[], &mut seeded(seed)).unwrap();
        let mut fast = Fast::new(&session.circuit, &engine_at(&session, 28).snapshot());
        let steps = edge_by_edge(lines(&session, 28..30));
        assert!(all_agree(session.board, &mut fast, &steps, Effort::Quick, id));
        assert!(fast.edges.blocks.iter().all(|block| block.exit != Exit::Untraceable), "{id}");
    }
}

#[test]
fn the_engines_agree_through_power_up_and_a_whole_frame() {
    for id in built_in::IDS {
        let session = Session::new(builtin(id).unwrap(), Arc::new(crate::testing::named_scene(id, None)), &[]).unwrap();
        let mut steps: Vec<Command> = session.rig.power_up(session.scene(), 0);
        steps.extend(lines(&session, 0..session.board.timing.lines));
        assert!(agree(session.board, &mut Fast::new(&session.circuit, session.powered_state()), &steps, id));
    }
}

/// The lines have an interrupt, writes to a register, and DMA.
#[test]
fn the_engines_agree_after_every_edge_of_a_program() {
    let mut session = crate::testing::session("dmg", "program", &[]);
    let (board, busy) = (session.board, session.line(3, 143).unwrap().recording.start);
    let steps = edge_by_edge(lines(&session, 143..145));
    let mut fast = Fast::new(&session.circuit, &busy);
    assert!(all_agree(board, &mut fast, &steps, Effort::Quick, "a program"));
    assert!(fast.edges.blocks.iter().any(|block| block.steps_bulk));
    assert!(fast.edges.blocks.iter().all(|block| block.exit != Exit::Untraceable));

    let faults = ["net:sm83_a3=1", "WRAM=dead", "TIMER.STEP=0", "bridge:sm83_d0+sm83_in1", "bridge:sm83_step+avet"];
    for fault in faults.into_iter().chain(["bridge:sm83_wr+write", "bridge:sm83_irq+sm83_step"]) {
        let circuit = Arc::new(Circuit::new(board, &crate::testing::faults("dmg", &[fault])));
        let mut fast = Fast::new(&circuit, &Reference::power_up(&circuit, &busy).unwrap());
        assert!(agree(board, &mut fast, &steps[600..800], fault));
    }
}

fn random_fault(board: &Board, random: &mut TestRng) -> Fault {
    let [a, b] = [(); 2].map(|()| NetId(random.random_range(0..board.nets.len() as u32)));
    let symbol = SymbolId(random.random_range(0..board.symbols.len() as u32));
    let pin = PinRef { symbol, pin: random.random_range(0..board[symbol].pins.len()) };
    match random.random_range(0..4) {
        0 => Fault::StuckNet(a, random.random()),
        1 => Fault::StuckPin(pin, random.random()),
        2 => Fault::Dead(ChipId(random.random_range(0..board.chips.len() as u32))),
        _ => Fault::Bridge(a, b),
    }
}

#[test]
fn the_engines_agree_after_every_edge_with_faults() {
    let rounds: u32 = std::env::var("FAULT_ROUNDS").map_or(8, |rounds| rounds.parse().unwrap());
    for (id, seed) in built_in::IDS.iter().zip(11..) {
        let mut random = seeded(seed);
        let healthy = busy_session(id, &[], &mut random).unwrap();
        let (board, busy) = (healthy.board, engine_at(&healthy, 30).snapshot());
        let steps: Vec<Command> = edge_by_edge(lines(&healthy, 30..31));
        let mut finished = 0;
        for round in 0..rounds {
            let faults: Vec<Fault> = (0..3).map(|_| random_fault(board, &mut random)).collect();
            let spelt: Vec<String> = faults.iter().map(|fault| fault.text(board)).collect();
            // The faults strike in the middle of a busy picture.
            let circuit = Arc::new(Circuit::new(board, &faults));
            let Ok(state) = Reference::power_up(&circuit, &busy) else { continue };
            let mut fast = Fast::new(&circuit, &state);
            assert_eq!(fast.snapshot().levels, state.levels, "{id} {spelt:?}");
            let what = format!("{id} {spelt:?}");
            // Compiling takes most of the time.
            finished += u32::from(match round % 4 {
                0 => all_agree(board, &mut fast, &steps, Effort::Quick, &what),
                _ => agree(board, &mut fast, &steps, &what),
            });
        }
        assert!(finished > rounds / 2, "{id}: only {finished} faulty boards settled");
    }
}

#[test]
fn the_engines_agree_after_every_edge_with_changes() {
    let rounds: u32 = std::env::var("FAULT_ROUNDS").map_or(8, |rounds| rounds.parse().unwrap());
    for (id, seed) in built_in::IDS.iter().zip(31..) {
        let mut random = seeded(seed);
        let original = busy_session(id, &[], &mut random).unwrap();
        let (busy, steps) = (engine_at(&original, 30).snapshot(), edge_by_edge(lines(&original, 30..31)));
        let mut finished = 0;
        for round in 0..rounds {
            let board = randomly_changed(builtin(id).unwrap(), 6, &mut random);
            let (circuit, what) = (Arc::new(board.circuit.clone()), format!("{id} {:?}", board.change_texts()));
            // The changes are made in the middle of a busy picture.
            let mut start = circuit.blank_state(board, |_| None);
            start.levels[..busy.levels.len()].copy_from_slice(&busy.levels);
            start.registers[..busy.registers.len()].copy_from_slice(&busy.registers);
            let Ok(state) = Reference::power_up(&circuit, &State { memories: busy.memories.clone(), ..start }) else {
                continue;
            };
            let mut fast = Fast::new(&circuit, &state);
            finished += u32::from(match round % 4 {
                0 => all_agree(board, &mut fast, &steps, Effort::Quick, &what),
                _ => agree(board, &mut fast, &steps, &what),
            });
        }
        assert!(finished > rounds / 2, "{id}: only {finished} changed boards settled");
    }
}

fn small_engine(chips: serde_json::Value) -> (Board, Fast) {
    let board = small_board(json!({"chips": chips})).unwrap();
    let circuit = Arc::new(Circuit::new(&board, &[]));
    let state = Reference::power_up(&circuit, &circuit.blank_state(&board, |_| None)).unwrap();
    (board, Fast::new(&circuit, &state))
}

#[test]
fn an_oscillation_is_reported_with_its_nets() {
    let (board, mut fast) = small_engine(json!([crystal(), nand("1A", "CLK", "RING", "RING")]));
    assert_eq!(fast.run(1000), Err(Unsettled { nets: board.bus("RING").unwrap() }));
}

#[test]
fn the_engines_agree_on_jumpers_and_resistors() {
    let board = crate::circuit::draw::tests::example_with_passives();
    let circuit = Arc::new(Circuit::new(&board, &[]));
    let state = Reference::power_up(&circuit, &circuit.blank_state(&board, |_| None)).unwrap();
    assert!(agree(&board, &mut Fast::new(&circuit, &state), &vec![Command::Run { edges: 1 }; 50], "passives"));
}

#[test]
fn a_glitch_clocks_a_flip_flop() {
    let pins = json!({"D": "/Q", "CLK": "/PULSE", "/PR": "1", "/CLR": "1", "Q": "Q", "/Q": "/Q"});
    let (board, mut fast) = small_engine(json!([
        crystal(),
        nand("1A", "CLK", "1", "/CLK"),
        nand("2A", "CLK", "/CLK", "/PULSE"),
        {"id": "3A", "part": "74LS74", "pins": pins}
    ]));
    let (q, start) = (board.net("Q").unwrap().index(), fast.snapshot());
    assert!(agree(&board, &mut fast, &vec![Command::Run { edges: 1 }; 6], "a glitch"));
    assert_ne!(fast.snapshot().levels[q], start.levels[q]);
}

#[test]
fn with_no_credit_for_tracing_the_reference_engine_carries_on() {
    let session = busy_session("commando", &[], &mut seeded(21)).unwrap();
    let mut fast = Fast::new(&session.circuit, session.powered_state());
    fast.credit = -MOST_CREDIT;
    assert!(agree(session.board, &mut fast, &[Command::Run { edges: 1000 }], "no credit"));
    assert_eq!(fast.edges.size, 0);
}

#[test]
fn an_engine_that_is_full_forgets_its_paths_and_carries_on() {
    let session = busy_session("commando", &[], &mut seeded(22)).unwrap();
    let mut fast = engine_at(&session, 30);
    let (blocks, gates) = (fast.edges.blocks.len(), fast.machine.graph.size());
    (fast.compiled, fast.most_bytes) = (None, 0);
    assert!(agree(session.board, &mut fast, &[Command::Run { edges: 8 }], "full"));
    assert!(fast.edges.blocks.len() < blocks && fast.machine.graph.size() < gates);
}

#[test]
fn a_long_chain_of_gates_is_cut_to_spare_the_stack_and_is_still_traced() {
    let flip_flop = |id: &str, data: &str, clock: &str, output: &str| {
        let pins = json!({"D": data, "CLK": clock, "/PR": "1", "/CLR": "1", "Q": "-", "/Q": output});
        json!({"id": id, "part": "74LS74", "pins": pins})
    };
    let stage = |at: usize| nand(&format!("U{at}"), &format!("S{at}"), ["A", "B"][at % 2], &format!("S{}", at + 1));
    let still = [("1A", "A"), ("2A", "B"), ("3A", "S0")].map(|(id, output)| flip_flop(id, "0", "0", output));
    let chips = still.into_iter().chain((0..900).map(stage)).chain([crystal(), flip_flop("4A", "S900", "CLK", "OUT")]);
    let (board, mut fast) = small_engine(chips.collect());
    assert!(agree(&board, &mut fast, &vec![Command::Run { edges: 1 }; 8], "a long chain"));
    assert!(fast.edges.blocks.iter().all(|block| block.exit != Exit::Untraceable));
    let deepest = fast.machine.plan.settled.iter().map(|&bit| fast.machine.graph.depth(bit)).max();
    assert!((100..=500).contains(&deepest.unwrap()));
}

#[test]
fn code_that_has_been_replaced_too_often_is_compiled_anew() {
    let session = busy_session("commando", &[], &mut seeded(23)).unwrap();
    let mut fast = engine_at(&session, 30);
    fast.directory.size = MOST_COMPILED + 1;
    fast.compile();
    assert!(fast.compiled.is_some() && (1..fast.edges.size * 2).contains(&fast.directory.size));
    assert!(agree(session.board, &mut fast, &lines(&session, 30..32), "compiled anew"));
}
