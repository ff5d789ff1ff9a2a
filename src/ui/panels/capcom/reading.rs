//! What the panels share: reading the line under the cursor, and linking a value to its chip.

use crate::bench::Layer;
use crate::bench::capcom::NO_SPRITE;
use crate::explain::capcom::{Reader, Scan};
use crate::scene::capcom::format::Object;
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

/// The chip that holds a net's value: its RAM or ROM if it has one, else its driver.
pub fn driver(board: &Board, net: NetId) -> ChipId {
    let symbols = || board[net].drivers.iter().map(|pin| &board[pin.symbol]);
    let holder = symbols().find(|symbol| !symbol.unit.memories.is_empty());
    holder.unwrap_or(&board[board[net].drivers[0].symbol]).chip
}

/// Links `content` to the chip behind the first of these nets.
pub fn linked(live: Live, names: &str, content: impl IntoView + 'static) -> AnyView {
    let board = live.board();
    match board.bus(names) {
        Ok(nets) => view! { <ChipLink live chip=driver(board, nets[0])>{content}</ChipLink> }.into_any(),
        Err(_) => content.into_any(),
    }
}

/// A caption over a value that links to its chip.
pub fn readout(live: Live, id: &'static str, caption: &'static str, names: &str, show: fn(u32) -> String) -> AnyView {
    let number = value(live, names);
    let shown = linked(live, names, move || show(number.get()));
    view! { <div data-readout=id><dt>{caption}</dt><dd class="mono">{shown}</dd></div> }.into_any()
}

pub fn decimal(value: u32) -> String {
    value.to_string()
}

pub fn byte(value: u32) -> String {
    format!("{value:02X}")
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

pub fn record_at(bytes: &[u8], index: u32) -> Option<[u8; 4]> {
    bytes.as_chunks().0.get(index as usize).copied()
}

/// The picture that a record's bytes ask the ROMs for.
pub fn thumbnail(live: Live, record: Memo<Option<[u8; 4]>>) -> impl IntoView {
    let picture = Signal::derive(move || {
        let (object, scene) = (Object::from_bytes(record.get()?), live.scene());
        let roms = scene.region("sprites")?;
        let pixel = |index: usize| object.pixel(roms, index % 16, index / 16).unwrap_or(NO_SPRITE);
        Some(image(live, Layer::Sprites, 16, (0..256).map(pixel)))
    });
    view! { <span class="thumbnail" aria-hidden="true"><Pixels image=picture label="" /></span> }
}
