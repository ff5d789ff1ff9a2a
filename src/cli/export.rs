//! `spritescope export`.

use std::path::PathBuf;

use super::input::Input;
use super::{Outcome, output};
use crate::circuit::draw;
use crate::files::{NamedFile, kicad, parts_list, verilog};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A drawing of each sheet
    Svg,
    /// The netlist, its part models, and a test bench that shows the scene
    Verilog,
    /// A KiCad project with a schematic for each sheet
    Kicad,
    /// The parts list
    Csv,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    input: Input,
    #[arg(long, ignore_case = true)]
    format: Format,
    /// The folder to write into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(options: Options) -> Outcome {
    // Only Verilog shows the scene and the faults, but a mistake in them is a mistake in every format.
    let (board, session) = (options.input.changed_board()?, options.input.session()?);
    let files: Vec<NamedFile> = match options.format {
        Format::Svg => draw::export(board)?,
        Format::Verilog => verilog::export(&session)?,
        Format::Csv => vec![(format!("{}-parts.csv", board.id), parts_list::csv(board)?)],
        Format::Kicad => kicad::export(board)?,
    };
    output::write_folder(&options.out, &files)
}
