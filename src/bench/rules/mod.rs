//! Plain rule-based renderers, written as an emulator would be. They exist only to be compared
//! with the simulation, and nothing that the simulation shows comes from here.

pub mod capcom;
pub mod dmg;
