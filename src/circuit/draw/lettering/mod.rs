//! Which words are written on a sheet, and where.
//!
//! Print gets every word at its drawn size. A screen gets what can be read there, as a street map does: labels keep
//! their size as the sheet shrinks, the most useful take their places first, and those that find no room are left out.

mod captions;
mod kept;
mod label;
mod signals;
mod space;
mod symbols;

use std::collections::{BTreeMap, BTreeSet};

use super::Drawing;
use super::geometry::Rect;
use super::text::Text;
use crate::circuit::netlist::{ChipId, NetId, SymbolId};
pub(super) use kept::Kept;
pub use label::{Backing, Flag, Label, Value};
use space::{Manner, Space, Worth};

/// Below so many pixels to a grid step, as on a phone, words are larger than symbols and only a few are written.
const CRAMPED: f32 = 2.6;
/// Pixels to a grid step from which part types and net names are written, and from which pins are named.
const CLOSER: f32 = 6.0;
const CLOSEST: f32 = 12.0;
/// Pixels to a grid step from which a block that can be closed shows its cells.
pub const OPEN: f32 = 7.0;
/// How far a label may stand outside the circuit, in pixels. A view of the whole circuit leaves this much around it.
pub const OVERHANG: f32 = 8.0;

/// The least height of each kind of lettering, in pixels.
const HEADING: f32 = 12.0;
const NAME: f32 = 10.6;
const WORD: f32 = 10.1;
const FINE: f32 = 9.2;

/// A group of the drawing's elements, which holds its own labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Frame,
    Net(NetId),
    /// An index into the drawing's runs.
    Bus(usize),
    Symbol(SymbolId),
    /// An index into the drawing's patches.
    Patch(usize),
    /// What lies within a block that can be closed.
    Cells(usize),
    Caption(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Far,
    Closer,
    Closest,
}

/// How large a sheet is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub pixels_per_step: f32,
    /// 1 at a desk, and more for a room.
    pub type_size: f32,
}

/// What a reader has picked out, which is named at any size.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Highlight {
    pub chips: Vec<ChipId>,
    pub nets: BTreeSet<NetId>,
}

#[derive(Default)]
pub struct Lettering {
    pub labels: BTreeMap<Owner, Vec<Label>>,
    /// The blocks that are shown as one box each.
    pub closed: BTreeSet<usize>,
}

impl View {
    /// Pixels to a grid step, as they would be with type of the usual size.
    fn legibility(self) -> f32 {
        self.pixels_per_step / self.type_size
    }

    fn is_cramped(self) -> bool {
        self.legibility() < CRAMPED
    }

    pub fn detail(self) -> Detail {
        match self.legibility() {
            scale if scale < CLOSER => Detail::Far,
            scale if scale < CLOSEST => Detail::Closer,
            _ => Detail::Closest,
        }
    }

    /// The grid steps that so many pixels of type take.
    fn steps(self, pixels: f32) -> f32 {
        pixels / self.legibility()
    }
}

impl Detail {
    pub fn class(self) -> &'static str {
        match self {
            Self::Far => "far",
            Self::Closer => "closer",
            Self::Closest => "closest",
        }
    }
}

impl Lettering {
    /// Every word, at the size that it was drawn.
    pub fn full(drawing: &Drawing) -> Self {
        let mut labels: BTreeMap<Owner, Vec<Label>> = BTreeMap::new();
        labels.insert(Owner::Frame, vec![Label::of(drawing.frame.texts.iter().cloned())]);
        for (index, block) in drawing.placement.blocks.iter().enumerate() {
            labels.insert(Owner::Caption(index), vec![Label::of(block.texts.iter().cloned())]);
        }
        for figure in &drawing.placement.figures {
            let straps = figure.loose_ends.iter().filter_map(|end| end.text.as_ref());
            let words = Label::of(figure.texts.iter().chain(straps).cloned());
            labels.insert(Owner::Symbol(figure.symbol), vec![Label { value: symbols::value(figure), ..words }]);
        }
        for (index, (signal, run)) in drawing.runs.iter().enumerate() {
            labels.insert(
                drawing.owner(index),
                run.marks.iter().map(|&mark| signals::marked(signal, signal.figure(mark))).collect(),
            );
        }
        for (index, patch) in drawing.patches.iter().enumerate() {
            labels.insert(Owner::Patch(index), vec![Label::of(patch.tag.clone())]);
        }
        Self { labels, closed: BTreeSet::new() }
    }

    pub fn for_screen(drawing: &Drawing, view: View, highlight: &Highlight) -> Self {
        let closed = if view.legibility() < OPEN { captions::closable(drawing, highlight) } else { BTreeSet::new() };
        let space = drawing.lettered.get_or_make(view, &closed, || Page::unpicked(drawing, view, closed.clone()).space);
        let mut page = Page { drawing, view, closed, space };
        // These come last, so that picking something moves no label that was there before.
        page.name_picked_symbols(highlight);
        page.name_lit_signals(highlight);
        page.mark_reached_covers(highlight);
        page.finish()
    }
}

/// A lettering for a screen, in the making.
struct Page<'a> {
    drawing: &'a Drawing<'a>,
    view: View,
    closed: BTreeSet<usize>,
    space: Space,
}

impl<'a> Page<'a> {
    /// With all the words that are there whatever is picked.
    fn unpicked(drawing: &'a Drawing<'a>, view: View, closed: BTreeSet<usize>) -> Self {
        let mut page = Page { drawing, view, space: Space::new(drawing, view, &closed), closed };
        let detail = view.detail();

        page.cover_closed_blocks();
        page.write_headings();
        page.name_symbols();
        page.tag_patches();
        page.write_values();
        page.name_key_nets();
        if view.is_cramped() {
            return page;
        }
        if detail == Detail::Closest {
            page.name_nets();
            page.name_pins();
        }
        page.write_purposes();
        if detail == Detail::Closer {
            page.name_nets();
        }
        page.name_buses();
        if detail >= Detail::Closer {
            page.write_parts();
            page.write_straps();
            page.write_notes();
        }
        page
    }

    /// The text at its drawn size or, if that is less than so many pixels, enlarged in its place.
    fn legible(&self, text: &Text, pixels: f32) -> Text {
        text.resized(text.size.max(self.view.steps(pixels)))
    }

    /// Writes a text where it was drawn, if need be smaller or a little higher or lower.
    fn write_in_place(&mut self, owner: Owner, text: &Text, pixels: f32) -> bool {
        let sizes = [self.legible(text, pixels), text.resized((0.8 * text.size).max(self.view.steps(pixels)))];
        [0.0, -0.1, 0.1].into_iter().any(|down| {
            sizes.iter().any(|text| {
                let label = Label::of([text.clone()]).moved([0.0, down]);
                self.space.put(owner, label, Manner::InSymbol, Worth::Detail)
            })
        })
    }

    /// A change is named at any size, as near to its place as there is room.
    fn tag_patches(&mut self) {
        for (index, patch) in self.drawing.patches.iter().enumerate() {
            let Some(label) = patch.tag.as_ref().map(|tag| Label::of([self.legible(tag, WORD)])) else { continue };
            let Rect { x, y, height, .. } = label.bounds();
            let places =
                [0.0_f32, -0.2, 0.2, -0.6, 0.6, -1.1, 1.1].map(|rows| ([x, y + rows * height], 4.0 * rows.abs()));
            self.space.put_best(Owner::Patch(index), vec![(label, places.into())], Manner::Insisting, Worth::Essential);
        }
    }

    fn is_hidden(&self, area: Rect) -> bool {
        self.drawing.placement.closable_block(area).is_some_and(|block| self.closed.contains(&block))
    }

    fn finish(mut self) -> Lettering {
        let mut frame: Vec<Label> = vec![];
        for text in self.drawing.frame.texts.iter().filter(|text| text.size >= self.view.steps(FINE)) {
            let label = Label::of([text.clone()]);
            if frame.iter().all(|other| !other.bounds().overlaps(label.bounds())) && self.space.is_blank(&label) {
                frame.push(label);
            }
        }
        let stubs = self.unnamed_flags();
        let mut labels: BTreeMap<Owner, Vec<Label>> = BTreeMap::from([(Owner::Frame, frame)]);
        for (owner, label) in stubs.into_iter().chain(self.space.take_labels()) {
            labels.entry(owner).or_default().push(label);
        }
        Lettering { labels, closed: self.closed }
    }
}
