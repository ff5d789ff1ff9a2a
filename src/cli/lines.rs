//! `spritescope lines`.

use super::input::Input;
use super::{Outcome, output};
use crate::explain;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    input: Input,
}

pub fn run(options: Options) -> Outcome {
    let mut session = options.input.session()?;
    if !session.frame(0)?.in_sync {
        return Err("no sync: the board does not count out a whole frame, so it has no lines to list".into());
    }
    output::print_rows(&explain::lines(&mut session, 0)?)
}
