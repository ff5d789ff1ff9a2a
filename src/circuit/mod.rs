//! Any digital circuit: its parts, its netlist, its simulation and its drawing. Knows no sprite, board or browser.

pub mod delays;
pub mod draw;
pub mod netlist;
pub mod overview;
pub mod pace;
pub mod parts;
pub mod sim;
