//! The live panels of the Capcom boards. Every value is read from the recorded nets and memories.

mod buffers;
mod counters;
mod matching;
mod reading;
mod records;
mod scroll;
mod slots;
mod timeline;

use super::{LivePage, overview};
use crate::ui::prelude::*;

/// The dot at which a picture line's first pixel is shown.
const FIRST_PIXEL_DOT: u32 = 136;

const PAGES: [LivePage; 5] = [
    LivePage { id: "timeline", title: "Timeline", panels: &["timeline"] },
    LivePage { id: "records", title: "Records", panels: &["records"] },
    LivePage { id: "values", title: "All values", panels: &["counters"] },
    LivePage { id: "map", title: "Tile map", panels: &["map", "registers"] },
    LivePage { id: "tile", title: "Tile", panels: &["tile"] },
];
/// The pages after these are about the scroll layer.
const SPRITE_PAGES: usize = 3;

fn scrolls(board: &Board) -> bool {
    board.net("SX0").is_some()
}

pub fn pages(board: &Board) -> &'static [LivePage] {
    if scrolls(board) { &PAGES } else { &PAGES[..SPRITE_PAGES] }
}

pub fn panel(id: &str, live: Live) -> Option<AnyView> {
    let (scrolls, scan) = (scrolls(live.board()), reading::scan(live));
    Some(match id {
        "overview" => overview(
            live,
            [counters::main(live), matching::view(live, scan), slots::view(live, scan), buffers::view(live)],
        ),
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
