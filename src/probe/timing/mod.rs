//! Why a net has its level, what changed it, and how long changes take to cross the board.

mod causes;
mod margin;
mod paths;
mod route;
#[cfg(test)]
mod tests;
mod tracer;

pub use causes::Cause;
pub use margin::Margin;
pub use paths::Graph;
pub use route::{Hop, Route, Spot};
pub use tracer::Tracer;
