//! The game program's part: what goes into the work RAM, and what the stand-in CPU is told to write, and when.

use super::TABLE_ADDRESS;
use crate::bench::Command;
use crate::bench::scene::Scene;
use crate::circuit::netlist::Timing;
use crate::circuit::sim::{MemoryId, RegisterId};
use crate::families::capcom::format::MAP_BYTES;
use crate::families::capcom::palette::Palette;

const COMMANDO_FLIP_ADDRESS: u32 = 0xC804;
const MAP_ADDRESS: u32 = 0x2800;
const PALETTE_ADDRESS: u32 = 0x3800;
const SCROLL_ADDRESS: u32 = 0x3B08;
const GNG_FLIP_ADDRESS: u32 = 0x3D00;
/// The first line of power-up that is not spent on reset, FLIP and the tile map.
const READY_LINE: u32 = 238;
/// Just after the interrupt, and before the CPU asks for the DMA.
const TABLE_LINE: u32 = 241;
/// Once the DMA has given the bus back.
const SCROLL_LINE: u32 = 245;
/// The palette RAM takes the CPU's address only in vertical blanking.
const PALETTE_LINE: u32 = 246;
const DOTS_PER_WRITE: u32 = 8;
/// Long enough for the longest wait on the tile map.
const DOTS_PER_MAP_WRITE: u32 = 16;

/// An address and a byte.
type Write = (u32, u8);

pub struct Program {
    pub timing: Timing,
    /// Ghosts'n Goblins has a tile map, scroll registers and a palette RAM to write.
    pub scrolls: bool,
    pub running: RegisterId,
    pub order: RegisterId,
    pub work_ram: MemoryId,
}

fn from(first_address: u32, bytes: &[u8]) -> Vec<Write> {
    (first_address..).zip(bytes.iter().copied()).collect()
}

impl Program {
    pub fn first_line(&self) -> u32 {
        READY_LINE - 2 - self.map_lines()
    }

    /// A line of reset, a line for FLIP, the tile map, and the rest of the frame before `frame`.
    pub fn power_up(&self, scene: &Scene, frame: u32) -> Vec<Command> {
        let (dots, flip) = (self.timing.dots, u8::from(scene.flip));
        let mut map: Vec<u8> = scene.region("map").unwrap_or_default().to_vec();
        map.resize(MAP_BYTES, 0);
        let (flip, map, palette) = match self.scrolls {
            true => {
                let palette = Palette::Ram.encode(&scene.palette);
                ((GNG_FLIP_ADDRESS, flip), from(MAP_ADDRESS, &map), from(PALETTE_ADDRESS, &palette))
            }
            false => ((COMMANDO_FLIP_ADDRESS, flip << 7), vec![], vec![]),
        };
        let mut steps = vec![self.run(dots), Command::Set { register: self.running, value: 1 }];
        steps.extend(self.write(&[flip; 2], DOTS_PER_WRITE, 1));
        steps.extend(self.write(&map, DOTS_PER_MAP_WRITE, self.map_lines()));
        steps.extend((READY_LINE..PALETTE_LINE).flat_map(|line| self.line_before(scene, frame, line)));
        steps.extend(self.write(&palette, DOTS_PER_WRITE, self.timing.lines - PALETTE_LINE));
        steps
    }

    /// A line of the frame before `coming`.
    pub fn line_before(&self, scene: &Scene, coming: u32, line: u32) -> Vec<Command> {
        let (frame_data, whole_line) = (scene.frame(coming), self.run(self.timing.dots));
        match line {
            TABLE_LINE => {
                vec![
                    Command::Load { memory: self.work_ram, offset: TABLE_ADDRESS, bytes: frame_data.objects.clone() },
                    whole_line,
                ]
            }
            SCROLL_LINE if self.scrolls => {
                let bytes = ["SCROLLX", "SCROLLY"].map(|name| (frame_data.register(name) as u16).to_le_bytes());
                self.write(&from(SCROLL_ADDRESS, bytes.as_flattened()), DOTS_PER_WRITE, 1)
            }
            _ => vec![whole_line],
        }
    }

    fn map_lines(&self) -> u32 {
        if self.scrolls { (MAP_BYTES as u32 * DOTS_PER_MAP_WRITE).div_ceil(self.timing.dots) } else { 0 }
    }

    fn run(&self, dots: u32) -> Command {
        Command::Run { edges: dots * self.timing.edges_per_dot }
    }

    /// Makes some writes, and waits out the rest of `lines`. The CPU knows a new order by a change of its top bit,
    /// so there must be an even number of them, to leave that bit as it was.
    fn write(&self, writes: &[Write], dots_each: u32, lines: u32) -> Vec<Command> {
        let order = |(index, &(address, byte)): (u32, &Write)| {
            let value = (!index & 1) << 24 | address << 8 | u32::from(byte);
            [Command::Set { register: self.order, value }, self.run(dots_each)]
        };
        let left = lines * self.timing.dots - writes.len() as u32 * dots_each;
        (0..).zip(writes).flat_map(order).chain((left > 0).then(|| self.run(left))).collect()
    }
}
