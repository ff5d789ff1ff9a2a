//! Asking the worker. A request is sent when its future is first polled, and withdrawn if the future is dropped
//! before the worker reaches it.

mod client;
mod lines;
mod setup;
mod tasks;

use std::sync::Arc;

use crate::bench::{Frame, Halt};
use crate::probe::LineSummary;
use crate::worker::protocol::Question;
pub use client::{answer_here, ask, start_early, warm_up};
pub use lines::line;
pub use setup::Setup;
pub use tasks::{Job, latest};

pub fn frame(setup: &Setup, number: u32) -> impl Future<Output = Result<Arc<Frame>, Halt>> + use<> {
    ask(setup.clone(), Question::Frame(number))
}

/// Says whether there is more to do.
pub async fn warm_up_engine(setup: &Setup) -> bool {
    ask(setup.clone(), Question::WarmUp).await.unwrap_or(false)
}

pub fn summary(setup: &Setup, frame: u32, line: u32) -> impl Future<Output = Result<LineSummary, Halt>> + use<> {
    ask(setup.clone(), Question::Summary { frame, line })
}
