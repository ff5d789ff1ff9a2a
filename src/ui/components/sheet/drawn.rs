//! A sheet's elements, without their words, before they are in the document. One sheet can be drawn ahead of need.

use std::cell::RefCell;
use std::collections::BTreeMap;

use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::draw::lettering::{Lettering, Owner};
use crate::draw::{Drawing, GROUPS};
use crate::ui::prelude::*;

pub struct Drawn {
    pub drawing: Drawing<'static>,
    pub svg: Element,
    pub groups: BTreeMap<Owner, Element>,
}

thread_local! {
    static AHEAD: RefCell<Option<Drawn>> = const { RefCell::new(None) };
}

pub fn draw_ahead(board: &'static Board, sheet: SheetId) {
    AHEAD.set(Some(Drawn::of(board, sheet)));
}

impl Drawn {
    pub fn of(board: &'static Board, sheet: SheetId) -> Self {
        let is_it = |it: &mut Self| it.drawing.placement.board.id == board.id && it.drawing.placement.sheet == sheet;
        AHEAD.with_borrow_mut(|ahead| ahead.take_if(is_it)).unwrap_or_else(|| Self::new(board, sheet))
    }

    fn new(board: &'static Board, sheet: SheetId) -> Self {
        let drawing = Drawing::new(board, sheet);
        let (markup, owners) = drawing.svg(&Lettering::default());
        let svg = parse(&markup);
        let label = format!("Schematic of {}, sheet {}: {}", board.title, board[sheet].name, board[sheet].title);
        _ = svg.set_attribute("aria-label", &label);
        Self { drawing, groups: owners.into_iter().zip(elements(&svg, GROUPS)).collect(), svg }
    }
}

pub fn parse(markup: &str) -> Element {
    let holder = document().create_element("div").expect("a valid tag");
    holder.set_inner_html(markup);
    holder.first_element_child().expect("a drawing is one element")
}

/// Those that match now, in the document's order.
pub fn elements(root: &Element, selector: &str) -> impl Iterator<Item = Element> + use<> {
    let found = root.query_selector_all(selector).expect("a valid selector");
    (0..found.length()).filter_map(move |index| Some(found.item(index)?.unchecked_into()))
}
