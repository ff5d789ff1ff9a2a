//! A CSV with a row for each sample or each change, as analysers and spreadsheets save it.

use std::io::{BufRead, Read};

use super::{MOST_SAMPLES, NOT_READ, origin, rate, too_long, unreadable};
use crate::probe::compare::{Comparer, Origin};

/// Titles, comments and the header must end within this many bytes.
const LONGEST_HEAD: u64 = 1 << 20;
/// Columns that say when a row is, and are no channels.
const WHEN: [&str; 6] = ["frame", "line", "dot", "gate_delays", "sample", "samples"];

/// All that comes before the samples, and their first row.
struct Head {
    notes: Vec<String>,
    separator: u8,
    names: Vec<String>,
    first_row: String,
    lines: u64,
}

fn cells(line: &str, separator: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).delimiter(separator).from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| cell.trim().trim_matches('"').to_string()).collect()
}

fn number(cell: &str) -> Option<f64> {
    cell.parse().or_else(|_| cell.replace(',', ".").replace('−', "-").parse()).ok().filter(|it: &f64| it.is_finite())
}

fn level(cell: &[u8]) -> Option<u32> {
    if let [digit @ b'0'..=b'9'] = cell {
        return Some(u32::from(digit - b'0'));
    }
    match str::from_utf8(cell).ok()?.trim().trim_matches('"').to_lowercase().as_str() {
        "true" | "high" | "h" => Some(1),
        "false" | "low" | "l" => Some(0),
        hex if hex.starts_with("0x") => u32::from_str_radix(&hex[2..], 16).ok(),
        text => number(text).filter(|value| value.fract() == 0.0 && *value >= 0.0).map(|value| value as u32),
    }
}

/// The header is the last line of words before the first row that is mostly numbers.
fn head(file: &mut impl BufRead) -> Result<Head, String> {
    let (mut file, mut notes, mut lines) = (file.take(LONGEST_HEAD), Vec::<String>::new(), 0);
    loop {
        let mut bytes: Vec<u8> = vec![];
        for byte in file.by_ref().bytes() {
            bytes.push(byte.map_err(unreadable)?);
            if matches!(bytes.last(), Some(b'\n' | b'\r')) {
                break;
            }
        }
        if bytes.is_empty() {
            return Err(format!("has no header with rows of samples below it; {NOT_READ}"));
        }
        let line = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        let is_row = |separator: &u8| {
            let cells: Vec<String> = cells(&line, *separator).into_iter().filter(|cell| !cell.is_empty()).collect();
            let numbers = cells.iter().filter(|cell| number(cell).is_some() || level(cell.as_bytes()).is_some());
            !cells.is_empty() && 2 * numbers.count() >= cells.len() && time_unit(&cells[0]).is_none()
        };
        if let Some(header) = notes.iter().rfind(|note| !note.starts_with('#') && !note.starts_with("; ")) {
            let count = |separator: &u8| cells(header, *separator).len();
            let separator = b"|\t;,".iter().copied().max_by_key(count).unwrap_or(b',');
            if is_row(&separator) && cells(&line, separator).len() + 1 >= count(&separator) {
                let names = cells(header, separator);
                return Ok(Head { notes, separator, names, first_row: line, lines });
            }
        }
        lines += u64::from(line.ends_with('\n'));
        if line.contains(char::is_alphanumeric) {
            notes.push(line.trim_end_matches(['\r', '\n']).into());
        }
    }
}

/// The seconds in one of a column's units, if it is the time.
fn time_unit(name: &str) -> Option<f64> {
    let name = name.to_lowercase();
    let words: Vec<&str> = name.split(|letter: char| !letter.is_alphabetic()).collect();
    let units = [("ps", "pico", 1e-12), ("ns", "nano", 1e-9), ("us", "micro", 1e-6), ("ms", "milli", 1e-3)];
    let names_unit = |&(short, long, _): &(&str, &str, f64)| {
        words.iter().any(|word| word.replace(['µ', 'μ'], "u") == short || word.starts_with(long))
    };
    let is_time = ["t", "time", "timestamp"].contains(&words[0]) || words[0].ends_with("seconds");
    is_time.then(|| units.into_iter().find(names_unit).map_or(1.0, |(.., size)| size))
}

pub fn read(mut file: impl BufRead, comparer: &mut Comparer) -> Result<(), String> {
    let Head { notes, separator, mut names, first_row, lines } = head(&mut file)?;
    let after = |mark: &str| notes.iter().find_map(|note| Some(note.split_once(mark)?.1));
    // sigrok heads every column "logic", and names the channels in a comment.
    let listed = after("Channels (").and_then(|rest| rest.split_once(": ")).map(|(_, list)| list.split(", "));
    let unnamed = names.iter_mut().filter(|name| *name == "logic");
    unnamed.zip(listed.into_iter().flatten()).for_each(|(name, listed)| *name = listed.into());
    let column =
        |wanted: &str| names.iter().position(|name| name.replace([' ', '-'], "_").eq_ignore_ascii_case(wanted));
    let time = names.iter().enumerate().find_map(|(column, name)| Some((column, time_unit(name)?)));
    let rate = ["Samplerate:", "Sample rate:"].into_iter().find_map(after).and_then(rate);
    if time.is_none() && rate.is_none() {
        return Err("has no time column and does not give its sample rate; save it with the times, or as a VCD".into());
    }
    let first = cells(&first_row, separator);
    let stated = |name: &str| level(first.get(column(name)?)?.as_bytes());
    let by_columns = stated("line").filter(|_| stated("dot") == Some(0)).map(|line| Origin {
        frame: stated("frame").filter(|&frame| frame <= 1_000_000),
        line,
        by_dot: column("gate_delays").is_none(),
    });
    let when: Vec<usize> = WHEN.into_iter().filter_map(column).collect();
    let is_channel =
        |&at: &usize| time.is_none_or(|(column, _)| column != at) && !names[at].is_empty() && !when.contains(&at);
    let columns: Vec<usize> = (0..names.len()).filter(is_channel).collect();
    let origin = notes.iter().find_map(|note| origin(note)).or(by_columns);
    let widths = comparer.begin(columns.iter().map(|&column| names[column].clone()).collect(), rate, origin)?;

    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).delimiter(separator);
    let (mut reader, mut record) = (reader.from_reader(first_row.as_bytes().chain(file)), csv::ByteRecord::new());
    let mut rows: u64 = 0;
    while reader.read_byte_record(&mut record).map_err(unreadable)? {
        if record.as_slice().trim_ascii().is_empty() || record.as_slice().starts_with(b"# ") {
            continue;
        } else if rows >= MOST_SAMPLES {
            return Err(too_long());
        }
        let line = lines + record.position().map_or(0, csv::Position::line);
        let cell = |column: usize| record.get(column).unwrap_or_default();
        let misfit = |column: usize, wanted: &str| {
            let found: String = String::from_utf8_lossy(cell(column)).chars().take(40).collect();
            format!("line {line}: {} is “{found}”, which is not {wanted}", names[column])
        };
        let seconds = match time {
            Some((column, unit)) => {
                let text = str::from_utf8(cell(column)).unwrap_or_default().trim().trim_matches('"');
                unit * number(text).ok_or_else(|| misfit(column, "a time"))?
            }
            None => rows as f64 / rate.unwrap_or(1.0),
        };
        comparer.tick(seconds).map_err(|cause| format!("line {line}: {cause}"))?;
        for (channel, (&column, &nets)) in columns.iter().zip(&widths).enumerate().filter(|it| *it.1.1 > 0) {
            let value = level(cell(column)).filter(|&value| u64::from(value) >> nets == 0);
            let wanted = if nets == 1 { "0 or 1" } else { "a whole number that fits its nets" };
            comparer.set(channel, value.ok_or_else(|| misfit(column, wanted))?);
        }
        rows += 1;
    }
    Ok(())
}
