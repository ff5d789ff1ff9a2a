//! On a screen: the names of nets and buses.

use super::space::{Manner, Place, Worth, beside};
use super::{Detail, FINE, Flag, Highlight, Label, NAME, Owner, Page, Value, WORD};
use crate::circuit::draw::geometry::{Rect, Side, Spot, spot, unit_steps};
use crate::circuit::draw::signal::{Direction, MarkFigure, Signal};
use crate::circuit::draw::text::{Style, Text};
use crate::circuit::draw::wiring::{Mark, MarkKind};
use crate::circuit::netlist::NetId;

/// A lit net is named again if its name is further than this from the chip that was picked, in pixels.
const NEAR: f32 = 260.0;
/// Points of a wire at which a name is tried, and the pixels between them.
const MOST_ANCHORS: usize = 24;
const ANCHOR_PITCH: f32 = 18.0;
/// How far a lit net's name may stand from a crowded wire, on a leader, in pixels.
const LEADERS: [f32; 4] = [12.0, 26.0, 44.0, 70.0];

pub fn marked(signal: &Signal, figure: MarkFigure) -> Label {
    let to = figure.destinations.first().map(|&(sheet, _)| sheet);
    let (direction, outline, destinations) = (signal.direction, figure.strokes, figure.destinations);
    Label {
        value: figure.value.map(|slot| (slot, Value::Bus(signal.nets.clone()))),
        flag: to.map(|to| Flag { direction, to, outline, destinations }),
        ..Label::of([figure.name].into_iter().chain(figure.connector_pins))
    }
}

fn length([x, y]: Spot, [to_x, to_y]: Spot) -> f32 {
    (to_x - x).hypot(to_y - y)
}

impl Page<'_> {
    /// The runs of the drawing that pass a test.
    fn runs(&self, test: impl Fn(&Signal) -> bool) -> Vec<usize> {
        (0..self.drawing.runs.len()).filter(|&run| test(&self.drawing.runs[run].0)).collect()
    }

    /// Those that can be seen, flags first. Taps stand too close together to be named from a distance.
    fn marks(&self, run: usize) -> Vec<Mark> {
        let marks = self.drawing.runs[run].1.marks.iter().copied();
        let is_legible = |mark: &Mark| !mark.is_tap() || self.view.detail() == Detail::Closest;
        let mut marks: Vec<Mark> =
            marks.filter(|it| is_legible(it) && !self.is_hidden(Rect::at(spot(it.at)))).collect();
        marks.sort_by_key(|mark| mark.kind != MarkKind::Flag);
        marks
    }

    /// A mark's words, enlarged where they were drawn. A connector's pins are as fine a detail as a chip's.
    fn at_mark(&self, run: usize, mark: Mark) -> Label {
        let (signal, is_closest) = (&self.drawing.runs[run].0, self.view.detail() == Detail::Closest);
        let least = self.view.steps(if is_closest { FINE } else { WORD });
        marked(signal, signal.figure_for_screen(mark, least, is_closest))
    }

    /// A name that can stand anywhere, with the sheets that it leads to if `says_where`.
    fn floating(&self, run: usize, pixels: f32, says_where: bool) -> Label {
        let (signal, size) = (&self.drawing.runs[run].0, self.view.steps(pixels).max(0.64));
        let mut x: f32 = 0.0;
        let mut next = |words: &str, style: Style| {
            let text = Text::centred(words, style, size, [x, 0.0]).towards(Side::Right);
            x = text.line_box().right() + 0.25 * size;
            text
        };
        let mut label = Label::of([next(&signal.name, if signal.is_bus { Style::BusName } else { Style::NetName })]);
        if let Some(&(to, _)) = signal.destinations.first().filter(|_| says_where) {
            let way = if signal.direction == Direction::In { "from" } else { "to" };
            let sheets: Vec<&str> = signal.destinations.iter().map(|(_, name)| name.as_str()).collect();
            let destinations = vec![(to, next(&format!("{way} {}", sheets.join(", ")), Style::Destination))];
            label.flag = Some(Flag { direction: signal.direction, to, outline: vec![], destinations });
        }
        label.value =
            signal.is_bus.then(|| (next(&signal.widest_value(), Style::Value), Value::Bus(signal.nets.clone())));
        label
    }

    /// Points of a signal that can be seen, spread along it, nearest to `from` first.
    fn anchors(&self, run: usize, from: Option<Spot>) -> Vec<Spot> {
        let (placement, (signal, run)) = (&self.drawing.placement, &self.drawing.runs[run]);
        let pins = placement.nets.get(&signal.nets[0]).filter(|_| !signal.is_bus).into_iter().flatten();
        let mut ends: Vec<Spot> = run.marks.iter().filter(|mark| !mark.is_tap()).map(|mark| spot(mark.at)).collect();
        ends.extend(pins.map(|&pin| spot(placement.pin(pin).tip)));
        let stride = self.view.steps(ANCHOR_PITCH).ceil() as usize;
        let along = run.wires.iter().flat_map(|wire| unit_steps(&wire.0).step_by(stride)).map(|(_, to)| spot(to));
        let mut anchors: Vec<Spot> = along.chain(ends.clone()).filter(|&at| !self.is_hidden(Rect::at(at))).collect();
        if let Some(from) = from.or(ends.first().copied()) {
            anchors.sort_by(|&a, &b| length(from, a).total_cmp(&length(from, b)));
        }
        anchors.truncate(MOST_ANCHORS);
        anchors
    }

    /// Names a signal once: at a mark if there is room, or else beside its wire.
    fn name_once(&mut self, run: usize, floating: Label, from: Option<Spot>, manner: Manner, worth: Worth) {
        let anchors = self.anchors(run, from);
        let remoteness = |at: Spot| anchors.first().map_or(0.0, |&first| length(first, at) / self.view.steps(90.0));
        let (bounds, gap) = (floating.bounds(), self.wire_gap());
        let mut places: Vec<Place> = vec![];
        let leaders = LEADERS.into_iter().filter(|_| manner == Manner::Insisting);
        for (ring, pixels) in [0.0].into_iter().chain(leaders).enumerate() {
            for &anchor in anchors.iter().take(if ring == 0 { MOST_ANCHORS } else { 3 }) {
                let around = beside(Rect::at(anchor).grown(self.view.steps(pixels)), bounds, gap);
                // Among close wires, a name is least in doubt when it lies on its own.
                let upon = ([anchor[0] - bounds.width / 2.0, anchor[1] - bounds.height / 2.0], 0.6);
                let drawback = 1.0 + remoteness(anchor) + 2.5 * ring as f32;
                let around = around.into_iter().chain((ring == 0).then_some(upon));
                places.extend(around.map(|(at, cost)| (at, drawback + cost / 2.0)));
            }
        }
        let in_place = |mark: Mark| {
            let label = self.at_mark(run, mark);
            let Rect { x, y, .. } = label.bounds();
            let lacks_sheets = floating.flag.is_some() && label.flag.is_none();
            (label, vec![([x, y], remoteness(spot(mark.at)) + if lacks_sheets { 3.0 } else { 0.0 })])
        };
        let mut forms: Vec<(Label, Vec<Place>)> = self.marks(run).into_iter().map(in_place).collect();
        forms.push((floating, places));

        let touching = self.view.steps(6.0);
        let Some(label) = self.space.put_best(self.drawing.owner(run), forms, manner, worth) else { return };
        let area = label.bounds();
        let leaders = anchors.iter().map(|&anchor| [area.nearest(anchor), anchor]);
        let shortest = leaders.min_by(|a, b| length(a[0], a[1]).total_cmp(&length(b[0], b[1])));
        let is_at_mark = label.has_pennant();
        label.leader =
            shortest.filter(|&[from, to]| manner == Manner::Insisting && !is_at_mark && length(from, to) > touching);
    }

    /// From the middle of a wire to a label beside it.
    fn wire_gap(&self) -> f32 {
        0.15 + self.view.steps(1.0)
    }

    fn is_named(&self, run: usize, area: Rect) -> bool {
        self.space.labels_of(self.drawing.owner(run), area).next().is_some()
    }

    pub(super) fn name_key_nets(&mut self) {
        let key_nets = &self.drawing.placement.key_nets;
        for run in self.runs(|signal| !signal.is_bus && key_nets.contains(&signal.nets[0])) {
            if self.view.detail() < Detail::Closest {
                self.name_once(run, self.floating(run, NAME, false), None, Manner::Insisting, Worth::Name);
            }
        }
    }

    pub(super) fn name_buses(&mut self) {
        for run in self.runs(|signal| signal.is_bus) {
            if !self.is_named(run, self.drawing.circuit) {
                self.name_once(run, self.floating(run, WORD, false), None, Manner::OverWires, Worth::Detail);
            }
        }
    }

    /// Writes the names at the marks. A wire that ends in a name means nothing without it, so that may stand aside.
    pub(super) fn name_nets(&mut self) {
        let manner = if self.view.detail() == Detail::Closest { Manner::OverWires } else { Manner::Clear };
        for run in self.runs(|_| true) {
            let owner = self.drawing.owner(run);
            for mark in self.marks(run) {
                let label = self.at_mark(run, mark);
                // A key net may have its name here already.
                let is_done = manner == Manner::Clear && self.is_named(run, label.bounds().grown(self.view.steps(8.0)));
                if is_done || self.space.put(owner, label, manner, Worth::Detail) {
                    continue;
                }
                let name = self.floating(run, FINE, false);
                if matches!(mark.kind, MarkKind::End | MarkKind::Flag) || manner == Manner::OverWires {
                    let places = beside(Signal::stub_bounds(mark), name.bounds(), self.view.steps(1.0)).into();
                    self.space.put_best(owner, vec![(name, places)], manner, Worth::Detail);
                }
            }
        }
    }

    /// A bus speaks for its nets, unless only one of them is lit or they are named at their taps.
    pub(super) fn name_lit_signals(&mut self, highlight: &Highlight) {
        let (placement, runs) = (&self.drawing.placement, &self.drawing.runs);
        let lit = |signal: &Signal| signal.nets.iter().filter(|net| highlight.nets.contains(net)).count();
        let buses = self.runs(|signal| signal.is_bus && lit(signal) > 1 && self.view.detail() < Detail::Closest);
        let is_in_bus = |net: NetId| buses.iter().any(|&bus| runs[bus].0.nets.contains(&net));
        let nets = self.runs(|signal| !signal.is_bus && lit(signal) == 1 && !is_in_bus(signal.nets[0]));
        for &run in buses.iter().chain(&nets) {
            let (signal, owner) = (&runs[run].0, self.drawing.owner(run));
            let mut pins = signal.nets.iter().filter_map(|net| placement.nets.get(net)).flatten();
            let picked = pins.find(|pin| highlight.chips.contains(&placement.board[pin.symbol].chip));
            let from = picked.map(|&pin| spot(placement.pin(pin).tip));
            let area = from.map_or(self.drawing.frame.paper, |from| Rect::at(from).grown(self.view.steps(NEAR)));
            // From afar the flag may be out of sight or unnamed, so the name itself says where the net leads.
            let is_far = self.view.detail() == Detail::Far;
            let says_enough = |label: &Label| !is_far || label.flag.is_some() || signal.destinations.is_empty();
            if let Some(label) = self.space.withdraw(owner, area, says_enough) {
                self.space.restore(owner, label, Worth::Essential);
            } else {
                self.space.withdraw(owner, area, |_| true);
                self.name_once(run, self.floating(run, NAME, true), from, Manner::Insisting, Worth::Essential);
            }
            // Where the net carries on by name, the name is all that shows it.
            for mark in self.marks(run).into_iter().filter(|mark| mark.kind != MarkKind::Over) {
                self.space.put(owner, self.at_mark(run, mark), Manner::OverWires, Worth::Name);
            }
        }
    }

    /// A flag that had no room for its name still shows that its wire leaves the sheet.
    pub(super) fn unnamed_flags(&self) -> Vec<(Owner, Label)> {
        let mut stubs: Vec<(Owner, Label)> = vec![];
        for (run, (signal, _)) in self.drawing.runs.iter().enumerate() {
            let (owner, Some(&(to, _))) = (self.drawing.owner(run), signal.destinations.first()) else { continue };
            for mark in self.marks(run).into_iter().filter(|mark| mark.kind == MarkKind::Flag) {
                let mut near =
                    self.space.labels_of(owner, Rect::at(spot(mark.at)).grown(self.view.steps(12.0).max(1.0)));
                if !near.any(Label::has_pennant) {
                    let flag =
                        Flag { direction: signal.direction, to, outline: signal.stub(mark), destinations: vec![] };
                    stubs.push((owner, Label { flag: Some(flag), ..Label::default() }));
                }
            }
        }
        stubs
    }
}
