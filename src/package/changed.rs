//! A package with the reader's changes made to its netlist. It then runs, draws and exports like any other.

use super::contents::Package;
use crate::circuit::netlist::Change;
use crate::on_demand::{NOT_FETCHED, OnDemand, on_demand};

/// The changed board, and why each change that it lacks could not be made.
type Outcome = (&'static Package, Vec<String>);
type Changer = fn(&'static Package, &[String]) -> Outcome;

pub const CHANGER: OnDemand<Changer> = on_demand!(changes, Changer, change);

fn change(original: &'static Package, texts: &[String]) -> Outcome {
    let (changes, refusals) = Change::parse_all(original, texts);
    let name: String = changes.iter().map(|change| format!("{} ", change.text)).collect();
    match changes.is_empty() {
        true => (original, refusals),
        false => (original.cache.get(&name, || original.around(original.netlist.changed(changes))), refusals),
    }
}

impl Package {
    /// The original with these changes in place of any that this one has. The same changes give the same package.
    pub fn with_changes(&'static self, texts: &[String]) -> Outcome {
        match (CHANGER.get)() {
            _ if texts.is_empty() => (self.original(), vec![]),
            Some(change) => change(self.original(), texts),
            None => (self.original(), vec![format!("changes: {NOT_FETCHED}")]),
        }
    }

    pub fn change_texts(&self) -> Vec<String> {
        self.changes.iter().map(|change| change.text.clone()).collect()
    }
}
