//! `spritescope why`.

use super::input::Input;
use super::pace::{PaceOptions, check_line};
use super::{Outcome, output};
use crate::bench::{Layer, OVERHANG_DOTS};
use crate::probe::timing::Tracer;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    pace: PaceOptions,
    /// The pixel's column, in the order the beam draws them
    #[arg(long, required_unless_present_any = ["object", "net"], conflicts_with = "object")]
    x: Option<u32>,
    /// Explain what became of this record on the line, instead of a pixel
    #[arg(long, value_name = "RECORD")]
    object: Option<u32>,
    /// Explain why this net has its level, and what last changed it
    #[arg(long, requires = "dot", conflicts_with_all = ["x", "object", "layer"])]
    net: Option<String>,
    /// The dot at which to look at the net, such as 108 or 108.5
    #[arg(long, requires = "net", conflicts_with_all = ["x", "object"])]
    dot: Option<f64>,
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
    if let (Some(net), Some(dot)) = (&options.net, options.dot) {
        return explain_net(&options, net, dot);
    }
    if options.pace.pace()?.is_real() {
        return Err("real delays are only for --net: a pixel or a sprite is explained with unit delays".into());
    }
    let family = options.input.board.need_family()?;
    let mut session = options.input.session()?;
    let layer = session.rig.screen().layer(options.layer.unwrap_or(Layer::Sprites))?;
    let enquiry = family.enquire(&mut session, options.frame, options.line)?;
    output::print(&match options.object {
        Some(record) => serde_json::to_string_pretty(&enquiry.object(record)?)?,
        None => serde_json::to_string_pretty(&enquiry.pixel(options.x.unwrap_or_default(), layer)?)?,
    })
}

fn explain_net(options: &Options, name: &str, dot: f64) -> Outcome {
    let board = options.input.changed_board()?;
    let net = board.names().net(name).map_err(|miss| format!("--net: {miss}"))?;
    check_line(board, options.line)?;
    let dots = board.timing.dots + OVERHANG_DOTS;
    if !(0.0..f64::from(dots)).contains(&dot) || (2.0 * dot).fract() != 0.0 {
        return Err(format!("there is no dot {dot}: a line has dots 0 to {}.5, in halves", dots - 1).into());
    }
    let mut session = options.input.session_at(options.pace.pace()?)?;
    let (tracer, line) = (Tracer::of(&session, &board.figures()?), session.line(options.frame, options.line)?);
    let causes = tracer.causes(&line.recording, net, line.at_half((2.0 * dot) as u32));
    output::print(&serde_json::to_string_pretty(&serde_json::json!({
        "net": board[net].name,
        "line": options.line,
        "dot": dot,
        "level": u8::from(causes.level[0].is_high),
        "because": tracer.causes_json(&causes.level),
        "last_change": tracer.causes_json(&causes.change),
    }))?)
}
