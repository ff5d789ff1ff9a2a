//! `spritescope run`.

use std::path::PathBuf;

use super::input::Input;
use super::{Outcome, output};
use crate::bench::{Instant, Picture, Session};
use crate::families::programs::Event;
use crate::files::{image, import};

/// About a second, and about a minute.
const FRAMES: u32 = 60;
const FRAMES_TO_BREAKPOINT: u32 = 3_600;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    input: Input,
    /// Stop after this many frames [default: 60, or 3600 with --until-breakpoint]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Stop sooner if the program reaches LD B,B
    #[arg(long)]
    until_breakpoint: bool,
    /// Print the byte at this address, such as 0xFF82; may be repeated
    #[arg(long, value_name = "ADDR", value_parser = parse_address)]
    peek: Vec<u16>,
    /// Write the last whole frame: a .png in colour, or a .pgm of raw values
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

/// Digits with a letter among them can only be hex.
fn parse_address(text: &str) -> Result<u16, String> {
    let number = import::parse_number(text).or_else(|| u32::from_str_radix(text, 16).ok());
    number.and_then(|number| number.try_into().ok()).ok_or_else(|| "write an address from 0 to 0xFFFF".into())
}

pub fn run(options: Options) -> Outcome {
    let out = options.out.as_deref();
    let extension = out.map(|out| output::extension(out, &["png", "pgm"])).transpose()?;
    out.map(|out| options.input.check_not_among_files(out)).transpose()?;
    let programs = options.input.board.programs()?;
    let mut session = options.input.session()?;
    if session.scene().program.is_none() {
        return Err("there is no program to run; give one with --program FILE".into());
    }

    let frames = options.frames.unwrap_or(if options.until_breakpoint { FRAMES_TO_BREAKPOINT } else { FRAMES });
    let mut breakpoint = None;
    if options.until_breakpoint {
        breakpoint = programs.run_until(&mut session, Event::Breakpoint, Instant::default(), frames)?;
    } else {
        (0..frames).try_for_each(|number| session.frame(number).map(drop))?;
    }
    let end = breakpoint.unwrap_or(Instant { frame: frames, line: 0, dot: 0 });
    let inspection = programs.inspect(&mut session, end, &options.peek)?;
    if let Some(out) = out {
        let picture = last_whole_picture(&mut session, end)?;
        let bytes = match extension {
            Some("png") => image::png(picture.width, picture.height, &picture.rgba(session.rig, session.scene()))?,
            _ => image::pgm(&picture),
        };
        output::write_file(out, &bytes)?;
    }

    // Written out, to keep the order of the keys.
    let registers = inspection.registers.iter().map(|(name, value)| format!("\"{name}\": {value}"));
    let mut memory: Vec<String> = vec![];
    for (address, byte) in options.peek.iter().zip(inspection.memory) {
        let entry = format!("\"0x{address:04X}\": {byte}");
        memory.extend((!memory.contains(&entry)).then_some(entry));
    }
    output::print(&format!(
        "{{\"stopped\": \"{}\", \"frame\": {}, \"registers\": {{{}}}, \"memory\": {{{}}}}}",
        if breakpoint.is_some() { "breakpoint" } else { "frames" },
        end.frame,
        registers.collect::<Vec<String>>().join(", "),
        memory.join(", ")
    ))
}

/// Before frame 0 the screen is blank.
fn last_whole_picture(session: &mut Session, end: Instant) -> Outcome<Picture> {
    let number = if end.line >= session.board.screen.lines.end { Some(end.frame) } else { end.frame.checked_sub(1) };
    let mut frame = session.frame(number.unwrap_or(0))?;
    if !frame.in_sync {
        return Err("no sync: the monitor does not get the pulses it needs, so there is no picture".into());
    }
    let mut picture = frame.pictures.swap_remove(0);
    if number.is_none() {
        picture.pixels.fill(0);
    }
    Ok(picture)
}
