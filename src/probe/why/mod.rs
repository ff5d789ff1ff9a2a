//! Why a pixel is what it is, and why an object is missing from a line. Every answer is read from
//! recorded nets and simulated memories, so it holds on a broken board too.

mod enquiry;
mod healthy;
mod history;
#[cfg(test)]
mod link_tests;
mod recorded_line;
#[cfg(test)]
mod tests;

pub use enquiry::{Enquiry, Line};
pub use history::{Area, Course, Decision, Fate, Loser, ObjectHistory, PipelineStage, PixelHistory, Source};
pub use recorded_line::{Decider, RecordedLine};
