//! Chip-level schematics and simulation of three sprite engines.
//!
//! The crate is an application: its two entry points are all that is public.

// Only the `web` build holds both shells, so only it can tell what neither uses.
#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

mod bench;
mod cli;
mod content;
mod draw;
mod explain;
mod files;
mod link;
mod netlist;
mod overview;
mod parts;
mod scene;
mod sim;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
mod ui;

pub use cli::run as run_cli;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub use ui::start as start_web;
