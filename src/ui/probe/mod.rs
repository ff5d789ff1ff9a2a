//! Probing: not written yet.

use serde::{Deserialize, Serialize};

use crate::bench::{Halt, Session};
use crate::sim::Fault;
use crate::ui::prelude::*;

pub const TABS: &[DockTab] = &[];

#[derive(Serialize, Deserialize)]
pub struct Request;

#[derive(Serialize, Deserialize)]
pub struct Reply;

/// Runs in the worker.
pub fn answer(_session: &mut Session, _request: Request) -> Result<Reply, Halt> {
    Ok(Reply)
}

/// Runs once, under the root owner, before any view is made.
pub fn install() {}

/// Faults that are simulated but not marked. Runs inside a memo.
pub fn hidden_faults() -> Vec<Fault> {
    vec![]
}

/// A pixel of the explorer's monitor was clicked, or chosen by keyboard.
pub fn pixel_clicked(_x: u32, _line: u32) {}

/// Covers the explorer's picture.
pub fn monitor_overlay() -> impl IntoView {}

/// Follows the inspector's own sections. It is made once, and reads `app().selection`.
pub fn inspector() -> impl IntoView {}
