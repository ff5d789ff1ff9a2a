//! A sheet's elements, without their words, before they are in the document.
//! The last few of the present board are kept, and copied when they are shown.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::circuit::draw::lettering::{Lettering, Owner};
use crate::circuit::draw::{Drawing, GROUPS};
use crate::ui::state::prelude::*;

/// Each takes a few megabytes.
pub const SHEETS_KEPT: usize = 4;

pub struct Drawn {
    pub drawing: Rc<Drawing<'static>>,
    pub svg: Element,
    pub groups: BTreeMap<Owner, Element>,
}

#[derive(Clone)]
struct Original {
    drawing: Rc<Drawing<'static>>,
    svg: Element,
    owners: Rc<[Owner]>,
}

pub fn draw_ahead(board: &'static Package, sheet: SheetId) -> Rc<Drawing<'static>> {
    Original::of(board, sheet).drawing
}

impl Drawn {
    pub fn of(board: &'static Package, sheet: SheetId) -> Self {
        let Original { drawing, svg, owners } = Original::of(board, sheet);
        let svg: Element = svg.clone_node_with_deep(true).expect("an element can be copied").unchecked_into();
        Self { drawing, groups: owners.iter().copied().zip(elements(&svg, GROUPS)).collect(), svg }
    }
}

impl Original {
    fn of(board: &'static Package, sheet: SheetId) -> Self {
        let mut originals = global::<RefCell<Vec<Self>>>().borrow_mut();
        originals.retain(|kept| std::ptr::eq(kept.drawing.placement.board, &board.netlist));
        let kept = originals.extract_if(.., |kept| kept.drawing.placement.sheet == sheet).next();
        originals.insert(0, kept.unwrap_or_else(|| Self::new(board, sheet)));
        originals.truncate(SHEETS_KEPT);
        originals[0].clone()
    }

    fn new(board: &'static Package, sheet: SheetId) -> Self {
        let drawing = Drawing::new(board, sheet);
        let (markup, owners) = drawing.svg(&Lettering::default());
        let svg = parse(&markup);
        let label = format!("Schematic of {}, sheet {}: {}", board.title, board[sheet].name, board[sheet].title);
        _ = svg.set_attribute("aria-label", &label);
        Self { drawing: Rc::new(drawing), svg, owners: owners.into() }
    }
}

pub fn parse(markup: &str) -> Element {
    let holder = document().create_element("div").expect("a valid tag");
    // The line breaks between elements would double the number of nodes.
    holder.set_inner_html(&markup.replace('\n', ""));
    holder.first_element_child().expect("a drawing is one element")
}

/// Those that match now, in the document's order.
pub fn elements(root: &Element, selector: &str) -> impl Iterator<Item = Element> + use<> {
    let found = root.query_selector_all(selector).expect("a valid selector");
    (0..found.length()).filter_map(move |index| Some(found.item(index)?.unchecked_into()))
}
