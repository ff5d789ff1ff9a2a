//! `spritescope lines`.

use std::collections::BTreeMap;

use super::input::Input;
use super::{Outcome, output};
use crate::probe::LineSummary;

#[derive(serde::Serialize)]
struct Row<'a> {
    line: &'a u32,
    slots: &'a [u32],
    dropped: &'a [u32],
    #[serde(flatten)]
    figures: &'a BTreeMap<String, u32>,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    input: Input,
    /// The frame of an animated scene or a program
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    frame: u32,
}

pub fn run(options: Options) -> Outcome {
    let family = options.input.board.need_family()?;
    let mut session = options.input.session()?;
    if !session.frame(options.frame)?.in_sync {
        return Err("no sync: the board does not count out a whole frame, so it has no lines to list".into());
    }
    let summaries = family.summarise_frame(&mut session, options.frame)?;
    let rows =
        summaries.iter().map(|LineSummary { line, slots, dropped, figures }| Row { line, slots, dropped, figures });
    output::print_rows(&rows.collect::<Vec<Row>>())
}
