//! Everything on a sheet that is not a wire: its symbols, their labels and the captions.

use std::collections::BTreeMap;

use super::block::Block;
use super::geometry::{Point, Rect, RectIndex, in_range};
use super::symbol::{Figure, PinFigure};
use super::text::{Style, Text};
use crate::circuit::netlist::layout::LabelPlace;
use crate::circuit::netlist::{Board, NetId, PinRef, SheetId, SymbolId};

const LABEL_SIZE: f32 = 0.64;
const LABEL_LEADING: f32 = 0.72;

pub struct Placement<'a> {
    pub board: &'a Board,
    pub sheet: SheetId,
    /// In the order of the sheet's symbols.
    pub figures: Vec<Figure>,
    pub blocks: Vec<Block>,
    /// The pins of each net on this sheet, without the unused outputs.
    pub nets: BTreeMap<NetId, Vec<PinRef>>,
    pub key_nets: Vec<NetId>,
    /// The outlines of the blocks that can be closed.
    closable: RectIndex<usize>,
}

impl<'a> Placement<'a> {
    pub fn new(board: &'a Board, sheet: SheetId) -> Self {
        let symbols = &board[sheet].symbols;
        let placed = symbols.iter().filter_map(|&id| Some(Figure::new(board, id, position(board, id)?)));
        let mut figures: Vec<Figure> = placed.collect();
        let below = Rect::around(figures.iter().map(Figure::bounds)).map_or(0, |all| all.bottom() as i32 + 8);
        figures.extend(parked(board, symbols.iter().copied().filter(|&id| position(board, id).is_none()), below));
        figures.sort_by_key(|figure| figure.symbol);

        let mut nets: BTreeMap<NetId, Vec<PinRef>> = BTreeMap::new();
        for &symbol in symbols {
            for (pin, connection) in board[symbol].pins.iter().enumerate() {
                if let Some(net) = connection.net().filter(|&net| !board[net].unused) {
                    nets.entry(net).or_default().push(PinRef { symbol, pin });
                }
            }
        }
        let captions = board[sheet].layout.captions.iter();
        let captions = captions.filter(|caption| caption.size.into_iter().chain([caption.at]).all(in_range));
        let blocks: Vec<Block> = captions.map(|caption| Block::new(board, caption)).collect();
        let key_nets =
            board[sheet].layout.key_nets.iter().filter_map(|names| board.bus(names).ok()).flatten().collect();
        let mut placement = Self { board, sheet, figures, blocks, nets, key_nets, closable: RectIndex::default() };
        for (index, outline) in placement.closable_blocks().collect::<Vec<(usize, Rect)>>() {
            placement.closable.insert(outline, index);
        }
        placement.add_labels();
        placement
    }

    pub fn pin(&self, pin: PinRef) -> &PinFigure {
        let index = self.figures.partition_point(|figure| figure.symbol < pin.symbol);
        &self.figures[index].pins[pin.pin]
    }

    pub fn closable_blocks(&self) -> impl Iterator<Item = (usize, Rect)> {
        let closable = self.blocks.iter().enumerate().filter(|(_, block)| block.readings.is_some());
        closable.filter_map(|(index, block)| Some((index, block.outline?)))
    }

    /// The block that hides all of an area when it is closed.
    pub fn closable_block(&self, area: Rect) -> Option<usize> {
        let holds = |&index: &usize| self.blocks[index].outline.is_some_and(|outline| outline.holds(area));
        self.closable.overlapping(Rect::at(area.centre())).copied().find(holds)
    }

    pub fn drives(&self, pin: PinRef) -> bool {
        self.board.pin(pin).0.role.drives()
    }

    /// The other sheets that any of these nets reach.
    pub fn destinations(&self, nets: &[NetId]) -> Vec<SheetId> {
        let mut sheets: Vec<SheetId> = nets.iter().flat_map(|&net| self.board.sheets_of_net(net)).collect();
        sheets.retain(|&sheet| sheet != self.sheet);
        sheets.sort();
        sheets.dedup();
        sheets
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let captions = self.blocks.iter().flat_map(|block| &block.texts);
        self.figures.iter().flat_map(|figure| &figure.texts).chain(captions)
    }

    /// What wires and text must keep out of.
    pub fn obstacles(&self) -> impl Iterator<Item = Rect> {
        self.figures.iter().flat_map(Figure::solids).chain(self.texts().map(Text::bounds))
    }

    /// The lines around blocks, which wires may cross but text may not.
    pub fn outlines(&self) -> impl Iterator<Item = Rect> {
        self.blocks.iter().filter_map(|block| block.outline).flat_map(Rect::sides)
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.obstacles().chain(self.outlines())).unwrap_or(Rect::between([0.0; 2], [0.0; 2]))
    }

    fn add_labels(&mut self) {
        let mut taken: RectIndex<()> = RectIndex::default();
        self.obstacles().chain(self.outlines()).for_each(|rect| taken.insert(rect, ()));
        for figure in &mut self.figures {
            let symbol = &self.board[figure.symbol];
            let places = symbol.hints.label.map_or(vec![LabelPlace::Above, LabelPlace::Below], |place| vec![place]);
            let choices: Vec<Vec<Text>> = places.iter().map(|&place| label(figure, &symbol.label, place)).collect();
            let clear = choices.iter().find(|lines| lines.iter().all(|line| taken.is_clear(line.bounds())));
            for line in clear.unwrap_or(&choices[0]) {
                taken.insert(line.bounds(), ());
                figure.texts.push(line.clone());
            }
        }
    }
}

/// Where a symbol stands, if the sheet gives it a place that can be drawn.
pub fn position(board: &Board, symbol: SymbolId) -> Option<Point> {
    board[symbol].at.filter(|&at| in_range(at))
}

/// Symbols that have no place yet, in rows.
fn parked(board: &Board, symbols: impl Iterator<Item = SymbolId>, top: i32) -> Vec<Figure> {
    const PITCH: i32 = 24;
    let symbols: Vec<SymbolId> = symbols.collect();
    let mut figures: Vec<Figure> = vec![];
    let mut y = top + 8;
    for row in symbols.chunks(symbols.len().isqrt().max(4)) {
        let first = figures.len();
        figures.extend(row.iter().zip(0..).map(|(&id, column)| Figure::new(board, id, [10 + column * PITCH, y])));
        y = figures[first..].iter().map(|figure| figure.body.bottom() as i32).max().unwrap_or(y) + 7;
    }
    figures
}

fn label(figure: &Figure, words: &str, place: LabelPlace) -> Vec<Text> {
    let lines = Style::Purpose.wrap(words, LABEL_SIZE, figure.body.width.max(3.4) + 2.4);
    let extent = figure.bounds();
    let top = match place {
        LabelPlace::Above => extent.y - 0.26 - LABEL_LEADING * (lines.len() as f32 - 1.0),
        LabelPlace::Below => extent.bottom() + 0.66,
        LabelPlace::Hidden => return vec![],
    };
    let at = |row: usize| [figure.body.centre()[0], top + LABEL_LEADING * row as f32];
    lines.into_iter().enumerate().map(|(row, line)| Text::centred(line, Style::Purpose, LABEL_SIZE, at(row))).collect()
}
