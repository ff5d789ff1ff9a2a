//! `spritescope why`.

use super::input::Input;
use super::{Outcome, output};
use crate::bench::Layer;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    input: Input,
    /// The pixel's column, in the order the beam draws them
    #[arg(long, required_unless_present = "object", conflicts_with = "object")]
    x: Option<u32>,
    /// Explain what became of this record on the line, instead of a pixel
    #[arg(long, value_name = "RECORD")]
    object: Option<u32>,
    /// The picture line, on the scale of an object's Y (Game Boy: LY)
    #[arg(long, value_name = "Y")]
    line: u32,
    /// The frame of an animated scene or a program
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    frame: u32,
    /// The picture that the pixel is in [default: as for a .pgm]
    #[arg(long, ignore_case = true)]
    layer: Option<Layer>,
}

pub fn run(options: Options) -> Outcome {
    let family = options.input.board.need_family()?;
    let mut session = options.input.session()?;
    let layer = session.rig.screen().layer(options.layer.unwrap_or(Layer::Sprites))?;
    let enquiry = family.enquire(&mut session, options.frame, options.line)?;
    output::print(&match options.object {
        Some(record) => serde_json::to_string_pretty(&enquiry.object(record)?)?,
        None => serde_json::to_string_pretty(&enquiry.pixel(options.x.unwrap_or_default(), layer)?)?,
    })
}
