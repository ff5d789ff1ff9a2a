//! Holding other people's evidence against the simulation: a logic analyser's capture, or a screenshot.

mod align;
mod capture;
mod channels;
mod expected;
mod follow;
mod screenshot;
mod waves;

pub use capture::{Comparer, Comparison, Departure, Origin};
pub use screenshot::Mismatch;
pub use waves::first_difference;
