//! What nearly every view needs.

pub use std::sync::Arc;

pub use leptos::prelude::*;

pub use super::components::*;
pub use super::explorer::DockTab;
pub use super::shell::set_title;
pub use super::state::{Live, Msg, Setup, app, send};
pub(super) use super::worker;
pub use super::worker::{Job, latest};
pub use crate::link::{Link, Moment, Page, Selection, Stride};
pub use crate::netlist::{Board, ChipId, NetId, SheetId};
