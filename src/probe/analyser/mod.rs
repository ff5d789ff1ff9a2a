//! The logic analyser: nets and buses against time, and searches through them.

mod defaults;
mod plot;
mod signal;
#[cfg(test)]
mod tests;
mod until;
mod wave;

pub use defaults::default_signals;
pub use plot::{Stretch, Window};
pub use signal::{Radix, Signal};
pub use until::{Condition, Instant, Outcome, Search};
pub use wave::{Drive, GATE_DELAY, Picoseconds, Sample, Timebase, Wave, duration_text};
