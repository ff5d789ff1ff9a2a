//! Live panels: not written yet.

use crate::ui::prelude::*;

/// The dock's first tab.
pub fn panels(_live: Live) -> impl IntoView {}

/// The board's own switches, under the monitor.
pub fn controls() -> impl IntoView {}

/// The pixel that the monitor is receiving at the cursor, if any.
pub fn beam_column(_live: Live) -> Option<u32> {
    None
}
