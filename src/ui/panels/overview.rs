//! The first page of the Live tab.

use crate::ui::prelude::*;

/// The four stages of a sprite engine, side by side in the order that a sprite meets them.
pub fn side_by_side(live: Live, stages: [AnyView; 4]) -> AnyView {
    let marked = ["counters", "match", "slots", "buffers"].into_iter().zip(stages);
    let stages = marked.map(|(name, stage)| view! { <div data-live=name>{stage}</div> }).collect_view();
    let waiting = Memo::new(move |_| live.line.read().is_none());
    view! { <div class="overview" class:waiting=waiting>{stages}</div> }.into_any()
}
