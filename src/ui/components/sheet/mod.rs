//! A sheet on the page, with live levels, a highlight, and clicks.

mod marks;
mod pick;

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MouseEvent};

use crate::draw::{Drawing, Rect};
use crate::netlist::SymbolId;
use crate::ui::prelude::*;
pub use pick::Pick;

/// Room around a crop, in the drawing's units, for the names of the nets that leave it.
const CROP_MARGIN: f32 = 70.0;

/// A drawing in the document, kept up to date for as long as the present owner lives.
#[derive(Clone)]
pub struct LiveSheet {
    pub svg: Element,
    board: &'static Board,
    drawing: Rc<Drawing<'static>>,
}

impl LiveSheet {
    pub fn mount(host: &HtmlElement, live: Live, sheet: SheetId, selection: Signal<Selection>) -> Self {
        let board = live.board();
        let drawing = Drawing::new(board, sheet);
        host.set_inner_html(&drawing.svg());
        let svg = host.first_element_child().expect("a drawing is one element");
        let label = format!("Schematic of {}, sheet {}: {}", board.title, board[sheet].name, board[sheet].title);
        _ = svg.set_attribute("role", "img");
        _ = svg.set_attribute("aria-label", &label);
        marks::keep_marked(&svg, live, drawing.values(), selection);
        Self { svg, board, drawing: Rc::new(drawing) }
    }

    pub fn bounds(&self) -> Rect {
        self.drawing.bounds()
    }

    /// The circuit and its captions, without the frame and title block.
    pub fn circuit_bounds(&self) -> Rect {
        let Drawing { placement, frame, .. } = &*self.drawing;
        let placed = placement.bounds().scaled(self.bounds().width / frame.paper.width);
        placement.nets.keys().filter_map(|&net| self.drawing.net_bounds(net)).fold(placed, Rect::union)
    }

    pub fn shows_a_chip_of(&self, selection: &Selection) -> bool {
        selection.chips.iter().any(|&chip| self.drawing.chip_bounds(chip).is_some())
    }

    /// Where the selected chips are or, if none is on this sheet, the nets that are lit.
    pub fn bounds_of(&self, selection: &Selection) -> Option<Rect> {
        let chips = selection.chips.iter().filter_map(|&chip| self.drawing.chip_bounds(chip)).reduce(Rect::union);
        let nets = || selection.lit_nets(self.board).into_iter().filter_map(|net| self.drawing.net_bounds(net));
        chips.or_else(|| nets().reduce(Rect::union))
    }

    /// Gives the element that handles this event a tooltip on what is under the pointer.
    pub fn show_tooltip(board: &Board, event: &MouseEvent) {
        if let Some(holder) = event.current_target().map(JsCast::unchecked_into::<HtmlElement>) {
            holder.set_title(pick::describe(board, &event_target(event)).unwrap_or_default().trim_end());
        }
    }

    pub fn pick(&self, event: &MouseEvent) -> Pick {
        pick::near(self.board, &self.svg, event)
    }
}

/// A figure: the part of a sheet around the symbols in `crop`, or all of it.
/// `on_pick` gets what was clicked and whether Shift was down; without it, a click opens the explorer.
#[component]
pub fn SheetView(
    live: Live,
    sheet: SheetId,
    #[prop(optional, into)] selection: Signal<Selection>,
    #[prop(optional)] crop: Vec<SymbolId>,
    #[prop(optional, into)] on_pick: Option<Callback<(Selection, bool)>>,
) -> impl IntoView {
    let host: HtmlElement = document().create_element("div").expect("a div").unchecked_into();
    let shown = LiveSheet::mount(&host, live, sheet, selection);
    let cropped = crop.iter().filter_map(|&symbol| shown.drawing.symbol_bounds(symbol)).reduce(Rect::union);
    let Rect { x, y, width, height } = cropped.map_or(shown.bounds(), |crop| crop.grown(CROP_MARGIN));
    _ = shown.svg.set_attribute("viewBox", &format!("{x} {y} {width} {height}"));

    let frame = NodeRef::<leptos::html::Div>::new();
    let svg = shown.svg.clone();
    Effect::new(move |_| frame.get().map(|frame| frame.append_child(&svg)));
    let shown = StoredValue::new_local(shown);
    let on_click = move |event: MouseEvent| {
        let Pick { selection, .. } = shown.with_value(|shown| shown.pick(&event));
        match on_pick {
            Some(on_pick) => on_pick.run((selection, event.shift_key())),
            None if selection.is_empty() => {}
            None => send(Msg::Go(Link { page: Page::Sheet(sheet), ..untrack(|| live.link()) }.showing(selection))),
        }
    };
    view! {
        <div
            class="sheet-view"
            node_ref=frame
            style=format!("--width:{width};--height:{height}")
            on:mouseover=move |event| LiveSheet::show_tooltip(live.board(), &event)
            on:click=on_click
        />
    }
}
