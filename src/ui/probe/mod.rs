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
pub use repair::hidden_faults;
pub use why::{monitor_overlay, pixel_clicked};

pub const TABS: &[DockTab] = &[
    DockTab { id: why::TAB, title: "Why", needs_picture: true, view: || why::tab().into_any() },
    DockTab { id: analyser::TAB, title: "Analyser", needs_picture: false, view: || analyser::tab().into_any() },
    DockTab { id: repair::TAB, title: "Repair", needs_picture: false, view: repair::tab },
];

/// Runs once, under the root owner, before any view is made.
pub fn install() {
    state::install();
    repair::report_damaged_links();
}
