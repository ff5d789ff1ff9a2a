//! The bench around the Game Boy's picture processor. For a scene it plays the game program's part: it switches the
//! LCD on, and in each vertical blank it sets the registers and fills the object memory.

mod console;
mod writer;

use std::ops::Range;

use crate::bench::scene::{FrameData, Rgb, Scene};
use crate::bench::{Command, Halt, Layer, Rig, Screen};
use crate::circuit::netlist::Board;
use crate::circuit::sim::{Circuit, Engine, MemoryId, RegisterId};
use crate::families::dmg::format::{HEIGHT, OAM_BYTES, REGISTERS, SHADES, VRAM_BYTES, WIDTH, lcdc};
use crate::families::family::check_timing;
use console::Console;
pub use console::register;
use writer::{FIRST_PAGE, LAST_PAGE, Writer, Writes, timed_writes};

pub const DOTS: u32 = 456;
const LINES: u32 = 154;
const EDGES_PER_DOT: u32 = 2;
pub const CYCLE_DOTS: u32 = 4;
pub const VISIBLE_LINES: Range<u32> = 0..HEIGHT as u32;
/// The first line after the LCD is switched on is short. Switching on this late in line 0
/// puts the start of every later line on dot 0.
pub const SWITCH_ON_DOT: u32 = 4;
const RESET_DOTS: u32 = 8;
/// Within the vertical blank.
const UPDATE_LINE: u32 = 145;
/// The clock generator powers up this far from the phase that it must have when a line starts.
const PHASE_DOTS: u32 = 2;

struct GameBoy {
    running: RegisterId,
    writer: Writer,
    console: Option<Console>,
    oam: MemoryId,
    sync_pulses: RegisterId,
    picture: MemoryId,
}

pub fn rig(board: &Board, circuit: &Circuit) -> Result<Box<dyn Rig>, String> {
    check_timing(board, DOTS, LINES)?;
    if board.timing.edges_per_dot != EDGES_PER_DOT {
        return Err(format!("the bench needs {EDGES_PER_DOT} edges in a dot"));
    }
    let symbol = |chip: &str| Some(board[board.chip(chip)?].symbols[0]);
    let lacking = |chip: &str, name: &str| format!("the bench needs a stand-in called {chip} with “{name}”");
    let register = |chip, name| register(board, circuit, chip, name).ok_or_else(|| lacking(chip, name));
    let memory = |chip, name| symbol(chip).and_then(|at| circuit.memory(at, name)).ok_or_else(|| lacking(chip, name));
    let (running, writer) = match register("BUS", "order") {
        Ok(order) => (register("BUS", "running")?, Writer::Bus { order, table: memory("WRAM", "contents")? }),
        Err(_) => {
            let running = register("CPU", "running")?;
            let registers = REGISTERS.iter().map(|&(name, _)| register(name, "value")).collect::<Result<_, _>>()?;
            (running, Writer::Direct { registers, oam: memory("OAM", "contents")? })
        }
    };
    Ok(Box::new(GameBoy {
        running,
        writer,
        console: Console::new(board, circuit),
        oam: memory("OAM", "contents")?,
        sync_pulses: register("LCD", "sync pulses")?,
        picture: memory("LCD", "picture")?,
    }))
}

fn run(dots: u32) -> Command {
    Command::Run { edges: dots * EDGES_PER_DOT }
}

impl GameBoy {
    /// Leaves everything ready, with the LCD still off. DMA takes most of a second line.
    fn reset(&self, frame_data: &FrameData, page: u32) -> Vec<Command> {
        let mut steps = vec![run(RESET_DOTS + PHASE_DOTS), Command::Set { register: self.running, value: 1 }];
        steps.extend(self.writer.present(frame_data, !lcdc::LCD_ON, page, Writes::new()));
        steps.push(run(DOTS));
        steps
    }

    fn line_before(&self, scene: &Scene, coming: u32, line: u32) -> Vec<Command> {
        match line {
            UPDATE_LINE => self.writer.present(scene.frame(coming), 0xFF, FIRST_PAGE, timed_writes(scene, line)),
            _ => self.writer.line(timed_writes(scene, line)),
        }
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
        } else if scene.program.is_some() && scene.region("cartridge").is_none() {
            format!(
                "this link needs the cartridge {}, which a link never carries. Drop that file on the page",
                scene.title
            )
        } else if scene.program.is_some() && self.console.is_none() {
            "this board lacks the stand-ins that run a program".into()
        } else if scene.program.is_some() && !scene.writes.is_empty() {
            "a program makes its own writes, so it cannot be given timed ones".into()
        } else if let Some(cause) = writer::refusal(scene) {
            cause
        } else {
            return Ok(());
        };
        Err(Halt::Unrunnable(cause))
    }

    fn steady_nets(&self) -> &'static str {
        "ff40_d7,clk_ena,const0,wefe_const1,vypo_const1,t1t2_n,rd_in_n,wr_in_n"
    }

    fn makes_writes(&self) -> bool {
        matches!(self.writer, Writer::Bus { .. })
    }

    fn crash(&self, scene: &Scene, engine: &dyn Engine) -> Option<String> {
        self.console.as_ref()?.crash(scene, engine)
    }

    /// The frame before the one asked for is the first after switching on.
    fn power_up(&self, scene: &Scene, frame: u32) -> Vec<Command> {
        let before: &FrameData = scene.frame(frame.checked_sub(1).unwrap_or(scene.frames.len() as u32 - 1));
        let first_line = self.writer.first_line(before, timed_writes(scene, 0));
        if let Some((console, program)) = self.console.as_ref().zip(scene.program.as_ref()) {
            let boot =
                [self.reset(before, LAST_PAGE), first_line, vec![run((LINES - 2) * DOTS)], console.start(program)];
            return boot.concat();
        } else if scene.cold_start && frame == 0 {
            return self.reset(scene.frame(0), FIRST_PAGE);
        }
        let rest = (1..LINES).flat_map(|line| self.line_before(scene, frame, line));
        self.reset(before, FIRST_PAGE).into_iter().chain(first_line).chain(rest).collect()
    }

    fn line(&self, scene: &Scene, frame: u32, line: u32) -> Vec<Command> {
        match (self.console.as_ref().zip(scene.program.as_ref()), frame, line) {
            (Some((console, program)), ..) => console.line(program, frame, line),
            (_, 0, 0) if scene.cold_start => self.writer.first_line(scene.frame(0), timed_writes(scene, 0)),
            _ => self.line_before(scene, frame + 1, line),
        }
    }

    fn is_switched_off(&self, scene: &Scene, engine: &dyn Engine) -> bool {
        scene.program.is_some() && self.console.as_ref().is_some_and(|console| console.is_lcd_off(engine))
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
