//! The bench around the Capcom boards. It plays the game program's part: it fills the work RAM and,
//! where there is a scroll layer, hands the stand-in CPU the writes to make.

use std::ops::Range;

use super::{Halt, Layer, Rig, Screen, Step};
use crate::netlist::{Board, NetId, SymbolId, Timing};
use crate::scene::capcom::format::{MAP_BYTES, RECORDS, TRANSPARENT_PEN, first_sprite_colour};
use crate::scene::{Rgb, Scene};
use crate::sim::{Circuit, MemoryId, RegisterId};

pub const VISIBLE_LINES: Range<u32> = 16..240;
/// The raw value of the sprite layer where there is no sprite.
pub const NO_SPRITE: u8 = 255;
pub const H_NETS: &str = "H1,XH2,XH4,H8,H16,H32,H64,H128,H256";
pub const V_NETS: &str = "V1,V2,V4,V8,V16,V32,V64,V128,V256";

pub const TABLE_ADDRESS: usize = 0x1E00;
const MAP_ADDRESS: u32 = 0x2800;
const SCROLL_ADDRESS: u32 = 0x3B08;
/// Just after the interrupt, and before the CPU asks for the DMA.
const TABLE_LINE: u32 = 241;
/// Once the DMA has given the bus back.
const SCROLL_LINE: u32 = 245;
/// The last line of power-up that is spent on reset and on the tile map.
const READY_LINE: u32 = 238;
/// Long enough for the longest wait on the tile map.
const DOTS_PER_WRITE: u32 = 16;

struct Capcom {
    timing: Timing,
    counters: (Vec<NetId>, Vec<NetId>),
    /// High in the second half of a dot.
    idle_clock: NetId,
    running: RegisterId,
    flip: RegisterId,
    work_ram: MemoryId,
    sync_pulses: RegisterId,
    sprites: MemoryId,
    scroll: Option<Scroll>,
}

/// What a board with a scroll layer and a mixer adds.
struct Scroll {
    address: RegisterId,
    data: RegisterId,
    posted: RegisterId,
    layer: MemoryId,
    mixed: MemoryId,
}

pub fn rig(board: &Board, circuit: &Circuit) -> Result<Box<dyn Rig>, String> {
    let stand_in = |name: &str| -> Result<SymbolId, String> {
        board
            .chip(name)
            .map(|chip| board[chip].symbols[0])
            .ok_or_else(|| format!("the bench needs a chip called {name}"))
    };
    let (cpu, monitor) = (stand_in("CPU")?, stand_in("MONITOR")?);
    let missing = |name: &str| format!("the bench finds no stand-in with “{name}”");
    let register = |symbol: SymbolId, name: &str| circuit.register(symbol, name).ok_or_else(|| missing(name));
    let memory = |symbol: SymbolId, name: &str| circuit.memory(symbol, name).ok_or_else(|| missing(name));
    let scroll = match circuit.memory(monitor, "SCR") {
        Some(layer) => Some(Scroll {
            address: register(cpu, "address")?,
            data: register(cpu, "data")?,
            posted: register(cpu, "posted")?,
            layer,
            mixed: memory(monitor, "PIX")?,
        }),
        None => None,
    };
    Ok(Box::new(Capcom {
        timing: board.timing,
        counters: (board.bus(H_NETS)?, board.bus(V_NETS)?),
        idle_clock: board.bus("L6M")?[0],
        running: register(cpu, "running")?,
        flip: register(cpu, "flip")?,
        work_ram: memory(stand_in("WORK-RAM")?, "contents")?,
        sync_pulses: register(monitor, "sync pulses")?,
        sprites: memory(monitor, "OBJ")?,
        scroll,
    }))
}

pub fn sprite_palette_base(screen: &Screen) -> u8 {
    first_sprite_colour(screen.layers.contains(&Layer::Scroll))
}

impl Capcom {
    fn run(&self, dots: u32) -> Step {
        Step::Run { edges: dots * self.timing.edges_per_dot }
    }

    /// Whole lines that power-up needs before [`READY_LINE`].
    fn lead_in(&self) -> u32 {
        let writes = if self.scroll.is_some() { MAP_BYTES as u32 } else { 0 };
        1 + (writes * DOTS_PER_WRITE).div_ceil(self.timing.dots)
    }

    /// Fills `dots` with an even number of writes, so that `posted` ends as it began, and then waits.
    fn write_then_wait(&self, first_address: u32, bytes: &[u8], dots: u32) -> Vec<Step> {
        let Some(scroll) = &self.scroll else { return vec![self.run(dots)] };
        let set = |register: RegisterId, value: u32| Step::Set { register, value };
        let write = |(index, &byte): (u32, &u8)| {
            [
                set(scroll.address, first_address + index),
                set(scroll.data, byte.into()),
                set(scroll.posted, !index & 1),
                self.run(DOTS_PER_WRITE),
            ]
        };
        (0..).zip(bytes).flat_map(write).chain([self.run(dots - bytes.len() as u32 * DOTS_PER_WRITE)]).collect()
    }

    /// A line of the frame before `coming`.
    fn line_before(&self, scene: &Scene, coming: u32, line: u32) -> Vec<Step> {
        let cue = scene.cue(coming);
        match line {
            TABLE_LINE => {
                vec![
                    Step::Load { memory: self.work_ram, offset: TABLE_ADDRESS, bytes: cue.objects.clone() },
                    self.run(self.timing.dots),
                ]
            }
            SCROLL_LINE => {
                let bytes = ["SCROLLX", "SCROLLY"].map(|name| (cue.register(name) as u16).to_le_bytes());
                self.write_then_wait(SCROLL_ADDRESS, bytes.as_flattened(), self.timing.dots)
            }
            _ => vec![self.run(self.timing.dots)],
        }
    }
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
                &[Layer::Sprites, Layer::Mixed]
            },
            on_its_side: !scrolls,
            can_flip: true,
            table_bytes: 4 * if scrolls { 128 } else { RECORDS },
            registers: if scrolls { &[("SCROLLX", 511), ("SCROLLY", 511)] } else { &[] },
        }
    }

    fn check(&self, scene: &Scene) -> Result<(), Halt> {
        let room = self.screen().table_bytes;
        match scene.cues.iter().find(|cue| cue.objects.len() > room) {
            Some(cue) => Err(Halt::Unrunnable(format!(
                "the object table has {} bytes; this board's has {room}",
                cue.objects.len()
            ))),
            None => Ok(()),
        }
    }

    /// The last dot of the line before the lead-in.
    fn presets(&self) -> Vec<NetId> {
        let (h, v) = &self.counters;
        let line = 256 + READY_LINE - self.lead_in() - 1;
        let v_ones = v.iter().enumerate().filter(|(bit, _)| line >> bit & 1 == 1).map(|(_, net)| net);
        h.iter().chain(v_ones).copied().chain([self.idle_clock]).collect()
    }

    fn power_up(&self, scene: &Scene, frame: u32) -> Vec<Step> {
        let dots = self.timing.dots;
        let mut steps: Vec<Step> = vec![
            Step::Set { register: self.flip, value: scene.flip.into() },
            self.run(dots),
            Step::Set { register: self.running, value: 1 },
        ];
        let mut map: Vec<u8> = scene.region("map").unwrap_or_default().to_vec();
        map.resize(MAP_BYTES, 0);
        steps.extend(self.write_then_wait(MAP_ADDRESS, &map, (self.lead_in() - 1) * dots));
        steps.extend((READY_LINE..self.timing.lines).flat_map(|line| self.line_before(scene, frame, line)));
        steps
    }

    fn line(&self, scene: &Scene, frame: u32, line: u32) -> Vec<Step> {
        self.line_before(scene, frame + 1, line)
    }

    /// A pulse a line, but for the six lines that the vertical pulse swallows.
    fn sync(&self) -> (RegisterId, Range<u32>) {
        (self.sync_pulses, self.timing.lines - 8..self.timing.lines - 2)
    }

    fn layer_memory(&self, layer: Layer) -> MemoryId {
        match (&self.scroll, layer) {
            (Some(scroll), Layer::Mixed) => scroll.mixed,
            (Some(scroll), Layer::Scroll) => scroll.layer,
            _ => self.sprites,
        }
    }

    fn raw_value(&self, layer: Layer, stored: u8) -> u8 {
        let sprite = (stored & 15 != TRANSPARENT_PEN).then_some(stored & 0x3F);
        match layer {
            Layer::Sprites => sprite.unwrap_or(NO_SPRITE),
            // With no mixer on the sheets, this is the palette entry that the A board would look up.
            Layer::Mixed if self.scroll.is_none() => sprite.map_or(0, |sprite| first_sprite_colour(false) + sprite),
            _ => stored,
        }
    }

    fn colour(&self, scene: &Scene, layer: Layer, raw: u8) -> Rgb {
        let entry = match layer {
            Layer::Sprites if raw == NO_SPRITE => 0,
            Layer::Sprites => first_sprite_colour(self.scroll.is_some()) + (raw & 0x3F),
            Layer::Scroll => raw & 0x3F,
            Layer::Mixed => raw,
        };
        scene.palette.get(usize::from(entry)).copied().unwrap_or_default()
    }
}
