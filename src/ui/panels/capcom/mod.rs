//! The live panels of the Capcom boards. Every value is read from the recorded nets and memories.

mod buffers;
mod counters;
mod matching;
mod reading;
mod records;
mod scroll;
mod slots;
mod timeline;

use super::overview::side_by_side;
use crate::families::capcom::scrolls;
use crate::ui::prelude::*;

/// The dot at which a picture line's first pixel is shown.
const FIRST_PIXEL_DOT: u32 = 136;

pub const STRIPS: &[&str] = &["overview", "counters", "timeline", "records", "search", "slots", "buffers", "tile"];

pub fn overview(live: Live) -> AnyView {
    let scan = reading::scan(live);
    side_by_side(live, [counters::main(live), matching::view(live, scan), slots::view(live, scan), buffers::view(live)])
}

pub fn panel(id: &str, live: Live) -> Option<AnyView> {
    let (scrolls, scan) = (scrolls(&live.board().screen), reading::scan(live));
    Some(match id {
        "counters" => counters::all(live),
        "timeline" => timeline::view(live, scan),
        "records" => records::view(live, scan),
        "search" => {
            view! { <div class="panels">{timeline::view(live, scan)} {records::view(live, scan)}</div> }.into_any()
        }
        "slots" => slots::view(live, scan),
        "buffers" => buffers::view(live),
        "map" if scrolls => scroll::map(live).into_any(),
        "tile" if scrolls => scroll::tile(live).into_any(),
        "registers" if scrolls => scroll::registers(live).into_any(),
        _ => return None,
    })
}

pub fn beam_column(live: Live) -> Option<u32> {
    (live.moment.get().half / 2).checked_sub(FIRST_PIXEL_DOT)
}
