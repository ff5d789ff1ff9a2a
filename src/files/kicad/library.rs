//! The project's symbol library: our own shapes, with pins where our sheets have them.

use std::collections::BTreeMap;

use super::syntax::{LINE, effects, length, pair, quoted};
use super::{GROUND, SUPPLY};
use crate::circuit::draw::geometry::{Spot, Stroke, spot};
use crate::circuit::draw::symbol::{BUBBLE_RADIUS, Figure, bare_name};
use crate::circuit::netlist::{Board, Chip, ChipId, SymbolId};
use crate::circuit::parts::{Pin, PortRole, Shape, Strength};

pub const NICKNAME: &str = "spritescope";
/// Straight pieces in a curve.
const FACETS: u8 = 8;

/// Chips that are drawn alike share a symbol.
pub struct Library {
    /// Each symbol's name, and a chip that uses it.
    pub entries: Vec<(String, ChipId)>,
    /// For each chip, an index into `entries`.
    entry_of: Vec<usize>,
}

impl Library {
    pub fn new(board: &Board) -> Self {
        let mut library = Self { entries: vec![], entry_of: vec![] };
        let mut known: BTreeMap<String, usize> = BTreeMap::new();
        for chip in board.chip_ids() {
            let entry = *known.entry(definition(board, chip, "", "")).or_insert(library.entries.len());
            if entry == library.entries.len() {
                let part = board[chip].part.name;
                let variants = library.entries.iter().filter(|(_, other)| board[*other].part.name == part).count();
                library
                    .entries
                    .push((if variants == 0 { part.into() } else { format!("{part}-v{}", variants + 1) }, chip));
            }
            library.entry_of.push(entry);
        }
        library
    }

    pub fn entry(&self, chip: ChipId) -> &(String, ChipId) {
        &self.entries[self.entry_of[chip.index()]]
    }

    pub fn file(&self, board: &Board) -> String {
        let symbols: String = self.entries.iter().map(|(name, chip)| definition(board, *chip, "", name)).collect();
        format!("(kicad_symbol_lib (version 20211014) (generator spritescope)\n{symbols})\n")
    }
}

/// A pin with no package number goes by its name.
pub fn pin_number(pin: &Pin) -> String {
    pin.number.map_or_else(|| pin.name.clone(), |number| number.to_string())
}

pub fn definition(board: &Board, id: ChipId, prefix: &str, name: &str) -> String {
    let chip = &board[id];
    let unit = &chip.part.units[0];
    let numbers = if unit.pins().all(|(_, pin)| pin.number.is_some()) { "" } else { "(pin_numbers hide)" };
    let names = if unit.shape == Shape::Box { "" } else { "hide" };
    let mut text = format!(
        "  (symbol {} {numbers} (pin_names (offset 0.635) {names}) (in_bom yes) (on_board yes)\n",
        quoted(&format!("{prefix}{name}"))
    );
    for (index, (field, value)) in [("Reference", "U"), ("Value", chip.part.name)].into_iter().enumerate() {
        text += &format!(
            "    (property \"{field}\" {} (id {index}) (at 0 {} 0) {})\n",
            quoted(value),
            length(4.0 - index as f32),
            effects(0.8, "")
        );
    }
    let mut symbols = chip.symbols.clone();
    symbols.sort_by_key(|&symbol| board[symbol].section);
    for (index, &symbol) in symbols.iter().enumerate() {
        let figure = Figure::new(board, symbol, [0, 0]);
        text += &format!("    (symbol {}\n", quoted(&format!("{name}_{}_1", board[symbol].section + 1)));
        text += &(outlines(&figure.outline, "background") + &outlines(&figure.details, "none"));
        text.extend((0..figure.pins.len()).map(|pin| signal_pin(board, symbol, &figure, pin)));
        if index == 0 {
            text += &supply_pins(chip, &figure);
        }
        text += "    )\n";
    }
    text + "  )\n"
}

/// In a symbol, unlike a sheet, y runs up.
fn upright([x, y]: Spot) -> String {
    pair([x, -y])
}

fn outlines(strokes: &[Stroke], fill: &str) -> String {
    let mut lines: Vec<Vec<Spot>> = vec![];
    for &stroke in strokes {
        match (stroke, lines.last_mut()) {
            (Stroke::Move(to), _) => lines.push(vec![to]),
            (Stroke::Line(to), Some(line)) => line.push(to),
            (Stroke::Close, Some(line)) => line.push(line[0]),
            (Stroke::Curve(controls), Some(line)) => {
                let from = line[line.len() - 1];
                line.extend((1..=FACETS).map(|facet| on_curve(from, controls, f32::from(facet) / f32::from(FACETS))));
            }
            (_, None) => {}
        }
    }
    let points =
        |line: &Vec<Spot>| line.iter().map(|&at| format!("(xy {})", upright(at))).collect::<Vec<_>>().join(" ");
    lines
        .iter()
        .map(|line| format!("      (polyline (pts {}) {LINE} (fill (type {fill})))\n", points(line)))
        .collect::<Vec<_>>()
        .concat()
}

fn on_curve(from: Spot, [first, second, to]: [Spot; 3], t: f32) -> Spot {
    let s = 1.0 - t;
    [0, 1]
        .map(|axis| s * s * s * from[axis] + 3.0 * s * t * (s * first[axis] + t * second[axis]) + t * t * t * to[axis])
}

fn signal_pin(board: &Board, symbol: SymbolId, figure: &Figure, index: usize) -> String {
    let (unit, drawn) = (board[symbol].unit, &figure.pins[index]);
    let (port, pin) = unit.pin(index);
    let kind = match (port.role, unit.drive_of(index).map(|drive| &drive.strength)) {
        (PortRole::Bidirectional, _) => "bidirectional",
        (_, None) => "input",
        (_, Some(Strength::Always)) => "output",
        (_, Some(Strength::When(_))) => "tri_state",
        (_, Some(Strength::Weak)) => "passive",
    };
    let (style, bubble) = if pin.inverted { ("inverted", 2.0 * BUBBLE_RADIUS) } else { ("line", 0.0) };
    let angle = match drawn.outward() {
        [-1, _] => 0,
        [1, _] => 180,
        _ => 90,
    };
    let [tip, end] = drawn.lead;
    let reach = (tip[0] - end[0]).abs() + (tip[1] - end[1]).abs() + bubble;
    let (name, number) = (quoted(bare_name(pin)), quoted(&pin_number(pin)));
    format!(
        "      (pin {kind} {style} (at {} {angle}) (length {}) (name {name} {}) (number {number} {}))\n",
        upright(spot(drawn.tip)),
        length(reach),
        effects(0.66, ""),
        effects(0.56, "")
    )
}

/// Hidden inside the body, and so joined to the rails by name.
fn supply_pins(chip: &Chip, figure: &Figure) -> String {
    let rails = chip.part.supply.iter().filter(|pin| [SUPPLY, GROUND].contains(&pin.name.as_str()));
    let pin = |(index, pin): (usize, &Pin)| {
        let at = upright([figure.body.x.ceil(), index as f32 / 2.0]);
        let (name, number, effects) = (quoted(&pin.name), quoted(&pin_number(pin)), effects(0.6, ""));
        format!(
            "      (pin power_in line (at {at} 0) (length 0) hide (name {name} {effects}) (number {number} \
             {effects}))\n"
        )
    };
    rails.enumerate().map(pin).collect()
}
