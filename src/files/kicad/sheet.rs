//! One sheet, with the symbols and wires where our own drawing has them.

use std::collections::BTreeSet;

use super::library::{Library, NICKNAME, definition};
use super::syntax::{LINE, effects, justify, net_name, pair, quoted, uuid};
use super::{GROUND, SUPPLY, SYMBOL_IDS, header, reference};
use crate::circuit::draw::geometry::{Point, Rect, Side, Spot, corners, spot, unit_steps};
use crate::circuit::draw::signal::{Direction, Signal};
use crate::circuit::draw::symbol::Figure;
use crate::circuit::draw::text::{Style, Text};
use crate::circuit::draw::wiring::{Mark, MarkKind, Run};
use crate::circuit::draw::{Drawing, Placement};
use crate::circuit::netlist::{Board, Connection, SheetId};

/// Half a step, which keeps bus entries on KiCad's usual grid.
const ENTRY: f32 = 0.5;
const NAME_SIZE: f32 = 0.64;
/// Room for KiCad's own frame, and under the drawing for its title block.
const MARGIN: f32 = 5.0;
const FOOT: f32 = 20.0;

struct Page<'a> {
    placement: &'a Placement<'a>,
    /// Added to every place, since KiCad's paper starts at zero.
    shift: Spot,
    items: Vec<String>,
}

pub fn file(board: &Board, sheet: SheetId, library: &Library) -> String {
    let drawing = Drawing::redrawn(board, sheet);
    let (placement, paper) = (&drawing.placement, drawing.frame.paper);
    let mut page = Page { placement, shift: [paper.x, paper.y].map(|edge| (MARGIN - edge).ceil()), items: vec![] };
    for block in &placement.blocks {
        block.outline.into_iter().flat_map(Rect::sides).for_each(|side| {
            page.line("polyline", [side.x, side.y], [side.right(), side.bottom()]);
        });
        block.texts.iter().for_each(|text| page.text(text));
    }
    placement.figures.iter().for_each(|figure| page.symbol(figure, library));
    drawing.runs.iter().for_each(|(signal, run)| page.run(signal, run));
    let bottom = page.bus_members(&drawing);

    let used: BTreeSet<_> = placement.figures.iter().map(|figure| library.entry(board[figure.symbol].chip)).collect();
    let symbols: String =
        used.iter().map(|(name, chip)| definition(board, *chip, &format!("{NICKNAME}:"), name)).collect();
    let size = [paper.width + 2.0 * MARGIN, bottom + page.shift[1] + FOOT];
    let header = header(board, 1 + sheet.index(), &board[sheet].title, size, &symbols);
    format!("{header}  {}\n)\n", page.items.join("\n  "))
}

impl Page<'_> {
    fn place(&self, [x, y]: Spot) -> String {
        pair([x + self.shift[0], y + self.shift[1]])
    }

    fn add(&mut self, item: &str) {
        self.items.push(format!("({item} (uuid {}))", uuid(0x100 + self.placement.sheet.0 as u16, self.items.len())));
    }

    fn line(&mut self, kind: &str, from: Spot, to: Spot) {
        self.add(&format!("{kind} (pts (xy {}) (xy {})) {LINE}", self.place(from), self.place(to)));
    }

    fn text(&mut self, text: &Text) {
        let effects = effects(text.size, &justify(text.towards, "bottom"));
        self.add(&format!("text {} (at {} 0) {effects}", quoted(&text.words), self.place(text.at)));
    }

    /// A label with a `shape` is global.
    fn label(&mut self, name: &str, at: Spot, side: Side, shape: Option<&str>) {
        let (name, angle) = (quoted(&net_name(name)), if side == Side::Left { 180 } else { 0 });
        let (kind, shape, vertically) =
            shape.map_or(("label", String::new(), "bottom"), |shape| ("global_label", format!("(shape {shape})"), ""));
        let effects = effects(NAME_SIZE, &justify(Some(side), vertically));
        self.add(&format!("{kind} {name} {shape} (at {} {angle}) {effects}", self.place(at)));
    }

    fn symbol(&mut self, figure: &Figure, library: &Library) {
        let board = self.placement.board;
        let (symbol, chip) = (&board[figure.symbol], &board[board[figure.symbol].chip]);
        let styled = |styles: &[Style]| figure.texts.iter().find(|text| styles.contains(&text.style));
        let (reference, provenance) = (reference(chip), chip.provenance.to_string());
        let fields = [
            ("Reference", reference.as_str(), None),
            ("Value", chip.part.name, styled(&[Style::Part])),
            ("Footprint", "", None),
            ("Datasheet", "", None),
            ("Designator", &chip.name, styled(&[Style::Designator, Style::OwnDesignator])),
            ("Job", &chip.role, None),
            ("Provenance", &provenance, None),
        ];
        let mut item = format!(
            "(symbol (lib_id {}) (at {} 0) (unit {}) (in_bom {}) (on_board yes) (uuid {})",
            quoted(&format!("{NICKNAME}:{}", library.entry(symbol.chip).0)),
            self.place(spot(figure.at)),
            symbol.section + 1,
            if chip.is_logic() && !chip.empty { "yes" } else { "no" },
            uuid(SYMBOL_IDS, figure.symbol.index())
        );
        for (index, (field, value, shown)) in fields.into_iter().enumerate() {
            let (at, effects) = match shown {
                Some(ours) => {
                    let text = Text { words: value.into(), ..ours.clone() }.shrunk_to(ours.width().max(2.0));
                    (text.at, effects(text.size, &justify(text.towards, "bottom")))
                }
                None => (figure.body.centre(), effects(NAME_SIZE, "hide")),
            };
            item += &format!(
                "\n    (property \"{field}\" {} (id {index}) (at {} 0) {effects})",
                quoted(value),
                self.place(at)
            );
        }
        self.items.push(item + ")");
        figure.texts.iter().filter(|text| text.style == Style::Purpose).for_each(|text| self.text(text));

        for (connection, pin) in symbol.pins.iter().zip(&figure.pins) {
            match *connection {
                Connection::Tied(high) => {
                    self.label(if high { SUPPLY } else { GROUND }, spot(pin.tip), pin.side, Some("passive"))
                }
                Connection::Net(net) if board[net].unused => {
                    self.add(&format!("no_connect (at {})", self.place(spot(pin.tip))))
                }
                Connection::Net(_) => {}
            }
        }
    }

    fn run(&mut self, signal: &Signal, run: &Run) {
        // KiCad joins wires at their ends, so each is cut wherever something meets it.
        let junctions = run.junctions();
        for wire in &run.wires {
            let points: Vec<Point> =
                wire.0.iter().copied().take(1).chain(unit_steps(&wire.0).map(|(_, to)| to)).collect();
            let turns = corners(&points);
            let cuts: Vec<&Point> =
                points.iter().filter(|point| turns.contains(point) || junctions.contains(point)).collect();
            cuts.windows(2)
                .for_each(|ends| self.line(if signal.is_bus { "bus" } else { "wire" }, spot(*ends[0]), spot(*ends[1])));
        }
        for &junction in &junctions {
            self.add(&format!("junction (at {}) (diameter 0) (color 0 0 0 0)", self.place(spot(junction))));
        }
        run.marks.iter().for_each(|&mark| self.mark(signal, mark));
        if run.marks.is_empty() && !signal.is_bus {
            let pin = self.placement.pin(self.placement.nets[&signal.nets[0]][0]);
            self.label(&signal.name, spot(pin.tip), pin.side, None);
        }
    }

    fn mark(&mut self, signal: &Signal, mark: Mark) {
        if signal.is_bus {
            return self.text(&signal.figure(mark).name);
        }
        if mark.is_tap() {
            let size = [-mark.side.sign() * ENTRY, mark.lean() as f32 * ENTRY];
            let end = [mark.at[0] as f32 - size[0], mark.at[1] as f32];
            self.line("wire", spot(mark.anchor()), end);
            self.add(&format!("bus_entry (at {}) (size {}) {LINE}", self.place(end), pair(size)));
        }
        self.label(&signal.name, spot(mark.anchor()), mark.side, (mark.kind == MarkKind::Flag).then(|| shape(signal)));
    }

    /// A net that leaves the sheet inside a bus gets its global label in a list under the drawing, since KiCad's
    /// buses cannot have our names. Returns the foot of the list.
    fn bus_members(&mut self, drawing: &Drawing) -> f32 {
        let flagged = |run: &Run| run.marks.iter().any(|mark| mark.kind == MarkKind::Flag);
        let members = drawing
            .runs
            .iter()
            .filter(|(signal, run)| !signal.is_bus && !signal.destinations.is_empty() && !flagged(run));
        let (paper, top) = (drawing.frame.paper, drawing.frame.drawing.bottom().ceil());
        let [mut x, mut y] = [paper.x.ceil(), top + 2.0];
        for (index, (signal, _)) in members.enumerate() {
            if index == 0 {
                self.text(
                    &Text::centred("Nets that leave the sheet in a bus", Style::Note, 0.9, [x + 2.0, top])
                        .towards(Side::Right),
                );
            }
            let width = Style::NetName.width(&signal.name, NAME_SIZE).ceil() + 2.0;
            if x + 2.0 * width > paper.right() {
                [x, y] = [paper.x.ceil(), y + 2.0];
            }
            let ends = [[x + 2.0, y], [x + 1.0 + width, y]];
            self.line("wire", ends[0], ends[1]);
            self.label(&signal.name, ends[0], Side::Right, None);
            self.label(&signal.name, ends[1], Side::Right, Some(shape(signal)));
            x += 2.0 * width;
        }
        y
    }
}

fn shape(signal: &Signal) -> &'static str {
    match signal.direction {
        Direction::In => "input",
        Direction::Out => "output",
        Direction::Both => "bidirectional",
    }
}
