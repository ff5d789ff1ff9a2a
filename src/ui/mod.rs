//! The page. Each of these imports only from those before it: `worker`, `state`, `components`, `panels`, `workshop`,
//! `probe`, `explorer`, `pages`, `shell`.

mod components;
mod explorer;
mod pages;
mod panels;
mod prelude;
mod probe;
mod shell;
mod state;
mod worker;
mod workshop;

pub use shell::start;
