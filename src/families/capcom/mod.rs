//! Capcom's Commando and Ghosts'n Goblins. The second has a scroll layer, which is how the two are told apart.

pub mod format;
pub mod memory_map;
pub mod palette;
pub mod reading;
pub mod rig;
pub mod rules;
mod scenes;
pub mod sequencer;
#[cfg(test)]
mod tests;
mod why;

use crate::bench::scene::editing::Format;
use crate::bench::scene::{Builtin, Scene};
use crate::bench::{Halt, Layer, Picture, Rig, Screen, Session};
use crate::circuit::netlist::Board;
use crate::circuit::sim::Circuit;
use crate::families::family::{Family, LivePage, Recorder, check_nets};
use crate::families::memory_map::MemoryMap;
use crate::on_demand::{OnDemand, on_demand};
use crate::probe::LineSummary;

/// What the panels and the explanations read by name.
const NETS: &str = "/BLCNTEN /HIT /MATCH /OBASEL /OBBSEL /OBJABWR /OVER96 /VINZONEQ AD0..9 BLEN BLUE0 CMP4..7 COL0..3 \
    D1_0..7 D2_0..7 DE0..7 DEA0..7 DEB0..7 DF0..7 DL0..7 DN0..7 FLIP GREEN0 LV1 OB0..8 OBA0..4 OBJ0..5 \
    OBJA,OBJB,OBJC,OBJD,OBJE,OBJF OVER24 P1_0..8 P2_0..8 Q1_0..5 Q2_0..5 RED0 ROW0..3 SEL0 TM2496 V1Q VA0..7";
const SCROLL_NETS: &str = "AS0..9 MA0..10 MD0..7 S0H S2H SCD0..2 SCRWIN SCRX,SCRY,SCRZ SH1,SH2,SH4 SHFLIP,SVFLIP \
    SH16,SH32,SH64,SH128,SH256 SR0..3 SX0..8 SY0..8 V16S,V32S,V64S,V128S,V256S X0..7 Y0..7 Z0..7";

const PAGES: [LivePage; 5] = [
    LivePage { id: "timeline", title: "Timeline", panels: &["timeline"] },
    LivePage { id: "records", title: "Records", panels: &["records"] },
    LivePage { id: "values", title: "All values", panels: &["counters"] },
    LivePage { id: "map", title: "Tile map", panels: &["map", "registers"] },
    LivePage { id: "tile", title: "Tile", panels: &["tile"] },
];
/// The pages after these are about the scroll layer.
const SPRITE_PAGES: usize = 3;

pub struct Capcom;

pub fn scrolls(screen: &Screen) -> bool {
    screen.layers.contains(&Layer::Scroll)
}

impl Family for Capcom {
    fn name(&self) -> &'static str {
        "capcom"
    }

    fn rig(&self, board: &Board, circuit: &Circuit) -> Result<Box<dyn Rig>, String> {
        let rig = rig::rig(board, circuit)?;
        check_nets(board, NETS)?;
        check_nets(board, if scrolls(&rig.screen()) { SCROLL_NETS } else { "" })?;
        Ok(rig)
    }

    fn scenes(&self, screen: &Screen) -> &'static [Builtin] {
        if scrolls(screen) { scenes::GNG_SCENES } else { scenes::COMMANDO_SCENES }
    }

    fn format(&self) -> &'static Format {
        &format::FORMAT
    }

    fn memory_map(&self, screen: &Screen) -> &'static MemoryMap {
        if scrolls(screen) { &memory_map::GNG } else { &memory_map::COMMANDO }
    }

    fn live_pages(&self, screen: &Screen) -> &'static [LivePage] {
        if scrolls(screen) { &PAGES } else { &PAGES[..SPRITE_PAGES] }
    }

    fn panels(&self, screen: &Screen) -> &'static [&'static str] {
        match scrolls(screen) {
            true => &["search", "timeline", "records", "buffers", "map", "tile", "registers"],
            false => &["search", "timeline", "records", "buffers"],
        }
    }

    fn summarise(&self, session: &mut Session, frame: u32, line: u32) -> Result<LineSummary, Halt> {
        reading::summarise(session, frame, line)
    }

    fn recorder(&self) -> OnDemand<Recorder> {
        on_demand!(probing, Recorder, |session, frame, line, shown| {
            Ok(Box::new(why::Pipeline::record(session, frame, line, shown)?))
        })
    }

    /// As MAME does, with no limits.
    fn draw_by_rule(&self, scene: &Scene, layer: Layer) -> Picture {
        rules::render(scene, 0, layer, rules::Limits::NONE)
    }
}
