//! Everything about what is selected.

mod chip;
mod memory;
mod net;
mod pinout;

use leptos::html;

use crate::bench::is_input;
use crate::content::library;
use crate::ui::prelude::*;
pub use chip::details as chip_details;

pub fn inspector(board: &'static Package, sheet: Memo<SheetId>, selection: Memo<Selection>) -> impl IntoView {
    let (live, section) = (app().live, NodeRef::<html::Section>::new());
    let scrolled = StoredValue::new(false);
    let contents = move || {
        let selection = selection.get();
        // A link that is followed vanishes with the old contents, and would take the focus with it.
        if let Some(section) = section.get_untracked() {
            // Setting the scroll makes the browser lay the page out, which a click has no time for.
            if scrolled.get_value() {
                section.set_scroll_top(0);
                scrolled.set_value(false);
            }
            if section.contains(document().active_element().as_deref()) {
                _ = section.focus();
            }
        }
        if selection.is_empty() {
            return introduction(board, sheet).into_any();
        }
        let others = selection.chips.iter().map(|&chip| view! { " " <ChipLink live chip /> }).collect_view();
        view! {
            {(selection.chips.len() > 1).then(|| view! { <p class="muted">"Selected:" {others}</p> })}
            {selection.chips.last().map(|&chip| untrack(|| chip::chip(live, chip)))}
            {untrack(|| net::nets(live, selection.nets))}
        }
        .into_any()
    };
    view! {
        <section
            class="inspector"
            class:occupied=move || !selection.with(Selection::is_empty)
            node_ref=section
            tabindex="0"
            aria-label="Inspector"
            on:scroll=move |_| scrolled.set_value(true)
        >
            {move || rebuilt(contents())}
            {extra_once_fetched(|extras| (extras.probe_inspector)())}
        </section>
    }
}

fn introduction(board: &'static Package, sheet: Memo<SheetId>) -> impl IntoView {
    let has_page = move || library::has_sheet_page(board, sheet.get());
    let (unit, key, more) = match (board.screen.has_picture(), board.chip_ids().any(|chip| is_input(board, chip))) {
        (true, _) => ("line", "↓", "Click a pixel to ask why it is there."),
        (false, true) => ("dot", ".", "Click a switch or a button to work it."),
        (false, false) => ("dot", ".", ""),
    };
    view! {
        <div class="introduction">
            <p class="hint">
                <b>"Click a chip"</b> " to light its wires, then step a " {unit} " with " <kbd>{key}</kbd> ". " {more}
            </p>
            <h2 hidden=move || board[sheet.get()].summary.is_empty() && !has_page()>"This sheet"</h2>
            <p>
                {move || board[sheet.get()].summary.as_str()} " "
                <a hidden=move || !has_page() href=move || Link::to(board, Page::About(sheet.get())).to_string()>
                    "How it works"
                </a>
            </p>
            <h2>"This scene"</h2>
            <p>{|| app().live.scene().about.clone()}</p>
        </div>
    }
}
