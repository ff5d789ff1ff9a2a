//! Chip-level schematics and simulation of three sprite engines.
//!
//! The crate is an application: its two entry points are all that is public.

// Only the `web` build holds both shells, so only it can tell what neither uses.
#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

mod bench;
mod circuit;
mod cli;
mod content;
mod families;
mod files;
mod link;
mod on_demand;
mod package;
mod packing;
mod probe;
#[cfg(test)]
mod testing;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
mod ui;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
mod worker;

pub use cli::run as run_cli;

/// Starts the page or, inside the worker, the simulation.
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub fn start_web() {
    match web_sys::window() {
        Some(_) => ui::start(),
        None => worker::start(),
    }
}
