//! The Live tab: the overview of the engine, and the pages of further panels.

use crate::families::{LivePage, OVERVIEW};
use crate::ui::panels::panels_of;
use crate::ui::prelude::*;

const PAGE: &str = "live";

pub fn live_tab() -> AnyView {
    let (live, wanted) = (app().live, app().param(PAGE));
    let board = live.board();
    let pages = move || board.live_pages();
    let current = Memo::new(move |_| {
        let wanted = wanted.get().unwrap_or_default();
        pages().find(|page| page.id.eq_ignore_ascii_case(&wanted)).unwrap_or(OVERVIEW)
    });
    let button = move |page: LivePage| {
        let open = move |_| send(Msg::SetParam(PAGE, (page != OVERVIEW).then(|| page.id.into())));
        view! { <button aria-pressed=move || (current.get() == page).to_string() on:click=open>{page.title}</button> }
    };
    let panels = move || {
        let shown = |page: LivePage| match page == OVERVIEW {
            true => (panels_of(board).overview)(live),
            false => extra(move |it| page.panels.iter().map(|id| (it.panel)(id, live)).collect_view().into_any()),
        };
        rebuilt(Some(current.get()).filter(|_| live.is_of(board)).map(|page| untrack(|| shown(page))))
    };
    view! {
        <div class="live">
            <div class="live-pages" hidden=pages().nth(1).is_none() role="group" aria-label="Live panels">
                {pages().map(button).collect_view()}
            </div>
            <div class="panels">{panels}</div>
        </div>
    }
    .into_any()
}
