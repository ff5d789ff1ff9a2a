//! The live panels of the Capcom boards. Every value is read from the recorded nets and memories.

mod buffers;
mod counters;
mod reading;
mod records;
mod scroll;
mod slots;
mod timeline;

use crate::ui::prelude::*;

/// The dot at which a picture line's first pixel is shown.
const FIRST_PIXEL_DOT: u32 = 136;

/// The sprite engine's panels, or on a sheet of the scroll layer that layer's.
pub fn panels(live: Live) -> impl IntoView {
    let board = live.board();
    let scroll_sheets: Vec<SheetId> = ["SX0", "MD0", "TX0"]
        .iter()
        .filter_map(|name| board.net(name))
        .map(|net| board[reading::driver(board, net)].symbols[0])
        .map(|symbol| board[symbol].sheet)
        .collect();
    let on_scroll_sheet = Memo::new(move |_| app().sheet.get().is_some_and(|sheet| scroll_sheets.contains(&sheet)));
    let shown = move || {
        let ids: &[&str] =
            if on_scroll_sheet.get() { &["map", "tile"] } else { &["timeline", "records", "slots", "buffers"] };
        ids.iter().map(|id| panel(id, live)).collect_view()
    };
    view! { <div class="panels capcom-panels" class:waiting=move || live.line.read().is_none()>{panel("counters", live)} {shown}</div> }
}

/// One panel by name, for a story's figure.
pub fn panel(id: &str, live: Live) -> Option<AnyView> {
    let scrolls = live.board().net("SX0").is_some();
    Some(match id {
        "counters" => counters::view(live).into_any(),
        "timeline" => timeline::view(live).into_any(),
        "records" => records::view(live).into_any(),
        "search" => view! { <div class="panels">{timeline::view(live)} {records::view(live)}</div> }.into_any(),
        "slots" => slots::view(live).into_any(),
        "buffers" => buffers::view(live).into_any(),
        "map" if scrolls => scroll::map(live).into_any(),
        "tile" if scrolls => scroll::tile(live).into_any(),
        _ => return None,
    })
}

/// Sliders for the scroll registers, where the board has them.
pub fn controls() -> impl IntoView {
    let live = app().live;
    let slider = move |&(name, largest): &(&'static str, u32)| {
        let value = move || live.scene().cue(live.moment.get().frame).register(name);
        let set = move |event| send(Msg::SetRegister(name, event_target_value(&event).parse().unwrap_or(0)));
        view! {
            <label class="scroll-control">
                <span class="mono">{name}</span>
                <input type="range" min="0" max=largest prop:value=value on:input=set />
                <span class="mono">{value}</span>
            </label>
        }
    };
    live.setup.with_untracked(|setup| setup.screen().registers).iter().map(slider).collect_view()
}

pub fn beam_column(live: Live) -> Option<u32> {
    (live.moment.get().half / 2).checked_sub(FIRST_PIXEL_DOT)
}
