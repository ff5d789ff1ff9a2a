//! Asking why, tracing nets and diagnosing faults.

pub mod analyser;
pub mod repair;
#[cfg(test)]
mod testing;
pub mod why;
