//! What an edge that has been followed to its end must store.

use std::collections::BTreeMap;

use super::history::Entry;
use super::{Change, Tracer, When, Written};
use crate::circuit::sim::fast::heap::Slot;
use crate::circuit::sim::fast::logic::Bit;
use crate::circuit::sim::fast::plan::Home;

/// The new state, in terms of the old.
pub struct Effects {
    pub slots: Vec<(Slot, Vec<Bit>)>,
    pub writes: Vec<Written>,
    /// The bulky cells take a step, which is not among the changes above.
    pub steps_bulk: bool,
}

impl Tracer<'_> {
    pub(super) fn effects(&mut self) -> Effects {
        let mut changes: Vec<(Home, usize)> = vec![];
        for (number, &(_, home)) in self.plan.registers.iter().enumerate() {
            changes.extend(self.registers.at(number, self.step).map(|(_, entry)| (home, entry.value)));
        }
        for &(net, home) in &self.plan.kept_nets {
            if let Some((_, Entry { value: Change::To(now), .. })) = self.nets.at(net.index(), self.step)
                && self.net(net, When::Start) != now
            {
                changes.push((home, self.stored_bits.len()));
                self.stored_bits.push(now);
            }
        }
        let mut slots: BTreeMap<Slot, Vec<Bit>> = BTreeMap::new();
        for (home @ Home { slot, .. }, first) in changes {
            for (index, &bit) in (0..home.width).map(|bit| home.place(bit)).zip(&self.stored_bits[first..]) {
                let (old, new) = (self.logic.stored(slot, index), self.logic.refine(bit));
                if new != self.logic.known(old) {
                    let unchanged = || (0..self.heap.width(slot)).map(|index| self.logic.stored(slot, index)).collect();
                    slots.entry(slot).or_insert_with(unchanged)[usize::from(index)] = new;
                }
            }
        }
        let mut writes: Vec<Written> = std::mem::take(&mut self.writes);
        writes.retain(|write| write.steps.contains(&self.step));
        for bit in writes.iter_mut().flat_map(|write| write.address.iter_mut().chain(&mut write.data)) {
            *bit = self.logic.refine(*bit);
        }
        Effects { slots: slots.into_iter().collect(), writes, steps_bulk: self.bulk_steps > 0 }
    }
}
