//! `spritescope export`.

use std::path::PathBuf;

use super::input::Input;
use super::pace::{PaceOptions, check_line};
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
    #[command(flatten)]
    pace: PaceOptions,
    #[arg(long, ignore_case = true)]
    format: Format,
    /// The line that Verilog with real delays runs [default: the one that the scene opens on]
    #[arg(long, value_name = "Y")]
    line: Option<u32>,
    /// The folder to write into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(options: Options) -> Outcome {
    // Only Verilog shows the scene and the faults, but a mistake in them is a mistake in every format.
    let pace = options.pace.pace()?;
    let (board, mut session) = (options.input.changed_board()?, options.input.session_at(pace)?);
    if options.line.is_some() && !(pace.is_real() && matches!(options.format, Format::Verilog)) {
        return Err("--line is only for Verilog with real delays".into());
    }
    let files: Vec<NamedFile> = match options.format {
        Format::Svg => draw::export(board)?,
        Format::Verilog if pace.is_real() => {
            let line = options.line.unwrap_or(session.scene().opening.0);
            check_line(board, line)?;
            verilog::export_timed(&mut session, line)?
        }
        Format::Verilog => verilog::export(&session)?,
        Format::Csv => vec![(format!("{}-parts.csv", board.id), parts_list::csv(board)?)],
        Format::Kicad => kicad::export(board)?,
    };
    output::write_folder(&options.out, &files)
}
