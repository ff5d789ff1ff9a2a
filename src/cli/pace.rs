//! The options that choose the delays and the crystal.

use crate::circuit::netlist::Board;
use crate::circuit::pace::{CRYSTALS, Grade, Pace};

#[derive(clap::Args)]
pub struct PaceOptions {
    /// How long each part takes [default: unit, or typical with --crystal]
    #[arg(long, ignore_case = true)]
    delays: Option<Grade>,
    /// Run the board from another crystal: 18000000, 18e6 or 18MHz
    #[arg(long, value_name = "HZ", value_parser = parse_crystal)]
    crystal: Option<u32>,
}

impl PaceOptions {
    pub fn pace(&self) -> Result<Pace, &'static str> {
        match (self.delays, self.crystal) {
            (Some(Grade::Unit), Some(_)) => Err("--crystal needs real delays: with unit delays no crystal is too fast"),
            (grade, crystal) => Ok(Pace::new(grade, crystal)),
        }
    }

    /// For what makes sense only in nanoseconds.
    pub fn real_pace(&self) -> Result<Pace, &'static str> {
        match self.delays {
            Some(Grade::Unit) => Err("this needs real delays: --delays typical or --delays worst"),
            _ => Ok(self.pace()?.or_typical()),
        }
    }
}

pub fn check_line(board: &Board, line: u32) -> Result<(), String> {
    match line < board.timing.lines {
        true => Ok(()),
        false => Err(format!("there is no line {line}: {} has lines 0 to {}", board.title, board.timing.lines - 1)),
    }
}

fn parse_crystal(text: &str) -> Result<u32, String> {
    let text = text.trim().to_ascii_lowercase();
    let bare = text.trim_end_matches("hz");
    let scaled =
        [("m", 1e6), ("k", 1e3)].into_iter().find_map(|(prefix, scale)| Some((bare.strip_suffix(prefix)?, scale)));
    let (number, scale) = scaled.unwrap_or((bare, 1.0));
    let hertz = number.trim().parse::<f64>().ok().map(|number| (number * scale).round() as u32);
    hertz.filter(|hertz| CRYSTALS.contains(hertz)).ok_or_else(|| "a crystal runs at 1 Hz to 1000MHz".into())
}
