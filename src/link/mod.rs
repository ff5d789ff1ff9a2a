//! The address of a page, a selection and a moment. Links are a contract: add to them, never change them.

mod address;
mod carry;
mod changes;
mod inputs;
pub mod keys;
mod moment;
mod parameters;
mod read;
mod selection;
#[cfg(test)]
mod tests;
mod walk;
mod write;
mod writes;

pub use address::{Link, Page};
pub use inputs::parse_input;
pub use moment::{Moment, Stride, dot_text};
pub use read::check_id;
pub use selection::Selection;
pub use walk::Towards;
pub use writes::parse_write;
