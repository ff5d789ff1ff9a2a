//! The symbols of a changed sheet: those with new straps or types, and spare sections that have been put to use.

use crate::circuit::draw::Drawing;
use crate::circuit::draw::geometry::{Point, Rect, RectIndex, distance, spot};
use crate::circuit::draw::symbol::Figure;
use crate::circuit::draw::text::Style;
use crate::circuit::netlist::{Board, PinRef, SymbolId};

/// Room on each side of a spare section for its patch wires and their tags, in grid steps.
const ELBOW_ROOM: f32 = 3.0;
/// A spare section may stand this far outside the circuit.
const MARGIN: i32 = 14;

/// Whether a patch shows how a pin is wired, in place of the sheet's own wire, strap or cross.
pub fn is_patched(board: &Board, at: PinRef) -> bool {
    let (before, now) = (board.as_built(), board.connection(at));
    match before.symbols.get(at.symbol.index()) {
        Some(symbol) => {
            symbol.pins[at.pin] != now || now.net().is_some_and(|net| before[net].unused && !board[net].unused)
        }
        None => true,
    }
}

/// Its patched pins get no straps or crosses, but a port that is still all straps shows its new value.
fn figure(board: &Board, symbol: SymbolId, at: Point) -> Figure {
    let mut figure = Figure::new(board, symbol, at);
    figure.loose_ends.retain(|end| end.pin.is_none_or(|pin| !is_patched(board, PinRef { symbol, pin })));
    figure
}

pub fn redraw_changed(drawing: &mut Drawing) {
    let board = drawing.placement.board;
    for old in &mut drawing.placement.figures {
        let mut new = figure(board, old.symbol, old.at);
        let is_label = |text: &&_| !new.texts.contains(text);
        let labels: Vec<_> =
            old.texts.iter().filter(|text| text.style == Style::Purpose).filter(is_label).cloned().collect();
        new.texts.extend(labels);
        // Where wires came in, there is no room for the bracket of a value.
        let has_bracket =
            |bounds: Rect| old.loose_ends.iter().any(|end| end.pin.is_none() && end.bounds.overlaps(bounds));
        new.loose_ends.retain(|end| end.pin.is_some() || has_bracket(end.bounds));
        *old = new;
    }
}

/// Each goes in the clear place that is nearest to the pins that it is wired to.
pub fn place_spares(drawing: &mut Drawing) {
    let (board, sheet) = (drawing.placement.board, drawing.placement.sheet);
    let spares = &board[sheet].symbols[board.as_built()[sheet].symbols.len()..];
    if spares.is_empty() {
        return;
    }
    let mut taken: RectIndex<()> = RectIndex::default();
    drawing.placement.obstacles().chain(drawing.placement.outlines()).for_each(|rect| taken.insert(rect, ()));
    drawing.placement.closable_blocks().for_each(|(_, block)| taken.insert(block, ()));
    for (signal, run) in &drawing.runs {
        let ends = run.wires.iter().flat_map(|wire| wire.0.windows(2));
        ends.for_each(|ends| taken.insert(Rect::between(spot(ends[0]), spot(ends[1])).grown(0.2), ()));
        run.marks.iter().for_each(|&mark| taken.insert(signal.figure(mark).bounds, ()));
    }
    let Rect { x, y, width, height } = drawing.circuit;
    let [left, top, right, bottom] = [x, y, x + width, y + height].map(|edge| edge as i32);
    for &spare in spares {
        let nets = board[spare].pins.iter().rev().filter_map(|pin| pin.net());
        let mut neighbours = nets.flat_map(|net| board[net].loads.iter().chain(&board[net].drivers));
        let neighbour = neighbours.find(|pin| pin.symbol < spare && board[pin.symbol].sheet == sheet);
        let near = neighbour.map_or([left, bottom], |&pin| drawing.placement.pin(pin).tip);

        let shape = figure(board, spare, [0, 0]).bounds().grown(0.6).widened(ELBOW_ROOM);
        let room = |[x, y]: Point| Rect { x: shape.x + x as f32, y: shape.y + y as f32, ..shape };
        let rows = top..=bottom + MARGIN;
        let mut places: Vec<Point> = rows.flat_map(|y| (left..=right).step_by(2).map(move |x| [x, y])).collect();
        places.sort_by_key(|&[x, y]| distance([x + shape.right() as i32, y], near));
        let at = places.into_iter().find(|&at| taken.is_clear(room(at))).unwrap_or([left, bottom + MARGIN]);
        taken.insert(room(at), ());
        drawing.placement.figures.push(figure(board, spare, at));
    }
}
