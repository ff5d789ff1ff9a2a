//! What happened on a line, and why a pixel is what it is, read from the simulation.

pub mod capcom;
pub mod dmg;
pub mod probe;

use std::collections::BTreeMap;

use crate::bench::{Halt, Session};

/// Which objects one visible line got.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct LineSummary {
    pub line: u32,
    /// Record numbers, first slot first.
    pub slots: Vec<u32>,
    /// Records on this line that came too late for a slot.
    pub dropped: Vec<u32>,
    /// Further figures that only some boards have, such as `mode3_dots`.
    #[serde(flatten)]
    pub figures: BTreeMap<String, u32>,
}

/// A summary of one visible line.
pub fn line(session: &mut Session, frame: u32, line: u32) -> Result<LineSummary, Halt> {
    let summarise = if session.board.bench.as_deref() == Some("dmg") { dmg::summarise } else { capcom::summarise };
    summarise(session, frame, line)
}

pub fn lines(session: &mut Session, frame: u32) -> Result<Vec<LineSummary>, Halt> {
    session.rig.screen().lines.map(|number| line(session, frame, number)).collect()
}
