//! On a screen: the names, purposes, values, part types and pins of symbols.

use super::space::{Manner, Place, Worth, beside};
use super::{Detail, FINE, Highlight, Label, NAME, Owner, Page, Value, WORD};
use crate::circuit::draw::geometry::{Rect, Side};
use crate::circuit::draw::symbol::Figure;
use crate::circuit::draw::text::{LEADING, Style, Text};
use crate::circuit::netlist::layout::LabelPlace;
use crate::circuit::parts::{PartKind, Shape};

/// Pixels between a symbol and a label beside it.
const GAP: f32 = 1.2;
/// No label of a symbol is further from it, in pixels.
const REACH: f32 = 30.0;

pub fn value(figure: &Figure) -> Option<(Text, Value)> {
    figure.value.clone().map(|(slot, nets)| (slot, Value::Outputs(figure.symbol, nets)))
}

fn is_name(text: &Text) -> bool {
    matches!(text.style, Style::Designator | Style::OwnDesignator)
}

fn has_name(label: &Label) -> bool {
    label.texts.iter().any(is_name)
}

/// The text by itself, centred on the origin.
fn alone(text: Text) -> Text {
    Text { at: [0.0; 2], towards: None, ..text }
}

impl<'a> Page<'a> {
    /// Packages come before die cells and resistors, which are many and say less.
    fn figures(&self) -> Vec<&'a Figure> {
        let placement = &self.drawing.placement;
        let mut figures: Vec<&Figure> = placement.figures.iter().filter(|it| !self.is_hidden(it.body)).collect();
        figures.sort_by_key(|figure| (self.is_minor(figure), !self.is_box(figure)));
        figures
    }

    fn is_minor(&self, figure: &Figure) -> bool {
        self.is_cell(figure) || self.kind(figure) == PartKind::Resistor
    }

    fn is_cell(&self, figure: &Figure) -> bool {
        self.kind(figure) == PartKind::Cell
    }

    fn kind(&self, figure: &Figure) -> PartKind {
        let board = self.drawing.placement.board;
        board[board[figure.symbol].chip].part.kind
    }

    fn name_size(&self, figure: &Figure) -> f32 {
        if self.is_cell(figure) { FINE } else { NAME }
    }

    fn is_box(&self, figure: &Figure) -> bool {
        self.drawing.placement.board[figure.symbol].unit.shape == Shape::Box
    }

    fn places_beside(&self, figure: &Figure, label: &Label, drawback: f32) -> Vec<Place> {
        let wants_below = self.drawing.placement.board[figure.symbol].hints.label == Some(LabelPlace::Below);
        let mut places = beside(figure.body, label.bounds(), self.view.steps(GAP));
        for ([_, y], cost) in &mut places {
            *cost += drawback + if wants_below && *y < figure.body.y { 1.0 } else { 0.0 };
        }
        places.into()
    }

    fn put_beside(&mut self, figure: &Figure, forms: Vec<(Label, f32)>, manner: Manner, worth: Worth) -> bool {
        let placed = |(label, drawback): (Label, f32)| {
            let places = self.places_beside(figure, &label, drawback);
            (label, places)
        };
        let forms = forms.into_iter().map(placed).collect();
        self.space.put_best(Owner::Symbol(figure.symbol), forms, manner, worth).is_some()
    }

    /// Writes in a symbol's body: where the words were drawn or, while there are no pin names, under those it has.
    fn put_inside(&mut self, figure: &Figure, drawn: Label, pixels: f32, worth: Worth) -> bool {
        let (owner, body) = (Owner::Symbol(figure.symbol), figure.body);
        let Some(text) = drawn.all_texts().next().cloned() else { return false };
        let size = text.size.max(self.view.steps(pixels));
        let label = drawn.enlarged(size, [text.at[0], text.at[1] - 0.35 * text.size]);
        let bounds = label.bounds();

        let shape = self.drawing.placement.board[figure.symbol].unit.shape;
        let room = match shape {
            // From afar a name may be a little wider than its box.
            Shape::Box if self.view.detail() == Detail::Far => body.widened(self.view.steps(1.0)),
            Shape::Box => body,
            Shape::And => body.widened(-0.15),
            Shape::Or => body.widened(-0.5),
            Shape::Xor => body.widened(-0.65),
            Shape::Buffer
            | Shape::PullUp
            | Shape::Ladder(_)
            | Shape::Jumper
            | Shape::Switch
            | Shape::Button
            | Shape::Lamp => {
                return size == text.size && self.write_in_place(owner, &text, pixels);
            }
        };
        let stacked = shape == Shape::Box && self.view.detail() < Detail::Closest;
        let above = Rect::around(self.space.labels_of(owner, body).map(Label::bounds).filter(|it| it.overlaps(body)));
        let next = above.map_or(body.y + self.view.steps(0.6), |above| above.bottom() + self.view.steps(1.1));
        let corners = match stacked {
            true => vec![[body.centre()[0] - bounds.width / 2.0, next]],
            false => {
                let x = bounds.x.min(room.right() - bounds.width).max(room.x);
                vec![[x, bounds.y.max(body.y)], [x, next]]
            }
        };
        let is_above_pins = |y: f32| {
            let names_pins = shape == Shape::Box && !stacked && text.style != Style::Value;
            !names_pins || y + bounds.height <= figure.at[1] as f32 - self.view.steps(FINE) * LEADING / 2.0
        };
        let fits = |&[x, y]: &[f32; 2]| room.grown(0.01).holds(Rect { x, y, ..bounds }) && is_above_pins(y);
        let places: Vec<Place> = corners.into_iter().filter(fits).map(|corner| (corner, 0.0)).collect();
        self.space.put_best(owner, vec![(label, places)], Manner::InSymbol, worth).is_some()
    }

    fn purpose(&self, figure: &Figure) -> Option<&'a str> {
        let symbol = &self.drawing.placement.board[figure.symbol];
        (!symbol.label.is_empty() && symbol.hints.label != Some(LabelPlace::Hidden)).then_some(symbol.label.as_str())
    }

    fn name(&self, figure: &Figure) -> Option<Text> {
        let pixels = self.name_size(figure);
        figure.texts.iter().find(|text| is_name(text)).map(|text| alone(self.legible(text, pixels)))
    }

    pub(super) fn name_symbols(&mut self) {
        let mut outside: Vec<&Figure> = vec![];
        for figure in self.figures() {
            let drawn = Label::of(figure.texts.iter().find(|text| is_name(text)).cloned());
            if !self.put_inside(figure, drawn, self.name_size(figure), Worth::Name) {
                outside.push(figure);
            }
        }
        for figure in outside {
            // From afar there are too many die cells to name any but those whose purpose is shown.
            let is_wanted = !self.is_cell(figure) || self.view.detail() > Detail::Far || self.purpose(figure).is_some();
            if is_wanted && (self.is_box(figure) || !self.view.is_cramped()) {
                self.put_beside(figure, vec![(Label::of(self.name(figure)), 0.0)], Manner::OverWires, Worth::Name);
            }
        }
    }

    pub(super) fn name_picked_symbols(&mut self, highlight: &Highlight) {
        let board = self.drawing.placement.board;
        for figure in self.figures().into_iter().filter(|it| highlight.chips.contains(&board[it.symbol].chip)) {
            let owner = Owner::Symbol(figure.symbol);
            match self.space.withdraw(owner, figure.body.grown(self.view.steps(REACH)), has_name) {
                Some(name) => self.space.restore(owner, name, Worth::Essential),
                None => {
                    let name = Label::of(self.name(figure).map(|name| self.legible(&name, NAME)));
                    let mut places = self.places_beside(figure, &name, 0.0);
                    let (bounds, [x, y]) = (name.bounds(), figure.body.centre());
                    places.push(([x - bounds.width / 2.0, y - bounds.height / 2.0], 0.0));
                    self.space.put_best(owner, vec![(name, places)], Manner::Insisting, Worth::Essential);
                }
            }
        }
    }

    pub(super) fn write_values(&mut self) {
        for figure in self.figures() {
            self.put_inside(figure, Label { value: value(figure), ..Label::default() }, WORD, Worth::Name);
        }
    }

    /// A name that stands outside its symbol is joined by the purpose, so that the two are read together.
    pub(super) fn write_purposes(&mut self) {
        let size = self.view.steps(WORD).max(0.64);
        for figure in self.figures() {
            let (owner, Some(purpose)) = (Owner::Symbol(figure.symbol), self.purpose(figure)) else { continue };
            let width = Style::Purpose.width(purpose, size);
            let wrapped = |share: f32| Style::Purpose.wrap(purpose, size, share * width);
            let purposes = [(1.01, 0.0), (0.7, 0.9)].map(|(share, drawback)| {
                let lines = wrapped(share);
                let drawback = drawback + 2.0 * lines.len().saturating_sub(2) as f32;
                (Label::of(Text::column(lines, Style::Purpose, size)), drawback)
            });
            let is_outside = |label: &Label| has_name(label) && !figure.body.holds(Rect::at(label.bounds().centre()));
            if let Some(name) = self.space.withdraw(owner, figure.body.grown(self.view.steps(REACH)), is_outside) {
                let forms = self.with_name(alone(name.texts[0].clone()), &purposes);
                if self.put_beside(figure, forms, Manner::OverWires, Worth::Name) {
                    continue;
                }
                self.space.restore(owner, name, Worth::Name);
            }
            self.put_beside(figure, purposes.into(), Manner::OverWires, Worth::Detail);
        }
    }

    /// The name before a purpose of one line, or over any.
    fn with_name(&self, name: Text, purposes: &[(Label, f32)]) -> Vec<(Label, f32)> {
        let space = self.view.steps(1.6);
        let before = Text { at: [-space, 0.0], ..name.clone() }.towards(Side::Left);
        let after =
            purposes[0].0.texts.iter().map(|text| Text { at: [space, 0.0], ..text.clone() }.towards(Side::Right));
        let over = |(purpose, drawback): &(Label, f32)| {
            let mut label = purpose.clone().moved([0.0, name.size.max(purpose.texts[0].size) * LEADING]);
            label.texts.insert(0, name.clone());
            (label, drawback + 0.9)
        };
        [(Label::of([before].into_iter().chain(after)), 0.0)].into_iter().chain(purposes.iter().map(over)).collect()
    }

    pub(super) fn write_parts(&mut self) {
        for figure in self.figures() {
            let Some(part) = figure.texts.iter().find(|text| text.style == Style::Part) else { continue };
            // A die cell's shape says what it is, and there are too many to label from a distance.
            let is_wanted = !self.is_minor(figure) || self.view.detail() == Detail::Closest;
            if is_wanted && !self.put_inside(figure, Label::of([part.clone()]), FINE, Worth::Detail) {
                let label = Label::of([alone(self.legible(part, FINE))]);
                let around = beside(figure.body, label.bounds(), self.view.steps(GAP));
                let (places, manner) = match self.view.detail() {
                    Detail::Closest => (&around[..], Manner::OverWires),
                    _ => (&around[..2], Manner::Clear),
                };
                self.space.put_best(Owner::Symbol(figure.symbol), vec![(label, places.into())], manner, Worth::Detail);
            }
        }
    }

    /// Also whatever else was drawn inside a symbol, such as "empty socket".
    pub(super) fn name_pins(&mut self) {
        for figure in self.figures() {
            let is_fine = |text: &&Text| match text.style {
                Style::PinName | Style::PinNumber | Style::Strap => true,
                Style::Purpose => figure.body.holds(Rect::at(text.at)),
                _ => false,
            };
            for text in figure.texts.iter().filter(is_fine) {
                self.write_in_place(Owner::Symbol(figure.symbol), text, FINE);
            }
        }
    }

    /// The value of a whole strapped port comes before the level of each pin.
    pub(super) fn write_straps(&mut self) {
        for figure in self.figures() {
            let is_wanted = |pin: Option<usize>| pin.is_none() || self.view.detail() == Detail::Closest;
            let ends = figure.loose_ends.iter().rev().filter(|end| is_wanted(end.pin));
            for text in ends.filter_map(|end| end.text.as_ref()).collect::<Vec<&Text>>() {
                self.write_in_place(Owner::Symbol(figure.symbol), text, FINE);
            }
        }
    }
}
