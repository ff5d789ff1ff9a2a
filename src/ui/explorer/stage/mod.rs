//! The sheet, with its zoom buttons.

mod gestures;
mod viewport;

use leptos::html;
use web_sys::MouseEvent;

use crate::bench::is_input;
use crate::ui::prelude::*;
pub use viewport::{Move, copy_in_full, look, prepare};

/// `over` lies on top of the sheet.
pub fn stage(board: &'static Package, sheet: Memo<SheetId>, selection: Memo<Selection>, over: AnyView) -> AnyView {
    let (window, paper) = (NodeRef::<html::Div>::new(), NodeRef::<html::Div>::new());
    let is_zoomed_in = RwSignal::new(false);
    Effect::new(move |_| {
        let (window, paper, sheet) = (window.get()?, paper.get()?, sheet.get());
        untrack(|| viewport::install(window.into(), paper.into(), sheet, selection, is_zoomed_in));
        Some(())
    });
    let gestures = gestures::Gestures::default();
    // What was selected before the last single click, unless that click zoomed or turned the sheet.
    let before_click = StoredValue::new(Some(Selection::default()));
    let on_double_click = move |event: MouseEvent| {
        let Some(before) = before_click.get_value() else { return };
        if !before.is_empty() {
            send(Msg::Replace(Link { selection: before, ..app().link.get_untracked() }));
        }
        look(Move::Closer(gestures::place(&event)));
    };
    let on_click = move |event: MouseEvent| {
        let pick = viewport::pick(&event).filter(|_| !gestures.dragged());
        let is_operable = |&&chip: &&ChipId| board.family.is_none() && is_input(board, chip) && !event.shift_key();
        if let Some(&chip) = pick.as_ref().and_then(|pick| pick.selection.chips.first()).filter(is_operable) {
            before_click.set_value(None);
            return send(Msg::Operate(chip));
        }
        let pick = pick.filter(|_| event.detail() < 2);
        let Some(Pick { selection: picked, sheet, block }) = pick else { return };
        before_click.set_value((block.is_none() && sheet.is_none()).then(|| selection.get_untracked()));
        if let Some(block) = block {
            return look(Move::Block(block, gestures::place(&event)));
        }
        let selection = if event.shift_key() { selection.get_untracked().toggled(&picked) } else { picked };
        send(match sheet {
            Some(sheet) => Msg::Go(Link { page: Page::Sheet(sheet), selection, ..app().link.get_untracked() }),
            None => Msg::Select(selection),
        });
    };
    view! {
        <section class="stage" aria-label="Sheet">
            <div
                class="viewport"
                node_ref=window
                tabindex="0"
                role="group"
                aria-label="Schematic. C selects the next chip, I and O follow its inputs and outputs, and ? lists \
                 all keys."
                on:pointerdown=move |event| gestures.press(&event)
                on:pointermove=move |event| gestures.drag(&event)
                on:pointerup=move |event| gestures.release(&event)
                on:pointercancel=move |event| gestures.release(&event)
                on:wheel=|event| gestures::wheel(&event)
                on:scroll=|event| gestures::scroll(&event)
                on:mouseover=move |event| LiveSheet::show_tooltip(board, &event)
                on:dblclick=on_double_click
                on:click=on_click
            >
                <div class="carrier" node_ref=paper />
            </div>
            <div class="zoom">
                <IconButton icon="plus" label="Zoom in" shortcut="+" on:click=|_| look(Move::In) />
                <IconButton icon="minus" label="Zoom out" shortcut="−" on:click=|_| look(Move::Out) />
                <IconButton icon="fit" label="Fit the sheet" shortcut="0" on:click=|_| look(Move::Fit) />
                <IconButton
                    icon="target"
                    label="Zoom to the selection"
                    shortcut="Z"
                    attr:disabled=move || selection.with(Selection::is_empty)
                    on:click=|_| look(Move::Selection)
                />
                <IconButton
                    icon="expand"
                    label="The sheet alone"
                    shortcut="X"
                    attr:aria-pressed=|| (!app().dock_open.get() && !app().side_open.get()).to_string()
                    on:click=|_| send(Msg::TogglePanels)
                />
            </div>
            <Show when=move || is_zoomed_in.get()>
                <button class="whole-sheet" aria-keyshortcuts="0" on:click=|_| look(Move::Fit)>
                    "Whole sheet " <kbd aria-hidden="true">"0"</kbd>
                </button>
            </Show>
            {over}
        </section>
    }
    .into_any()
}
