//! The live panels of each family of boards.

mod capcom;
mod chart;
mod dmg;
mod free_running;
mod monitor;
mod overview;
mod readout;
mod registry;

pub use free_running::overview as free_running;
pub use monitor::Monitor;
pub use registry::{FAMILIES, fetch_panels, panel, panels_of};
