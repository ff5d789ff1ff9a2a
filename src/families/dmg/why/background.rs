//! Where a pixel of the background or the window came from: its place in the map, its tile and that tile's row.

use super::{LAST_STAGE, Pipeline, VRAM_BASE};
use crate::circuit::netlist::NetId;
use crate::probe::runs::spans;
use crate::probe::why::{Decision, PipelineStage, RecordedLine};

const WINDOW_LINE: &str = "vyno,vujo,vymu,tufu,taxa,tozo,tate,teke";
const MAP_SIDE: u32 = 32;

/// One row of a tile going into the background shifters.
pub struct Tile {
    /// The last half dot of the load.
    loaded: u32,
    /// The map's byte, and the two bytes of the row.
    reads: [Read; 3],
}

#[derive(Clone, Copy)]
struct Read {
    half: u32,
    address: u32,
    byte: u32,
}

/// Each load that has had a whole fetch before it, in order.
pub fn tiles(recorded: &RecordedLine) -> Vec<Tile> {
    let reader = recorded.reader();
    let [map, row, plane, load] = ["tm_cy", "bp_cy", "bp_sel", "bg_cy_rst_n"].map(|name| reader.bus(name));
    // The last half dot of each stretch in which these nets all have these levels.
    let ends = |levels: &[(&[NetId], u32)]| -> Vec<u32> {
        let holds = |&half: &u32| levels.iter().all(|&(nets, level)| reader.word(nets, half) == level);
        spans((0..recorded.line.halves()).filter(holds)).into_iter().map(|span| span.end - 1).collect()
    };
    let reads = [ends(&[(&map, 1)]), ends(&[(&row, 1), (&plane, 0)]), ends(&[(&row, 1), (&plane, 1)])];
    let last_read = |ends: &Vec<u32>, before: u32| {
        // In a read's very last half dot the byte has been latched, and the address may already have moved.
        let half = ends.iter().rfind(|&&half| half < before)?.saturating_sub(1);
        let address = VRAM_BASE + (!recorded.value("ma0..12_n", half) & 0x1FFF);
        Some(Read { half, address, byte: recorded.value("md0..7", half) })
    };
    let tile = |loaded: u32| {
        let high = last_read(&reads[2], loaded + 1)?;
        let low = last_read(&reads[1], high.half)?;
        Some(Tile { loaded, reads: [last_read(&reads[0], low.half)?, low, high] })
    };
    ends(&[(&load, 0)]).into_iter().filter_map(tile).collect()
}

impl Pipeline {
    /// The tile whose pixel is leaving the shifters, and which bit of its row that is.
    fn tile_at(&self, half: u32) -> Option<(&Tile, u32)> {
        let tile = self.tiles.iter().rfind(|tile| tile.loaded <= half)?;
        let shifts = self.shifts.iter().filter(|&&shift| tile.loaded < shift && shift <= half).count();
        Some((tile, LAST_STAGE.checked_sub(shifts as u32)?))
    }

    pub(super) fn background_steps(&self, half: u32) -> Vec<Decision> {
        let (recorded, Some((Tile { reads: [map, low, high], .. }, bit))) = (&self.recorded, self.tile_at(half)) else {
            return vec![];
        };
        let step = |net: &str, half: u32, text: String| {
            recorded.step(PipelineStage::Background, recorded.logic(net), half, text)
        };
        let is_window = recorded.is_high("in_window", map.half);
        let mut steps: Vec<Decision> = vec![];
        if is_window {
            let line = recorded.value(WINDOW_LINE, map.half);
            let text =
                format!("The window covers this pixel. Its own line counter is at {line}, and it ignores SCX and SCY.");
            steps.push(step("in_window", map.half, text));
        }
        let (owner, place) = (if is_window { "window" } else { "background" }, map.address % (MAP_SIDE * MAP_SIDE));
        let text = format!(
            "The fetcher reads the {owner}'s map at ${:04X}, which is column {} of row {}, and finds tile ${:02X}.",
            map.address,
            place % MAP_SIDE,
            place / MAP_SIDE,
            map.byte
        );
        steps.push(step("tm_cy", map.half, text));
        let text = format!(
            "Row {} of that tile is ${:02X} at ${:04X} and ${:02X} at ${:04X}. The pixel is bit {bit} of both bytes.",
            low.address / 2 % 8,
            low.byte,
            low.address,
            high.byte,
            high.address
        );
        steps.push(step("bp_cy", high.half, text));

        let (fetched, leaving) =
            (low.byte >> bit & 1 | (high.byte >> bit & 1) << 1, recorded.value("bg_px_a,bg_px_b", half));
        steps.extend(recorded.differing("bg_px_a,bg_px_b", fetched, leaving).map(|net| {
            let text = format!("Those bits make colour {fetched}, but the background shifters give colour {leaving}.");
            recorded.anomaly(PipelineStage::Background, recorded.logic_of(net), half, text)
        }));
        steps
    }

    pub(super) fn background_bytes(&self, half: u32) -> Vec<(String, u16)> {
        let reads = self
            .tile_at(half)
            .into_iter()
            .flat_map(|(tile, _)| ["Its place in the map", "Its tile’s row"].into_iter().zip(tile.reads));
        reads.map(|(what, read)| (what.into(), read.address as u16)).collect()
    }
}
