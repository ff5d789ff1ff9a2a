//! A step's effect on a cell's registers and memories: `Storage::update`, with formulas.

use super::{EVERYTHING, Tracer, When, Written};
use crate::circuit::netlist::NetId;
use crate::circuit::parts::{Expr, Register, Update};
use crate::circuit::sim::Cell;
use crate::circuit::sim::fast::logic::{Bit, equivalent};
use crate::circuit::sim::fast::plan::{is_loadable, pins_read};
use crate::circuit::sim::fast::weights::{HEAVY, HEAVY_FOR_A_CLOCK};

/// A register that changes more often than this on one edge may be in a loop, which only guards can end.
const MOST_UNGUARDED_CHANGES: usize = 6;

/// A register's number and its new value.
type Change = (usize, Vec<Bit>);

impl Tracer<'_> {
    pub(super) fn update_storage(&mut self, woken: &[usize]) {
        let mut changes: Vec<Change> = vec![];
        self.watch_bulk();
        for &index in woken {
            let (cell, changed) = (&self.plan.circuit.cells[index], self.changed_pins[index]);
            if changed & self.plan.storing_pins[index][1] == 0 || self.plan.bulk.cells.contains(&index) {
                continue;
            }
            if self.write_memories(cell, changed) {
                self.changed_pins[index] = EVERYTHING;
            }
            for (number, register) in (cell.first_register as usize..).zip(&cell.unit.registers) {
                changes.extend(self.update(cell, register, number, changed).map(|bits| (number, bits)));
            }
        }
        let slot = |change: &Change| self.plan.registers[change.0].1.slot;
        changes.sort_by_key(slot);
        for group in changes.chunk_by(|a, b| slot(a) == slot(b)) {
            if self.is_real(group) {
                for (number, bits) in group {
                    self.changed_pins[self.plan.registers[*number].0] = EVERYTHING;
                    self.store(*number, bits);
                }
            }
        }
    }

    pub(super) fn store(&mut self, register: usize, bits: &[Bit]) {
        self.registers.note(register, self.step, self.stored_bits.len());
        self.stored_bits.extend_from_slice(bits);
    }

    /// Counts a rise of the bulky cells' clock, and notes whether their inputs have moved ahead of it.
    fn watch_bulk(&mut self) {
        let bulk = &self.plan.bulk;
        let has_changed =
            |clock: &NetId| self.nets.at(clock.index(), self.step).is_some_and(|it| it.1.step == self.step);
        let Some(clock) = bulk.clock.filter(has_changed) else { return };
        let (before, now) = (self.net(clock, When::Before), self.net(clock, When::Now));
        let rose = self.logic.and(now, !before);
        if self.logic.decide(rose) {
            self.bulk_steps += 1;
            for &net in &bulk.inputs {
                let has_changed = self.nets.at(net.index(), self.step).is_some();
                self.disturbs_bulk |= has_changed && self.net(net, When::Before) != self.net(net, When::Start);
            }
        }
    }

    /// Most clocks change nothing. For control logic, a guard that says so spares all that the change would lead to.
    fn is_real(&mut self, group: &[Change]) -> bool {
        let steers = group.iter().any(|&(number, _)| self.plan.control.registers[number]);
        // A guard on a word, or on clearing one, would only split paths that go on alike.
        let is_word = group.iter().any(|(_, bits)| bits.len() > 1);
        let is_cleared = group.len() > 1 && group.iter().all(|(_, bits)| *bits == [Bit::LOW]);
        let is_summed = group.iter().flat_map(|(_, bits)| bits).any(|&bit| self.logic.is_summed(bit));
        if !steers || is_word || is_cleared || is_summed || self.is_lighter(group[0].0, HEAVY) {
            return true;
        }
        let mut any = Bit::LOW;
        for (number, bits) in group {
            for (index, &new) in (0..).zip(bits) {
                let old = self.register(*number, index, When::Now);
                let differs = self.logic.xor(old, new);
                any = self.logic.or(any, differs);
            }
        }
        self.logic.decide(any)
    }

    fn is_lighter(&self, register: usize, weight: u32) -> bool {
        self.plan.weights[self.plan.registers[register].1.slot.0 as usize] < weight
            && self.registers.count(register) < MOST_UNGUARDED_CHANGES
    }

    /// A guard's outcome for a register of at least this weight, and otherwise the formula.
    fn decide_if_heavy(&mut self, bit: Bit, register: usize, weight: u32) -> Bit {
        match bit.constant() {
            Some(_) => bit,
            None if self.is_lighter(register, weight) => self.logic.refine(bit),
            None => self.logic.decide_unless_summed(bit),
        }
    }

    fn condition(&mut self, cell: &Cell, condition: Option<&Expr>, when: When) -> Bit {
        condition.map_or(Bit::LOW, |condition| self.bit(cell, condition, 0, when))
    }

    fn holds(&mut self, cell: &Cell, condition: Option<&Expr>, when: When) -> bool {
        let bit = self.condition(cell, condition, when);
        self.logic.decide(bit)
    }

    fn is_forced_by_sum(&mut self, cell: &Cell, register: &Register) -> bool {
        [&register.clear, &register.set].into_iter().any(|force| {
            let bit = self.condition(cell, force.as_ref(), When::Now);
            self.logic.is_summed(bit)
        })
    }

    fn rose(&mut self, cell: &Cell, clock: &Expr, changed: u64) -> Bit {
        if clock.pins_read() & changed == 0 {
            return Bit::LOW;
        }
        let (before, now) = (self.bit(cell, clock, 0, When::Before), self.bit(cell, clock, 0, When::Now));
        self.logic.and(now, !before)
    }

    fn write_memories(&mut self, cell: &Cell, changed: u64) -> bool {
        let mut wrote = false;
        for (bytes, memory) in self.plan.memories[cell.first_memory as usize..].iter().zip(&cell.unit.memories) {
            for write in &memory.writes {
                let when = match &write.clock {
                    Some(clock) => {
                        let rose = self.rose(cell, clock, changed);
                        if !self.logic.decide(rose) {
                            continue;
                        }
                        When::Before
                    }
                    None => When::Now,
                };
                if self.holds(cell, Some(&write.enable), when) {
                    let (base, address) = (bytes.start as u32, self.bits(cell, &write.address, when));
                    let data: Vec<Bit> = self.bits(cell, &write.data, when);
                    for earlier in self.writes.iter_mut().filter(|it| it.base == base && it.address == address) {
                        earlier.steps.end = earlier.steps.end.min(self.step);
                    }
                    self.writes.push(Written { base, address, data, steps: self.step..u32::MAX });
                    wrote = true;
                }
            }
        }
        wrote
    }

    fn update(&mut self, cell: &Cell, register: &Register, number: usize, changed: u64) -> Option<Vec<Bit>> {
        let (clear, set) = (register.clear.as_ref(), register.set.as_ref());
        let forcing_changed = pins_read(clear.into_iter().chain(set)) & changed != 0;
        // What it takes, as of when, and on what condition.
        let source: Option<(&Expr, When, Bit)> = match &register.update {
            Update::Edge { clock, next } => {
                let rose = self.rose(cell, clock, changed);
                let rose = self.decide_if_heavy(rose, number, HEAVY_FOR_A_CLOCK);
                self.disturbs_bulk |= rose != Bit::LOW && self.plan.bulk.samplers.contains(&number);
                (rose != Bit::LOW).then_some((next, When::Before, rose))
            }
            Update::Level { enable, data } if forcing_changed || pins_read([enable, data]) & changed != 0 => {
                let has_news = forcing_changed || data.pins_read() & changed != 0;
                let mut is_open = |when: When| {
                    let enable = self.bit(cell, enable, 0, when);
                    self.decide_if_heavy(enable, number, HEAVY)
                };
                let now = is_open(When::Now);
                let before = if has_news || now == Bit::LOW { Bit::LOW } else { is_open(When::Before) };
                let takes = self.logic.and(now, !before);
                (takes != Bit::LOW).then_some((data, When::Now, takes))
            }
            _ => None,
        };
        if source.is_none() && !forcing_changed {
            return None;
        }
        let old: Vec<Bit> = (0..register.width).map(|index| self.register(number, index, When::Now)).collect();
        let unforced = |tracer: &mut Self| {
            let Some((expr, when, takes)) = source else { return old.clone() };
            let taken = tracer.bits(cell, expr, when).into_iter().zip(&old);
            taken.map(|(new, &old)| tracer.logic.mux(takes, new, old)).collect()
        };
        let new: Vec<Bit> = if is_loadable(cell, register) {
            let new: Vec<Bit> = unforced(self);
            self.load(cell, [clear?, set?], &old, new)
        } else if source.is_some_and(|(.., takes)| takes != Bit::HIGH)
            || self.is_lighter(number, HEAVY)
            || self.is_forced_by_sum(cell, register)
        {
            let [clear, set] = [clear, set].map(|force| self.condition(cell, force, When::Now));
            let unforced = unforced(self).into_iter();
            unforced.map(|bit| self.logic.forced(bit, set, clear)).collect()
        } else if let Some(level) = [clear, set].iter().position(|&force| self.holds(cell, force, When::Now)) {
            // While neither pin moves, the register already has the forced value.
            forcing_changed.then(|| vec![Bit::fixed(level == 1); old.len()])?
        } else {
            unforced(self)
        };
        (new != old).then_some(new)
    }

    /// Set and clear carry data here, and a guard on each would make a path for every byte loaded.
    /// Only the strobe that they have in common is guarded.
    fn load(&mut self, cell: &Cell, pins: [&Expr; 2], old: &[Bit], unforced: Vec<Bit>) -> Vec<Bit> {
        let [clear, set] = pins.map(|pin| self.bit(cell, pin, 0, When::Now));
        let [mut shared, mut of_set]: [Vec<Bit>; 2] = Default::default();
        self.logic.terms(clear, &|_| true, &mut shared);
        self.logic.terms(set, &|_| true, &mut of_set);
        shared.retain(|&term| of_set.contains(&term) && !self.logic.is_loadable(term));
        let strobe = shared.into_iter().fold(Bit::HIGH, |all, term| self.logic.and(all, term));
        if !self.logic.decide(strobe) {
            return unforced;
        }
        let forced = |(&old, bit): (&Bit, Bit)| {
            let new = self.logic.forced(bit, set, clear);
            let (refined_old, new) = (self.logic.refine(old), self.logic.refine(new));
            // A load that closes its own gate comes round again as a longer formula for the same thing.
            if equivalent(&self.logic, refined_old, new) { old } else { new }
        };
        old.iter().zip(unforced).map(forced).collect()
    }
}
