//! The rig of a board that has no family: its crystal runs, and its switches move when the scene says so.

use std::collections::BTreeMap;

use super::rig::{Command, Halt, Rig};
use super::scene::{FrameData, Scene};
use super::screen::Screen;
use crate::circuit::netlist::{Board, ChipId, Timing};
use crate::circuit::parts::Shape;
use crate::circuit::sim::{Circuit, RegisterId};

/// The first dot is spent in reset.
const RESET_DOTS: u64 = 1;

pub struct FreeRunning {
    timing: Timing,
    /// Those of the POWER-ON stand-ins.
    resets: Vec<RegisterId>,
    switches: BTreeMap<ChipId, RegisterId>,
}

/// Whether a chip is a switch or a button.
pub fn is_input(board: &Board, chip: ChipId) -> bool {
    board[chip].symbols.iter().any(|&symbol| matches!(board[symbol].unit.shape, Shape::Switch | Shape::Button))
}

impl FreeRunning {
    pub fn new(board: &Board, circuit: &Circuit) -> Self {
        let register = |chip: ChipId, name: &str| circuit.register(*board[chip].symbols.first()?, name);
        let switches = board.chip_ids().filter(|&chip| is_input(board, chip));
        Self {
            timing: board.timing,
            resets: board.chip_ids().filter_map(|chip| register(chip, "running")).collect(),
            switches: switches.filter_map(|chip| Some((chip, register(chip, "level")?))).collect(),
        }
    }

    /// The only scene that such a board has.
    pub fn scene() -> Scene {
        let about = "The board runs free from its crystal, starting with every flip-flop at 0.".into();
        Scene { about, frames: vec![FrameData::default()], ..Scene::default() }
    }
}

impl Rig for FreeRunning {
    fn screen(&self) -> Screen {
        Screen::default()
    }

    fn check(&self, _scene: &Scene) -> Result<(), Halt> {
        Ok(())
    }

    fn has_history(&self) -> bool {
        true
    }

    fn power_up(&self, _scene: &Scene, _frame: u32) -> Vec<Command> {
        vec![]
    }

    fn line(&self, scene: &Scene, frame: u32, line: u32) -> Vec<Command> {
        let start = self.timing.dots_before(frame, line);
        let dots = start..start + u64::from(self.timing.dots);
        let resets = self.resets.iter().filter(|_| dots.contains(&RESET_DOTS)).map(|&reset| (RESET_DOTS, reset, true));
        let inputs = scene.inputs.range((dots.start, ChipId(0))..(dots.end, ChipId(0)));
        let inputs = inputs.filter_map(|(&(dot, chip), &level)| Some((dot, *self.switches.get(&chip)?, level)));
        let mut changes: Vec<(u64, RegisterId, bool)> = resets.chain(inputs).collect();
        changes.sort_by_key(|&(dot, ..)| dot);

        let run = |dots: u64| (dots > 0).then(|| Command::Run { edges: dots as u32 * self.timing.edges_per_dot });
        let (mut commands, mut now): (Vec<Command>, u64) = (vec![], start);
        for (dot, register, level) in changes {
            commands.extend(run(dot - now));
            commands.push(Command::Set { register, value: level.into() });
            now = dot;
        }
        commands.extend(run(dots.end - now));
        commands
    }
}
