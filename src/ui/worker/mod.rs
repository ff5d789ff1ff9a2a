//! The simulation runs in one worker. A request is sent when its future is first polled, and
//! withdrawn if the future is dropped before the worker reaches it.

mod client;
mod lines;
mod protocol;
mod server;
mod tasks;
mod workload;

use std::sync::Arc;

use super::probe;
use super::state::Setup;
use crate::bench::{Frame, Halt};
use crate::explain::LineSummary;
pub use client::{answer_here, warm_up};
pub use lines::line;
use protocol::Question;
pub use server::serve;
pub use tasks::{Job, latest};

pub fn frame(setup: &Setup, number: u32) -> impl Future<Output = Result<Arc<Frame>, Halt>> + use<> {
    client::ask(setup.clone(), Question::Frame(number))
}

pub fn summary(setup: &Setup, frame: u32, line: u32) -> impl Future<Output = Result<LineSummary, Halt>> + use<> {
    ask_for_json(setup.clone(), Question::Summary { frame, line })
}

pub fn probe(setup: &Setup, request: probe::Request) -> impl Future<Output = Result<probe::Reply, Halt>> + use<> {
    client::ask(setup.clone(), Question::Probe(request))
}

async fn ask_for_json<T: serde::de::DeserializeOwned>(setup: Setup, question: Question) -> Result<T, Halt> {
    Ok(serde_json::from_str(&client::ask::<String>(setup, question).await?).expect("the worker's own JSON"))
}
