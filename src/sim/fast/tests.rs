//! The fast engine against the reference engine: every net, register and memory, after every edge.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::json;

use super::*;
use crate::bench::{Session, Step, perform};
use crate::netlist::tests::{crystal, nand, small_board};
use crate::netlist::{Board, ChipId, NetId, PinRef, SymbolId, builtin, builtin_ids};
use crate::scene;
use crate::sim::Fault;

fn seeded(seed: u8) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])
}

/// A board's demonstration with a random object table, its objects crowded around the lines under test.
fn busy_session(id: &str, faults: &[Fault], random: &mut TestRng) -> Option<Session> {
    let mut scene = scene::builtin(id, None).unwrap();
    let y_byte = if id == "dmg" { 0 } else { 2 };
    for (index, byte) in scene.freeze(0).objects.iter_mut().enumerate() {
        *byte = if index % 4 == y_byte { random.random_range(8..56) } else { random.random() };
    }
    scene.flip = id != "dmg" && random.random();
    Session::new(builtin(id).unwrap(), Arc::new(scene), faults).ok()
}

fn lines(session: &Session, lines: std::ops::Range<u32>) -> Vec<Step> {
    lines.flat_map(|line| session.rig.line(session.scene(), 0, line)).collect()
}

fn edge_by_edge(steps: Vec<Step>) -> Vec<Step> {
    let split = |step: Step| match step {
        Step::Run { edges } => vec![Step::Run { edges: 1 }; edges as usize],
        other => vec![other],
    };
    steps.into_iter().flat_map(split).collect()
}

/// Gives both engines the steps, and compares them after each. False if both found an oscillation.
fn agree(board: &Board, fast: &mut Fast, steps: &[Step], what: &str) -> bool {
    let mut reference = Reference::new(&fast.machine.plan.circuit.clone(), &fast.snapshot());
    for (index, step) in steps.chunks(1).enumerate() {
        let outcome = perform(&mut reference, step);
        assert_eq!(perform(fast, step), outcome, "{what}, step {index}");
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
    assert!(crate::parts::all().iter().flat_map(|part| &part.units).all(plan::is_traceable));
}

#[test]
fn the_engines_agree_after_every_edge_interpreted_and_compiled() {
    for (id, seed) in builtin_ids().iter().zip(1..) {
        let session = busy_session(id, &[], &mut seeded(seed)).unwrap();
        let mut fast = engine_at(&session, 28);
        let (start, steps) = (fast.snapshot(), edge_by_edge(lines(&session, 28..32)));
        (fast.compiled, fast.compile_at) = (None, u64::MAX);
        assert!(agree(session.board, &mut fast, &steps, id));

        fast.restore(&start);
        fast.compile();
        let interpreted = |fast: &Fast| fast.edges.blocks.iter().map(|block| block.visits as usize).sum::<usize>();
        let before = interpreted(&fast);
        assert!(agree(session.board, &mut fast, &steps, id));
        assert!(interpreted(&fast) - before < steps.len() / 2, "{id}: most edges ran as machine code");
        assert!(fast.edges.blocks.iter().all(|block| block.exit != Exit::Untraceable), "{id}");
    }
}

#[test]
fn the_engines_agree_through_power_up_and_a_whole_frame() {
    for id in builtin_ids() {
        let session = Session::new(builtin(id).unwrap(), Arc::new(scene::builtin(id, None).unwrap()), &[]).unwrap();
        let mut steps: Vec<Step> = session.rig.power_up(session.scene(), 0);
        steps.extend(lines(&session, 0..session.board.timing.lines));
        assert!(agree(session.board, &mut Fast::new(&session.circuit, session.powered_state()), &steps, id));
    }
}

/// The browser's back end, under the same V8 that Chromium has.
#[test]
fn the_webassembly_gives_the_same_state_as_the_interpreter() {
    const HEAP: u32 = 4096;
    let script = format!(
        "const memory = new WebAssembly.Memory({{ initial: 32 }}), heap = fs.readFileSync('heap');
         new Uint8Array(memory.buffer).set(heap, {HEAP});
         const {{ exports }} = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync('wasm')), {{ host: {{ memory }} }});
         process.exitCode = exports.run(process.argv[1]) === 0 ? 0 : 1;
         fs.writeFileSync('heap', new Uint8Array(memory.buffer, {HEAP}, heap.length));"
    );
    let folder = tempfile::tempdir().unwrap();
    for (id, seed) in builtin_ids().iter().zip(31..) {
        let session = busy_session(id, &[], &mut seeded(seed)).unwrap();
        let (mut fast, edges) = (engine_at(&session, 28), 4 * session.board.timing.edges_per_line());
        std::fs::write(folder.path().join("heap"), &fast.machine.heap.bytes).unwrap();
        assert!((0..edges).all(|_| fast.interpret(Cause::Edge)));
        let program = Program::new(&fast.edges, &fast.code, 1).unwrap();
        std::fs::write(folder.path().join("wasm"), wasm::encode(&program, HEAP)).unwrap();
        let mut node = std::process::Command::new("node");
        let Ok(status) = node.current_dir(&folder).args(["-e", &script, &edges.to_string()]).status() else {
            return eprintln!("skipped: node is not installed");
        };
        assert!(status.success(), "{id}: every edge was compiled");
        assert!(std::fs::read(folder.path().join("heap")).unwrap() == *fast.machine.heap.bytes, "{id}");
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
    for (id, seed) in builtin_ids().iter().zip(11..) {
        let mut random = seeded(seed);
        let healthy = busy_session(id, &[], &mut random).unwrap();
        let (board, busy) = (healthy.board, engine_at(&healthy, 30).snapshot());
        let steps: Vec<Step> = edge_by_edge(lines(&healthy, 30..31));
        let mut finished = 0;
        for _ in 0..rounds {
            let faults: Vec<Fault> = (0..3).map(|_| random_fault(board, &mut random)).collect();
            let spelt: Vec<String> = faults.iter().map(|fault| fault.spell(board)).collect();
            // The faults strike in the middle of a busy picture.
            let circuit = Arc::new(Circuit::new(board, &faults));
            let Ok(state) = Reference::power_up(&circuit, &busy) else { continue };
            let mut fast = Fast::new(&circuit, &state);
            assert_eq!(fast.snapshot().levels, state.levels, "{id} {spelt:?}");
            finished += u32::from(agree(board, &mut fast, &steps, &format!("{id} {spelt:?}")));
        }
        assert!(finished > rounds / 2, "{id}: only {finished} faulty boards settled");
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
    let board = crate::draw::tests::example_with_passives();
    let circuit = Arc::new(Circuit::new(&board, &[]));
    let state = Reference::power_up(&circuit, &circuit.blank_state(&board, |_| None)).unwrap();
    assert!(agree(&board, &mut Fast::new(&circuit, &state), &vec![Step::Run { edges: 1 }; 50], "passives"));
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
    assert!(agree(&board, &mut fast, &vec![Step::Run { edges: 1 }; 6], "a glitch"));
    assert_ne!(fast.snapshot().levels[q], start.levels[q]);
}

#[test]
fn with_no_credit_for_tracing_the_reference_engine_carries_on() {
    let session = busy_session("commando", &[], &mut seeded(21)).unwrap();
    let mut fast = Fast::new(&session.circuit, session.powered_state());
    fast.credit = -MOST_CREDIT;
    assert!(agree(session.board, &mut fast, &[Step::Run { edges: 1000 }], "no credit"));
    assert_eq!(fast.edges.size, 0);
}
