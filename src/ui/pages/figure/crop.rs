//! Part of a real sheet, with live levels.

use std::time::Duration;

use leptos::html;
use web_sys::MouseEvent;

use super::Shown;
use crate::content::figure::whereabouts;
use crate::content::{Reference, ReferenceKind};
use crate::netlist::SymbolId;
use crate::ui::prelude::*;

/// Room beside and above the symbols, in the drawing's units, for the names of the nets that leave them.
const MARGIN: [f32; 2] = [75.0, 22.0];
/// A lone gate is not blown up to fill the figure: a crop is at least this wide and high.
const SMALLEST: [f32; 2] = [380.0, 150.0];
/// A pointer that only passes over a name draws no sheet.
const DWELL: Duration = Duration::from_millis(120);

pub fn crop(live: Live, sheet: SheetId, symbols: Vec<SymbolId>, lit: Signal<Selection>) -> AnyView {
    let (host, mounted) = (NodeRef::<html::Div>::new(), StoredValue::new_local(None::<LiveSheet>));
    Effect::new(move |_| {
        let host = host.get()?;
        let shown = untrack(|| LiveSheet::mount(&host, live, sheet, lit));
        let area = shown.bounds_of_symbols(&symbols)?;
        let (width, height) =
            ((area.width + 2.0 * MARGIN[0]).max(SMALLEST[0]), (area.height + 2.0 * MARGIN[1]).max(SMALLEST[1]));
        let (x, y) = (area.x + (area.width - width) / 2.0, area.y + (area.height - height) / 2.0);
        shown.svg().set_attribute("viewBox", &format!("{x} {y} {width} {height}")).ok()?;
        host.set_attribute("style", &format!("--width:{width};--height:{height}")).ok()?;
        host.set_scroll_left((host.scroll_width() - host.client_width()) / 2);
        let lettered = shown.clone();
        on_resize(&host, move || {
            let size = lettered.svg().get_bounding_client_rect();
            let scale = (size.width() as f32 / width).min(size.height() as f32 / height);
            if scale > 0.0 {
                lettered.letter_for(scale);
            }
        });
        mounted.set_value(Some(shown));
        Some(())
    });
    let on_click = move |event: MouseEvent| {
        let picked = mounted.with_value(|shown| Some(shown.as_ref()?.pick(&event).selection));
        if let Some(selection) = picked.filter(|selection| !selection.is_empty()) {
            send(Msg::Go(Link { page: Page::Sheet(sheet), ..untrack(|| live.link()) }.showing(selection)));
        }
    };
    view! { <div class="crop" tabindex="0" role="group" aria-label="Part of the sheet" node_ref=host on:click=on_click on:mouseover=move |event| LiveSheet::show_tooltip(live.board(), &event) /> }.into_any()
}

/// Covers the figure with the place on its sheet of a chip or net that the figure does not show.
pub fn peek(stages: Vec<Shown>, pointed: Signal<Option<Reference>>) -> AnyView {
    let figure = stages[0].figure;
    let missing = Memo::new(move |_| {
        let named = pointed.get().filter(|pointed| matches!(pointed.kind, ReferenceKind::Chip | ReferenceKind::Net));
        named.filter(|named| !figure.stages.iter().any(|stage| stage.shows(&named.link)))
    });
    let dwelt = RwSignal::new(None);
    Effect::new(move |_| {
        let wanted = missing.get();
        set_timeout(move || _ = dwelt.try_set(wanted), DWELL);
    });
    let peeked = Memo::new(move |_| missing.get().filter(|wanted| dwelt.get().as_ref() == Some(wanted)));
    let show = move |named: Reference| {
        let (board, setup) = (named.link.board()?, Setup::of(&named.link)?);
        let (sheet, symbols) = whereabouts(board, &named.link.selection)?;
        let own = stages.iter().map(|shown| shown.live).find(|live| live.is_of(board));
        let live = own.unwrap_or_else(|| Live::figure(Signal::stored(setup.clone()), named.link.moment(&setup.scene)));
        Some(view! {
            <div class="peek" inert=true>
                {crop(live, sheet, symbols, Signal::stored(named.link.selection.clone()))}
                <p><b>{format!("{}, sheet {}. ", board.title, board[sheet].name)}</b> {named.hint()}</p>
            </div>
        })
    };
    (move || afresh(peeked.get().and_then(|named| untrack(|| show(named))))).into_any()
}
