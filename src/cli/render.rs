//! `spritescope render`.

use std::io::IsTerminal;
use std::path::PathBuf;

use super::input::Input;
use super::pace::PaceOptions;
use super::{Outcome, output};
use crate::bench::Layer;
use crate::files::image;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    pace: PaceOptions,
    /// [default: what the monitor shows for a .png, sprites for a .pgm]
    #[arg(long, ignore_case = true)]
    layer: Option<Layer>,
    /// Simulate this many frames after power-up, and write the last
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// The same by the frame's number, which counts from 0
    #[arg(long, conflicts_with = "frames", value_parser = clap::value_parser!(u32).range(..1_000_000))]
    frame: Option<u32>,
    /// A .png in colour, or a .pgm of raw values
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(options: Options) -> Outcome {
    let in_colour = output::extension(&options.out, &["png", "pgm"])? == "png";
    options.input.check_not_among_files(&options.out)?;
    options.input.board.need_family()?;
    let mut session = options.input.session_at(options.pace.pace()?)?;
    let screen = session.rig.screen();
    let layer = match options.layer {
        None if in_colour => screen.layers[0],
        asked => screen.layer(asked.unwrap_or(Layer::Sprites))?,
    };

    let frames = options.frame.map_or(options.frames, |number| number + 1);
    let shows_progress = frames > 1 && std::io::stderr().is_terminal();
    let mut frame = session.frame(0)?;
    for number in 1..frames {
        frame = session.frame(number)?;
        if shows_progress {
            let end = if number + 1 == frames { "\n" } else { "" };
            output::tell(&format!("\rframe {} of {}{end}", number + 1, frames));
        }
    }
    if let Some(miss) = session.first_miss(frames - 1)? {
        output::warn(&miss.sentence(session.board, session.timing));
    }
    if !frame.in_sync {
        return Err("no sync: the monitor does not get the pulses it needs, so there is no picture".into());
    }
    let picture = frame.picture(layer).ok_or("the monitor did not record that layer")?;
    let bytes = match in_colour {
        true => image::png(picture.width, picture.height, &picture.rgba(session.rig, session.scene()))?,
        false => image::pgm(picture),
    };
    output::write_file(&options.out, &bytes)
}
