//! On a screen: the headings and notes of blocks, and the boxes that stand for closed ones.

use std::collections::BTreeSet;
use std::ops::Range;

use super::space::{Manner, Place, Worth};
use super::{Backing, HEADING, Highlight, Label, NAME, Owner, Page, Value, WORD};
use crate::circuit::draw::Drawing;
use crate::circuit::draw::block::Block;
use crate::circuit::draw::geometry::{Rect, Side};
use crate::circuit::draw::text::{LEADING, Style, Text};
use crate::circuit::netlist::SymbolId;

/// Pixels between a block's outline and its words.
const PADDING: f32 = 4.0;

/// The blocks that can be closed without hiding all of something that was picked.
pub fn closable(drawing: &Drawing, highlight: &Highlight) -> BTreeSet<usize> {
    let placement = &drawing.placement;
    let mut blocks: BTreeSet<usize> = placement.closable_blocks().map(|(index, _)| index).collect();
    let is_picked = |symbol: SymbolId| highlight.chips.contains(&placement.board[symbol].chip);
    let symbols = placement.figures.iter().filter(|figure| is_picked(figure.symbol)).map(|figure| figure.body);
    let nets = highlight.nets.iter().filter_map(|&net| drawing.net_extent(net));
    for block in symbols.chain(nets).filter_map(|area| placement.closable_block(area)) {
        blocks.remove(&block);
    }
    blocks
}

impl<'a> Page<'a> {
    pub(super) fn mark_reached_covers(&mut self, highlight: &Highlight) {
        let placement = &self.drawing.placement;
        let lit_pins = highlight.nets.iter().filter_map(|net| placement.nets.get(net)).flatten();
        let blocks = lit_pins.filter_map(|&pin| placement.closable_block(Rect::at(placement.pin(pin).lead[1])));
        let reached: BTreeSet<Owner> = blocks.map(Owner::Caption).collect();
        for (_, label) in self.space.labels_mut().filter(|(owner, _)| reached.contains(owner)) {
            if let Some((backing @ Backing::Cover, _)) = &mut label.backing {
                *backing = Backing::ReachedCover;
            }
        }
    }

    pub(super) fn cover_closed_blocks(&mut self) {
        let placement = &self.drawing.placement;
        let mut symbols: Vec<usize> = vec![0; placement.blocks.len()];
        placement.figures.iter().filter_map(|it| placement.closable_block(it.body)).for_each(|it| symbols[it] += 1);
        for (index, outline) in placement.closable_blocks().filter(|(index, _)| self.closed.contains(index)) {
            let cover = Label { backing: Some((Backing::Cover, outline)), ..Label::default() };
            let words = self.cover_words(index, outline);
            let invitation = self.invitation(symbols[index], outline);
            let invitation = invitation.filter(|it| words.iter().all(|line| !line.bounds().overlaps(it.bounds())));
            for label in [cover].into_iter().chain(words).chain(invitation) {
                self.space.reserve(Owner::Caption(index), label, outline, Worth::Essential);
            }
        }
    }

    /// Says at the foot of a box that there is more inside it.
    fn invitation(&self, count: usize, outline: Rect) -> Option<Label> {
        let (size, foot) = (self.view.steps(WORD), outline.bottom() - self.view.steps(6.0));
        let wordings = [format!("Click to see its {count} parts"), format!("{count} parts inside")];
        let labels =
            wordings.map(|words| Label::of([Text::centred(words, Style::Note, size, [outline.centre()[0], foot])]));
        labels.into_iter().find(|label| count > 1 && outline.widened(-self.view.steps(2.0)).holds(label.bounds()))
    }

    /// The heading and readings in the middle of the box, as large as they fit.
    fn cover_words(&self, index: usize, outline: Rect) -> Vec<Label> {
        let block = &self.drawing.placement.blocks[index];
        let count = block.readings.as_ref().map_or(0, Vec::len);
        let room = outline.grown(-self.view.steps(3.0));
        let arranged = |pixels: f32, rows: &[Range<usize>]| -> Option<Vec<Label>> {
            let size = self.view.steps(pixels);
            let heading = Style::Heading.wrap(block.heading()?, size, room.width);
            let mut lines: Vec<Label> =
                Text::column(heading, Style::CoverHeading, size).map(|it| Label::of([it])).collect();
            for which in rows.iter().filter(|which| !which.is_empty()) {
                let down = lines.len() as f32 * size * LEADING;
                let slot = Text::centred(block.widest_readings(which.clone()), Style::Reading, size, [0.0, down]);
                let value = Value::Readings { block: index, which: which.clone() };
                lines.push(Label { value: Some((slot, value)), ..Label::default() });
            }
            let all = Rect::around(lines.iter().map(Label::bounds))?;
            let by = [0, 1].map(|axis| room.centre()[axis] - all.centre()[axis]);
            let fits = all.width <= room.width && all.height <= room.height;
            fits.then(|| lines.into_iter().map(|line| line.moved(by)).collect())
        };
        let (together, apart): ([Range<usize>; 1], Vec<Range<usize>>) =
            (std::array::from_fn(|_| 0..count), (0..count).map(|row| row..row + 1).collect());
        let sizes = [1.2 * HEADING, HEADING, WORD];
        let whole = sizes.into_iter().find_map(|size| arranged(size, &together).or_else(|| arranged(size, &apart)));
        whole.or_else(|| (0..count.max(1)).rev().find_map(|rows| arranged(WORD, &apart[..rows]))).unwrap_or_default()
    }

    pub(super) fn write_headings(&mut self) {
        for (index, block) in self.open_blocks() {
            let Some(drawn) = block.texts.first().filter(|text| text.style == Style::Heading) else { continue };
            let padding = self.view.steps(PADDING);
            let room = block.outline.map_or(f32::MAX, |outline| outline.width - padding);
            let form = |(pixels, drawback): (f32, f32)| -> Option<(Label, Vec<Place>)> {
                let size = self.legible(drawn, pixels).size;
                let lines = Text::column(Style::Heading.wrap(&drawn.words, size, room), Style::Heading, size);
                let label = Label::of(lines.map(|line| line.towards(Side::Right)));
                let (bounds, corner) = (label.bounds(), block.outline.unwrap_or(drawn.line_box()));
                let indent = if block.outline.is_some() { padding.max(0.8) } else { 0.0 };
                let (left, right) = (corner.x + indent, corner.right() - indent - bounds.width);
                let mut places: Vec<Place> = vec![([left, corner.y + indent / 3.0], 0.0)];
                if block.outline.is_some() {
                    places.extend([([left, corner.y - bounds.height / 2.0], 1.5), ([right, corner.y + 0.3], 3.0)]);
                }
                let drawback = drawback + (label.texts.len() - 1) as f32;
                places.iter_mut().for_each(|place| place.1 += drawback);
                (bounds.width <= room + 2.0 * padding).then_some((label, places))
            };
            let forms = [(HEADING, 0.0), (NAME, 0.7)].into_iter().filter_map(form).collect();
            self.space.put_best(Owner::Caption(index), forms, Manner::Insisting, Worth::Name);
        }
    }

    pub(super) fn write_notes(&mut self) {
        for (index, block) in self.open_blocks() {
            let notes: Vec<&Text> = block.texts.iter().filter(|text| text.style == Style::Note).collect();
            let Some(&first) = notes.first() else { continue };
            let size = self.legible(first, WORD).size;
            let lines: Vec<String> = notes.iter().map(|note| note.words.clone()).collect();
            let widest = lines.iter().map(|line| Style::Note.width(line, size)).fold(0.0, f32::max);
            let room = block.outline.map_or(widest, |outline| widest.min(outline.width - 2.0));

            let owner = Owner::Caption(index);
            let heading = Rect::around(self.space.labels_of(owner, block.texts[0].line_box()).map(Label::bounds));
            let corner = heading.map_or([first.at[0], first.line_box().y], |heading| {
                [heading.x, first.line_box().y.max(heading.bottom() + self.view.steps(1.5))]
            });
            let wrapped = [room, 0.6 * room].map(|room| Style::Note.wrap(&lines.join(" "), size, room));
            let as_drawn = (widest <= room).then_some(lines);
            let form = |lines: Vec<String>| {
                (
                    Label::of(Text::column(lines, Style::Note, size).map(|it| it.towards(Side::Right))),
                    vec![(corner, 0.0)],
                )
            };
            self.space.put_best(
                owner,
                as_drawn.into_iter().chain(wrapped).map(form).collect(),
                Manner::Clear,
                Worth::Detail,
            );
        }
    }

    fn open_blocks(&self) -> Vec<(usize, &'a Block)> {
        let blocks = self.drawing.placement.blocks.iter().enumerate();
        blocks.filter(|(_, block)| !block.area().is_some_and(|area| self.is_hidden(area))).collect()
    }
}
