//! `spritescope trace`.

use std::path::PathBuf;

use super::input::Input;
use super::pace::PaceOptions;
use super::{Outcome, output};
use crate::bench::LineRecording;
use crate::files::trace::Trace;
use crate::files::vectors::{Step, Vectors};
use crate::probe::analyser::{Signal, Timebase, Wave};

/// Lines times signals. It keeps a CSV under a few hundred megabytes.
const MOST_SIGNAL_LINES: usize = 10_000;
/// The frames that a sampled trace may last.
const MOST_FRAMES: u32 = 600;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    pace: PaceOptions,
    /// The first line to record
    #[arg(long, value_name = "Y", default_value_t = 0)]
    line: u32,
    /// How many lines to record. A board that runs free goes on into the following frames
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    lines: u32,
    /// The frame of an animated scene or a program
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    frame: u32,
    /// Nets and buses, such as /MATCH,2E.8,DF0..7,V=V1+V2+V4 [default: every net]
    #[arg(long, value_name = "A,B")]
    nets: Vec<String>,
    /// Write a row at even steps, as test vectors, and not one for each change
    #[arg(long, value_name = "STEP", ignore_case = true)]
    sample: Option<Step>,
    /// Write what PulseView and sigrok-cli can open: even steps, and a channel for each bit
    #[arg(long)]
    sigrok: bool,
    /// A .vcd or a .csv, or a .sr for PulseView
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(options: Options) -> Outcome {
    let Options { input, line, frame, .. } = &options;
    let board = input.changed_board()?;
    let is_session = options.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sr"));
    let extension = if is_session { "sr" } else { output::extension(&options.out, &["vcd", "csv"])? };
    let step = options.sample.or((options.sigrok || is_session).then_some(Step::Edge));
    input.check_not_among_files(&options.out)?;
    let last = line.saturating_add(options.lines - 1);
    let lines = board.timing.lines;
    let furthest = if board.family.is_some() && step.is_none() { last } else { *line };
    if furthest >= lines {
        return Err(
            format!("there is no line {furthest}: {} has lines 0 to {}", board.title, board.timing.lines - 1).into()
        );
    }
    let signals: Vec<Signal> = match options.nets.is_empty() {
        true => board.net_ids().filter(|&net| !board[net].unused).map(|net| Signal::net(board, net)).collect(),
        false => Signal::parse_list(board, &options.nets.join(","))?,
    };
    if signals.is_empty() {
        return Err("--nets names no net".into());
    }
    if step.is_some() && options.lines.div_ceil(lines) > MOST_FRAMES {
        return Err(format!("a sampled trace can be {MOST_FRAMES} frames of {lines} lines at most").into());
    }
    if step.is_none() && signals.len() * options.lines as usize > MOST_SIGNAL_LINES {
        let advice = "choose fewer with --nets, or use --sample";
        let (count, most) = (signals.len(), MOST_SIGNAL_LINES / signals.len());
        return Err(format!("a trace of {count} signals can be {most} lines long at most; {advice}").into());
    }

    let mut session = input.session_at(options.pace.pace()?)?;
    if board.family.is_some() && !session.frame(*frame)?.in_sync {
        output::tell(
            "spritescope: no sync: the monitor shows no picture, and lines are counted from the crystal alone\n",
        );
    }
    if let Some(miss) = session.first_miss(*frame)? {
        output::warn(&miss.sentence(board, session.timing));
    }
    if let Some(step) = step {
        let vectors =
            Vectors { session: &mut session, signals, step, frame: *frame, line: *line, lines: options.lines };
        return output::write_stream(&options.out, |out| match extension {
            "sr" => vectors.sigrok(out),
            "vcd" => vectors.vcd(out),
            _ if options.sigrok => vectors.sigrok_csv(out),
            _ => vectors.csv(out),
        });
    }
    let mut waves = vec![Wave::default(); signals.len()];
    for line in *line..=last {
        let recorded = LineRecording { line, ..session.line(frame + line / lines, line % lines)? };
        let pieces = Wave::of_rows(&signals, &recorded, Timebase(session.timing));
        waves.iter_mut().zip(pieces).for_each(|(wave, piece)| wave.extend(piece.changes));
    }
    let trace = Trace {
        board,
        timing: session.timing,
        frame: *frame,
        lines: *line..=last,
        rows: signals.into_iter().zip(waves).collect(),
    };
    output::write_file(&options.out, &if extension == "vcd" { trace.vcd()? } else { trace.csv()? })
}
