//! A net's level, from its drivers.

use super::history::Entry;
use super::{Change, Output, Tracer, When};
use crate::circuit::netlist::NetId;
use crate::circuit::sim::Rest;
use crate::circuit::sim::fast::heap::Slot;
use crate::circuit::sim::fast::logic::Bit;

/// A deeper chain of cells, or of the gates in a formula, is cut like a loop, to spare the stack.
const DEEPEST_CHAIN: u32 = 100;
const DEEPEST_FORMULA: u16 = 500;

impl Tracer<'_> {
    pub(super) fn net(&mut self, net: NetId, when: When) -> Bit {
        let step = match when {
            When::Start => 0,
            When::Before => self.step.saturating_sub(1),
            When::Now => self.step,
            When::Step(step) => step,
        };
        let change = match self.nets.at(net.index(), step) {
            None => Change::AsAtStart,
            Some((index, Entry { step, value: Change::Unasked, .. })) => self.catch_up(net, index, step),
            Some((_, entry)) => entry.value,
        };
        let bit = match (change, self.starts[net.index()]) {
            (Change::To(level), _) => {
                self.changes_read += 1;
                level
            }
            (_, Some(start)) => start,
            _ => self.settle(net),
        };
        self.logic.known(bit)
    }

    /// Works out what a data net became in some step.
    fn catch_up(&mut self, net: NetId, entry: usize, step: u32) -> Change {
        let read_before = self.changes_read;
        let level = self.level(net, When::Step(step - 1), Bit::LOW);
        let change = if self.changes_read == read_before { Change::AsAtStart } else { Change::To(level) };
        self.nets.entries[entry].value = change;
        change
    }

    /// Works out a net's level at the start, the first time that it is wanted.
    fn settle(&mut self, net: NetId) -> Bit {
        let bit = if self.following {
            self.logic.adopt(self.plan.settled[net.index()])
        } else if let Some(home) = self.plan.nets[net.index()].home {
            self.logic.stored(home.slot, home.place(0))
        } else {
            self.work_out(net).unwrap_or_else(|| {
                self.loop_closers.push(net);
                self.logic.stored(Slot::INPUT, net.0 as u8 % 32)
            })
        };
        self.starts[net.index()] = Some(bit);
        bit
    }

    /// `None` if the net depends on itself, or on too long a chain.
    fn work_out(&mut self, net: NetId) -> Option<Bit> {
        if std::mem::replace(&mut self.visited[net.index()], true) || self.depth == DEEPEST_CHAIN {
            return None;
        }
        self.depth += 1;
        let bit = self.level(net, When::Start, Bit::LOW);
        self.depth -= 1;
        if let Some(copy) = self.plan.nets[net.index()].copy.filter(|_| bit.constant().is_none()) {
            self.logic.note_copy(bit, copy.slot);
        }
        (self.logic.depth(bit) <= DEEPEST_FORMULA).then_some(bit)
    }

    /// What the drivers make of a net. Low wins.
    pub(super) fn level(&mut self, net: NetId, when: When, held: Bit) -> Bit {
        if let [driver] = self.plan.nets[net.index()].drivers[..]
            && let Output { enable: Bit::HIGH, level } = self.output(driver, when)
        {
            return self.logic.known(level);
        }
        let rest = match self.plan.circuit.rests[net.index()] {
            Rest::At(level) => Bit::fixed(level.is_high()),
            Rest::Hold => held,
        };
        let (mut level, mut driven) = (Bit::HIGH, Bit::LOW);
        for &driver in &self.plan.nets[net.index()].drivers {
            let output = self.output(driver, when);
            let low = self.logic.and(output.enable, !output.level);
            level = self.logic.and(level, !low);
            if rest != Bit::HIGH {
                driven = self.logic.or(driven, output.enable);
            }
        }
        let kept = self.logic.or(driven, rest);
        self.logic.and(level, kept)
    }

    pub(super) fn pulls(&mut self, net: NetId, when: When) -> (Bit, Bit) {
        self.plan.nets[net.index()].drivers.iter().fold((Bit::LOW, Bit::LOW), |(low, high), &driver| {
            let Output { enable, level } = self.output(driver, when);
            let (down, up) = (self.logic.and(enable, !level), self.logic.and(enable, level));
            (self.logic.or(low, down), self.logic.or(high, up))
        })
    }

    #[inline(always)]
    pub(super) fn output(&mut self, driver: usize, when: When) -> Output {
        if let When::Step(_) = when {
            return self.drive(driver, when);
        }
        let [start, latest] = self.outputs[driver];
        latest.filter(|_| when != When::Start).or(start).unwrap_or_else(|| {
            let own = &self.plan.drivers[driver];
            let is_alone = own.enable().is_none() && self.plan.nets[own.net.index()].is_plain();
            let output = match self.following && is_alone {
                true => Output { enable: Bit::HIGH, level: self.net(own.net, When::Start) },
                false => self.drive(driver, When::Start),
            };
            self.outputs[driver][0] = Some(output);
            output
        })
    }

    pub(super) fn drive(&mut self, driver: usize, when: When) -> Output {
        let driver = &self.plan.drivers[driver];
        let cell = &self.plan.circuit.cells[driver.cell];
        let enable = driver.enable().map_or(Bit::HIGH, |enable| self.bit(cell, enable, 0, when));
        let level = if enable == Bit::LOW || cell.stuck_low >> driver.pin & 1 == 1 {
            Bit::LOW
        } else if cell.stuck_high >> driver.pin & 1 == 1 {
            Bit::HIGH
        } else {
            self.bit(cell, &driver.drive.value, driver.pin - driver.drive.first, when)
        };
        Output { enable, level }
    }
}
