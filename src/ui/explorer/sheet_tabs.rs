//! A tab for each sheet, marked where the selection continues.

use std::collections::BTreeSet;

use crate::ui::prelude::*;

pub fn sheet_tabs(board: &'static Package) -> impl IntoView {
    let app = app();
    let here = Memo::new(move |_| app.sheet.get().filter(|_| app.board.get() == board));
    let reach = Memo::new(move |_| {
        let selection = here.get().map(|_| app.selection.get()).unwrap_or_default();
        let chips: BTreeSet<SheetId> = selection.chips.iter().flat_map(|&chip| board.sheets_of_chip(chip)).collect();
        let nets: BTreeSet<SheetId> =
            selection.lit_nets(board).iter().flat_map(|&net| board.sheets_of_net(net)).collect();
        (chips, nets)
    });
    let href = move |page: Page| Link { page, ..app.address.get() }.to_string();
    let tab = move |sheet: SheetId| {
        let mark = move || {
            reach.with(|(chips, nets)| match (chips.contains(&sheet), nets.contains(&sheet)) {
                (true, _) => ("has-chip", " (shows the selected chip)"),
                (_, true) => ("has-net", " (the selection continues here)"),
                _ => ("", ""),
            })
        };
        let label = move || format!("Sheet {}: {}{}", board[sheet].name, board[sheet].title, mark().1);
        let on_click = move |event: web_sys::MouseEvent| {
            if is_plain_click(&event) {
                event.prevent_default();
                send(Msg::OpenSheet(sheet));
            }
        };
        view! {
            <a
                href=move || href(Page::Sheet(sheet))
                class=move || mark().0
                aria-current=move || (here.get() == Some(sheet)).then_some("page")
                aria-label=label
                title=label
                on:click=on_click
            >
                {board[sheet].name.as_str()}
            </a>
        }
    };
    let title = move |sheet: SheetId| {
        view! {
            <h1 class="sheet-title">
                <a href=Link::to(board, Page::About(sheet)).to_string() title="About this sheet">
                    {board[sheet].title.as_str()}
                </a>
            </h1>
        }
    };
    view! {
        <nav class="sheet-tabs" aria-label="Sheets">{board.sheet_ids().map(tab).collect_view()}</nav>
        {move || here.get().map(title)}
    }
}
