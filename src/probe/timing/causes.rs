//! Why a net has its level, and what last changed it. Each is a chain of nets, read from a recording.

use serde::Serialize;

use super::tracer::{LONGEST_CHAIN, Tracer, Trigger};
use crate::circuit::delays::{bits_of, stores};
use crate::circuit::netlist::{ChipId, NetId, PinRef, SymbolId};
use crate::circuit::parts::{PartKind, Strength, Update};
use crate::circuit::sim::{Deciders, Level, MemoryId, Recording, Rest, State, Storage, Time};

/// More inputs than this are counted, and not named.
const MOST_NAMED: usize = 8;

/// What a link is. All but `Logic` end their chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Logic,
    ClockEdge,
    Latch,
    Memory,
    Strap,
    Undriven,
    Fault,
    Crystal,
    StandIn,
    /// The cause is before the recording, or the chain has come round to itself.
    Earlier,
    Loop,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub net: NetId,
    pub time: Time,
    pub is_high: bool,
    pub chip: Option<ChipId>,
    pub kind: Kind,
    pub text: String,
    /// Every net that had a say. The chain goes on with one of them.
    pub inputs: Vec<NetId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Causes {
    pub level: Vec<Cause>,
    pub change: Vec<Cause>,
}

/// A link, and the net and time of the next.
type Step = (Cause, Option<(NetId, Time)>);

/// A cell as it stood at some time. A recording holds no registers, so they are played forward from its start.
struct Replay {
    state: State,
    pins: u64,
    /// For each register: when it last took its data, and the pins and registers just before.
    taken: Vec<Option<(Time, u64, Vec<u32>)>>,
}

impl Replay {
    fn storage(&mut self) -> Storage<'_> {
        Storage { registers: &mut self.state.registers, memories: &mut self.state.memories }
    }
}

fn word(is_high: bool) -> &'static str {
    if is_high { "high" } else { "low" }
}

fn last_flip(recording: &Recording, net: NetId, time: Time) -> Option<Time> {
    Tracer::flips(recording, net).take_while(|&at| at <= time).last()
}

impl Tracer {
    pub fn causes(&self, recording: &Recording, net: NetId, time: Time) -> Causes {
        let change = match last_flip(recording, net, time) {
            Some(changed) => self.chain(net, changed, |net, time| self.change_step(recording, net, time)),
            None => {
                let text = format!("{} has not changed since this line began.", self.board[net].name);
                vec![self.cause(recording, net, time, Kind::Earlier, text)]
            }
        };
        Causes { level: self.chain(net, time, |net, time| self.level_step(recording, net, time)), change }
    }

    fn chain(&self, net: NetId, time: Time, step: impl Fn(NetId, Time) -> Step) -> Vec<Cause> {
        let (mut chain, mut next): (Vec<Cause>, _) = (vec![], Some((net, time)));
        while let Some((net, time)) = next {
            let (mut cause, onward) = step(net, time);
            let is_known = |place| chain.iter().chain([&cause]).any(|link| (link.net, link.time) == place);
            let is_loop = onward.is_some_and(is_known) || chain.len() == LONGEST_CHAIN;
            if is_loop {
                (cause.kind, cause.text) = (Kind::Loop, cause.text + " That closes a loop, which holds itself.");
            }
            chain.push(cause);
            next = onward.filter(|_| !is_loop);
        }
        chain
    }

    fn cause(&self, recording: &Recording, net: NetId, time: Time, kind: Kind, text: String) -> Cause {
        Cause { net, time, is_high: recording.level(net, time).is_high(), chip: None, kind, text, inputs: vec![] }
    }

    fn chip_name(&self, symbol: SymbolId) -> &str {
        &self.board[self.board[symbol].chip].name
    }

    fn replay(&self, recording: &Recording, symbol: SymbolId, time: Time) -> Replay {
        let (cell, setups) = (&self.circuit.cells[symbol.index()], &self.delays.cells[symbol.index()].setups);
        let (unit, start) = (cell.unit, &recording.start);
        let memories = (0..unit.memories.len() as u32)
            .map(|index| recording.memory(MemoryId(cell.first_memory + index), time).into());
        let registers = start.registers[cell.first_register as usize..][..unit.registers.len()].to_vec();
        let state = State { levels: vec![], registers, memories: memories.collect(), in_flight: vec![] };
        let now = self.pins(recording, symbol, u64::MAX, time);
        let mut replay = Replay { state, pins: now, taken: vec![None; unit.registers.len()] };
        if unit.registers.is_empty() || self.is_stand_in(symbol) {
            return replay;
        }
        let mut changes: Vec<(u64, Time, usize)> = vec![];
        replay.pins = 0;
        for (pin, input) in cell.inputs.iter().enumerate() {
            let is_high = input.net().map_or(now >> pin & 1 == 1, |net| start.levels[net.index()].is_high());
            replay.pins |= u64::from(is_high) << pin;
            let flips = input.net().into_iter().flat_map(|net| Self::flips(recording, net));
            changes.extend(
                flips.take_while(|&at| at <= time).map(|at| (self.ticks(at) + u64::from(setups[pin]), at, pin)),
            );
        }
        changes.sort();
        let stores = stores(unit);
        for together in changes.chunk_by(|a, b| a.0 == b.0) {
            let (before, at) = (replay.pins, together[together.len() - 1].1);
            let after = together.iter().fold(before, |pins, change| pins ^ 1 << change.2);
            for store in &stores {
                if let Some(register) = store.register.filter(|_| replay.storage().takes(store, before, after)) {
                    replay.taken[register] = Some((at, before, replay.state.registers.clone()));
                }
            }
            replay.storage().update(unit, before, after, |_, _, _| {});
            replay.pins = after;
        }
        replay
    }

    fn is_stand_in(&self, symbol: SymbolId) -> bool {
        self.board[self.board[symbol].chip].part.kind == PartKind::StandIn
    }

    /// The cell, if its inputs at this time make it drive this level.
    fn giving(&self, recording: &Recording, driver: PinRef, is_high: bool, time: Time) -> Option<Replay> {
        let (cell, mut replay) =
            (&self.circuit.cells[driver.symbol.index()], self.replay(recording, driver.symbol, time));
        let pins = replay.pins;
        let [levels, on] = replay.storage().levels_and_switches(cell.unit, pins);
        let levels = (levels | cell.stuck_high) & !cell.stuck_low;
        (on >> driver.pin & 1 == 1 && (levels >> driver.pin & 1 == 1) == is_high).then_some(replay)
    }

    fn level_step(&self, recording: &Recording, net: NetId, time: Time) -> Step {
        let (level, drivers) = (recording.level(net, time), &self.drivers[net.index()]);
        if drivers.is_empty() || !matches!(level, Level::Low | Level::High | Level::Contested) {
            return self.undriven_step(recording, net, time);
        }
        let is_opaque =
            |driver: &&PinRef| self.is_stand_in(driver.symbol) && !self.board[driver.symbol].unit.registers.is_empty();
        let at = |time: Time| {
            let mut plain = drivers.iter().filter(|driver| !is_opaque(driver));
            plain.find_map(|&driver| Some((driver, self.giving(recording, driver, level.is_high(), time)?, time)))
        };
        // The inputs may have moved on, with their effect still on its way. Then it is their past that counts.
        let before = || {
            let &(changed, _) = recording.changes(net).iter().take_while(|change| change.0 <= time).last()?;
            at(self.triggers(recording, net, changed).first()?.time)
        };
        let (mut cause, next) = match (at(time), drivers.iter().find(is_opaque)) {
            (None, Some(driver)) => (self.stand_in_cause(recording, net, time, driver.symbol), None),
            (found, _) => match found.or_else(before) {
                Some((driver, replay, then)) => self.driven_step(recording, net, then, driver, replay),
                None => {
                    let text = format!(
                        "{} is still {} from inputs that have since changed.",
                        self.board[net].name,
                        word(level.is_high())
                    );
                    (self.cause(recording, net, time, Kind::Earlier, text), None)
                }
            },
        };
        (cause.time, cause.is_high) = (time, level.is_high());
        if level == Level::Contested {
            cause.text += " Another output drives it high, and low wins.";
        }
        (cause, next)
    }

    fn stand_in_cause(&self, recording: &Recording, net: NetId, time: Time, symbol: SymbolId) -> Cause {
        let (name, chip) = (&self.board[net].name, self.chip_name(symbol));
        let is_crystal = self.board[symbol].unit.registers.iter().any(|it| matches!(it.update, Update::Oscillator));
        let (kind, text) = match is_crystal {
            true => (Kind::Crystal, format!("{name} is the crystal’s own output.")),
            false if self.is_stand_in(symbol) => (Kind::StandIn, format!("{name} comes from the stand-in {chip}.")),
            false => (Kind::Strap, format!("{name} is set by the position of {chip}.")),
        };
        Cause { chip: Some(self.board[symbol].chip), ..self.cause(recording, net, time, kind, text) }
    }

    fn undriven_step(&self, recording: &Recording, net: NetId, time: Time) -> Step {
        let (name, level, drivers) = (&self.board[net].name, recording.level(net, time), &self.drivers[net.index()]);
        let state = word(level.is_high());
        let (kind, text) = match (level, self.circuit.rests[net.index()]) {
            (Level::Low | Level::High, _) => (Kind::Fault, format!("{name} is held {state} by a fault.")),
            (Level::PulledHigh, _) => (Kind::Strap, format!("No output drives {name}, so a resistor pulls it high.")),
            (_, Rest::Hold) => {
                (Kind::Undriven, format!("No output drives {name}, so it keeps its charge and stays {state}."))
            }
            _ => (Kind::Undriven, format!("No output drives {name}, so it floats {state}.")),
        };
        let mut cause = self.cause(recording, net, time, kind, text);
        let built = self.board[net].drivers.iter().map(|pin| self.board[pin.symbol].chip);
        if let Some(chip) = built
            .clone()
            .find(|&chip| self.board[chip].is_logic())
            .filter(|_| drivers.is_empty() && kind != Kind::Fault)
        {
            let is_empty = self.board[chip].empty;
            cause.text +=
                &format!(" {} is {}.", self.board[chip].name, if is_empty { "an empty socket" } else { "dead" });
            (cause.chip, cause.kind) = (Some(chip), if is_empty { kind } else { Kind::Fault });
        }
        let let_go = recording.changes(net).iter().take_while(|change| change.0 <= time).last();
        let Some(trigger) = let_go.and_then(|change| self.triggers(recording, net, change.0).first().copied()) else {
            return (cause, None);
        };
        let (chip, switch) = (self.chip_name(trigger.driver.symbol), &self.board[trigger.net].name);
        cause.text += &format!(
            " {chip} let go of it when {switch} went {}.",
            word(recording.level(trigger.net, trigger.time).is_high())
        );
        let chip = Some(self.board[trigger.driver.symbol].chip);
        (Cause { kind: Kind::Logic, chip, inputs: vec![trigger.net], ..cause }, Some((trigger.net, trigger.time)))
    }

    /// `A is low and B is high`, for some pins of a cell.
    fn levels_text(&self, symbol: SymbolId, wanted: u64, pins: u64, verb: &str) -> String {
        let describe = |pin: usize| match self.net_at(symbol, pin) {
            Some(net) => format!("{} {verb} {}", self.board[net].name, word(pins >> pin & 1 == 1)),
            None => {
                let how = if self.board[symbol].pins[pin].net().is_some() { "stuck" } else { "tied" };
                format!("its pin {} is {how} {}", self.board[symbol].unit.pin(pin).1.name, word(pins >> pin & 1 == 1))
            }
        };
        let mut phrases: Vec<String> = bits_of(wanted).map(describe).collect();
        phrases.dedup();
        match phrases.pop() {
            Some(_) if phrases.len() >= MOST_NAMED => format!("{} of its inputs call for that", phrases.len() + 1),
            Some(last) if !phrases.is_empty() => format!("{} and {last}", phrases.join(", ")),
            last => last.unwrap_or_default(),
        }
    }

    fn driven_step(&self, recording: &Recording, net: NetId, time: Time, driver: PinRef, mut replay: Replay) -> Step {
        let (symbol, pins) = (driver.symbol, replay.pins);
        let (cell, name, chip) = (&self.circuit.cells[symbol.index()], &self.board[net].name, self.chip_name(symbol));
        let drive = cell.unit.drive_of(driver.pin).expect("a driver drives");
        let bit = driver.pin as u8 - drive.first;
        let is_stuck = (cell.stuck_low | cell.stuck_high) >> driver.pin & 1 == 1;
        let is_high = if is_stuck {
            cell.stuck_high >> driver.pin
        } else {
            u64::from(replay.storage().value(&drive.value, pins) >> bit)
        } & 1
            == 1;
        let mut deciders = replay.storage().deciders(&drive.value, bit, pins);
        let opening = format!("{chip} drives {name} {}", word(is_high));
        let ending = |kind: Kind, text: String, inputs: u64| {
            let mut inputs: Vec<NetId> = bits_of(inputs).filter_map(|pin| self.net_at(symbol, pin)).collect();
            inputs.dedup();
            (Cause { net, time, is_high, chip: Some(self.board[symbol].chip), kind, text, inputs }, None)
        };
        if is_stuck {
            return ending(Kind::Fault, format!("{opening} because that pin is stuck."), 0);
        }
        if let Some((_, address, word)) = deciders.word {
            return ending(
                Kind::Memory,
                format!("{opening} because it holds ${word:02X} at address ${address:X}."),
                deciders.pins,
            );
        }
        if let Some((index, bit)) = deciders.register {
            let register = &cell.unit.registers[index];
            let mut forces = register.clear.iter().chain(&register.set);
            let forced = forces.find(|force| replay.storage().value(force, pins) == 1);
            let (control, data, kind) = match &register.update {
                Update::Edge { clock, next } => (clock.pins_read(), Some(next), Kind::ClockEdge),
                Update::Level { enable, data } => (enable.pins_read(), Some(data), Kind::Latch),
                Update::Held | Update::Oscillator => (0, None, Kind::Latch),
            };
            let forcing = register.clear.iter().chain(&register.set).fold(0, |pins, force| pins | force.pins_read());
            deciders = match (forced, &register.update) {
                (Some(force), _) => replay.storage().deciders(force, 0, pins),
                (_, Update::Level { enable, data }) if replay.storage().value(enable, pins) == 1 => {
                    replay.storage().deciders(data, bit, pins)
                }
                _ if control | forcing == 0 => return (self.stand_in_cause(recording, net, time, symbol), None),
                _ => {
                    let nets = |pins: u64| bits_of(pins).filter_map(|pin| self.net_at(symbol, pin));
                    let released = nets(forcing).filter_map(|net| Some((last_flip(recording, net, time)?, net))).max();
                    let taken = replay.taken[index].take().filter(|taken| released.is_none_or(|(at, _)| at <= taken.0));
                    return match (taken.zip(data), released) {
                        (Some(((at, before, registers), data)), _) => {
                            replay.state.registers = registers;
                            let Deciders { pins: said, .. } = replay.storage().deciders(data, bit, before);
                            let event = if kind == Kind::Latch { "as it closed" } else { "on its clock edge" };
                            let levels = if said == 0 {
                                String::new()
                            } else {
                                format!(", when {}", self.levels_text(symbol, said, before, "was"))
                            };
                            ending(
                                kind,
                                format!("{opening} from what it stored {event} at {}{levels}.", self.time_text(at)),
                                control | said,
                            )
                        }
                        (None, Some((at, force))) => {
                            let text = format!(
                                "{opening} because {} forced it so until {}.",
                                self.board[force].name,
                                self.time_text(at)
                            );
                            ending(Kind::Latch, text, forcing)
                        }
                        (None, None) => ending(
                            kind,
                            format!("{opening} from what it stored before this line began."),
                            control | forcing,
                        ),
                    };
                }
            };
        }
        if deciders.pins == 0 {
            return ending(Kind::Strap, format!("{opening} all the time."), 0);
        }
        let mut text = format!("{opening} because {}.", self.levels_text(symbol, deciders.pins, pins, "is"));
        let switch = match &drive.strength {
            Strength::When(enable) => replay.storage().deciders(enable, 0, pins).pins,
            _ => 0,
        };
        if switch != 0 {
            text += &format!(" It is switched on because {}.", self.levels_text(symbol, switch, pins, "is"));
        }
        let nets = bits_of(deciders.pins).filter_map(|pin| self.net_at(symbol, pin));
        let latest = nets.min_by_key(|&net| std::cmp::Reverse(last_flip(recording, net, time)));
        let is_stuck = bits_of(deciders.pins).any(|pin| self.board[symbol].pins[pin].net().is_some());
        let kind = if latest.is_some() {
            Kind::Logic
        } else if is_stuck {
            Kind::Fault
        } else {
            Kind::Strap
        };
        (ending(kind, text, deciders.pins | switch).0, latest.map(|net| (net, time)))
    }

    /// Of changes that came together, one that decided the output.
    fn deciding_trigger(&self, recording: &Recording, net: NetId, time: Time) -> Option<Trigger> {
        let triggers = self.triggers(recording, net, time);
        let decides = |trigger: &&Trigger| {
            let Some(drive) = self.board[trigger.driver.symbol].unit.drive_of(trigger.driver.pin) else { return false };
            let mut replay = self.replay(recording, trigger.driver.symbol, trigger.time);
            let (pins, bit) = (replay.pins, trigger.driver.pin as u8 - drive.first);
            trigger.leg.is_stored || replay.storage().deciders(&drive.value, bit, pins).pins >> trigger.leg.pin & 1 == 1
        };
        triggers.iter().filter(|_| triggers.len() > 1).find(decides).or(triggers.first()).copied()
    }

    fn change_step(&self, recording: &Recording, net: NetId, time: Time) -> Step {
        let moved = |net: NetId, time: Time| if recording.level(net, time).is_high() { "rose" } else { "fell" };
        let opening = format!("{} {} at {}", self.board[net].name, moved(net, time), self.time_text(time));
        let Some(trigger) = self.deciding_trigger(recording, net, time) else {
            let has_own_will = |driver: &&PinRef| {
                let unit = self.board[driver.symbol].unit;
                !unit.registers.is_empty() && (self.is_stand_in(driver.symbol) || unit.ports.len() == 1)
            };
            let is_memory = |driver: &&PinRef| !self.board[driver.symbol].unit.memories.is_empty();
            let mut drivers = self.drivers[net.index()].iter();
            let written = |driver: &&PinRef| {
                let first = self.circuit.cells[driver.symbol.index()].first_memory;
                is_memory(driver) && recording.writes.iter().any(|write| write.memory.0 == first && write.time <= time)
            };
            let cause = match (drivers.clone().find(has_own_will), drivers.find(written)) {
                (Some(driver), _) => self.stand_in_cause(recording, net, time, driver.symbol),
                (None, Some(driver)) => {
                    let text = format!("{} had just been written.", self.chip_name(driver.symbol));
                    Cause {
                        chip: Some(self.board[driver.symbol].chip),
                        ..self.cause(recording, net, time, Kind::Memory, text)
                    }
                }
                (None, None) => {
                    self.cause(recording, net, time, Kind::Earlier, "Its cause came before this line began.".into())
                }
            };
            return (Cause { text: format!("{opening}. {}", cause.text), ..cause }, None);
        };
        let (chip, input) = (self.chip_name(trigger.driver.symbol), &self.board[trigger.net].name);
        let event = format!("{input} {}", moved(trigger.net, trigger.time));
        let (kind, text) = match trigger.leg.is_clock {
            true => (
                Kind::ClockEdge,
                format!("{opening}, because {event} at {} and clocked {chip}.", self.time_text(trigger.time)),
            ),
            false => (Kind::Logic, format!("{opening}, through {chip}, because {event}.")),
        };
        let (chip, inputs) = (Some(self.board[trigger.driver.symbol].chip), vec![trigger.net]);
        let cause = Cause { chip, inputs, ..self.cause(recording, net, time, kind, text) };
        (cause, (kind == Kind::Logic).then_some((trigger.net, trigger.time)))
    }

    /// A chain as the command line prints it.
    pub fn causes_json(&self, chain: &[Cause]) -> serde_json::Value {
        let name = |net: &NetId| self.board[*net].name.as_str();
        let link = |cause: &Cause| {
            serde_json::json!({
                "net": name(&cause.net),
                "level": u8::from(cause.is_high),
                "chip": cause.chip.map(|chip| &self.board[chip].name),
                "kind": cause.kind,
                "text": cause.text,
                "inputs": cause.inputs.iter().map(name).collect::<Vec<&str>>(),
                "dot": self.dot(cause.time),
                "at": (cause.time.step() != u32::MAX).then_some([cause.time.edge(), cause.time.step()]),
            })
        };
        chain.iter().map(link).collect()
    }
}
