//! Reading a recorded line of the Game Boy.

mod cursor;
pub(super) mod events;
mod taps;
mod writes;

use crate::bench::{Halt, Session};
use crate::probe::LineSummary;
pub use cursor::{StageLoad, colour_in};
pub use events::{Cause, Fetch, Mode, Reading, Verdict};
pub use taps::{SlotTaps, Tap, Taps};
pub use writes::cpu_writes;

pub fn summarise(session: &mut Session, frame: u32, line: u32) -> Result<LineSummary, Halt> {
    let taps = Taps::new(session.board.as_built()).map_err(Halt::Unrunnable)?;
    let reading = Reading::new(&taps, &session.line(frame, line)?);
    Ok(LineSummary {
        line,
        slots: reading.stored.iter().map(|&entry| entry.into()).collect(),
        dropped: reading.dropped().map(u32::from).collect(),
        figures: [("mode3_dots".into(), reading.mode3_dots)].into(),
    })
}
