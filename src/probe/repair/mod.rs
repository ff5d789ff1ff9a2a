//! The repair bench: what a probe shows, what a fault looks like, and which chip to suspect.

mod difference;
pub mod hidden;
mod pins;
mod quick_trial;
mod survey;
mod suspects;
#[cfg(test)]
mod sweep;
mod symptom;
#[cfg(test)]
mod tests;

pub use difference::Difference;
pub use pins::{PinRow, PinUse, describe, pin_name, probe_table};
pub use quick_trial::{NextTrial, QuickTrial, next_trial, quick_trials};
pub use survey::{Agreement, Reading, Survey, Surveyor};
pub use suspects::{Depth, NextProbe, Suspect, Trial, candidates, chip_at_fault, next_probe, rank, telltale};
pub use symptom::{Look, Symptom};
