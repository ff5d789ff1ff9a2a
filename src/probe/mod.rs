//! Reading the simulation: asking why, tracing nets and diagnosing faults. Knows no one family of boards.

pub mod analyser;
pub mod compare;
mod dependence;
mod reader;
pub mod repair;
pub mod runs;
mod summary;
pub mod timing;
pub mod why;

pub use dependence::depends_on_data;
pub use reader::Reader;
pub use summary::LineSummary;
