//! The Why, Analyser and Repair tabs, and their parts of the monitor and the inspector.

mod analyser;
mod controls;
mod inspector;
mod remote;
mod repair;
mod state;
mod why;

use crate::ui::prelude::*;
pub use inspector::inspector;
pub use remote::{Reply, Request, answer};
pub use repair::hidden_faults;
pub use why::{monitor_overlay, pixel_clicked};

pub const TABS: &[DockTab] = &[
    DockTab { id: why::TAB, title: "Why", view: || why::tab().into_any() },
    DockTab { id: analyser::TAB, title: "Analyser", view: || analyser::tab().into_any() },
    DockTab { id: repair::TAB, title: "Repair", view: || repair::tab().into_any() },
];

/// Runs once, under the root owner, before any view is made.
pub fn install() {
    state::install();
    repair::report_damaged_links();
}
