//! A sheet's elements before they are in the document. One sheet can be drawn ahead of need.

use std::cell::RefCell;

use web_sys::Element;

use crate::draw::Drawing;
use crate::ui::prelude::*;

pub struct Drawn {
    board: &'static Board,
    sheet: SheetId,
    pub drawing: Drawing<'static>,
    pub svg: Element,
}

thread_local! {
    static AHEAD: RefCell<Option<Drawn>> = const { RefCell::new(None) };
}

pub fn draw_ahead(board: &'static Board, sheet: SheetId) {
    AHEAD.set(Some(Drawn::of(board, sheet)));
}

impl Drawn {
    pub fn of(board: &'static Board, sheet: SheetId) -> Self {
        let ahead = AHEAD.with_borrow_mut(|ahead| ahead.take_if(|it| it.board.id == board.id && it.sheet == sheet));
        ahead.unwrap_or_else(|| Self::new(board, sheet))
    }

    fn new(board: &'static Board, sheet: SheetId) -> Self {
        let drawing = Drawing::new(board, sheet);
        let holder = document().create_element("div").expect("a valid tag");
        holder.set_inner_html(&drawing.svg());
        let svg = holder.first_element_child().expect("a drawing is one element");
        let label = format!("Schematic of {}, sheet {}: {}", board.title, board[sheet].name, board[sheet].title);
        _ = svg.set_attribute("role", "img");
        _ = svg.set_attribute("aria-label", &label);
        Self { board, sheet, drawing, svg }
    }
}
