//! What surrounds a board: it takes a scene and gives frames and recorded lines.

mod free_running;
mod picture;
mod rig;
pub mod scene;
mod screen;
mod search;
mod session;
mod timed;

pub use free_running::{FreeRunning, is_input};
pub use picture::{Frame, Picture};
pub use rig::{Command, Halt, Rig, perform};
pub use screen::{Layer, Screen};
pub use search::{Instant, Watch};
pub use session::{Bench, LineRecording, OVERHANG_DOTS, Session};
pub use timed::Miss;
