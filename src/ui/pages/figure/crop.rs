//! Part of a real sheet, with live levels.

use leptos::html;
use web_sys::MouseEvent;

use crate::circuit::netlist::SymbolId;
use crate::ui::prelude::*;

/// Room beside and above the symbols, in the drawing's units, for the names of the nets that leave them.
const MARGIN: [f32; 2] = [75.0, 22.0];
/// A lone gate is not blown up to fill the figure: a crop is at least this wide and high.
const SMALLEST: [f32; 2] = [380.0, 150.0];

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
    view! {
        <div
            class="crop"
            tabindex="0"
            role="group"
            aria-label="Part of the sheet"
            node_ref=host
            on:click=on_click
            on:mouseover=move |event| LiveSheet::show_tooltip(live.board(), &event)
        />
    }
    .into_any()
}
