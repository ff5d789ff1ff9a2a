//! A VCD, from an analyser or a simulator.

use std::io::{BufRead, ErrorKind};

use rustc_hash::FxHashMap;
use vcd::{Command, IdCode, ReferenceIndex, Value};

use super::{MOST_SAMPLES, origin, rate, too_long};
use crate::probe::compare::Comparer;

const MOST_SIGNALS: usize = 100_000;

pub fn read(file: impl BufRead, comparer: &mut Comparer) -> Result<(), String> {
    let mut parser = vcd::Parser::new(file);
    let mut next = || match parser.next().transpose() {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
        command => command.map_err(|error| format!("is not a sound VCD: {error}")),
    };
    let (mut signals, mut unit, mut notes) = (Vec::<(String, IdCode, u32)>::new(), None, String::new());
    loop {
        match next()?.ok_or("is a VCD that is cut short before its first value")? {
            Command::Comment(note) => notes += &note,
            Command::Timescale(count, size) => unit = Some(f64::from(count) * size.fraction()),
            Command::VarDef(_, size, code, name, Some(ReferenceIndex::BitSelect(bit))) => {
                signals.push((format!("{name}[{bit}]"), code, size))
            }
            Command::VarDef(_, size, code, name, _) => signals.push((name, code, size)),
            Command::Enddefinitions => break,
            _ => {}
        }
        if signals.len() > MOST_SIGNALS {
            return Err(format!("has more than the limit of {MOST_SIGNALS} signals"));
        }
    }
    let unit = unit.ok_or("has no $timescale, so its times mean nothing")?;
    // A simulator repeats a name in every module. The first is the outermost.
    let mut seen = rustc_hash::FxHashSet::default();
    signals.retain(|(name, ..)| seen.insert(name.clone()));
    let rate = notes.split_once(" channels at ").and_then(|(_, after)| rate(after));
    let widths = comparer.begin(signals.iter().map(|(name, ..)| name.clone()).collect(), rate, origin(&notes))?;
    let mut channels: FxHashMap<IdCode, Vec<usize>> = FxHashMap::default();
    for (channel, ((name, code, size), nets)) in signals.iter().zip(widths).enumerate().filter(|it| it.1.1 > 0) {
        if *size as usize != nets {
            return Err(format!("has {size} bits in {name}, for {nets} nets; map it to as many nets, or to nothing"));
        }
        channels.entry(*code).or_default().push(channel);
    }
    let mut times: u64 = 0;
    while let Some(command) = next()? {
        let (code, value) = match command {
            Command::Timestamp(_) if times >= MOST_SAMPLES => return Err(too_long()),
            Command::Timestamp(time) => {
                times += 1;
                comparer.tick(time as f64 * unit)?;
                continue;
            }
            Command::ChangeScalar(code, bit) => (code, number([bit])),
            Command::ChangeVector(code, bits) => (code, number(bits.iter())),
            _ => continue,
        };
        if let (Some(channels), Some(value)) = (channels.get(&code), value) {
            channels.iter().for_each(|&channel| comparer.set(channel, value));
        }
    }
    Ok(())
}

/// A floating bit reads high, and a lone one stands for a whole bus. An unknown value leaves the last one standing.
fn number(bits: impl IntoIterator<Item = Value>) -> Option<u32> {
    let mut bits = bits.into_iter().peekable();
    let above = if bits.peek() == Some(&Value::Z) { u32::MAX } else { 0 };
    bits.try_fold(above, |number, bit| (bit != Value::X).then_some(number << 1 | u32::from(bit != Value::V0)))
}
