//! `spritescope compare`.

use std::io::BufReader;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::input::Input;
use super::{Outcome, output};
use crate::bench::Layer;
use crate::circuit::netlist::Board;
use crate::files::capture::{self, Compared, LARGEST_CAPTURE, Settings};
use crate::probe::compare::{Comparison, Departure};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    input: Input,
    /// A sigrok .sr, a VCD, a logic analyser's CSV, or a PNG screenshot
    #[arg(long, value_name = "FILE")]
    with: PathBuf,
    /// The net, pin or bus that a channel is on, or nothing to leave it out; may be repeated
    #[arg(long, value_name = "CHANNEL=NET")]
    map: Vec<String>,
    /// The frame of an animated scene or a program that the file begins in [default: 0]
    #[arg(long, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    frame: Option<u32>,
    /// The picture that a screenshot is of [default: what the monitor shows]
    #[arg(long, ignore_case = true)]
    layer: Option<Layer>,
}

pub fn run(Options { input, with, map, frame, layer }: Options) -> Outcome {
    let about = |cause: String| format!("{}: {cause}", with.display());
    let file = std::fs::File::open(&with).map_err(|error| about(error.to_string()))?;
    if file.metadata()?.len() > LARGEST_CAPTURE {
        return Err(about(format!("is larger than the limit of {} GB for a capture", LARGEST_CAPTURE >> 30)).into());
    }
    let (mut session, settings) = (input.session()?, Settings { map, frame, layer });
    let answer = match capture::compare(&mut session, BufReader::new(file), &settings, &mut vec![]).map_err(about)? {
        Compared::Capture(comparison) => report(session.board, &comparison),
        Compared::Screenshot(mismatch) => {
            let first = mismatch.pixels().next().map(|(x, line)| json!({"line": line, "x": x}));
            json!({"same": first.is_none(), "first": first, "pixels": mismatch.count()})
        }
    };
    output::print(&serde_json::to_string_pretty(&answer)?)
}

fn report(board: &Board, comparison: &Comparison) -> Value {
    let dot = |half: u32| if half.is_multiple_of(2) { json!(half / 2) } else { json!(f64::from(half) / 2.0) };
    let departure = |Departure { frame, line, half, net, chip, should_be_high, seconds }| {
        json!({
            "frame": frame, "line": line, "dot": dot(half), "net": board[net].name,
            "chip": chip.map(|chip| &board[chip].name), "expected": u8::from(should_be_high), "seconds": seconds,
        })
    };
    let (compared, left_out): (Vec<_>, Vec<_>) = comparison.channels.iter().partition(|it| !it.nets.is_empty());
    let channels = compared.iter().map(|channel| {
        json!({
            "channel": channel.name, "nets": Vec::from_iter(channel.nets.iter().map(|&net| &board[net].name)),
            "depends_on_data": channel.depends_on_data, "first": channel.first.map(departure),
        })
    });
    let (frame, line, half) = comparison.start;
    json!({
        "same": comparison.first.is_none(),
        "first": comparison.first.map(departure),
        "start": {"frame": frame, "line": line, "dot": dot(half), "certain": comparison.is_certain},
        "drift_ppm": comparison.drift,
        "seconds": comparison.seconds,
        "seconds_compared": comparison.seconds_compared,
        "channels": Vec::from_iter(channels),
        "left_out": Vec::from_iter(left_out.iter().map(|channel| &channel.name)),
    })
}
