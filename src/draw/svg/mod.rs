//! A drawing as SVG, with the classes and attributes that the page and `style/sheet.css` rely on.

mod elements;

use std::collections::HashMap;

use svg::Node;
use svg::node::element::{self, Description, Group, SVG, Title};

use super::Drawing;
use super::frame::credit;
use super::geometry::{Point, Rect, Stroke, polyline, rectangle, spot};
use super::placement::{Block, OVERVIEW_MARGIN};
use super::signal::{Direction, SLANT, Signal};
use super::symbol::{BUBBLE_RADIUS, Figure};
use super::text::Text;
use super::wiring::{MarkKind, Run};
use crate::netlist::{Connection, Evidence, NetId, PinRef};
use elements::{circle, path, text, units};

const STYLE: &str = include_str!("../../../style/sheet.css");

/// The stylesheet with its variables replaced by their light values, since few programs but browsers read them.
fn plain_style() -> String {
    let mut style = String::from(STYLE);
    for (name, value) in STYLE.lines().filter_map(|line| line.trim().strip_prefix("--")?.split_once(": ")) {
        let light = value.trim_start_matches("light-dark(").split([',', ';']).next().unwrap_or(value);
        style = style.replace(&format!("var(--{name})"), light);
    }
    style
}

pub fn standalone(drawing: &Drawing) -> String {
    let (board, paper) = (drawing.placement.board, drawing.frame.paper);
    let mut root = sheet(drawing).set("width", units(paper.width)).set("height", units(paper.height));

    let preamble: [Box<dyn Node>; 3] = [
        Title::new(title(drawing)).into(),
        Description::new().add(svg::node::Text::new(credit(board))).into(),
        element::Style::new(plain_style()).into(),
    ];
    root.get_children_mut().into_iter().for_each(|children| drop(children.splice(0..0, preamble.clone())));
    format!("{root}\n")
}

fn title(drawing: &Drawing) -> String {
    let (board, sheet) = (drawing.placement.board, drawing.placement.sheet);
    format!("{}, sheet {}: {}", board.title, board[sheet].number, board[sheet].title)
}

pub fn sheet(drawing: &Drawing) -> SVG {
    let (placement, frame) = (&drawing.placement, &drawing.frame);
    let paper = frame.paper;
    let mut root = SVG::new()
        .set("class", "sheet")
        .set("viewBox", [paper.x, paper.y, paper.width, paper.height].map(units).join(" "))
        .set("role", "img")
        .set("aria-label", title(drawing))
        .set("data-board", placement.board.id.as_str())
        .set("data-sheet", placement.board[placement.sheet].name.as_str());
    let border = [("paper", &rectangle(paper)), ("border", &frame.border), ("rule", &frame.rules)];
    let border = border.iter().fold(group("frame"), |group, (class, strokes)| group.add(path(class, strokes)));
    root.append(lettered(border, &frame.texts));
    for block in &placement.blocks {
        let panel = block.outline.iter().fold(group("block"), |group, &rect| group.add(path("area", &rectangle(rect))));
        root.append(lettered(panel, &block.texts));
    }

    let taps = drawing.runs.iter().flat_map(|(_, run)| &run.marks).filter(|mark| mark.is_tap());
    let mut painter = Painter { drawing, leans: taps.map(|tap| (tap.at, tap.lean())).collect(), values: 0 };
    // Value slots are numbered in the order of `Drawing::values`, but symbols lie on top, to take the clicks.
    let symbols: Vec<Group> = placement.figures.iter().map(|figure| painter.symbol(figure)).collect();
    let (buses, nets): (Vec<_>, Vec<_>) = drawing.runs.iter().partition(|(signal, _)| signal.is_bus);
    nets.iter().for_each(|(signal, run)| root.append(painter.net(signal, run)));
    buses.iter().for_each(|(signal, run)| root.append(painter.bus(signal, run)));
    for figure in &placement.figures {
        painter.unused_outputs(figure).for_each(|group| root.append(group));
    }
    symbols.into_iter().for_each(|symbol| root.append(symbol));
    root.add(placement.blocks.iter().fold(group("overviews"), overview))
}

/// A block's large heading, on a plate in its corner.
fn overview(group: Group, block: &Block) -> Group {
    let (Some(outline), Some(words)) = (block.outline, Rect::around(block.overview.iter().map(Text::bounds))) else {
        return group;
    };
    let plate = Rect::between([outline.x, outline.y], [words.right() + OVERVIEW_MARGIN, words.bottom() + 0.4]);
    lettered(group.add(path("plate", &rectangle(plate))), &block.overview)
}

fn group(class: &str) -> Group {
    Group::new().set("class", class)
}

fn lettered<'a>(group: Group, texts: impl IntoIterator<Item = &'a Text>) -> Group {
    texts.into_iter().fold(group, |group, words| group.add(text(words)))
}

struct Painter<'a> {
    drawing: &'a Drawing<'a>,
    /// The way each tap leans, by its point on the bus.
    leans: HashMap<Point, i32>,
    /// Value slots so far.
    values: usize,
}

impl Painter<'_> {
    fn value_slot(&mut self, slot: &Text) -> element::Text {
        self.values += 1;
        text(&Text { words: String::new(), ..slot.clone() }).set("data-value", self.values - 1)
    }

    fn symbol(&mut self, figure: &Figure) -> Group {
        let board = self.drawing.placement.board;
        let (symbol, chip) = (&board[figure.symbol], &board[board[figure.symbol].chip]);
        let classes = [
            (true, "symbol"),
            (chip.provenance.designator == Evidence::Reconstructed, "reconstructed"),
            (chip.provenance.wiring == Evidence::StandIn, "stand-in"),
            (chip.empty, "empty"),
        ];
        let classes: Vec<&str> = classes.iter().filter(|(applies, _)| *applies).map(|(_, class)| *class).collect();
        let mut drawn = group(&classes.join(" "))
            .set("data-chip", chip.name.as_str())
            .set("data-unit", char::from(b'A' + symbol.section as u8).to_string())
            .set("data-symbol", figure.symbol.0)
            .add(path("target", &rectangle(figure.body)))
            .add(path("body", &figure.outline));
        if !figure.details.is_empty() {
            drawn.append(path("detail", &figure.details));
        }
        for bubble in figure.pins.iter().filter_map(|pin| pin.bubble) {
            drawn.append(circle("bubble", bubble, BUBBLE_RADIUS));
        }
        for end in figure.loose_ends.iter().filter(|end| end.text.is_some()) {
            let lead = end.pin.map_or(vec![], |pin| polyline(&figure.pins[pin].lead));
            let mut tie = lettered(group("tie").add(path("detail", &[lead, end.strokes.clone()].concat())), &end.text);
            if let Some(pin) = end.pin {
                tie = tie.set("data-symbol", figure.symbol.0).set("data-pin", pin);
            }
            drawn.append(tie);
        }
        if let Some((slot, _)) = &figure.value {
            drawn.append(self.value_slot(slot));
        }
        lettered(drawn, &figure.texts)
    }

    /// An unused output has a net of its own, so that it can be probed.
    fn unused_outputs(&self, figure: &Figure) -> impl Iterator<Item = Group> {
        let connections = &self.drawing.placement.board[figure.symbol].pins;
        figure.loose_ends.iter().filter_map(move |end| {
            let pin = PinRef { symbol: figure.symbol, pin: end.pin? };
            let Connection::Net(net) = connections[pin.pin] else { return None };
            Some(self.wires_and_pins(net, vec![], &[pin]).add(path("cross", &end.strokes)))
        })
    }

    fn wires_and_pins(&self, net: NetId, mut strokes: Vec<Stroke>, pins: &[PinRef]) -> Group {
        let placement = &self.drawing.placement;
        let mut drawn = group("net").set("data-net", placement.board[net].name.as_str()).set("data-id", net.0);
        if !strokes.is_empty() {
            drawn.append(path("hit", &strokes));
        }
        for &pin in pins {
            let lead = polyline(&placement.pin(pin).lead);
            drawn.append(path("pin", &lead).set("data-symbol", pin.symbol.0).set("data-pin", pin.pin));
            strokes.extend(lead);
        }
        drawn.add(path("wire", &strokes))
    }

    fn net(&mut self, signal: &Signal, run: &Run) -> Group {
        let wires = run.wires.iter().flat_map(|wire| polyline(&wire.0.iter().copied().map(spot).collect::<Vec<_>>()));
        let taps = run.marks.iter().filter(|mark| mark.is_tap()).flat_map(|&tap| signal.figure(tap).strokes);
        let net = signal.nets[0];
        let drawn = self.wires_and_pins(net, wires.chain(taps).collect(), &self.drawing.placement.nets[&net]);
        self.marked(drawn, signal, run)
    }

    fn bus(&mut self, signal: &Signal, run: &Run) -> Group {
        let arms = run.arms();
        // A bus that ends at a tap stops where the slant lands.
        let trimmed = |&point: &Point| match self.leans.get(&point).filter(|_| arms[&point] == 1) {
            Some(&lean) => [point[0] as f32, point[1] as f32 + lean as f32 * SLANT],
            None => spot(point),
        };
        let strokes: Vec<Stroke> =
            run.wires.iter().flat_map(|wire| polyline(&wire.0.iter().map(trimmed).collect::<Vec<_>>())).collect();
        let drawn = group("bus").set("data-bus", signal.name.as_str()).set("data-nets", run.nets.join(" "));
        self.marked(drawn.add(path("hit", &strokes)).add(path("wire", &strokes)), signal, run)
    }

    /// Adds the dots, names and flags.
    fn marked(&mut self, mut drawn: Group, signal: &Signal, run: &Run) -> Group {
        let board = self.drawing.placement.board;
        for junction in run.junctions() {
            drawn.append(circle("dot", spot(junction), if signal.is_bus { 0.38 } else { 0.25 }));
        }
        for &mark in &run.marks {
            let figure = signal.figure(mark);
            if let Some(slot) = &figure.value {
                drawn.append(self.value_slot(slot));
            }
            let Some((first, _)) = figure.destinations.first().filter(|_| mark.kind == MarkKind::Flag) else {
                drawn.append(text(&figure.name));
                continue;
            };
            let direction = match signal.direction {
                Direction::In => "in",
                Direction::Out => "out",
                Direction::Both => "both",
            };
            let mut flag = group("flag").set("data-to", board[*first].name.as_str()).set("data-direction", direction);
            let whole =
                figure.destinations.iter().map(|(_, text)| text.bounds()).fold(figure.name.bounds(), Rect::union);
            flag = flag
                .add(path("target", &rectangle(whole)))
                .add(path("pennant", &figure.strokes))
                .add(text(&figure.name));
            for (sheet, number) in &figure.destinations {
                flag.append(text(number).set("data-to", board[*sheet].name.as_str()));
            }
            drawn.append(flag);
        }
        drawn
    }
}
