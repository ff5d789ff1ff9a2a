//! A drawing as SVG, with the classes and attributes that the page and `style/sheet.css` rely on.

pub(super) mod elements;
mod labels;
mod standalone;

use std::collections::{BTreeMap, HashMap};

use svg::Node;
use svg::node::element::{Description, Element, Group, SVG};

use super::Drawing;
use super::geometry::{Point, Stroke, polyline, rectangle, spot};
use super::lettering::{Lettering, Owner};
use super::signal::{SLANT, Signal};
use super::symbol::{BUBBLE_RADIUS, Figure};
use super::wiring::Run;
use crate::circuit::netlist::{Connection, Evidence, NetId, PinRef};
use crate::circuit::parts::Shape;
use elements::{circle, group, path, view_box};
pub use labels::labels;
pub use standalone::{for_print, for_screen};

/// A selector for the groups that have an [`Owner`].
pub const GROUPS: &str = ".frame, .cells, .net, .bus, .symbol, .caption";

fn title(drawing: &Drawing) -> String {
    let (board, sheet) = (drawing.placement.board, drawing.placement.sheet);
    format!("{}, sheet {}: {}", board.title, board[sheet].number, board[sheet].title)
}

/// Also returns the owner of each of the [`GROUPS`], in the document's order.
pub fn sheet(drawing: &Drawing, lettering: &Lettering) -> (SVG, Vec<Owner>) {
    let (placement, frame) = (&drawing.placement, &drawing.frame);
    let mut root = SVG::new()
        .set("class", "sheet")
        .set("viewBox", view_box(frame.paper))
        .set("role", "img")
        .set("aria-label", title(drawing))
        .set("data-board", placement.board.id.as_str())
        .set("data-sheet", placement.board[placement.sheet].name.as_str());
    let mut owners: Vec<Owner> = vec![];
    let mut lettered = |owner: Owner, group: Group| {
        owners.push(owner);
        lettering.labels.get(&owner).into_iter().fold(group, |group, own| group.add(labels(placement.board, own)))
    };

    let border = [("paper", &rectangle(frame.paper)), ("border", &frame.border), ("rule", &frame.rules)];
    let border = border.iter().fold(group("frame"), |group, (class, strokes)| group.add(path(class, strokes)));
    root.append(lettered(Owner::Frame, border));
    let outlines = placement.blocks.iter().filter_map(|block| block.outline);
    outlines.for_each(|outline| root.append(path("area", &rectangle(outline))));
    for (block, members) in Painter::new(drawing).groups_by_block() {
        let layer = block.map_or_else(Group::new, |block| lettered(Owner::Cells(block), Group::new()));
        let layer = members.into_iter().fold(layer, |layer, (owner, member)| layer.add(lettered(owner, member)));
        let Some(block) = block else {
            root.append(layer);
            continue;
        };
        // A browser goes on styling what is in a hidden group, but not what is in a hidden switch.
        let mut cells = Element::new("switch");
        cells.assign("class", if lettering.closed.contains(&block) { "cells closed" } else { "cells" });
        cells.append(layer);
        root.append(cells);
    }
    // The page moves lit nets here, so that their names lie over everything but the captions.
    root.append(group("raised"));
    for index in 0..placement.blocks.len() {
        root.append(lettered(Owner::Caption(index), group("caption").set("data-block", index)));
    }
    for (index, patch) in drawing.patches.iter().enumerate() {
        root.append(lettered(Owner::Patch(index), patch.drawn.clone()));
    }
    (root, owners)
}

struct Painter<'a> {
    drawing: &'a Drawing<'a>,
    /// The way each tap leans, by its point on the bus.
    leans: HashMap<Point, i32>,
}

impl<'a> Painter<'a> {
    fn new(drawing: &'a Drawing) -> Self {
        let taps = drawing.runs.iter().flat_map(|(_, run)| &run.marks).filter(|mark| mark.is_tap());
        Self { drawing, leans: taps.map(|tap| (tap.at, tap.lean())).collect() }
    }

    /// Nets, buses and symbols, by the block that hides them when it is closed. Symbols lie on top, to take the clicks.
    fn groups_by_block(&self) -> BTreeMap<Option<usize>, Vec<(Owner, Group)>> {
        let (drawing, placement) = (self.drawing, &self.drawing.placement);
        let mut layers: BTreeMap<Option<usize>, Vec<(Owner, Group)>> = BTreeMap::new();
        let can_close = placement.closable_blocks().next().is_some();
        let mut runs: Vec<(usize, &(Signal, Run))> = drawing.runs.iter().enumerate().collect();
        // The names of buses and key nets may cross other wires, so they are drawn after those.
        runs.sort_by_key(|(_, (signal, _))| (placement.key_nets.contains(&signal.nets[0]), signal.is_bus));
        for (index, (signal, run)) in runs {
            let extent = (can_close && !signal.is_bus).then(|| drawing.net_extent(signal.nets[0])).flatten();
            let mut drawn = if signal.is_bus { self.bus(signal, run) } else { self.net(signal, run) };
            for junction in run.junctions() {
                drawn.append(circle("dot", spot(junction), if signal.is_bus { 0.38 } else { 0.25 }));
            }
            let block = extent.and_then(|extent| placement.closable_block(extent));
            layers.entry(block).or_default().push((drawing.owner(index), drawn));
        }
        for figure in &placement.figures {
            let layer = layers.entry(placement.closable_block(figure.body)).or_default();
            layer.extend(self.unused_outputs(figure));
            layer.push((Owner::Symbol(figure.symbol), self.symbol(figure)));
        }
        layers
    }

    fn symbol(&self, figure: &Figure) -> Group {
        let board = self.drawing.placement.board;
        let (symbol, chip) = (&board[figure.symbol], &board[board[figure.symbol].chip]);
        let classes = [
            (true, "symbol"),
            (chip.provenance.designator == Evidence::Reconstructed, "reconstructed"),
            (chip.provenance.wiring == Evidence::StandIn, "stand-in"),
            (chip.empty, "empty"),
            (matches!(symbol.unit.shape, Shape::Switch | Shape::Button), "switch"),
            (symbol.unit.shape == Shape::Lamp, "led"),
        ];
        let classes: Vec<&str> = classes.iter().filter(|(applies, _)| *applies).map(|(_, class)| *class).collect();
        let mut drawn = group(&classes.join(" "))
            .set("data-chip", chip.name.as_str())
            .set("data-unit", char::from(b'A' + symbol.section as u8).to_string())
            .set("data-symbol", figure.symbol.0)
            .add(Description::new().add(svg::node::Text::new(format!("{} {}", chip.name, chip.part.name))))
            .add(path("body", &figure.outline));
        if !figure.details.is_empty() {
            drawn.append(path("detail", &figure.details));
        }
        if !figure.details_when_on.is_empty() {
            drawn.append(path("detail when-on", &figure.details_when_on));
        }
        for bubble in figure.pins.iter().filter_map(|pin| pin.bubble) {
            drawn.append(circle("bubble", bubble, BUBBLE_RADIUS));
        }
        let mut ties: Vec<Stroke> = vec![];
        for end in figure.loose_ends.iter().filter(|end| end.text.is_some()) {
            ties.extend(end.pin.map_or(vec![], |pin| polyline(&figure.pins[pin].lead)));
            ties.extend(&end.strokes);
        }
        if ties.is_empty() { drawn } else { drawn.add(path("tie", &ties)) }
    }

    /// An unused output has a net of its own, so that it can be probed.
    fn unused_outputs(&self, figure: &Figure) -> impl Iterator<Item = (Owner, Group)> {
        let connections = &self.drawing.placement.board[figure.symbol].pins;
        figure.loose_ends.iter().filter_map(move |end| {
            let pin = PinRef { symbol: figure.symbol, pin: end.pin? };
            let Connection::Net(net) = connections[pin.pin] else { return None };
            Some((Owner::Net(net), self.wires_and_pins(net, vec![], &[pin]).add(path("cross", &end.strokes))))
        })
    }

    fn wires_and_pins(&self, net: NetId, mut strokes: Vec<Stroke>, pins: &[PinRef]) -> Group {
        let placement = &self.drawing.placement;
        let drawn = group("net").set("data-net", placement.board[net].name.as_str()).set("data-id", net.0);
        strokes.extend(pins.iter().flat_map(|&pin| polyline(&placement.pin(pin).lead)));
        let wire = path("wire", &strokes);
        drawn.add(wire.clone().set("class", "hit")).add(wire)
    }

    fn net(&self, signal: &Signal, run: &Run) -> Group {
        let wires = run.wires.iter().flat_map(|wire| polyline(&wire.0.iter().copied().map(spot).collect::<Vec<_>>()));
        let taps = run.marks.iter().filter(|mark| mark.is_tap()).flat_map(|&tap| signal.figure(tap).strokes);
        let net = signal.nets[0];
        self.wires_and_pins(net, wires.chain(taps).collect(), &self.drawing.placement.nets[&net])
    }

    fn bus(&self, signal: &Signal, run: &Run) -> Group {
        let arms = run.arms();
        // A bus that ends at a tap stops where the slant lands.
        let trimmed = |&point: &Point| match self.leans.get(&point).filter(|_| arms[&point] == 1) {
            Some(&lean) => [point[0] as f32, point[1] as f32 + lean as f32 * SLANT],
            None => spot(point),
        };
        let strokes: Vec<Stroke> =
            run.wires.iter().flat_map(|wire| polyline(&wire.0.iter().map(trimmed).collect::<Vec<_>>())).collect();
        let drawn = group("bus").set("data-bus", signal.name.as_str()).set("data-nets", run.nets.join(" "));
        drawn.add(path("hit", &strokes)).add(path("wire", &strokes))
    }
}
