//! The room on a sheet: what a label would cover, and the best place left for one.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Backing, Detail, Label, OVERHANG, Owner, View};
use crate::circuit::draw::Drawing;
use crate::circuit::draw::geometry::{Rect, RectIndex, Spot, spot};
use crate::circuit::draw::signal::Signal;
use crate::circuit::draw::wiring::MarkKind;

/// Pixels kept clear around a label. Browsers round the height of a line of text.
const CLEARANCE: f32 = 0.5;
/// In grid steps.
const BUS_HALF_WIDTH: f32 = 0.3;
/// The cost of covering a symbol, where that of crossing a wire is 1.
const SYMBOL_COST: f32 = 8.0;

/// What a label may cover.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// It is part of its symbol, so only other labels and symbols are in its way.
    InSymbol,
    /// Nothing but its own wire.
    Clear,
    /// Wires, on a plate.
    OverWires,
    /// Symbols too, and labels that are worth less, which it removes.
    Insisting,
}

/// How much a label would be missed.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Worth {
    Detail,
    Name,
    Essential,
}

/// A place for a label's top left corner, and how much worse it is than the ideal one.
pub type Place = (Spot, f32);

#[derive(Clone)]
struct Placed {
    owner: Owner,
    label: Label,
    worth: Worth,
}

#[derive(Clone)]
pub struct Space {
    limits: Rect,
    pixel: f32,
    /// Symbols, and the stubs of flags.
    bodies: Rc<RectIndex<Owner>>,
    /// Wires, leads and the outlines of blocks.
    lines: Rc<RectIndex<Owner>>,
    /// Indices into `placed`, where a label that was removed leaves `None`.
    taken: RectIndex<usize>,
    placed: Vec<Option<Placed>>,
}

impl Space {
    pub fn new(drawing: &Drawing, view: View, closed: &BTreeSet<usize>) -> Self {
        let (placement, pixel) = (&drawing.placement, 1.0 / view.pixels_per_step);
        let is_shown = |area: Rect| placement.closable_block(area).is_none_or(|block| !closed.contains(&block));
        let (mut bodies, mut lines) = (RectIndex::default(), RectIndex::default());
        for figure in placement.figures.iter().filter(|figure| is_shown(figure.body)) {
            bodies.insert(figure.body, Owner::Symbol(figure.symbol));
            for (pin, connection) in figure.pins.iter().zip(&placement.board[figure.symbol].pins) {
                let owner = connection.net().map_or(Owner::Symbol(figure.symbol), Owner::Net);
                lines.insert(Rect::between(pin.lead[0], pin.lead[1]), owner);
            }
        }
        for (index, (signal, run)) in drawing.runs.iter().enumerate() {
            let flags = run.marks.iter().filter(|mark| mark.kind == MarkKind::Flag).map(|&it| Signal::stub_bounds(it));
            flags.filter(|&area| is_shown(area)).for_each(|area| bodies.insert(area, drawing.owner(index)));
            let segments = run.wires.iter().flat_map(|wire| wire.0.windows(2));
            let segments = segments.map(|ends| Rect::between(spot(ends[0]), spot(ends[1])));
            let segments = segments.map(|line| line.widened(if signal.is_bus { BUS_HALF_WIDTH } else { 0.0 }));
            segments.filter(|&area| is_shown(area)).for_each(|area| lines.insert(area, drawing.owner(index)));
        }
        placement.outlines().for_each(|side| lines.insert(side, Owner::Frame));
        let limits = match view.detail() {
            Detail::Closest => drawing.frame.drawing,
            _ => drawing.circuit.grown(OVERHANG * pixel),
        };
        Self { limits, pixel, bodies: bodies.into(), lines: lines.into(), taken: RectIndex::default(), placed: vec![] }
    }

    /// Takes an area for a label, whatever is there.
    pub fn reserve(&mut self, owner: Owner, label: Label, area: Rect, worth: Worth) {
        self.taken.insert(area, self.placed.len());
        self.placed.push(Some(Placed { owner, label, worth }));
    }

    /// Puts a label where it stands, if it may.
    pub fn put(&mut self, owner: Owner, label: Label, manner: Manner, worth: Worth) -> bool {
        let Rect { x, y, .. } = label.bounds();
        self.put_best(owner, vec![(label, vec![([x, y], 0.0)])], manner, worth).is_some()
    }

    /// Puts one of the forms of a label in the best of its places, and returns it.
    pub fn put_best(
        &mut self,
        owner: Owner,
        mut forms: Vec<(Label, Vec<Place>)>,
        manner: Manner,
        worth: Worth,
    ) -> Option<&mut Label> {
        let mut best: Option<(f32, usize, Rect)> = None;
        for (form, (label, places)) in forms.iter().enumerate() {
            let (bounds, is_over_own) = (label.bounds(), manner == Manner::InSymbol || label.has_pennant());
            for &([x, y], drawback) in places {
                let (area, least) = (Rect { x, y, ..bounds }, best.map_or(f32::MAX, |(cost, ..)| cost));
                let cost = (drawback < least).then(|| self.cost(owner, area, manner, is_over_own)).flatten();
                best = cost.map(|cost| (cost + drawback, form, area)).filter(|&(cost, ..)| cost < least).or(best);
            }
        }
        let (_, form, area) = best?;
        let label = forms.swap_remove(form).0;
        let from = label.bounds();
        let mut label = label.moved([area.x - from.x, area.y - from.y]);

        let room = area.grown(CLEARANCE * self.pixel);
        self.taken.overlapping(room).for_each(|&index| self.placed[index] = None);
        let ink = ink(area);
        let is_in_the_way = |&other: &Owner| other != owner || !label.has_pennant();
        let is_crossed = self.lines.overlapping(ink).chain(self.bodies.overlapping(ink)).any(is_in_the_way);
        if manner != Manner::InSymbol && is_crossed {
            label.backing = Some((Backing::Plate, ink.grown(self.pixel)));
        }
        self.reserve(owner, label, room, worth);
        Some(&mut self.placed.last_mut()?.as_mut()?.label)
    }

    fn cost(&self, owner: Owner, area: Rect, manner: Manner, is_over_own: bool) -> Option<f32> {
        if !self.limits.holds(area) {
            return None;
        }
        let mut cost: f32 = 0.0;
        for placed in self.labels_under(area) {
            cost += match (manner, placed.worth) {
                (Manner::Insisting, Worth::Detail) => 2.5,
                (Manner::Insisting, Worth::Name) => 12.0,
                _ => return None,
            };
        }
        let ink = ink(area);
        if self.bodies.overlapping(ink).any(|&body| body != owner || !is_over_own) {
            cost += (manner == Manner::Insisting).then_some(SYMBOL_COST)?;
        }
        for &line in self.lines.overlapping(ink).filter(|_| manner != Manner::InSymbol) {
            cost += if line == owner { 0.3 } else { (manner != Manner::Clear).then_some(1.0)? };
        }
        // A name beside another wire could be taken for that wire's.
        let is_of_a_wire = matches!(owner, Owner::Net(_) | Owner::Bus(_)) && !is_over_own;
        let is_in_doubt =
            is_of_a_wire && self.lines.overlapping(ink.grown(4.0 * self.pixel)).any(|&line| line != owner);
        Some(cost + if is_in_doubt { 0.7 } else { 0.0 })
    }

    fn labels_under(&self, area: Rect) -> impl Iterator<Item = &Placed> {
        let room = area.grown(CLEARANCE * self.pixel);
        self.taken.overlapping(room).filter_map(|&index| self.placed[index].as_ref())
    }

    pub fn is_blank(&self, label: &Label) -> bool {
        self.labels_under(label.bounds()).next().is_none()
    }

    /// An owner's labels within an area.
    pub fn labels_of(&self, owner: Owner, area: Rect) -> impl Iterator<Item = &Label> {
        self.labels_under(area).filter(move |placed| placed.owner == owner).map(|placed| &placed.label)
    }

    /// Takes back the first of an owner's labels within an area that passes a test.
    pub fn withdraw(&mut self, owner: Owner, area: Rect, test: impl Fn(&Label) -> bool) -> Option<Label> {
        let is_it = |placed: &Placed| placed.owner == owner && test(&placed.label);
        let index = *self.taken.overlapping(area).find(|&&index| self.placed[index].as_ref().is_some_and(is_it))?;
        self.placed[index].take().map(|placed| placed.label)
    }

    /// Puts back a label that was withdrawn.
    pub fn restore(&mut self, owner: Owner, label: Label, worth: Worth) {
        let room = label.bounds().grown(CLEARANCE * self.pixel);
        self.reserve(owner, label, room, worth);
    }

    pub fn labels_mut(&mut self) -> impl Iterator<Item = (Owner, &mut Label)> {
        self.placed.iter_mut().flatten().map(|placed| (placed.owner, &mut placed.label))
    }

    pub fn take_labels(&mut self) -> impl Iterator<Item = (Owner, Label)> {
        self.placed.drain(..).flatten().map(|placed| (placed.owner, placed.label))
    }
}

/// A line of text has a little blank above and below its letters.
fn ink(area: Rect) -> Rect {
    let blank = (area.height * 0.1).min(area.width);
    Rect { y: area.y + blank, height: area.height - 2.0 * blank, ..area }
}

/// The places beside something, best first: above, below, and then at its corners and sides.
pub fn beside(target: Rect, label: Rect, gap: f32) -> [Place; 12] {
    let [middle, level] = [target.centre()[0] - label.width / 2.0, target.centre()[1] - label.height / 2.0];
    let (above, below) = (target.y - label.height - gap, target.bottom() + gap);
    let (from_left, from_right) = (target.x, target.right() - label.width);
    let (rightwards, leftwards) = (target.centre()[0], target.centre()[0] - label.width);
    [
        ([middle, above], 0.0),
        ([middle, below], 0.4),
        ([from_left, above], 0.3),
        ([from_right, above], 0.3),
        ([from_left, below], 0.6),
        ([from_right, below], 0.6),
        ([rightwards, above], 0.9),
        ([leftwards, above], 0.9),
        ([rightwards, below], 1.1),
        ([leftwards, below], 1.1),
        ([target.right() + 2.0 * gap, level], 1.3),
        ([target.x - label.width - 2.0 * gap, level], 1.4),
    ]
}
