//! The explorer: one sheet, with the monitor, the inspector, the transport and the dock around it.

mod camera;
mod dock;
mod inspector;
mod keys;
mod live_tab;
mod locator;
mod look_ahead;
mod monitor_panel;
mod narrator;
mod sheet_tabs;
mod side;
mod stage;
mod transport;

use super::prelude::*;
use crate::content::tour::is_presenting;
pub use inspector::chip_details;
pub use keys::{KEYS, arrow, key};
pub use locator::contents as locator_contents;
pub use sheet_tabs::sheet_tabs;
pub use stage::{Move, copy_in_full, look, stage};

/// Made again for each board. `overlay` lies on top of the sheet.
pub fn explorer(overlay: fn() -> AnyView) -> impl IntoView {
    let (app, board) = (app(), app().live.board());
    // These outlast the board by an instant, and must not then hand its views another board's ids.
    let sheet = Memo::new(move |last: Option<&SheetId>| {
        app.sheet.get().filter(|_| app.live.is_of(board)).or(last.copied()).unwrap_or(SheetId(0))
    });
    let selection = Memo::new(move |_| Some(app.selection.get()).filter(|_| app.live.is_of(board)).unwrap_or_default());
    narrator::narrate(board, sheet, selection);
    look_ahead::record_neighbouring_lines();
    look_ahead::fetch_extras();
    look_ahead::warm_up_engine();
    look_ahead::draw_other_sheets(board, sheet);
    Effect::watch(move || app.reveal.track(), |_, _, _| scroll_to_sheet(), false);
    let over_the_sheet = (extra_once_fetched(|extras| (extras.rewiring_overlay)()), overlay()).into_any();
    let presenting = Memo::new(move |_| app.link.with(is_presenting));
    let (tab, side_shown) =
        (dock::open_tab(board, presenting), Memo::new(move |_| app.side_open.get() && !presenting.get()));
    view! {
        <div
            class="explorer"
            class:side-folded=move || !app.side_open.get()
            class:dock-folded=move || !app.dock_open.get()
            data-tab=tab
            data-ready=move || (app.live.line_is_current.get() && !app.is_waiting_to_move.get()).to_string()
        >
            {stage(board, sheet, selection, over_the_sheet)}
            {transport::transport(board)}
            {dock::dock(board, tab)}
            {side::side(board, sheet, selection, side_shown)}
        </div>
    }
}

/// On a phone the page scrolls, and a link in a panel is far below the sheet that it points into.
fn scroll_to_sheet() {
    request_animation_frame(|| {
        if window().scroll_y().is_ok_and(|scrolled| scrolled > 0.0) {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });
}
