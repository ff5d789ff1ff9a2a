//! `spritescope why`.

use super::Outcome;

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_options: Options) -> Outcome {
    Err("not written yet".into())
}
