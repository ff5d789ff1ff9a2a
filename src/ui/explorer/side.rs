//! The column beside the sheet: the monitor, the inspector, the map and the credit.

use super::{inspector, locator, monitor_panel};
use crate::ui::prelude::*;

/// While it is not `shown`, a change of selection costs it nothing.
pub fn side(board: &'static Package, sheet: Memo<SheetId>, selection: Memo<Selection>, shown: Memo<bool>) -> AnyView {
    let inspection = move || {
        view! {
            {inspector::inspector(board, sheet, selection)}
            <div class="side-foot">{locator::locator(board, sheet, selection)} {credit(board)}</div>
        }
    };
    view! {
        <div class="side">
            {board.screen.has_picture().then(|| monitor_panel::monitor_panel(board))}
            {move || shown.get().then(|| untrack(inspection))}
        </div>
    }
    .into_any()
}

fn credit(board: &'static Package) -> impl IntoView {
    let licence =
        |before: &str, after: &str| (!board.licence.is_empty()).then(|| format!("{before}{}{after}", board.licence));
    let open = RwSignal::new(false);
    view! {
        <button class="credit quiet" on:click=move |_| open.set(true)>"Credit" {licence(" · ", "")}</button>
        <Dialog open title=format!("{}: sources and credit", board.title)>
            <p>{board.sources.as_str()}</p>
            <p>{board.credit.as_str()}</p>
            <p>{licence("Licence of these sheets: ", ".")}</p>
        </Dialog>
    }
}
