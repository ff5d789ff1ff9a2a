//! The page. `docs/architecture.md` gives the order in which these may import each other.

mod components;
mod explorer;
mod global;
mod pages;
mod panels;
mod prelude;
mod probe;
mod program;
mod shell;
mod start;
mod state;
mod wires;
mod worker;
mod workshop;

pub use start::start;
