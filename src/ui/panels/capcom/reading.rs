//! What the panels share: reading the line under the cursor, and linking a value to its chip.

use crate::bench::Layer;
use crate::families::capcom::reading::{Scan, read_roms};
use crate::families::capcom::rig::NO_SPRITE;
use crate::probe::Reader;
use crate::ui::panels::readout::{Source, explained, readout};
use crate::ui::prelude::*;

/// Something read from the recorded line as a whole.
pub fn of_line<T: PartialEq + Default + Send + Sync + 'static>(
    live: Live,
    read: impl Fn(Reader) -> T + Send + Sync + 'static,
) -> Memo<T> {
    let board = live.board();
    Memo::new(move |_| {
        let (circuit, line) = (live.setup.get().circuit(), live.line.get().filter(|_| live.is_of(board)));
        line.map(|line| read(Reader { board, circuit, line: &line })).unwrap_or_default()
    })
}

/// The number on some nets at the cursor.
pub fn value(live: Live, names: &str) -> Memo<u32> {
    let nets = live.board().bus(names).unwrap_or_default();
    Memo::new(move |_| live.word(&nets).unwrap_or(0))
}

/// What the RAMs on a data bus hold at the cursor.
pub fn contents(live: Live, data_bus: &'static str) -> Memo<Vec<u8>> {
    of_line(live, move |reader| reader.bytes(data_bus, live.time.get()))
}

pub fn scan(live: Live) -> Memo<Scan> {
    of_line(live, Scan::read)
}

pub fn half(live: Live) -> Memo<u32> {
    Memo::new(move |_| live.moment.get().half)
}

/// The picture line that the counters' line is `lead` ahead of, or behind.
pub fn line_at(live: Live, lead: i32) -> u32 {
    (live.moment.get().line as i32 + lead).rem_euclid(live.board().timing.lines as i32) as u32
}

/// What holds the first of these nets: its RAM or ROM if it has one, else its driver.
pub fn source(board: &Package, names: &str) -> Source {
    let net = board.bus(names).unwrap_or_else(|error| panic!("{error}"))[0];
    let symbols = || board[net].drivers.iter().map(|pin| &board[pin.symbol]);
    let holder = symbols().find(|symbol| !symbol.unit.memories.is_empty() && !board[symbol.chip].empty);
    let holder = holder.unwrap_or(&board[board.driver(net).symbol]);
    // The net tells which of a package's gates is meant.
    let nets = if board[holder.chip].symbols.len() > 1 { vec![net] } else { vec![] };
    Source { selection: Selection { chips: vec![holder.chip], nets }, sheet: holder.sheet }
}

/// Links `content` to the chip behind these nets.
pub fn linked(live: Live, names: &str, about: &str, content: impl IntoView + 'static) -> AnyView {
    explained(live, source(live.board(), names), "source", about.into(), content.into_any())
}

/// A number on some nets.
#[derive(Clone, Copy)]
pub struct Value {
    pub id: &'static str,
    pub caption: &'static str,
    pub nets: &'static str,
    pub show: fn(u32) -> String,
    pub about: &'static str,
}

pub fn readouts(live: Live, values: &[Value]) -> AnyView {
    let one = |&Value { id, caption, nets, show, about }: &Value| {
        let number = value(live, nets);
        readout(live, source(live.board(), nets), [id, caption, about], (move || show(number.get())).into_any())
    };
    view! { <div class="readouts">{values.iter().map(one).collect_view()}</div> }.into_any()
}

pub fn decimal(value: u32) -> String {
    value.to_string()
}

pub fn byte(value: u32) -> String {
    hex(value, 8)
}

/// One of the scene's regions, as its ROM chips give it.
pub fn roms(live: Live, region: &'static str) -> Memo<Vec<u8>> {
    Memo::new(move |_| live.setup.with(|setup| read_roms(setup.board, &setup.scene, &setup.faults, region)))
}

/// Raw layer values as colours. Empty sprite pixels are left clear.
pub fn image(live: Live, layer: Layer, width: usize, raw: impl IntoIterator<Item = u8>) -> Image {
    let setup = live.setup.get();
    let colour = |raw: u8| match setup.rig().colour(&setup.scene, layer, raw) {
        _ if layer == Layer::Sprites && raw == NO_SPRITE => [0; 4],
        [red, green, blue] => [red, green, blue, 255],
    };
    let colours: Vec<[u8; 4]> = (0..=255).map(colour).collect();
    let rgba: Vec<u8> = raw.into_iter().map(|raw| colours[usize::from(raw)]).collect::<Vec<[u8; 4]>>().into_flattened();
    Image { width, height: rgba.len() / 4 / width, rgba }
}
