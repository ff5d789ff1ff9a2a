//! The bench around the Game Boy's picture processor. It plays the game program's part: it switches the
//! LCD on, and in each vertical blank it sets the registers and fills the object memory.

use std::ops::Range;

use crate::bench::scene::{FrameData, Rgb, Scene};
use crate::bench::{Command, Halt, Layer, Rig, Screen};
use crate::circuit::netlist::{Board, Timing};
use crate::circuit::sim::{Circuit, MemoryId, RegisterId};
use crate::families::dmg::format::{HEIGHT, OAM_BYTES, REGISTERS, SHADES, VRAM_BYTES, WIDTH, lcdc};
use crate::families::family::check_timing;

pub const DOTS: u32 = 456;
pub const VISIBLE_LINES: Range<u32> = 0..HEIGHT as u32;
/// The first line after the LCD is switched on is short. Switching on this late in line 0
/// puts the start of every later line on dot 0.
pub const SWITCH_ON_DOT: u32 = 4;
const RESET_DOTS: u32 = 8;
/// Within the vertical blank.
const UPDATE_LINE: u32 = 145;
const CYCLE_DOTS: u32 = 4;
/// The clock generator powers up this far from the phase that it must have when a line starts.
const PHASE_DOTS: u32 = 2;
/// The copy of 160 bytes, with the cycles that start and end it.
const DMA_DOTS: u32 = (OAM_BYTES as u32 + 4) * CYCLE_DOTS;
/// In the order of [`REGISTERS`].
const ADDRESSES: [u32; 8] = [0xFF40, 0xFF43, 0xFF42, 0xFF4B, 0xFF4A, 0xFF47, 0xFF48, 0xFF49];
/// The registers, and the start of DMA.
const WRITING_DOTS: u32 = (ADDRESSES.len() as u32 + 1) * CYCLE_DOTS;
const DMA_ADDRESS: u32 = 0xFF46;
const TABLE_PAGE: u32 = 0xC0;

struct GameBoy {
    timing: Timing,
    running: RegisterId,
    writer: Writer,
    oam: MemoryId,
    sync_pulses: RegisterId,
    picture: MemoryId,
}

/// How a scene's registers and sprite table reach the board.
enum Writer {
    /// The CPU writes the registers, and DMA copies the table from work RAM.
    Bus { order: RegisterId, table: MemoryId },
    /// Up to release 0.2 the board had no bus, and a stand-in for each of [`REGISTERS`].
    Direct { registers: Vec<RegisterId> },
}

pub fn rig(board: &Board, circuit: &Circuit) -> Result<Box<dyn Rig>, String> {
    check_timing(board, DOTS, 154)?;
    let symbol = |chip: &str| Some(board[board.chip(chip)?].symbols[0]);
    let lacking = |chip: &str, name: &str| format!("the bench needs a stand-in called {chip} with “{name}”");
    let register =
        |chip, name| symbol(chip).and_then(|at| circuit.register(at, name)).ok_or_else(|| lacking(chip, name));
    let memory = |chip, name| symbol(chip).and_then(|at| circuit.memory(at, name)).ok_or_else(|| lacking(chip, name));
    let running = register("CPU", "running")?;
    let writer = match register("CPU", "order") {
        Ok(order) => Writer::Bus { order, table: memory("WRAM", "contents")? },
        Err(_) => Writer::Direct {
            registers: REGISTERS.iter().map(|&(name, _)| register(name, "value")).collect::<Result<_, _>>()?,
        },
    };
    Ok(Box::new(GameBoy {
        timing: board.timing,
        running,
        writer,
        oam: memory("OAM", "contents")?,
        sync_pulses: register("LCD", "sync pulses")?,
        picture: memory("LCD", "picture")?,
    }))
}

impl GameBoy {
    fn run(&self, dots: u32) -> Command {
        Command::Run { edges: dots * self.timing.edges_per_dot }
    }

    /// One machine cycle for each address and byte. The cycle begins a dot and a half after it is ordered, and its
    /// strobe two dots after that.
    fn write(&self, order: RegisterId, writes: impl IntoIterator<Item = (u32, u32)>) -> Vec<Command> {
        let set = |value| Command::Set { register: order, value };
        let cycle = |(address, byte): (u32, u32)| [set(1 << 24 | address << 8 | byte), self.run(CYCLE_DOTS)];
        writes.into_iter().flat_map(cycle).chain([set(0)]).collect()
    }

    /// Sets the registers, with only these bits of LCDC, and has OAM filled. It all takes `dots`.
    fn present(&self, frame_data: &FrameData, lcdc_bits: u8, dots: u32) -> Vec<Command> {
        let mut bytes: Vec<u8> = frame_data.objects.clone();
        bytes.resize(OAM_BYTES, 0);
        let mut values: Vec<u32> =
            REGISTERS.iter().map(|&(name, largest)| frame_data.register(name) & largest).collect();
        values[0] &= u32::from(lcdc_bits);
        match &self.writer {
            Writer::Bus { order, table } => {
                let writes = ADDRESSES.into_iter().zip(values).chain([(DMA_ADDRESS, TABLE_PAGE)]);
                let mut steps = vec![Command::Load { memory: *table, offset: 0, bytes }];
                steps.extend(self.write(*order, writes));
                steps.push(self.run(dots - WRITING_DOTS));
                steps
            }
            Writer::Direct { registers } => {
                let sets = registers.iter().zip(values).map(|(&register, value)| Command::Set { register, value });
                sets.chain([Command::Load { memory: self.oam, offset: 0, bytes }, self.run(dots)]).collect()
            }
        }
    }

    /// Leaves everything ready, with the LCD still off.
    fn reset(&self, frame_data: &FrameData) -> Vec<Command> {
        let mut steps = vec![self.run(RESET_DOTS + PHASE_DOTS), Command::Set { register: self.running, value: 1 }];
        steps.extend(self.present(frame_data, !lcdc::LCD_ON, WRITING_DOTS + DMA_DOTS));
        steps
    }

    fn first_line(&self, frame_data: &FrameData) -> Vec<Command> {
        let value = frame_data.register("LCDC") & 0xFF;
        let mut steps = match &self.writer {
            Writer::Bus { order, .. } => self.write(*order, [(ADDRESSES[0], value)]),
            Writer::Direct { registers } => {
                vec![self.run(SWITCH_ON_DOT), Command::Set { register: registers[0], value }]
            }
        };
        steps.push(self.run(self.timing.dots - SWITCH_ON_DOT));
        steps
    }

    fn line_before(&self, coming: &FrameData, line: u32) -> Vec<Command> {
        let dots = self.timing.dots;
        if line == UPDATE_LINE { self.present(coming, 0xFF, dots) } else { vec![self.run(dots)] }
    }
}

impl Rig for GameBoy {
    fn screen(&self) -> Screen {
        Screen {
            width: WIDTH,
            lines: VISIBLE_LINES,
            layers: &[Layer::Mixed],
            on_its_side: false,
            can_flip: false,
            sprite_values: 0..0,
            table_bytes: OAM_BYTES,
            registers: REGISTERS,
        }
    }

    fn check(&self, scene: &Scene) -> Result<(), Halt> {
        let objects: usize = scene.frames.iter().map(|frame_data| frame_data.objects.len()).max().unwrap_or(0);
        let vram: usize = scene.region("vram").map_or(0, <[u8]>::len);
        let cause = if objects > OAM_BYTES {
            format!("the object table has {objects} bytes; the Game Boy's has {OAM_BYTES}")
        } else if vram > VRAM_BYTES {
            format!("the graphics have {vram} bytes; the Game Boy's VRAM has {VRAM_BYTES}")
        } else if scene.frames.iter().any(|frame_data| frame_data.register("LCDC") as u8 & lcdc::LCD_ON == 0) {
            "the LCD is off: with LCDC bit 7 clear the whole picture circuit is held in reset, so no frame ever ends"
                .into()
        } else {
            return Ok(());
        };
        Err(Halt::Unrunnable(cause))
    }

    /// The frame before the one asked for is the first after switching on.
    fn power_up(&self, scene: &Scene, frame: u32) -> Vec<Command> {
        if scene.cold_start && frame == 0 {
            return self.reset(scene.frame(0));
        }
        let before: &FrameData = scene.frame(frame.checked_sub(1).unwrap_or(scene.frames.len() as u32 - 1));
        let rest = (1..self.timing.lines).flat_map(|line| self.line_before(scene.frame(frame), line));
        self.reset(before).into_iter().chain(self.first_line(before)).chain(rest).collect()
    }

    fn line(&self, scene: &Scene, frame: u32, line: u32) -> Vec<Command> {
        match (frame, line) {
            (0, 0) if scene.cold_start => self.first_line(scene.frame(0)),
            _ => self.line_before(scene.frame(frame + 1), line),
        }
    }

    /// The panel gets no line sync in the vertical blank.
    fn sync(&self) -> Option<(RegisterId, Range<u32>)> {
        Some((self.sync_pulses, VISIBLE_LINES.end..VISIBLE_LINES.end + 1))
    }

    fn layer_memory(&self, _layer: Layer) -> Option<MemoryId> {
        Some(self.picture)
    }

    fn sprite_memory(&self) -> Option<MemoryId> {
        Some(self.oam)
    }

    fn raw_value(&self, _layer: Layer, stored: u8) -> u8 {
        !stored & 3
    }

    fn colour(&self, scene: &Scene, _layer: Layer, raw: u8) -> Rgb {
        let shade = usize::from(raw & 3);
        scene.palette.get(shade).copied().unwrap_or(SHADES[shade])
    }
}
