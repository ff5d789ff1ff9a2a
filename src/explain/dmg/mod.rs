//! Reading a recorded line.

use super::LineSummary;
use crate::bench::{Halt, Session};

pub fn summarise(_session: &mut Session, _frame: u32, _line: u32) -> Result<LineSummary, Halt> {
    Err(Halt::Unrunnable("not written yet".into()))
}
