//! Reading a logic analyser's capture or a screenshot, and comparing it with the simulation.

mod sigrok;
mod table;
mod value_changes;

use std::io::{BufRead, BufReader, Read, Seek};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};

use super::image;
use super::import::LARGEST_FILE;
use crate::bench::{Layer, Session};
use crate::probe::compare::{Comparer, Comparison, Mismatch, Origin};

pub const MOST_SAMPLES: u64 = 100_000_000;
/// That many rows of sixteen channels.
pub const LARGEST_CAPTURE: u64 = 5 << 30;
const NOT_READ: &str = "open a sigrok .sr, a VCD, a CSV or a PNG";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Items of the form `CHANNEL=NET`.
    pub map: Vec<String>,
    pub frame: Option<u32>,
    /// For a screenshot. With none, it is of what the monitor shows.
    pub layer: Option<Layer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Compared {
    Capture(Comparison),
    Screenshot(Mismatch),
}

/// Goes by what the file holds, and not by its name. Errors are clauses about the file. `channels` gets the names of a
/// capture's channels even if it is then refused, so that they can be mapped.
pub fn compare(
    session: &mut Session,
    mut file: impl BufRead + Seek,
    settings: &Settings,
    channels: &mut Vec<String>,
) -> Result<Compared, String> {
    let start: Vec<u8> = file.fill_buf().map_err(unreadable)?.iter().copied().take(8).collect();
    if start.starts_with(b"\x89PNG") {
        return screenshot(session, file, settings).map(Compared::Screenshot);
    }
    let mut comparer = Comparer::new(session, &settings.map, settings.frame);
    let read = match &start[..] {
        [] => Err("is empty".into()),
        [b'P', b'K', 3, 4, ..] => sigrok::read(file, &mut comparer),
        [0xFF, 0xD8, ..] | [b'G', b'I', b'F', b'8', ..] | [b'B', b'M', _, _, _, _, 0, 0] => {
            Err("is a picture, but not a PNG; save the screenshot as one".into())
        }
        [0x1F, 0x8B, ..] => Err("is compressed with gzip; unpack it first".into()),
        _ => text(file, &mut comparer),
    };
    channels.clone_from(&comparer.names);
    read.and_then(|()| comparer.finish()).map(Compared::Capture)
}

fn text(file: impl Read, comparer: &mut Comparer) -> Result<(), String> {
    let mut text = BufReader::with_capacity(1 << 16, DecodeReaderBytesBuilder::new().strip_bom(true).build(file));
    let mut head: Vec<u8> = vec![];
    text.by_ref().take(1 << 12).read_to_end(&mut head).map_err(unreadable)?;
    if head.contains(&0) {
        return Err(format!("is not a kind of file that can be compared; {NOT_READ}"));
    }
    // Some writers put a line of their own before a VCD's first keyword.
    let keywords = ["$date", "$version", "$comment", "$timescale", "$scope", "$var"];
    let is_keyword = |&at: &usize| keywords.iter().any(|keyword| head[at..].starts_with(keyword.as_bytes()));
    match (0..head.len()).find(is_keyword) {
        // The parser drops a last word that has no line end after it.
        Some(first) => value_changes::read(head[first..].chain(text).chain(&b"\n"[..]), comparer),
        None => table::read(head.chain(text), comparer),
    }
}

fn screenshot(session: &mut Session, file: impl Read, settings: &Settings) -> Result<Mismatch, String> {
    let (mut bytes, screen) = (vec![], session.rig.screen());
    file.take(LARGEST_FILE).read_to_end(&mut bytes).map_err(unreadable)?;
    let (width, shot) = image::read_png(&bytes)?;
    let refusal = |cause: String| format!("cannot be compared: {cause}");
    let shown = *screen.layers.first().ok_or_else(|| refusal("this board makes no picture".into()))?;
    let layer = screen.layer(settings.layer.unwrap_or(shown)).map_err(refusal)?;
    let frame = session.frame(settings.frame.unwrap_or(0)).map_err(|halt| refusal(halt.to_string()))?;
    let ours = frame.picture(layer).filter(|_| frame.in_sync);
    let ours = ours.ok_or_else(|| refusal("the simulated board gives no sync, and so no picture".into()))?;
    Mismatch::between(&screen, ours, &ours.rgba(session.rig, session.scene()), width, &shot)
}

fn unreadable(error: impl std::fmt::Display) -> String {
    format!("cannot be read: {error}")
}

fn too_long() -> String {
    format!("has more than the limit of {} million samples; save a shorter stretch", MOST_SAMPLES / 1_000_000)
}

/// `24 MHz`, in hertz.
fn rate(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let size = [("g", 1e9), ("m", 1e6), ("k", 1e3)].iter().find(|it| unit.starts_with(it.0)).map_or(1.0, |it| it.1);
    number.trim().parse::<f64>().ok().map(|number| number * size).filter(|&rate| rate > 0.0)
}

/// From the note that our own traces carry.
fn origin(note: &str) -> Option<Origin> {
    let (before, after) = note.split_once(", from the start of line ")?;
    let line = after.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()?;
    let frame = before.rsplit_once("frame ")?.1.parse().ok().filter(|&frame| frame <= 1_000_000);
    Some(Origin { frame, line, by_dot: after.contains(super::vectors::ONCE_A_DOT) })
}
