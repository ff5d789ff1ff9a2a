//! The simulation runs in one worker. A request is sent when its future is first polled, and
//! withdrawn if the future is dropped before the worker reaches it.

mod client;
mod protocol;
mod server;
mod tasks;

use std::sync::Arc;

use super::probe;
use super::state::Setup;
use crate::bench::{Frame, Halt, LineRecording};
use crate::explain::LineSummary;
pub use client::warm_up;
use protocol::Question;
pub use server::serve;
pub use tasks::{Job, latest};

pub fn line(setup: &Setup, frame: u32, line: u32) -> impl Future<Output = Result<Arc<LineRecording>, Halt>> + use<> {
    client::ask(setup.clone(), Question::Line { frame, line })
}

pub fn frame(setup: &Setup, number: u32) -> impl Future<Output = Result<Arc<Frame>, Halt>> + use<> {
    client::ask(setup.clone(), Question::Frame(number))
}

pub fn summaries(setup: &Setup, frame: u32) -> impl Future<Output = Result<Vec<LineSummary>, Halt>> + use<> {
    let json = client::ask::<String>(setup.clone(), Question::Summaries(frame));
    async move { Ok(serde_json::from_str(&json.await?).expect("the worker's own JSON")) }
}

pub fn probe(setup: &Setup, request: probe::Request) -> impl Future<Output = Result<probe::Reply, Halt>> + use<> {
    client::ask(setup.clone(), Question::Probe(request))
}
