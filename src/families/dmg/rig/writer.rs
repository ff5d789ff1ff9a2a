//! The part of a game program that the bench plays for a scene: writing the registers and filling OAM.

use std::collections::BTreeMap;

use super::{CYCLE_DOTS, DOTS, SWITCH_ON_DOT, run};
use crate::bench::Command;
use crate::bench::scene::{FrameData, Scene};
use crate::circuit::sim::{MemoryId, RegisterId};
use crate::families::dmg::format::{DMA_ADDRESS, OAM_BYTES, REGISTERS, lcdc, register_address};

const MOST_WRITES: usize = 1_000;
/// Work RAM starts at this page, and appears again at the last one.
pub const FIRST_PAGE: u32 = 0xC0;
pub const LAST_PAGE: u32 = 0xFF;

/// An address and a byte for each machine cycle of a line that has a write.
pub type Writes = BTreeMap<u32, (u32, u32)>;

/// How a scene's registers and sprite table reach the board.
pub enum Writer {
    /// The bus port writes the registers, and DMA copies the table from work RAM.
    Bus { order: RegisterId, table: MemoryId },
    /// Up to release 0.2 the board had no bus, and a stand-in for each of [`REGISTERS`].
    Direct { registers: Vec<RegisterId>, oam: MemoryId },
}

/// A timed write is made in the machine cycle whose strobe is the first to start at or after its dot.
pub fn timed_writes(scene: &Scene, line: u32) -> Writes {
    let writes = scene.writes.range((line, 0)..(line + 1, 0));
    writes.filter_map(|((_, dot), (name, value))| Some((dot / CYCLE_DOTS, (register_address(name)?, *value)))).collect()
}

/// Why a scene's timed writes cannot be made.
pub fn refusal(scene: &Scene) -> Option<String> {
    let mut neighbours = scene.writes.keys().zip(scene.writes.keys().skip(1));
    let switches_off = |(name, value): &(String, u32)| name == "LCDC" && *value as u8 & lcdc::LCD_ON == 0;
    if let Some((a, b)) = neighbours.find(|(a, b)| (a.0, a.1 / CYCLE_DOTS) == (b.0, b.1 / CYCLE_DOTS)) {
        Some(format!("the writes at dots {} and {} of line {} share one machine cycle of four dots", a.1, b.1, a.0))
    } else if scene.writes.len() > MOST_WRITES {
        Some(format!("a scene can have at most {MOST_WRITES} timed writes"))
    } else {
        scene.writes.values().any(switches_off).then(|| "a timed write cannot switch the LCD off".into())
    }
}

impl Writer {
    /// A line. A cycle begins a dot and a half after it is ordered, and its strobe two dots after that.
    pub fn line(&self, writes: Writes) -> Vec<Command> {
        let (mut steps, mut dot) = (vec![], 0);
        if let Self::Bus { order, .. } = *self {
            for (cycle, (address, byte)) in writes {
                let set = |value| Command::Set { register: order, value };
                steps.extend((cycle * CYCLE_DOTS > dot).then(|| run(cycle * CYCLE_DOTS - dot)));
                steps.extend([set(1 << 24 | address << 8 | byte), run(CYCLE_DOTS), set(0)]);
                dot = (cycle + 1) * CYCLE_DOTS;
            }
        }
        steps.extend((dot < DOTS).then(|| run(DOTS - dot)));
        steps
    }

    /// A line that also sets the registers, with only these bits of LCDC, and starts to fill OAM from a page.
    pub fn present(&self, frame_data: &FrameData, lcdc_bits: u8, page: u32, mut writes: Writes) -> Vec<Command> {
        let mut bytes: Vec<u8> = frame_data.objects.clone();
        bytes.resize(OAM_BYTES, 0);
        let mut values: Vec<u32> =
            REGISTERS.iter().map(|&(name, largest)| frame_data.register(name) & largest).collect();
        values[0] &= u32::from(lcdc_bits);
        let mut steps: Vec<Command> = match self {
            Self::Bus { table, .. } => {
                let addresses = REGISTERS.iter().filter_map(|(name, _)| register_address(name));
                let free: Vec<u32> = (0..DOTS / CYCLE_DOTS).filter(|cycle| !writes.contains_key(cycle)).collect();
                writes.extend(free.into_iter().zip(addresses.zip(values).chain([(DMA_ADDRESS, page)])));
                vec![Command::Load { memory: *table, offset: (page as usize) << 8 & 0x1FFF, bytes }]
            }
            Self::Direct { registers, oam } => {
                let sets = registers.iter().zip(values).map(|(&register, value)| Command::Set { register, value });
                sets.chain([Command::Load { memory: *oam, offset: 0, bytes }]).collect()
            }
        };
        steps.extend(self.line(writes));
        steps
    }

    /// The line that switches the LCD on.
    pub fn first_line(&self, frame_data: &FrameData, mut writes: Writes) -> Vec<Command> {
        let value = frame_data.register("LCDC") & 0xFF;
        if let Self::Direct { registers, .. } = self {
            return vec![run(SWITCH_ON_DOT), Command::Set { register: registers[0], value }, run(DOTS - SWITCH_ON_DOT)];
        }
        writes.extend(register_address("LCDC").map(|address| (0, (address, value))));
        self.line(writes)
    }
}
