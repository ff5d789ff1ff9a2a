//! The bench around the Capcom boards.

mod program;
#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::bench::scene::{Rgb, Scene};
use crate::bench::{Command, Halt, Layer, Rig, Screen};
use crate::circuit::netlist::{Board, ChipId, NetId, SymbolId};
use crate::circuit::sim::{Circuit, Engine, MemoryId, RegisterId};
use crate::families::capcom::format::{RECORDS, TRANSPARENT_PEN, first_sprite_colour};
use crate::families::capcom::palette::Palette;
use crate::families::family::check_timing;
use program::Program;

pub const VISIBLE_LINES: Range<u32> = 16..240;
/// The raw value of the sprite layer where there is no sprite.
pub const NO_SPRITE: u8 = 255;
pub const H_NETS: &str = "H1,XH2,XH4,H8,H16,H32,H64,H128,H256";
pub const V_NETS: &str = "V1,V2,V4,V8,V16,V32,V64,V128,V256";

pub const TABLE_ADDRESS: usize = 0x1E00;

struct Capcom {
    program: Program,
    palette: Palette,
    counters: (Vec<NetId>, Vec<NetId>),
    /// High in the second half of a dot.
    idle_clock: NetId,
    sync_pulses: RegisterId,
    sprites: MemoryId,
    scroll: Option<MemoryId>,
    mixed: MemoryId,
    /// Red and green in one, and blue in the other.
    guns: [MemoryId; 2],
}

pub fn rig(board: &Board, circuit: &Circuit) -> Result<Box<dyn Rig>, String> {
    check_timing(board, 384, 262)?;
    let stand_in = |name: &str| -> Result<SymbolId, String> {
        board
            .chip(name)
            .map(|chip| board[chip].symbols[0])
            .ok_or_else(|| format!("the bench needs a chip called {name}"))
    };
    let monitor = stand_in("MONITOR")?;
    let missing = |name: &str| format!("the bench finds no stand-in with “{name}”");
    let register = |symbol: SymbolId, name: &str| circuit.register(symbol, name).ok_or_else(|| missing(name));
    let record = |name: &str| circuit.memory(monitor, name).ok_or_else(|| missing(name));
    let scroll = record("SCR").ok();
    let work_ram = work_ram(board).and_then(|chip| circuit.memory_of(board, chip));
    Ok(Box::new(Capcom {
        program: Program {
            timing: board.timing,
            scrolls: scroll.is_some(),
            running: register(stand_in("POWER")?, "running")?,
            order: register(stand_in("CPU")?, "order")?,
            work_ram: work_ram.ok_or("the bench finds no work RAM")?,
        },
        palette: if scroll.is_some() { Palette::Ram } else { Palette::Proms },
        counters: (board.bus(H_NETS)?, board.bus(V_NETS)?),
        idle_clock: board.bus("L6M")?[0],
        sync_pulses: register(monitor, "sync pulses")?,
        sprites: record("OBJ")?,
        scroll,
        mixed: record("PIX")?,
        guns: [record("RG")?, record("B")?],
    }))
}

/// The CPU's RAM, which holds the sprite table.
pub fn work_ram(board: &Board) -> Option<ChipId> {
    board.chip_ids().find(|&chip| board[chip].part.name == "HM6264")
}

impl Rig for Capcom {
    fn screen(&self) -> Screen {
        let scrolls = self.scroll.is_some();
        Screen {
            width: 256,
            lines: VISIBLE_LINES,
            layers: if scrolls {
                &[Layer::Mixed, Layer::Sprites, Layer::Scroll]
            } else {
                &[Layer::Mixed, Layer::Sprites]
            },
            on_its_side: !scrolls,
            can_flip: true,
            sprite_values: first_sprite_colour(scrolls)..first_sprite_colour(scrolls) + 64,
            table_bytes: 4 * if scrolls { 128 } else { RECORDS },
            registers: if scrolls { &[("SCROLLX", 511), ("SCROLLY", 511)] } else { &[] },
        }
    }

    fn check(&self, scene: &Scene) -> Result<(), Halt> {
        let room = self.screen().table_bytes;
        match scene.frames.iter().find(|frame_data| frame_data.objects.len() > room) {
            Some(frame_data) => Err(Halt::Unrunnable(format!(
                "the object table has {} bytes; this board's has {room}",
                frame_data.objects.len()
            ))),
            None => Ok(()),
        }
    }

    /// The last dot of the line before power-up begins.
    fn presets(&self) -> Vec<NetId> {
        let (h, v) = &self.counters;
        let line = 256 + self.program.first_line() - 1;
        let v_ones = v.iter().enumerate().filter(|(bit, _)| line >> bit & 1 == 1).map(|(_, net)| net);
        h.iter().chain(v_ones).copied().chain([self.idle_clock]).collect()
    }

    fn palette_region(&self, scene: &Scene) -> Vec<u8> {
        self.palette.encode(&scene.palette)
    }

    fn power_up(&self, scene: &Scene, frame: u32) -> Vec<Command> {
        self.program.power_up(scene, frame)
    }

    fn line(&self, scene: &Scene, frame: u32, line: u32) -> Vec<Command> {
        self.program.line_before(scene, frame + 1, line)
    }

    /// A pulse a line, but for the six lines that the vertical pulse swallows.
    fn sync(&self) -> Option<(RegisterId, Range<u32>)> {
        let lines = self.program.timing.lines;
        Some((self.sync_pulses, lines - 8..lines - 2))
    }

    fn layer_memory(&self, layer: Layer) -> Option<MemoryId> {
        match layer {
            Layer::Mixed => Some(self.mixed),
            Layer::Scroll => self.scroll,
            Layer::Sprites => Some(self.sprites),
        }
    }

    fn raw_value(&self, layer: Layer, stored: u8) -> u8 {
        match layer {
            Layer::Sprites if stored & 15 == TRANSPARENT_PEN => NO_SPRITE,
            Layer::Sprites => stored & 0x3F,
            _ => stored,
        }
    }

    fn received_colours(&self, engine: &dyn Engine) -> Vec<Rgb> {
        let (levels, [red_green, blue]) = (self.palette.levels(), self.guns.map(|memory| engine.read_memory(memory)));
        let mut colours: Vec<Rgb> = vec![[0; 3]; 256 * VISIBLE_LINES.len()];
        let level = |bits: u8| levels[usize::from(bits & 15)];
        for (index, colour) in colours.iter_mut().enumerate() {
            *colour = [level(red_green[index] >> 4), level(red_green[index]), level(blue[index])];
        }
        colours
    }

    fn colour(&self, scene: &Scene, layer: Layer, raw: u8) -> Rgb {
        let entry = match layer {
            Layer::Sprites if raw == NO_SPRITE => 0,
            Layer::Sprites => first_sprite_colour(self.scroll.is_some()) + (raw & 0x3F),
            Layer::Scroll => raw & 0x3F,
            Layer::Mixed => raw,
        };
        self.palette.rounded(scene.palette.get(usize::from(entry)).copied().unwrap_or_default())
    }
}
