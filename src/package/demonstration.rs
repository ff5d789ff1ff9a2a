//! One section of a part on a small board of its own, with a switch on each input, run by the reference engine.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use serde_json::{Value, json};

use super::cache::Cache;
use super::contents::Package;
use super::source::Source;
use crate::bench::LineRecording;
use crate::circuit::netlist::{NetId, SymbolId};
use crate::circuit::parts::{Fit, Part, PartKind, Port, PortRole, Unit, mask};
use crate::circuit::sim::{Circuit, Engine, Level, Reference, RegisterId, word};

/// The part is the board's first symbol.
const SHOWN: SymbolId = SymbolId(0);
/// A ROM holds its own address in this many words, so that there is something to read.
const NUMBERED_WORDS: usize = 256;

pub struct Demonstration {
    pub board: &'static Package,
    part: &'static Part,
    engine: Reference,
    /// The levels of all nets after each of the last few movements of a switch.
    pub history: VecDeque<Vec<Level>>,
    /// The pins on either side of the reader's last action, and the first register before it.
    last_action: ([u64; 2], u32),
}

impl Demonstration {
    /// The steps of waveform that are kept.
    pub const STEPS: usize = 16;

    /// `None` for a part with nothing to press. `high` has a bit for each pin that starts high. For an output, that
    /// sets the flip-flop or word behind it. Without `high`, the part has already run for a few cycles.
    pub fn new(part: &'static Part, high: Option<u64>) -> Option<Self> {
        static BOARDS: Cache = Cache::new();
        let unit = &part.units[0];
        if part.kind == PartKind::StandIn || !unit.ports.iter().any(|port| port.role.reads()) {
            return None;
        }
        let read = || Package::read(Source::Held(files(part))).expect("every part fits its own board");
        let board: &'static Package = BOARDS.get(part.name, read);
        let circuit: Arc<Circuit> = Arc::new(board.circuit.clone());
        let tied_high: u64 = unit.ports.iter().filter(|port| port.optional).map(|port| 1 << port.first).sum();
        let levels = high.unwrap_or_else(|| part.table.working_levels(unit) | tied_high);
        let mut blank = circuit.blank_state(board, |_| None);
        for (pin, (port, about)) in unit.pins().enumerate() {
            let is_high = u32::from(levels >> pin & 1 == 1);
            if port.role.reads() {
                blank.registers[switch(board, &switch_name(pin)).0 as usize] = is_high;
            } else if let Some((register, bit)) = circuit.register_behind(board, net(board, pin)) {
                let is_true = !about.inverted && high.is_some() && bit < 32;
                blank.registers[register.0 as usize] |= if is_true { is_high << bit } else { 0 };
            }
        }
        if let Some((address, word)) = high.and_then(|high| word_being_read(part, high)) {
            Arc::make_mut(&mut blank.memories[0])[address] = word;
        }
        for port in two_way(unit) {
            blank.registers[switch(board, &release_name(port)).0 as usize] = 1;
        }
        let powered = Reference::power_up(&circuit, &blank).expect("one part does not oscillate");
        let history = VecDeque::from([powered.levels.clone()]);
        let mut new =
            Self { board, part, engine: Reference::new(&circuit, &powered), history, last_action: ([0; 2], 0) };
        // A two-way port that the part leaves alone is its input.
        if let Some(port) = two_way(unit).find(|port| new.course(port) == [None]) {
            new.toggle_drive(port);
            new.history.pop_front();
        }
        new.last_action = ([new.pins(); 2], new.stored());
        if high.is_none() {
            new.run_first_cycles();
        }
        Some(new)
    }

    /// Gives the waveforms something to show, and leaves every switch where it was.
    fn run_first_cycles(&mut self) {
        let unit: &Unit = self.unit();
        let of_role = |role: PortRole| {
            unit.pins().enumerate().filter(move |(_, (port, _))| port.role == role).map(|(pin, _)| pin)
        };
        let named_data = unit.port("D").map(|port| usize::from(port.first));
        let data = named_data.or(of_role(PortRole::Data).chain(of_role(PortRole::Bidirectional)).next());
        let clocks: Vec<usize> = of_role(PortRole::Clock).collect();
        if clocks.is_empty() {
            // Moving two inputs in turn passes through all four of their combinations.
            let others = of_role(PortRole::Control).chain(of_role(PortRole::Data).skip(1));
            let two: Vec<usize> = data.into_iter().chain(others).take(2).collect();
            two.repeat(4).into_iter().for_each(|pin| self.toggle(pin));
        } else {
            for moved in [data, data, None] {
                moved.into_iter().for_each(|pin| self.toggle(pin));
                clocks.iter().for_each(|&pin| self.pulse(pin));
            }
        }
    }

    pub fn unit(&self) -> &'static Unit {
        &self.part.units[0]
    }

    pub fn net(&self, pin: usize) -> NetId {
        net(self.board, pin)
    }

    pub fn level(&self, pin: usize) -> Level {
        self.history[self.history.len() - 1][self.net(pin).index()]
    }

    fn pins(&self) -> u64 {
        (0..self.unit().pins().count()).map(|pin| u64::from(self.level(pin).is_high()) << pin).sum()
    }

    fn stored(&self) -> u32 {
        if self.unit().registers.is_empty() { 0 } else { self.engine.register(RegisterId(0)) }
    }

    /// The number on a port after each step, or `None` while nothing drives it.
    pub fn course(&self, port: &Port) -> Vec<Option<u32>> {
        let nets: Vec<NetId> = (0..port.pins.len()).map(|pin| self.net(usize::from(port.first) + pin)).collect();
        let value = |levels: &Vec<Level>| {
            let floats = matches!(levels[nets[0].index()], Level::FloatingHigh | Level::FloatingLow);
            (!floats).then(|| word(&nets, |net| levels[net.index()]))
        };
        self.history.iter().map(value).collect()
    }

    /// Whether the switches and the part drive a pin opposite ways.
    pub fn is_contested(&self) -> bool {
        (0..self.unit().pins().count()).any(|pin| self.level(pin) == Level::Contested)
    }

    /// The position of an input's switch.
    pub fn is_on(&self, pin: usize) -> bool {
        self.engine.register(switch(self.board, &switch_name(pin))) == 1
    }

    /// Whether the switches of a two-way port are connected to it.
    pub fn is_driven(&self, port: &Port) -> bool {
        self.engine.register(switch(self.board, &release_name(port))) == 0
    }

    pub fn toggle(&mut self, pin: usize) {
        self.flip(&switch_name(pin));
    }

    pub fn toggle_drive(&mut self, port: &Port) {
        self.flip(&release_name(port));
    }

    /// Moves a clock there and back. The table then shows the row of whichever edge the part acts on.
    pub fn pulse(&mut self, pin: usize) {
        let acts_on = !self.unit().pin(pin).1.inverted;
        self.toggle(pin);
        let (first, was_active) = (self.last_action, self.is_on(pin) == acts_on);
        self.toggle(pin);
        if was_active {
            self.last_action = first;
        }
    }

    fn flip(&mut self, name: &str) {
        let (register, before, stored) = (switch(self.board, name), self.pins(), self.stored());
        let moved = self.engine.set_register(register, self.engine.register(register) ^ 1);
        moved.expect("one part does not oscillate");
        self.history.push_back(self.engine.snapshot().levels);
        self.history.drain(..self.history.len().saturating_sub(Self::STEPS));
        self.last_action = ([before, self.pins()], stored);
    }

    /// How each row of the part's function table applies.
    pub fn fits(&self) -> Vec<Fit> {
        let (table, (pins, stored_before)) = (&self.part.table, self.last_action);
        let fit = |row| {
            let at_rest = table.fit(row, self.unit(), [self.pins(); 2], self.stored());
            let just_did = row.rises().is_some() && table.fit(row, self.unit(), pins, stored_before) == Fit::Now;
            if just_did { Fit::Now } else { at_rest }
        };
        table.rows.iter().map(fit).collect()
    }

    /// The present levels, in the form that a sheet takes them.
    pub fn recording(&mut self) -> LineRecording {
        LineRecording { frame: 0, line: 0, edges_per_half: 1, recording: self.engine.finish_recording() }
    }
}

/// The address and the word on a memory's pins, if those levels make it read.
fn word_being_read(part: &Part, pins: u64) -> Option<(usize, u8)> {
    let (unit, table) = (&part.units[0], &part.table);
    table.rows.iter().find(|row| row.outputs[0] == "m" && table.fit(row, unit, [pins; 2], 0) == Fit::Now)?;
    Some((unit.port("A")?.value(pins) as usize, unit.port(&table.outputs[0])?.value(pins) as u8))
}

fn net(board: &Package, pin: usize) -> NetId {
    board[SHOWN].pins[pin].net().expect("no pin is tied")
}

fn switch_name(pin: usize) -> String {
    format!("S{pin}")
}

/// The switch that takes a two-way port's other switches off it.
fn release_name(port: &Port) -> String {
    format!("R{}", port.first)
}

fn switch(board: &Package, name: &str) -> RegisterId {
    let register = board.chip(name).and_then(|chip| board.circuit.register(board[chip].symbols[0], "level"));
    register.expect("a switch of this board")
}

fn two_way(unit: &Unit) -> impl Iterator<Item = &Port> {
    unit.ports.iter().filter(|port| port.role == PortRole::Bidirectional)
}

/// The part is alone on the first sheet, and its switches are on the second.
fn files(part: &Part) -> BTreeMap<String, String> {
    let unit = &part.units[0];
    let pins_of = |port: &Port| usize::from(port.first)..usize::from(port.first) + port.pins.len();
    let nets = |port: &Port| pins_of(port).map(|pin| format!("P{pin}")).collect::<Vec<String>>().join(",");
    let ports: BTreeMap<&str, String> = unit.ports.iter().map(|port| (port.name, nets(port))).collect();
    let mut shown = json!({"id": "U1", "part": part.name, "at": [0, 0], "pins": ports});
    if let Some(rom) = unit.memories.first().filter(|memory| memory.writes.is_empty()) {
        let words = (0..NUMBERED_WORDS.min(1 << rom.address_bits)).map(|at| (at, at, at as u32 & mask(rom.width)));
        shown["contents"] = json!({"runs": words.collect::<Vec<_>>()});
    }

    let switch = |id: String, net: &str| json!({"id": id, "part": "SWITCH", "pins": {"OUT": net}});
    let mut switches: Vec<Value> = two_way(unit).map(|port| switch(release_name(port), &release_name(port))).collect();
    for (pin, (port, _)) in unit.pins().enumerate().filter(|(_, (port, _))| port.role.reads()) {
        let (name, net) = (switch_name(pin), format!("P{pin}"));
        if port.role == PortRole::Bidirectional {
            let pins = json!({"A": format!("{name},0,0,0"), "/G": release_name(port), "Y": format!("{net},-,-,-")});
            switches.extend([
                json!({"id": format!("B{pin}"), "part": "74LS244", "pins": pins}),
                switch(name.clone(), &name),
            ]);
        } else {
            switches.push(switch(name, &net));
        }
    }
    let board = json!({
        "version": 1, "id": "part", "title": part.name, "sheets": ["1", "2"],
        "timing": {"crystal_hz": 1, "edges_per_dot": 2, "dots": 1, "lines": 1},
        "provenance": {"designator": "reconstructed", "part": "documented", "wiring": "reconstructed"},
    });
    let sheet = |title: &str, chips: Vec<Value>| json!({"version": 1, "title": title, "chips": chips});
    let files =
        [("board.json", board), ("1.json", sheet(part.title, vec![shown])), ("2.json", sheet("Switches", switches))];
    files.into_iter().map(|(name, json)| (name.into(), json.to_string())).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::RngExt;
    use proptest::test_runner::{RngAlgorithm, TestRng};

    use super::*;
    use crate::circuit::parts;

    fn open(name: &str, high: Option<u64>) -> (Demonstration, impl Fn(&str) -> usize) {
        let part = parts::find(name).unwrap();
        (Demonstration::new(part, high).unwrap(), |name: &str| part.find_pin(0..1, name).unwrap().1)
    }

    fn value(shown: &Demonstration, port: &str) -> Option<u32> {
        *shown.course(shown.unit().port(port).unwrap()).last().unwrap()
    }

    fn meanings(shown: &Demonstration, wanted: Fit) -> Vec<&'static str> {
        let rows = shown.part.table.rows.iter().zip(shown.fits());
        rows.filter(|(_, fit)| *fit == wanted).map(|(row, _)| row.meaning.as_str()).collect()
    }

    #[test]
    fn every_chip_and_cell_opens_on_a_row_of_its_table_and_takes_every_switch() {
        for part in parts::all().iter().filter(|part| matches!(part.kind, PartKind::Package | PartKind::Cell)) {
            let mut shown = Demonstration::new(part, None).unwrap();
            assert!(shown.fits().iter().any(|&fit| fit != Fit::No), "{}", part.name);
            assert!(shown.history.len() > 4, "{} opens without waveforms", part.name);
            for (pin, _) in part.units[0].pins().enumerate().filter(|(_, (port, _))| port.role.reads()) {
                let was_on = shown.is_on(pin);
                shown.toggle(pin);
                assert_ne!(shown.is_on(pin), was_on, "{}", part.name);
            }
        }
    }

    #[test]
    fn any_levels_open_without_a_fight_and_mark_a_row() {
        let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        let mut unmarked = vec![];
        for part in parts::all().iter().filter(|part| matches!(part.kind, PartKind::Package | PartKind::Cell)) {
            for high in (0..64).map(|_| rng.random::<u64>()) {
                let shown = Demonstration::new(part, Some(high)).unwrap();
                assert!(!shown.is_contested(), "{} with {high:b}", part.name);
                unmarked.extend(shown.fits().iter().all(|&fit| fit == Fit::No).then_some(part.name));
            }
        }
        unmarked.dedup();
        // A full table of this cell would have 20 rows, so it lists only the cell's use as a selector.
        assert_eq!(unmarked, ["ao2222"]);
    }

    #[test]
    fn the_first_cycles_move_an_output() {
        for name in
            ["74LS74", "74LS153", "74LS194", "74LS245", "74LS259", "74LS373", "74LS595", "6116", "27128", "dffr"]
        {
            let (shown, _) = open(name, None);
            let is_output = |port: &&Port| match port.role {
                PortRole::Bidirectional => !shown.is_driven(port),
                role => role == PortRole::Output,
            };
            let course = shown.course(shown.unit().ports.iter().find(is_output).unwrap());
            assert!(course.iter().any(|&value| value != course[0]), "{name}");
        }
    }

    #[test]
    fn a_memory_or_transceiver_opens_with_the_byte_that_was_on_its_pins() {
        for (name, high, port, expected) in [
            ("2114", "A3 /WE IO2 IO3", "IO", 6),
            ("2114", "A3 IO2 IO3", "IO", 6),
            ("27128", "A0 A13 O0 O7", "O", 129),
            ("74LS245", "B1 B3", "A", 5),
            ("74LS245", "DIR A1 A3", "B", 5),
        ] {
            let (_, pin) = open(name, None);
            let (shown, _) = open(name, Some(high.split(' ').map(|name| 1 << pin(name)).sum()));
            assert_eq!(shown.course(shown.unit().port(port).unwrap()), [Some(expected)], "{name} with {high}");
        }
    }

    #[test]
    fn a_counter_counts_loads_and_clears() {
        let (mut shown, pin) = open("74LS161", None);
        assert_eq!(shown.course(shown.unit().port("Q").unwrap()), [0, 0, 1, 1, 1, 2, 2, 3, 3].map(Some));
        shown.toggle(pin("D"));
        shown.toggle(pin("D"));
        assert_eq!(meanings(&shown, Fit::AtEdge), ["count"]);
        (3..15).for_each(|_| shown.pulse(pin("CLK")));
        assert_eq!((value(&shown, "Q"), value(&shown, "RCO")), (Some(15), Some(1)));
        assert_eq!(meanings(&shown, Fit::Now), ["count", "carry at 15"]);
        ["/LD", "B", "C"].into_iter().for_each(|name| shown.toggle(pin(name)));
        shown.pulse(pin("CLK"));
        assert_eq!((value(&shown, "Q"), meanings(&shown, Fit::Now)), (Some(6), vec!["load"]));
        shown.toggle(pin("/CLR"));
        assert_eq!((value(&shown, "Q"), meanings(&shown, Fit::Now)), (Some(0), vec!["clear"]));
    }

    #[test]
    fn a_gate_opens_having_been_through_its_whole_table() {
        let (shown, _) = open("74LS00", None);
        let [a, b, y] = ["A", "B", "Y"].map(|port| shown.course(shown.unit().port(port).unwrap()));
        let mut rows: Vec<_> = (0..4).map(|step| [a[step], b[step], y[step]].map(Option::unwrap)).collect();
        rows.sort();
        assert_eq!(rows, [[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 0]]);
    }

    #[test]
    fn it_can_start_as_a_chip_on_a_board_is() {
        let (_, pin) = open("74LS161", None);
        let high = ["/CLR", "/LD", "ENP", "ENT", "QA", "QD"].iter().map(|name| 1 << pin(name)).sum();
        let (mut shown, _) = open("74LS161", Some(high));
        shown.pulse(pin("CLK"));
        assert_eq!(value(&shown, "Q"), Some(10));
    }

    #[test]
    fn a_ram_gives_back_what_the_switches_wrote() {
        let (mut shown, pin) = open("2114", Some(0));
        let (data, write) = (shown.unit().port("IO").unwrap(), pin("/WE"));
        shown.toggle(usize::from(data.first) + 2);
        shown.toggle(write);
        assert!(!shown.is_contested());
        shown.toggle(usize::from(data.first));
        assert!(shown.is_contested());
        shown.toggle_drive(data);
        assert_eq!(value(&shown, "IO"), Some(4));
        shown.toggle(pin("/CS"));
        assert_eq!(value(&shown, "IO"), None);
    }
}
