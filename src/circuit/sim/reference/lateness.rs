//! Catching data that misses its clock.
//!
//! Every change stems from one edge of the crystal. Data is late if it stems from an earlier edge than the clock that
//! stores it, comes after that clock, and would have changed what was stored. A slower crystal would have let it in.

use serde::{Deserialize, Serialize};

use crate::circuit::delays::{Store, stores};
use crate::circuit::netlist::{PinRef, SymbolId};
use crate::circuit::sim::Circuit;
use crate::circuit::sim::cell::Storage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Late {
    pub pin: PinRef,
    /// The last crystal edge before the store's clock.
    pub edge: u32,
    /// In picoseconds, with the setup time.
    pub by: u64,
    /// The crystal edges that the data had for its journey.
    pub edges_allowed: u32,
}

/// The last time that a store took its data.
struct Taking {
    at: u64,
    edge: u32,
    origin: u32,
    taken: u64,
    /// The same pins, with the late changes.
    meant: u64,
    late: Option<Late>,
}

pub(super) struct Lookout {
    cells: Vec<Vec<(Store<'static>, Option<Taking>)>>,
    found: Vec<Late>,
}

impl Lookout {
    pub fn new(circuit: &Circuit) -> Self {
        let cells = circuit.cells.iter().map(|cell| stores(cell.unit).into_iter().map(|store| (store, None)).collect());
        Self { cells: cells.collect(), found: vec![] }
    }

    #[inline]
    pub fn watches(&self, cell: usize) -> bool {
        !self.cells[cell].is_empty()
    }

    /// `changes` has each pin that has just changed, with the edge that it stems from.
    pub fn see(&mut self, cell: usize, storage: &Storage, before: u64, changes: &[(usize, u32)], at: u64, edge: u32) {
        let now = changes.iter().fold(before, |pins, (pin, _)| pins ^ 1 << pin);
        let among = |pins: u64| changes.iter().filter(move |(pin, _)| pins >> pin & 1 == 1);
        for (store, last) in &mut self.cells[cell] {
            if let Some(origin) = among(store.control_pins).map(|&(_, origin)| origin).max()
                && storage.takes(store, before, now)
            {
                self.found.extend(last.take().and_then(|taking| taking.late));
                let is_forced = store.forces.iter().any(|force| storage.value(force, now) == 1);
                *last = (!is_forced).then_some(Taking { at, edge, origin, taken: before, meant: before, late: None });
            }
            let Some(taking) = last else { continue };
            let clock = taking.origin;
            for &(pin, origin) in among(store.data_pins).filter(|&&(_, origin)| origin < clock) {
                let stored = |pins: u64| store.data.iter().map(move |word| storage.value(word, pins));
                let so_far = taking.meant;
                taking.meant = so_far & !(1 << pin) | now & 1 << pin;
                if stored(taking.meant).eq(stored(taking.taken)) {
                    taking.late = None;
                } else if !stored(taking.meant).eq(stored(so_far)) {
                    let pin = PinRef { symbol: SymbolId(cell as u32), pin };
                    taking.late =
                        Some(Late { pin, edge: taking.edge, by: at - taking.at, edges_allowed: clock - origin });
                }
            }
        }
    }

    /// In order of time. More changes may yet put a store's last taking right, so it counts only if it is from
    /// before the edge `long_ago`.
    pub fn take(&mut self, long_ago: u32) -> Vec<Late> {
        let takings = self.cells.iter_mut().flatten();
        let old = takings.filter_map(|(_, last)| last.take_if(|taking| taking.edge < long_ago));
        self.found.extend(old.filter_map(|taking| taking.late));
        self.found.sort_by_key(|late| (late.edge, std::cmp::Reverse(late.by)));
        std::mem::take(&mut self.found)
    }
}
