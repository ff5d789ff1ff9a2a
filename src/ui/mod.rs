//! The web app.

/// Starts the page or, inside the worker, the simulation.
pub fn start() {}
