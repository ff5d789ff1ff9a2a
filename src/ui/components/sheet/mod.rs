//! A sheet on the page, with live levels, a highlight, and clicks.

mod drawn;
mod marks;
mod pick;

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MouseEvent};

use crate::draw::{Drawing, Rect};
use crate::netlist::SymbolId;
use crate::ui::prelude::*;
use drawn::Drawn;
pub use drawn::draw_ahead;
pub use pick::Pick;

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
        let Drawn { drawing, svg, .. } = Drawn::of(board, sheet);
        host.replace_children_with_node_1(&svg);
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

    pub fn bounds_of_symbols(&self, symbols: &[SymbolId]) -> Option<Rect> {
        symbols.iter().filter_map(|&symbol| self.drawing.symbol_bounds(symbol)).reduce(Rect::union)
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
