//! Which nets a fault stops, worked out from the netlist and a healthy board's survey with no simulation.
//!
//! Each net is only low, high, frozen at some level or moving. That misses a net that stops because its inputs no
//! longer coincide, so the dialogue allows for surprises downstream of a fault.

use std::collections::{BTreeMap, VecDeque};

use super::{Reading, Survey};
use crate::bench::Bench;
use crate::circuit::netlist::{ChipId, Connection, NetId, PinRef};
use crate::circuit::parts::{Expr, Op, PartKind, Register, Strength, Unit, Update, mask};
use crate::circuit::sim::{Fault, Rest};

/// A loop in the circuit could otherwise keep a net changing for ever.
const MOST_REVISIONS: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Low,
    High,
    /// Steady, at whichever level it happened to have.
    Frozen,
    Moving,
}

/// For each bit of a word: whether it can be 0, can be 1, changes, and is just what its register held before.
#[derive(Clone, Copy, Default)]
struct Bits {
    zero: u32,
    one: u32,
    moves: u32,
    keeps: u32,
}

const FROZEN: Bits = Bits { zero: !0, one: !0, moves: 0, keeps: 0 };
const MOVING: Bits = Bits { moves: !0, ..FROZEN };

impl Bits {
    fn fixed(value: u32) -> Self {
        Self { zero: !value, one: value, moves: 0, keeps: 0 }
    }

    fn new(zero: u32, one: u32, moves: u32) -> Self {
        Self { zero, one, moves: moves & zero & one, keeps: 0 }
    }

    fn inverse(self) -> Self {
        Self::new(self.one, self.zero, self.moves)
    }

    fn and(self, other: Self) -> Self {
        Self::new(self.zero | other.zero, self.one & other.one, self.moves | other.moves)
    }

    fn or(self, other: Self) -> Self {
        self.inverse().and(other.inverse()).inverse()
    }

    fn xor(self, other: Self) -> Self {
        self.and(other.inverse()).or(other.and(self.inverse()))
    }

    /// One or the other, by a choice that `changes` or is made once.
    fn either(self, other: Self, changes: bool) -> Self {
        let moves = if changes { !0 } else { self.moves | other.moves };
        Self { keeps: self.keeps & other.keeps, ..Self::new(self.zero | other.zero, self.one | other.one, moves) }
    }

    fn map(self, change: impl Fn(u32) -> u32) -> Self {
        Self { zero: change(self.zero), one: change(self.one), moves: change(self.moves), keeps: change(self.keeps) }
    }

    fn bit(self, index: u8) -> Self {
        self.map(|bits| bits >> index & 1)
    }

    /// Puts a word that has no stray high bits into a place that is still empty.
    fn with(self, word: Self, first: u8) -> Self {
        let Self { zero, one, moves, keeps } = word.map(|bits| bits << first);
        Self { zero: self.zero | zero, one: self.one | one, moves: self.moves | moves, keeps: self.keeps | keeps }
    }

    fn allows(self, value: u32, width: u8) -> bool {
        (value & !self.one | !value & !self.zero) & mask(width) == 0
    }

    fn of(effect: Effect) -> Self {
        match effect {
            Effect::Low => Self::fixed(0),
            Effect::High => Self::fixed(1),
            Effect::Frozen => FROZEN,
            Effect::Moving => MOVING,
        }
        .bit(0)
    }

    fn effect(self) -> Effect {
        match (self.zero & 1, self.one & 1, self.moves & 1) {
            (_, 0, _) => Effect::Low,
            (0, ..) => Effect::High,
            (.., 0) => Effect::Frozen,
            _ => Effect::Moving,
        }
    }
}

/// One section of a chip, with the nets as they are thought to be.
struct Section<'a> {
    unit: &'a Unit,
    pins: &'a [Connection],
    nets: &'a [Effect],
    /// The register whose next value is being worked out.
    within: Option<u8>,
}

impl Section<'_> {
    fn value(&self, expr: &Expr) -> Bits {
        let bits = match &expr.op {
            Op::Const(value) => Bits::fixed(*value),
            Op::Pins(first) => (0..expr.width).fold(Bits::default(), |word, bit| {
                let pin = match self.pins[usize::from(first + bit)] {
                    Connection::Net(net) => Bits::of(self.nets[net.index()]),
                    Connection::Tied(level) => Bits::fixed(level.into()).bit(0),
                };
                word.with(pin, bit)
            }),
            Op::Register(index) => match self.within {
                Some(own) => Bits { keeps: if own == *index { !0 } else { 0 }, ..MOVING },
                None => Section { within: Some(*index), ..*self }.held(&self.unit.registers[usize::from(*index)]),
            },
            Op::Read { memory, address } => {
                let is_ram = !self.unit.memories[usize::from(*memory)].writes.is_empty();
                if is_ram || self.value(address).moves != 0 { MOVING } else { FROZEN }
            }
            Op::Not(a) => self.value(a).inverse(),
            Op::And(a, b) => self.value(a).and(self.value(b)),
            Op::Or(a, b) => self.value(a).or(self.value(b)),
            Op::Xor(a, b) => self.value(a).xor(self.value(b)),
            Op::Add(a, b) => {
                let (a, b, mut carry) = (self.value(a), self.value(b), Bits::fixed(0));
                (0..expr.width).fold(Bits::default(), |sum, bit| {
                    let (a, b) = (a.bit(bit), b.bit(bit));
                    let sum = sum.with(a.xor(b).xor(carry).bit(0), bit);
                    carry = a.and(b).or(a.or(b).and(carry));
                    sum
                })
            }
            Op::Equals(word, value) => {
                let agrees = self.value(word).xor(Bits::fixed(!value));
                (0..word.width).fold(Bits::fixed(1), |all, bit| all.and(agrees.bit(bit)))
            }
            Op::Slice(word, first) => self.value(word).map(|bits| bits >> first),
            Op::Concat(words) => {
                let add =
                    |(all, first): (Bits, u8), word: &Expr| (all.with(self.value(word), first), first + word.width);
                words.iter().fold((Bits::default(), 0), add).0
            }
            Op::Select { index, options } => {
                let chooser = self.value(index);
                let open = (0..).zip(options).filter(|(number, _)| chooser.allows(*number, index.width));
                let values = open.map(|(_, option)| self.value(option));
                values.reduce(|a, b| a.either(b, chooser.moves != 0)).unwrap_or(FROZEN)
            }
        };
        bits.map(|bits| bits & mask(expr.width))
    }

    fn held(&self, register: &Register) -> Bits {
        // What it is given, unless nothing ever is.
        let mut given = match &register.update {
            Update::Edge { clock, next } => (self.value(clock).moves != 0).then(|| self.value(next)),
            Update::Level { enable, data } => (self.value(enable).one != 0).then(|| self.value(data)),
            Update::Held | Update::Oscillator => Some(MOVING),
        }
        .filter(|next| next.keeps != mask(register.width));
        for (condition, forced) in [(&register.set, Bits::fixed(!0)), (&register.clear, Bits::fixed(0))] {
            match condition.as_ref().map(|condition| self.value(condition).effect()) {
                None | Some(Effect::Low) => {}
                Some(Effect::High) => given = Some(forced),
                Some(Effect::Frozen) => given = Some(given.unwrap_or(FROZEN).either(forced, false)),
                Some(Effect::Moving) => given = Some(given.map_or(forced, |given| given.either(forced, true))),
            }
        }
        given.unwrap_or(FROZEN)
    }
}

pub struct Effects<'a> {
    board: &'a Bench,
    healthy: Vec<Effect>,
    /// What this reasoning says of each net on a healthy board. Only a departure from it counts.
    reasoned: Vec<Effect>,
    /// For each net, the outputs of the sections that read it.
    next: Vec<Vec<NetId>>,
}

impl<'a> Effects<'a> {
    pub fn new(board: &'a Bench, survey: &Survey) -> Self {
        let effect = |net: NetId| match survey[net] {
            activity if activity.reading == Reading::Pulsing || activity.glitches => Effect::Moving,
            activity if activity.high_share > 0.5 => Effect::High,
            _ => Effect::Low,
        };
        let next = |net: NetId| {
            let outputs = board[net].loads.iter().flat_map(|load| &board.circuit.cells[load.symbol.index()].outputs);
            let mut next: Vec<NetId> = outputs.map(|&(_, net)| net).collect();
            next.sort();
            next.dedup();
            next
        };
        let (healthy, next) = (board.net_ids().map(effect).collect(), board.net_ids().map(next).collect());
        let mut effects = Self { board, healthy, reasoned: vec![], next };
        effects.reasoned = board.net_ids().map(|net| effects.resolve(net, &effects.healthy, None)).collect();
        effects
    }

    fn outputs(&self, chip: ChipId) -> impl Iterator<Item = NetId> {
        let cells = self.board[chip].symbols.iter().map(|symbol| &self.board.circuit.cells[symbol.index()]);
        cells.flat_map(|cell| &cell.outputs).map(|&(_, net)| net)
    }

    /// Whether a pin drives its net, and with what.
    fn drive(&self, pin: PinRef, nets: &[Effect], dead: Option<ChipId>) -> Option<(Bits, Bits)> {
        let symbol = &self.board[pin.symbol];
        let chip = &self.board[symbol.chip];
        let drive = symbol.unit.drive_of(pin.pin).filter(|_| dead != Some(symbol.chip) && !chip.empty)?;
        let section = Section { unit: symbol.unit, pins: &symbol.pins, nets, within: None };
        let enable = match &drive.strength {
            _ if chip.part.kind == PartKind::StandIn => return Some((MOVING, MOVING)),
            Strength::Always => Bits::fixed(1),
            Strength::When(enable) => section.value(enable),
            Strength::Weak => return None,
        };
        (enable.one != 0).then(|| (enable, section.value(&drive.value).bit(pin.pin as u8 - drive.first)))
    }

    fn resolve(&self, net: NetId, nets: &[Effect], dead: Option<ChipId>) -> Effect {
        let drives: Vec<_> = self.board[net].drivers.iter().filter_map(|&pin| self.drive(pin, nets, dead)).collect();
        let is_driven = drives.iter().fold(Bits::fixed(0), |any, &(enable, _)| any.or(enable));
        let level = drives.iter().fold(Bits::fixed(1), |all, &(enable, value)| all.and(enable.inverse().or(value)));
        match self.board.circuit.rests[net.index()] {
            Rest::At(rest) if rest.is_high() => level,
            Rest::At(_) => level.and(is_driven),
            Rest::Hold => drives.iter().map(|&(_, value)| value).reduce(|a, b| a.either(b, true)).unwrap_or(FROZEN),
        }
        .effect()
    }

    /// The nets that a dead chip or a stuck output leaves otherwise than on a healthy board.
    pub fn of(&self, fault: Fault) -> Vec<(NetId, Effect)> {
        let (mut nets, mut revisions) = (self.healthy.clone(), BTreeMap::<NetId, u8>::new());
        let (mut waiting, mut dead) = (VecDeque::<NetId>::new(), None);
        match fault {
            Fault::Dead(chip) => {
                dead = Some(chip);
                waiting.extend(self.outputs(chip));
            }
            Fault::StuckPin(pin, level) => {
                let Some(net) = self.board.connection(pin).net() else { return vec![] };
                // A pin that also reads is stuck only while its chip drives.
                if !self.board.pin(pin).0.role.reads() {
                    nets[net.index()] = if level { Effect::High } else { Effect::Low };
                    revisions.insert(net, MOST_REVISIONS);
                    waiting.extend(&self.next[net.index()]);
                }
            }
            _ => {}
        }
        let mut is_waiting = vec![false; nets.len()];
        while let Some(net) = waiting.pop_front() {
            is_waiting[net.index()] = false;
            let found = self.resolve(net, &nets, dead);
            let found = if found == self.reasoned[net.index()] { self.healthy[net.index()] } else { found };
            if found != nets[net.index()] && revisions.get(&net).is_none_or(|&count| count < MOST_REVISIONS) {
                (nets[net.index()], *revisions.entry(net).or_default()) =
                    (found, revisions.get(&net).unwrap_or(&0) + 1);
                let next = self.next[net.index()].iter();
                waiting.extend(next.filter(|next| !std::mem::replace(&mut is_waiting[next.index()], true)));
            }
        }
        let changed = revisions.into_keys().filter(|net| nets[net.index()] != self.healthy[net.index()]);
        changed.map(|net| (net, nets[net.index()])).collect()
    }

    /// For each net, the fewest sections between it and a chip's outputs. `u8::MAX` if the chip cannot affect it.
    pub fn distances(&self, chip: ChipId) -> Vec<u8> {
        let mut distances = vec![u8::MAX; self.healthy.len()];
        let mut waiting: VecDeque<NetId> = self.outputs(chip).collect();
        waiting.iter().for_each(|net| distances[net.index()] = 0);
        while let Some(net) = waiting.pop_front() {
            for &next in &self.next[net.index()] {
                if distances[next.index()] == u8::MAX {
                    distances[next.index()] = (distances[net.index()] + 1).min(u8::MAX - 2);
                    waiting.push_back(next);
                }
            }
        }
        distances
    }
}
