//! Follows one edge step by step as the reference engine would, but with formulas on the nets.
//!
//! Data stays a formula. Whatever decides the course of events (a clock, a clear, a latch or write enable) is
//! looked up in the present state and recorded as a guard, so the result is exact wherever the guards hold.
//! For a register of little [weight](super::weights), it goes into the formula instead.
//!
//! Most of what ripples through the data after a clock is never taken in on the same edge. A net that only a clock can
//! take in therefore just notes the steps in which it may have changed, and gets a formula if something asks for one.

mod effects;
mod expressions;
mod history;
mod nets;
mod storage;

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::heap::{Heap, Slot};
use super::logic::{Bit, Graph, Logic, WordId};
use super::plan::{Net, Plan};
use crate::circuit::netlist::NetId;
use crate::circuit::parts::Expr;
use crate::circuit::sim::Cell;
pub use effects::Effects;
use history::History;

/// From this step on a net changes only if it really does, which ends loops that exist only in the formulas.
const STRICT_STEP: u32 = 64;
/// An edge that lasts longer is left to the reference engine, which knows an oscillation when it sees one.
const LAST_STEP: u32 = 128;
/// So is one whose formulas get out of hand.
const MOST_EFFORT: u64 = 1_000_000;
/// In place of the pins that changed, for a cell that has stored something.
const EVERYTHING: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Edge,
    /// The bench puts [`Slot::INPUT`] in this register.
    Set(usize),
}

/// A byte put in a memory.
#[derive(Clone)]
pub struct Written {
    pub base: u32,
    pub address: Vec<Bit>,
    pub data: Vec<Bit>,
    /// From the step that wrote it up to the one that wrote over it.
    steps: Range<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum When {
    /// Settled, before the edge.
    Start,
    /// Before the present step.
    Before,
    Now,
    /// As an earlier step left the registers, with the levels that it saw.
    Step(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Output {
    enable: Bit,
    level: Bit,
}

/// A net in a step in which it may have changed.
#[derive(Clone, Copy)]
enum Change {
    Unasked,
    AsAtStart,
    To(Bit),
}

pub struct Tracer<'a> {
    pub logic: Logic<'a>,
    /// Nets that turned out to depend on themselves, when they were observed.
    pub loop_closers: Vec<NetId>,
    plan: &'a Plan,
    heap: &'a Heap,
    /// Each net's level before the edge, once it has been wanted.
    starts: Vec<Option<Bit>>,
    /// The nets that observing has reached.
    visited: Vec<bool>,
    /// By the step that first sees the change.
    nets: History<Change>,
    /// For each driver, at the start and since its cell was last evaluated.
    outputs: Vec<[Option<Output>; 2]>,
    /// Where a register's new bits start in `stored_bits`, by the step that stored them.
    registers: History<usize>,
    stored_bits: Vec<Bit>,
    /// Counts the readings of something that has changed. A formula made without any is the same as at the start.
    changes_read: u32,
    writes: Vec<Written>,
    /// Each sum and read, which every bit of its result asks for again. With it are whether a read is within its
    /// memory, and whether anything that went into it has changed. It is emptied whenever a net or a register changes.
    words: FxHashMap<(*const Cell, *const Expr, When), (WordId, Bit, bool)>,
    /// For each cell, the pins that changed in the last step.
    changed_pins: Vec<u64>,
    /// How often the bulky cells' clock has risen, and whether anything has spoilt a step taken ahead of the rest.
    bulk_steps: u32,
    disturbs_bulk: bool,
    /// Whether guards may be added. Observing must hold for every state.
    following: bool,
    step: u32,
    depth: u32,
}

impl<'a> Tracer<'a> {
    pub fn new(plan: &'a Plan, heap: &'a Heap, graph: &'a mut Graph) -> Self {
        Self {
            logic: Logic::new(graph, heap),
            loop_closers: vec![],
            plan,
            heap,
            starts: vec![None; plan.nets.len()],
            visited: vec![false; plan.nets.len()],
            nets: History::new(plan.nets.len()),
            outputs: vec![[None; 2]; plan.drivers.len()],
            registers: History::new(plan.registers.len()),
            stored_bits: vec![],
            changes_read: 0,
            writes: vec![],
            words: FxHashMap::default(),
            changed_pins: vec![0; plan.circuit.cells.len()],
            bulk_steps: 0,
            disturbs_bulk: false,
            following: false,
            step: 0,
            depth: 0,
        }
    }

    /// For a settled net: its level, whether it is driven low, and whether it is driven high.
    pub fn observe(&mut self, net: NetId) -> [Bit; 3] {
        let level = self.net(net, When::Start);
        let (low, high) = self.pulls(net, When::Start);
        [level, low, high]
    }

    /// `None` if the edge cannot be followed to its end.
    pub fn follow(&mut self, cause: Cause) -> Option<Effects> {
        self.following = true;
        let mut woken: Vec<usize> = self.disturb(cause);
        let [mut touched, mut deferred]: [Vec<NetId>; 2] = Default::default();
        while !woken.is_empty() {
            if self.step == LAST_STEP || self.logic.effort > MOST_EFFORT {
                return None;
            }
            if self.step == 0 {
                woken.iter().for_each(|&cell| self.changed_pins[cell] = EVERYTHING);
            }
            self.words.clear();
            self.update_storage(&woken);
            self.words.clear();
            for &cell in &woken {
                self.evaluate(cell, &mut touched, &mut deferred);
            }
            woken.clear();
            touched.sort_unstable_by_key(|net| net.0);
            touched.dedup();
            self.step += 1;
            for &net in &touched {
                self.resolve(net, &mut woken);
            }
            // If no other net is changing, no clock can come to take these in.
            for &net in deferred.iter().filter(|_| !touched.is_empty()) {
                if self.nets.at(net.index(), self.step).is_none_or(|(_, entry)| entry.step < self.step) {
                    self.announce(net, Change::Unasked, &mut woken);
                }
            }
            touched.clear();
            deferred.clear();
        }
        let is_exact = self.bulk_steps <= u32::from(!self.disturbs_bulk);
        is_exact.then(|| self.effects())
    }

    fn disturb(&mut self, cause: Cause) -> Vec<usize> {
        let registers: Vec<usize> = match cause {
            Cause::Edge => self.plan.oscillators.clone(),
            Cause::Set(register) => vec![register],
        };
        for &register in &registers {
            let home = self.plan.registers[register].1;
            let bit = |index: u8| match cause {
                Cause::Edge => {
                    let old = self.logic.stored(home.slot, home.place(index));
                    Bit::fixed(self.logic.decide(old) != (index == 0))
                }
                Cause::Set(_) => self.logic.stored(Slot::INPUT, index),
            };
            let bits: Vec<Bit> = (0..home.width).map(bit).collect();
            self.store(register, &bits);
        }
        registers.iter().map(|&register| self.plan.registers[register].0).collect()
    }

    fn evaluate(&mut self, cell: usize, touched: &mut Vec<NetId>, deferred: &mut Vec<NetId>) {
        let changed = std::mem::take(&mut self.changed_pins[cell]);
        for index in self.plan.drivers_of_cell[cell].clone() {
            let driver = &self.plan.drivers[index];
            if changed != EVERYTHING && driver.reads & changed == 0 {
                continue;
            } else if self.plan.control.awaits_clock[driver.net.index()] {
                deferred.push(driver.net);
                continue;
            }
            let (mut old, mut new) = (self.output(index, When::Now), self.drive(index, When::Now));
            let net = driver.net.index();
            let steers = self.plan.control.readers[net] > 0 && !self.logic.is_summed(new.enable);
            if old != new && (self.plan.nets[net].home.is_some() || steers) {
                for output in [&mut new, &mut old].into_iter().filter(|_| driver.enable().is_some()) {
                    output.enable = Bit::fixed(self.logic.decide(output.enable));
                }
            }
            self.outputs[index][1] = Some(new);
            if old != new && (old.enable, new.enable) != (Bit::LOW, Bit::LOW) {
                touched.push(driver.net);
            }
        }
    }

    #[inline(always)]
    fn announce(&mut self, net: NetId, change: Change, woken: &mut Vec<usize>) {
        self.nets.note(net.index(), self.step, change);
        let Net { loads, woken_by_fall, .. } = &self.plan.nets[net.index()];
        for &(cell, pin) in if matches!(change, Change::To(Bit::LOW)) { &loads[..*woken_by_fall] } else { loads } {
            if self.changed_pins[cell] == 0 {
                woken.push(cell);
            }
            self.changed_pins[cell] |= 1 << pin;
        }
    }

    fn resolve(&mut self, net: NetId, woken: &mut Vec<usize>) {
        let wiring = &self.plan.nets[net.index()];
        let mut latches = false;
        if wiring.home.is_some() {
            for &driver in &wiring.drivers {
                let enable = self.output(driver, When::Now).enable;
                self.logic.decide(enable);
                latches |= self.plan.drivers[driver].enable().is_none();
            }
        }
        let old = self.net(net, When::Now);
        let mut new = self.level(net, When::Now, old);
        if latches || self.step >= STRICT_STEP {
            let differs = self.logic.xor(old, new);
            new = old.inverted_if(self.logic.decide(differs));
        }
        if wiring.copy.is_some() && new != old {
            new = Bit::fixed(self.decide_cheaply(new));
            self.logic.decide(old);
        }
        if self.logic.known(new) != self.logic.known(old) {
            self.announce(net, Change::To(new), woken);
        }
    }

    /// Asks the cheap terms of an AND or an OR first, since they often make the rest needless.
    fn decide_cheaply(&mut self, bit: Bit) -> bool {
        let (all, mut terms) = (self.logic.refine(bit).upright(), vec![]);
        self.logic.terms(all, &|term| !self.logic.is_copied(term), &mut terms);
        terms.retain(|&term| !self.logic.costs(term, 1));
        for term in terms {
            if !self.logic.decide(term) {
                break;
            }
        }
        self.logic.decide(bit)
    }
}
