//! The presses of a program's keys: `start@480`, or `right@500-620`.

use std::collections::BTreeMap;
use std::ops::Range;

/// Long enough for any game to notice.
const PRESS_FRAMES: u32 = 10;
/// An hour of play. A Verilog test bench lists each frame up to the last press.
const LAST_FRAME: u32 = 216_000;

/// The keys that are down from each frame on.
pub fn parse(names: [&str; 8], presses: &[String]) -> Result<BTreeMap<u32, u8>, String> {
    let presses: Vec<(u8, Range<u32>)> = presses.iter().map(|text| press(names, text)).collect::<Result<_, _>>()?;
    let down = |frame| presses.iter().filter(|(_, frames)| frames.contains(&frame)).fold(0, |all, (key, _)| all | key);
    Ok(presses.iter().flat_map(|(_, frames)| [frames.start, frames.end]).map(|frame| (frame, down(frame))).collect())
}

fn press(names: [&str; 8], text: &str) -> Result<(u8, Range<u32>), String> {
    let misspelt = || format!("write KEY@FRAME or KEY@FRAME-LAST, not “{text}”");
    let (name, frames) = text.split_once('@').ok_or_else(misspelt)?;
    let key = names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
    let key = key.ok_or_else(|| format!("there is no key “{name}”; the keys are {}", names.join(", ")))?;
    let number = |text: &str| text.trim().parse::<u32>().map_err(|_| misspelt());
    let frames = match frames.split_once('-') {
        Some((first, last)) => number(first)?..number(last)?.saturating_add(1),
        None => number(frames)?..number(frames)?.saturating_add(PRESS_FRAMES),
    };
    match frames {
        _ if frames.end > LAST_FRAME => Err(format!("a key can be down only in the first {LAST_FRAME} frames")),
        _ if frames.is_empty() => Err(misspelt()),
        _ => Ok((1 << key, frames)),
    }
}
