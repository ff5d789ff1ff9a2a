//! The column beside the sheet: the monitor, the inspector, the map and the credit.

use super::{inspector, locator, monitor_panel};
use crate::ui::prelude::*;

/// While it is not `shown`, a change of selection costs it nothing.
pub fn side(board: &'static Board, sheet: Memo<SheetId>, selection: Memo<Selection>, shown: Memo<bool>) -> AnyView {
    let inspection = move || {
        view! {
            {inspector::inspector(board, sheet, selection)}
            <div class="side-foot">{locator::locator(board, sheet, selection)} {credit(board)}</div>
        }
    };
    view! {
        <div class="side">
            {monitor_panel::monitor_panel(board)}
            {move || shown.get().then(|| untrack(inspection))}
        </div>
    }
    .into_any()
}

fn credit(board: &'static Board) -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        <button class="credit quiet" on:click=move |_| open.set(true)>"Credit · " {board.licence.as_str()}</button>
        <Dialog open title=format!("{}: sources and credit", board.title)>
            <p>{board.sources.as_str()}</p>
            <p>{board.credit.as_str()}</p>
            <p>"Licence of these sheets: " {board.licence.as_str()} "."</p>
        </Dialog>
    }
}
