//! The engine and faults on small circuits.

use std::sync::Arc;

use serde_json::{Value, json};

use super::*;
use crate::circuit::netlist::tests::{board_with, crystal, nand, small_board};

struct Running {
    board: Board,
    engine: Reference,
}

impl Running {
    fn new(chips: Value, faults: &[&str]) -> Self {
        let board = small_board(json!({"chips": chips})).unwrap();
        let faults: Vec<Fault> = Fault::parse_all(board.names(), faults).unwrap();
        let circuit = Arc::new(Circuit::new(&board, &faults));
        let state = Reference::power_up(&circuit, &circuit.blank_state(&board, |_| None)).unwrap();
        Self { board, engine: Reference::new(&circuit, &state) }
    }

    fn after(&mut self, edges: u32, names: &str) -> Vec<Level> {
        self.engine.run(edges).unwrap();
        let levels = self.engine.snapshot().levels;
        self.board.bus(names).unwrap().iter().map(|net| levels[net.index()]).collect()
    }
}

fn buffer(id: &str, enable: &str, inputs: &str) -> Value {
    json!({"id": id, "part": "74LS367", "pins": {"A": inputs, "/G": enable, "Y": "B0..3"}})
}

fn two_inverters(faults: &[&str]) -> Running {
    Running::new(
        json!([crystal(), nand("1A", "CLK", "1", "P"), nand("2A", "CLK", "1", "Q"), nand("3A", "1", "1", "R")]),
        faults,
    )
}

#[test]
fn a_flip_flop_takes_the_data_from_before_its_clock() {
    let flip_flop = json!({"id": "1A", "part": "74LS74", "pins": {"D": "CLK", "CLK": "CLK", "/PR": "1", "/CLR": "1",
        "Q": "Q", "/Q": "-"}});
    assert_eq!(Running::new(json!([crystal(), flip_flop]), &[]).after(1, "CLK,Q"), [Level::High, Level::Low]);
}

#[test]
fn a_bus_shows_whether_it_is_driven_pulled_floating_or_contested() {
    let pull_up = json!({"id": "R1", "part": "PULLUP1", "pins": {"R": "B0"}});
    let mut bus =
        Running::new(json!([crystal(), pull_up, buffer("1A", "CLK", "0,1,0,1"), buffer("2A", "CLK", "0,1,1,0")]), &[]);
    assert_eq!(bus.after(0, "B0..3"), [Level::Low, Level::High, Level::Contested, Level::Contested]);
    assert_eq!(bus.after(1, "B0..1"), [Level::PulledHigh, Level::FloatingHigh]);
}

#[test]
fn a_circuit_that_never_settles_stops_with_its_nets_named() {
    let mut ring = Running::new(json!([crystal(), nand("1A", "CLK", "LOOP", "LOOP")]), &[]);
    let message = ring.engine.run(1).unwrap_err().describe(&ring.board);
    assert_eq!(message, "the circuit never settles; these nets keep changing: LOOP");
}

#[test]
fn a_latch_of_two_gates_powers_up() {
    let levels = Running::new(json!([nand("1A", "1", "Q", "P"), nand("2A", "1", "P", "Q")]), &[]).after(0, "P,Q");
    assert_ne!(levels[0], levels[1]);
}

#[test]
fn each_fault_reaches_as_far_as_it_should() {
    use Level::*;
    for (faults, expected) in [
        (&[][..], [High, High]),
        (&["1a.1=1"], [Low, High]),
        (&["net:clk=1"], [Low, Low]),
        (&["1A.1Y=0"], [Low, High]),
        (&["1A=dead"], [FloatingHigh, High]),
        (&["bridge:P+R"], [Contested, High]),
        (&["bridge:P+R", "bridge:Q+R", "net:R=0"], [Low, Low]),
    ] {
        assert_eq!(two_inverters(faults).after(2, "P,Q"), expected, "{faults:?}");
    }
}

#[test]
fn faults_are_spelled_as_they_are_read_and_bad_ones_say_why() {
    let board = two_inverters(&[]).board;
    for text in ["net:CLK=0", "1A.1B=1", "2A=dead", "bridge:P+Q"] {
        assert_eq!(Fault::parse(&board, &text.to_lowercase()).unwrap()[0].text(&board), text);
    }
    for (text, cause) in
        [("9Z=dead", "no chip 9Z"), ("net:NO=1", "no net NO"), ("1A.7=1", "no pin 7"), ("1A.1=2", "write net:NAME")]
    {
        assert!(Fault::parse(&board, text).unwrap_err().message.contains(cause), "{text}");
    }
}

#[test]
fn a_recording_keeps_each_gate_delay() {
    let mut chain = Running::new(json!([crystal(), nand("1A", "CLK", "1", "P"), nand("2A", "P", "CLK", "PULSE")]), &[]);
    chain.engine.start_recording();
    chain.engine.run(2).unwrap();
    let (recording, pulse) = (chain.engine.finish_recording(), chain.board.net("PULSE").unwrap());
    assert_eq!(recording.changes(pulse), [(Time::new(1, 1), Level::Low), (Time::new(1, 2), Level::High)]);
    assert_eq!(recording.level(pulse, Time::settled(1)), Level::High);
    let sent = serde_json::to_string(&recording).unwrap();
    assert_eq!(serde_json::from_str::<super::Recording>(&sent).unwrap(), recording);
    assert_eq!(Level::ALL.map(|level| level as u8), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn an_instant_gate_adds_no_delay_but_can_still_fail() {
    let gate = |other: &str, instant: bool| {
        let unit = json!({"unit": "A", "instant": instant, "pins": {"A": other, "B": "CLK", "Y": "COPY"}});
        json!({"id": "1A", "part": "74LS32", "units": [unit]})
    };
    let taken = |instant: bool, faults: &[&str]| {
        let pins = json!({"D": "CLK", "CLK": "COPY", "/PR": "1", "/CLR": "1", "Q": "Q", "/Q": "-"});
        let chips = json!([crystal(), gate("0", instant), {"id": "2A", "part": "74LS74", "pins": pins}, nand("3A",
            "COPY", "1", "P")]);
        Running::new(chips, faults).after(1, "Q,P")
    };
    assert_eq!(taken(false, &[]), [Level::High, Level::Low]);
    assert_eq!(taken(true, &[]), [Level::Low, Level::Low]);
    for fault in ["net:COPY=0", "1A.2=0", "1A.3=0"] {
        assert_eq!(taken(true, &[fault]), [Level::Low, Level::High], "{fault}");
    }
    let refused = small_board(json!({"chips": [crystal(), gate("1", true)]}));
    assert!(refused.is_err_and(|error| error.to_string().contains("tied low")));
}

#[test]
fn a_delayed_input_gets_its_rises_and_falls_late() {
    let board = |pins: &str, rise: u8, fall: u8| {
        let delays = json!({"delays": [{"pins": pins, "rise": rise, "fall": fall}]});
        board_with(json!({"chips": [crystal(), nand("1A", "CLK", "1", "Y")]}), delays, None)
    };
    for (rise, fall) in [(5, 2), (1, 7), (3, 3)] {
        let board = board("1A.1", rise, fall).unwrap();
        let circuit = Arc::new(Circuit::new(&board, &[]));
        let state = Reference::power_up(&circuit, &circuit.blank_state(&board, |_| None)).unwrap();
        let mut engine = Reference::new(&circuit, &state);
        engine.start_recording();
        engine.run(2).unwrap();
        let recording = engine.finish_recording();
        let steps = recording.changes(board.net("Y").unwrap()).iter().map(|(time, _)| time.step());
        assert_eq!(Vec::from_iter(steps), [rise, fall].map(|steps| u32::from(steps) + 1));
    }
    for (pins, rise, cause) in [("1A.3", 1, "not an input"), ("1A.1", 33, "1 to 32"), ("1A.1,1A.1", 1, "twice")] {
        assert!(board(pins, rise, 1).is_err_and(|error| error.to_string().contains(cause)), "{cause}");
    }
}

#[test]
fn two_instant_inverters_add_no_delay_but_can_still_fail() {
    let taken = |instant: bool, faults: &[&str]| {
        let first = json!({"unit": "A", "pins": {"A": "CLK", "Y": "P"}});
        let second = json!({"unit": "B", "instant": instant, "pins": {"A": "P", "Y": "COPY"}});
        let pins = json!({"D": "COPY", "CLK": "P", "/PR": "1", "/CLR": "1", "Q": "Q", "/Q": "-"});
        let inverters = json!({"id": "1A", "part": "74LS04", "units": [first, second]});
        let flip_flop = json!({"id": "2A", "part": "74LS74", "pins": pins});
        Running::new(json!([crystal(), inverters, flip_flop, nand("3A", "COPY", "1", "R")]), faults).after(2, "Q,R")
    };
    assert_eq!(taken(false, &[]), [Level::High, Level::High]);
    assert_eq!(taken(true, &[]), [Level::Low, Level::High]);
    assert_eq!(taken(true, &["net:P=0"])[1], Level::Low);
}

#[test]
fn a_fault_on_an_old_name_breaks_the_same_gates() {
    let board = crate::circuit::netlist::names_tests::renamed_board();
    let spelled = |text: &str| -> Vec<String> {
        Fault::parse(&board, text).unwrap().into_iter().map(|fault| fault.text(&board)).collect()
    };
    assert_eq!(spelled("U1=dead"), ["1A.B=dead", "2A=dead"]);
    assert_eq!(spelled("U1.3=0"), ["1A.2Y=0"]);
    assert_eq!(spelled("U1.1A=1"), ["1A.2B=1"]);
    assert_eq!(spelled("net:2A.3=0"), ["net:/24/96TM=0"]);
    assert_eq!(spelled("bridge:OLD0+1A.3"), ["bridge:4/3H+6MB"]);
    let circuit = Circuit::new(&board, &Fault::parse(&board, "1A.B=dead").unwrap());
    assert_eq!(circuit.cells.iter().map(|cell| cell.outputs.len()).collect::<Vec<usize>>(), [1, 1, 0, 1, 1]);
}

#[test]
fn only_a_closed_jumper_passes_its_level() {
    let jumper = |id: &str, from: &str, to: &str, open: bool| {
        json!({"id": id, "part": "JUMPER", "empty": open,
        "pins": {"A": from, "Y": to}})
    };
    let chips = [jumper("J1", "0", "P", true), jumper("J2", "1", "P", false), jumper("J3", "0", "Q", false)];
    for (faults, expected) in [(&[][..], [true, false]), (&["J3=dead"], [true, true])] {
        let levels = Running::new(json!(chips), faults).after(1, "P,Q");
        assert_eq!([levels[0].is_high(), levels[1].is_high()], expected);
    }
}
