//! The scroll layer: its map with the visible window, and the tile on its way through the shifters.

use super::reading::{Value, contents, decimal, image, linked, readouts, roms, value};
use crate::bench::Layer;
use crate::families::capcom::format::{Tile, tile_pen};
use crate::ui::prelude::*;

const MAP_RAM: &str = "MD0..7";
const COLUMN: &str = "SH16,SH32,SH64,SH128,SH256";
const ROW: &str = "V16S,V32S,V64S,V128S,V256S";

const MAP_VALUES: [Value; 6] = [
    Value {
        id: "SCROLLX",
        caption: "Scroll X",
        nets: "SX0..8",
        show: decimal,
        about: "This is added to the beam’s column to find the place in the map.",
    },
    Value {
        id: "SCROLLY",
        caption: "Scroll Y",
        nets: "SY0..8",
        show: decimal,
        about: "This is added to the beam’s line to find the place in the map.",
    },
    Value {
        id: "column",
        caption: "Map column",
        nets: COLUMN,
        show: decimal,
        about: "The column of the tile being fetched, which is outlined in yellow.",
    },
    Value {
        id: "map-row",
        caption: "Map row",
        nets: ROW,
        show: decimal,
        about: "The row of the tile being fetched, which is outlined in yellow.",
    },
    Value {
        id: "MA",
        caption: "Address",
        nets: "MA0..10",
        show: |address| hex(address, 11),
        about: "The address on the tile map’s RAM.",
    },
    Value {
        id: "phase",
        caption: "Reading",
        nets: "SH1,SH2,SH4",
        show: phase,
        about: "In every eight dots the board reads a tile’s code, then its attributes, then its pixels.",
    },
];

const TILE_VALUES: [Value; 6] = [
    Value {
        id: "tile",
        caption: "Code",
        nets: "AS0..9",
        show: |code| hex(code, 10),
        about: "Which tile the ROMs are being asked for.",
    },
    Value {
        id: "tile-row",
        caption: "Row",
        nets: "SR0..3",
        show: decimal,
        about: "Which of the tile’s 16 rows is being fetched.",
    },
    Value {
        id: "tile-colour",
        caption: "Colour",
        nets: "SA0..2",
        show: decimal,
        about: "Which of the eight sets of colours the tile uses.",
    },
    Value {
        id: "priority",
        caption: "Priority",
        nets: "SA3",
        show: decimal,
        about: "1 puts the tile in front of sprites, but for its pens 0 and 6.",
    },
    Value {
        id: "mirrors",
        caption: "Mirror",
        nets: "SHFLIP,SVFLIP",
        show: |bits| ["no", "X", "Y", "X, Y"][bits as usize].into(),
        about: "Whether the tile is mirrored across, down or both.",
    },
    Value {
        id: "tile-pen",
        caption: "Pen out",
        nets: "SCRZ,SCRY,SCRX",
        show: decimal,
        about: "The pixel that is leaving the shifters.",
    },
];

pub fn map(live: Live) -> impl IntoView {
    let (map, roms) = (contents(live, MAP_RAM), roms(live, "tiles"));
    let picture = Signal::derive(move || {
        let (map, roms) = (map.get(), roms.read());
        let pixel = |index: usize| {
            Tile::read(&map, index % 512 / 16, index / 512 / 16).pixel(&roms, index % 16, index / 512 % 16)
        };
        (!map.is_empty() && !roms.is_empty()).then(|| image(live, Layer::Scroll, 512, (0..512 * 512).map(pixel)))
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
            <h3>
                {linked(live, MAP_RAM, "This RAM names the tile at each place in the background.", "Tile map")} " "
                <span>"with the part on screen"</span>
            </h3>
            <div class="side-by-side">
                <div class="framed map">
                    <Pixels image=picture label="The whole background, 32 tiles each way" />
                    <svg viewBox="0 0 512 512" aria-hidden="true">
                        <path class="window" d=window />
                        <path class="mark" d=move || format!("M{} {}h16v16h-16z", 16 * column.get(), 16 * row.get()) />
                    </svg>
                </div>
                {readouts(live, &MAP_VALUES)}
            </div>
        </section>
    }
}

fn phase(phase: u32) -> String {
    ["code", "attributes", "pixels", "pixels"][phase as usize / 2].into()
}

pub fn tile(live: Live) -> impl IntoView {
    let [code, colour, row, right_half, shown_colour, reversed] =
        ["AS0..9", "SA0..2", "SR0..3", "SHALF", "SCD0..2", "SDIR"].map(|names| value(live, names));
    let roms = roms(live, "tiles");
    let picture = Signal::derive(move || {
        let (roms, code, colour) =
            (Some(roms.read()).filter(|roms| !roms.is_empty())?, code.get() as u16, colour.get() as u8);
        Some(image(
            live,
            Layer::Scroll,
            16,
            (0..256).map(|index| 8 * colour + tile_pen(&roms, code, index % 16, index / 16)),
        ))
    });
    let board = live.board();
    let planes = ["GZ", "GY", "GX"].map(|plane| {
        let stages = [0, 4]
            .into_iter()
            .flat_map(|stage| board.net(&format!("{plane}{stage}")))
            .flat_map(|net| board.as_built().port_driving(net));
        let stages: Vec<NetId> = stages.collect();
        (plane, Memo::new(move |_| live.word(&stages).unwrap_or(0)))
    });
    let pixels = Signal::derive(move || {
        let pen = |stage: u32| planes.iter().rev().fold(0, |pen, (_, bits)| pen << 1 | bits.get() >> stage & 1);
        Some(image(live, Layer::Scroll, 8, (0..8).map(|stage| (8 * shown_colour.get() + pen(stage)) as u8)))
    });
    let plane = move |(bit, (name, bits)): (usize, (&str, Memo<u32>))| {
        let stage = move |stage: u32| {
            view! {
                <i class:set=move || { bits.get() >> stage & 1 == 1 }>{move || bits.get() >> stage & 1}</i>
            }
        };
        let about = "This shifter holds one bit of each of eight pixels.";
        let name = linked(live, &format!("{name}0"), about, format!("Bit {bit}"));
        view! { {name} <div class="stages mono">{(0..8).map(stage).collect_view()}</div> }
    };
    let way_out = move || if reversed.get() == 1 { "Out →" } else { "← Out" };
    view! {
        <section class="panel capcom capcom-tile">
            <h3>"Tile " <span>"eight pixels are fetched while the last eight shift out"</span></h3>
            <div class="side-by-side">
                <div class="framed tile">
                    <Pixels image=picture label="The tile being fetched" />
                    <svg viewBox="0 0 16 16" aria-hidden="true">
                        <path class="mark" d=move || format!("M{} {}h8v1h-8z", 8 * right_half.get(), row.get()) />
                    </svg>
                </div>
                {readouts(live, &TILE_VALUES)}
                <div class="shifters">
                    {planes.into_iter().enumerate().map(plane).collect_view()}
                    {linked(live, "SDIR", "The pixels leave by this end, one each dot.", way_out)}
                    <Pixels image=pixels label="The eight pixels in the shifters" />
                </div>
            </div>
        </section>
    }
}

/// Sliders for the scroll registers. Only the explorer's can be moved.
pub fn registers(live: Live) -> impl IntoView {
    let slider = move |&(name, largest): &(&'static str, u32)| {
        let value = move || live.scene().frame(live.moment.get().frame).register(name);
        let set = move |event| send(Msg::SetRegister(name, event_target_value(&event).parse().unwrap_or(0)));
        view! {
            <label class="scroll-control">
                <span class="mono">{name}</span>
                <input type="range" min="0" max=largest disabled=!live.is_explorer() prop:value=value on:input=set />
                <span class="mono">{value}</span>
            </label>
        }
    };
    view! {
        <section class="panel capcom capcom-registers">
            <h3>"Scroll registers " <span>"drag to move the background"</span></h3>
            {live.setup.with_untracked(|setup| setup.screen().registers).iter().map(slider).collect_view()}
        </section>
    }
}
