//! Views that the explorer, its panels and the stories share.

mod afresh;
mod block_diagram;
mod dialog;
mod field;
mod icon;
mod level;
mod links;
mod monitor;
mod picture;
mod pointer;
mod resize;
mod sheet;

pub use afresh::afresh;
pub use block_diagram::BlockDiagram;
pub use dialog::Dialog;
pub use field::commit_field;
pub use icon::{Icon, IconButton};
pub use level::{LevelBadge, hex, level_class, level_word};
pub use links::{ChipLink, NetLink, SelectionLink, is_plain_click};
pub use monitor::Monitor;
pub use picture::{Image, PictureCanvas, Pixels};
pub use pointer::{dragged_to, scrubbed_to};
pub use resize::on_resize;
pub use sheet::{LiveSheet, Pick, draw_ahead, watch_printing};
