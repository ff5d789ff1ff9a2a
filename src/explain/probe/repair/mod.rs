//! The repair bench: what a probe shows, what a fault looks like, and which chip to suspect.

mod difference;
mod glimpse;
pub mod hidden;
mod pins;
mod published;
mod survey;
mod suspects;
#[cfg(test)]
mod sweep;
mod symptom;
#[cfg(test)]
mod tests;

pub use difference::Difference;
pub use glimpse::{Errand, Glimpse, glimpses, next_errand};
pub use pins::{PinRow, PinUse, describe, pin_name, probe_table};
pub use published::{Repair, repairs};
pub use survey::{Agreement, Reading, Survey, Surveyor};
pub use suspects::{Depth, NextProbe, Suspect, Trial, candidates, chip_at_fault, next_probe, rank, telltale};
pub use symptom::{Look, Symptom};
