//! `spritescope bench`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::json;

use super::input::Input;
use super::{Outcome, output};
use crate::bench::{Session, perform};
use crate::circuit::netlist::{Connection, NetId};
use crate::circuit::sim::{Cell, Circuit, Engine, Reference, State, Unsettled, fast};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Choice {
    Fast,
    Reference,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    input: Input,
    #[arg(long, ignore_case = true, default_value = "fast")]
    engine: Choice,
    /// Seconds of frames to run first, in which the fast engine generates its code
    #[arg(long, value_name = "SECONDS", default_value = "8", value_parser = parse_seconds)]
    warm_up: Duration,
    /// Seconds of frames to time
    #[arg(long, default_value = "3", value_parser = parse_seconds)]
    seconds: Duration,
    /// Time a synthetic board made of this many copies of the real one, holding the scene's first frame
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=20))]
    copies: Option<u32>,
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "write a number of seconds, such as 2.5".into())
}

impl Choice {
    fn engine(self, circuit: &Arc<Circuit>, state: &State) -> Box<dyn Engine> {
        match self {
            Self::Fast => fast::engine(circuit, state),
            Self::Reference => Box::new(Reference::new(circuit, state)),
        }
    }
}

pub fn run(options: Options) -> Outcome {
    let session: Session = options.input.session()?;
    let (board, scene, timing) = (session.board, session.scene(), session.board.timing);
    let oscillation = |unsettled: Unsettled| unsettled.describe(board);
    let mut engine = options.engine.engine(&session.circuit, session.powered_state());
    perform(&mut *engine, &session.rig.power_up(scene, 0)).map_err(oscillation)?;
    if let Some(copies) = options.copies {
        let (circuit, state) = side_by_side(&session.circuit, &engine.snapshot(), copies);
        engine = options.engine.engine(&Arc::new(circuit), &state);
    }
    let mut line = |frame: u32, line: u32| match options.copies {
        None => perform(&mut *engine, &session.rig.line(scene, frame, line)).map_err(oscillation),
        Some(_) => engine.run(timing.edges_per_line()).map_err(|_| "the circuit never settles".into()),
    };

    let mut frame = 0;
    let mut run_for = |length: Duration| -> Outcome<(u32, f64)> {
        let (start, first) = (Instant::now(), frame);
        while frame == first || start.elapsed() < length {
            (0..timing.lines).try_for_each(|number| line(frame, number))?;
            frame += 1;
        }
        Ok((frame - first, start.elapsed().as_secs_f64()))
    };
    run_for(options.warm_up)?;
    let (frames, seconds) = run_for(options.seconds)?;
    let dots_per_frame = timing.dots * timing.lines;
    let rate = f64::from(frames) * f64::from(dots_per_frame) / seconds;
    let report = json!({
        "frames": frames,
        "seconds": seconds,
        "dots_per_frame": dots_per_frame,
        "dots_per_second": rate.round() as u64,
        "share_of_real_speed": rate / timing.dots_per_second(),
    });
    output::print(&report.to_string())
}

/// One circuit that holds several copies of another, each with nets, registers and memories of its own.
fn side_by_side(circuit: &Circuit, state: &State, copies: u32) -> (Circuit, State) {
    let mut all = Circuit { cells: vec![], rests: vec![], delayed: vec![] };
    let mut joined = State { levels: vec![], registers: vec![], memories: vec![] };
    for _ in 0..copies {
        let moved = |net: NetId| NetId(net.0 + joined.levels.len() as u32);
        let input = |input: &Connection| input.net().map_or(*input, |net| Connection::Net(moved(net)));
        all.cells.extend(circuit.cells.iter().map(|cell| Cell {
            inputs: cell.inputs.iter().map(input).collect(),
            outputs: cell.outputs.iter().map(|&(pin, net)| (pin, moved(net))).collect(),
            first_register: cell.first_register + joined.registers.len() as u32,
            first_memory: cell.first_memory + joined.memories.len() as u32,
            ..*cell
        }));
        all.rests.extend(&circuit.rests);
        joined.levels.extend(&state.levels);
        joined.registers.extend(&state.registers);
        joined.memories.extend_from_slice(&state.memories);
    }
    (all, joined)
}
