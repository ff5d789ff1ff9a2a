//! The scroll layer: its map with the visible window, and the tile on its way through the shifters.

use super::reading::{contents, decimal, image, linked, readout, value};
use crate::bench::Layer;
use crate::scene::capcom::format::{Tile, tile_pen};
use crate::ui::prelude::*;

const MAP_RAM: &str = "MD0..7";
const COLUMN: &str = "SH16,SH32,SH64,SH128,SH256";
const ROW: &str = "V16S,V32S,V64S,V128S,V256S";

pub fn map(live: Live) -> impl IntoView {
    let map = contents(live, MAP_RAM);
    let picture = Signal::derive(move || {
        let (map, scene) = (map.get(), live.scene());
        let roms = scene.region("tiles").filter(|_| !map.is_empty())?;
        let pixel = |index: usize| {
            Tile::read(&map, index % 512 / 16, index / 512 / 16).pixel(roms, index % 16, index / 512 % 16)
        };
        Some(image(live, Layer::Scroll, 512, (0..512 * 512).map(pixel)))
    });
    let [x, y, column, row] = ["SX0..8", "SY0..8", COLUMN, ROW].map(|names| value(live, names));
    // The window wraps, so it is drawn in each of the four places from which it can reach the map.
    let window = move || {
        let corners = [(0, 0), (-512, 0), (0, -512), (-512, -512)];
        corners
            .map(|(dx, dy)| format!("M{} {}h256v224h-256z", x.get() as i32 + dx, (y.get() as i32 + 16) % 512 + dy))
            .concat()
    };
    view! {
        <section class="panel capcom capcom-map">
            <h3>{linked(live, MAP_RAM, "Tile map")} <span class="muted">"with the part on screen"</span></h3>
            <div class="side-by-side">
                <div class="framed map">
                    <Pixels image=picture label="The whole background, 32 tiles each way" />
                    <svg viewBox="0 0 512 512" aria-hidden="true">
                        <path class="window" d=window />
                        <path class="mark" d=move || format!("M{} {}h16v16h-16z", 16 * column.get(), 16 * row.get()) />
                    </svg>
                </div>
                <dl class="readouts">
                    {readout(live, "SCROLLX", "Scroll X", "SX0..8", decimal)}
                    {readout(live, "SCROLLY", "Scroll Y", "SY0..8", decimal)}
                    {readout(live, "column", "Map column", COLUMN, decimal)}
                    {readout(live, "map-row", "Map row", ROW, decimal)}
                    {readout(live, "MA", "Address", "MA0..10", |address| format!("{address:03X}"))}
                    {readout(live, "phase", "Phase", "SH1,SH2,SH4", phase)}
                </dl>
            </div>
        </section>
    }
}

fn phase(phase: u32) -> String {
    format!("{phase}: {}", ["code", "attribute", "ROM", "ROM"][phase as usize / 2])
}

pub fn tile(live: Live) -> impl IntoView {
    let [code, colour, row, right_half, shown_colour, reversed] =
        ["AS0..9", "SA0..2", "SR0..3", "SHALF", "SCD0..2", "SDIR"].map(|names| value(live, names));
    let picture = Signal::derive(move || {
        let scene = live.scene();
        let (roms, code, colour) = (scene.region("tiles")?, code.get() as u16, colour.get() as u8);
        Some(image(
            live,
            Layer::Scroll,
            16,
            (0..256).map(|index| 8 * colour + tile_pen(roms, code, index % 16, index / 16)),
        ))
    });
    let board = live.board();
    let planes = ["GZ", "GY", "GX"].map(|plane| {
        let stages = [0, 4]
            .into_iter()
            .flat_map(|stage| board.net(&format!("{plane}{stage}")))
            .flat_map(|net| board.port_driving(net));
        let stages: Vec<NetId> = stages.collect();
        (plane, Memo::new(move |_| live.word(&stages).unwrap_or(0)))
    });
    let pixels = Signal::derive(move || {
        let pen = |stage: u32| planes.iter().rev().fold(0, |pen, (_, bits)| pen << 1 | bits.get() >> stage & 1);
        Some(image(live, Layer::Scroll, 8, (0..8).map(|stage| (8 * shown_colour.get() + pen(stage)) as u8)))
    });
    let plane = move |(bit, (name, bits)): (usize, (&str, Memo<u32>))| {
        let stage = move |stage: u32| view! { <i class:set=move || { bits.get() >> stage & 1 == 1 }>{move || bits.get() >> stage & 1}</i> };
        view! { {linked(live, &format!("{name}0"), format!("Bit {bit}"))} <div class="stages mono">{(0..8).map(stage).collect_view()}</div> }
    };
    view! {
        <section class="panel capcom capcom-tile">
            <h3>"Tile" <span class="muted">"eight pixels are fetched while the last eight shift out"</span></h3>
            <div class="side-by-side">
                <div class="framed tile">
                    <Pixels image=picture label="The tile being fetched" />
                    <svg viewBox="0 0 16 16" aria-hidden="true">
                        <path class="mark" d=move || format!("M{} {}h8v1h-8z", 8 * right_half.get(), row.get()) />
                    </svg>
                </div>
                <dl class="readouts">
                    {readout(live, "tile", "Code", "AS0..9", |code| format!("{code:03X}"))}
                    {readout(live, "tile-row", "Row", "SR0..3", decimal)}
                    {readout(live, "tile-colour", "Colour", "SA0..2", decimal)}
                    {readout(live, "priority", "Priority", "SA3", decimal)}
                    {readout(live, "mirrors", "Mirror", "SHFLIP,SVFLIP", |bits| ["no", "X", "Y", "X, Y"][bits as usize].into())}
                    {readout(live, "tile-pen", "Pen out", "SCRZ,SCRY,SCRX", decimal)}
                </dl>
                <div class="shifters">
                    {planes.into_iter().enumerate().map(plane).collect_view()}
                    {linked(live, "SDIR", move || if reversed.get() == 1 { "Out →" } else { "← Out" })}
                    <Pixels image=pixels label="The eight pixels in the shifters" />
                </div>
            </div>
        </section>
    }
}
