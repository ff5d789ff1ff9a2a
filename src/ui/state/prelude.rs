//! What nearly every view needs, short of the components.

pub use std::sync::Arc;

pub use leptos::prelude::*;

pub use super::{Live, Msg, app, is_plain_click, send};
pub use crate::circuit::netlist::{ChipId, NetId, SheetId};
pub use crate::link::{Link, Moment, Page, Selection, Stride};
pub use crate::package::Package;
pub use crate::ui::global::global;
pub(in crate::ui) use crate::ui::worker;
pub use crate::ui::worker::{Job, Setup, latest};
