//! A switch or a button moving, as links and the command line write it: `SW1=1@37`.

use super::address::Link;
use super::moment::{Moment, Stride};
use crate::bench::is_input;
use crate::circuit::netlist::ChipId;
use crate::circuit::parts::Shape;
use crate::package::Package;

pub const MOST_INPUTS: usize = 1_000;
/// It keeps a Verilog test bench, which lists each frame up to the last change, to a few megabytes.
const LAST_FRAME: u32 = 1_000_000;
/// How long a click holds a button down. Any clock of one cycle a dot has both its edges in that time.
const PRESS_DOTS: u64 = 1;

fn can_move_at(board: &Package, dot: u64) -> bool {
    dot < board.timing.dots_before(LAST_FRAME, 0)
}

/// With no `@DOT`, it has that level from power-on.
pub fn parse_input(board: &Package, text: &str) -> Result<((u64, ChipId), bool), String> {
    let misspelt = || format!("write an input as SWITCH=0@DOT or SWITCH=1@DOT, not “{text}”");
    let (name, rest) = text.split_once('=').ok_or_else(misspelt)?;
    let (level, dot) = rest.split_once('@').unwrap_or((rest, "0"));
    let level = ["0", "1"].iter().position(|digit| *digit == level.trim()).ok_or_else(misspelt)?;
    let dot: u64 = dot.trim().parse().map_err(|_| misspelt())?;
    let chip = board.chip(name.trim()).filter(|&chip| is_input(board, chip));
    match chip.ok_or_else(|| format!("{} has no switch or button “{name}”", board.title))? {
        _ if board.family.is_some() => Err("switches move only on a board that runs free".into()),
        _ if !can_move_at(board, dot) => Err(format!("a switch can move only in the first {LAST_FRAME} frames")),
        chip => Ok(((dot, chip), level == 1)),
    }
}

pub(super) fn input_text(board: &Package, (dot, chip): (u64, ChipId), level: bool) -> String {
    format!("{}={}@{dot}", board[chip].name, u8::from(level))
}

impl Link {
    /// Works a switch or a button at the next dot, and goes to that dot. What it did later is forgotten.
    pub fn operating(mut self, chip: ChipId, now: Moment) -> Result<Self, String> {
        let board = self.board.ok_or("This page has no board.")?;
        let mut next = Moment::new(now.frame, now.line, now.half & !1).stepped(board.timing, Stride::Dot, 1);
        let mut dot = board.timing.dots_before(next.frame, next.line) + u64::from(next.half / 2);
        self.inputs.retain(|&(at, moved), _| moved != chip || at < dot);
        if self.inputs.len() + 3 > MOST_INPUTS || !can_move_at(board, dot + 1 + PRESS_DOTS) {
            return Err("This link cannot hold another movement of a switch. Press Start again.".into());
        }
        let was_on = self.inputs.iter().rfind(|((_, moved), _)| *moved == chip).is_some_and(|(_, &level)| level);
        let is_button = board[board[chip].symbols[0]].unit.shape == Shape::Button;
        // A button that is still down comes up first, or the two presses would be one.
        if is_button && was_on {
            self.inputs.insert((dot, chip), false);
            (next, dot) = (next.stepped(board.timing, Stride::Dot, 1), dot + 1);
        }
        self.inputs.insert((dot, chip), is_button || !was_on);
        self.inputs.extend(is_button.then_some(((dot + PRESS_DOTS, chip), false)));
        Ok(self.at(next))
    }
}
