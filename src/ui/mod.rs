//! The web app: one program that is both the page and the worker behind it.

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

/// Starts the page or, inside the worker, the simulation.
pub fn start() {
    match web_sys::window() {
        Some(_) => shell::start(),
        None => worker::serve(),
    }
}
