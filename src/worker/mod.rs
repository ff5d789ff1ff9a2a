//! The worker, which owns every simulation and answers the page's questions.

mod answers;
pub mod evidence;
pub mod protocol;
mod server;
mod workload;

pub use answers::answer;
pub use server::start;
