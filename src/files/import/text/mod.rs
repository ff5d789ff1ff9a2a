//! Memory written as text, in the forms that debuggers, tools and programmers write it.

mod bare;
mod listing;
mod records;
mod rows;

use super::dump::ADDRESS_SPACE;
use super::dump::Dump;
use crate::families::memory_map::MemoryMap;

/// All 64 KB, at a commented record a line, is under 1 MB.
const LONGEST: usize = 4 << 20;
/// A few characters can ask for many bytes, so the bytes have a limit of their own.
const MOST_BYTES: usize = 4 * ADDRESS_SPACE;

/// A line's number and its text.
type Line<'a> = (usize, &'a str);

/// Each run of memory in the text. There is none if the text holds no bytes in any form.
pub fn parse(text: &str, map: &MemoryMap) -> Result<Vec<Dump>, String> {
    if text.len() > LONGEST {
        return Err(format!("is longer than the limit of {} MB for a dump as text", LONGEST >> 20));
    }
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(without_markup));
    let lines: Vec<Line> = lines.filter(|line| !line.1.is_empty()).collect();
    // The stricter forms go first, since their words also look like hex.
    for read in [records::read, listing::assembler, rows::read, listing::array, bare::read] {
        let dumps = read(&lines, map)?;
        if !dumps.is_empty() {
            return Ok(dumps);
        }
    }
    Ok(vec![])
}

/// Takes off what forums, chat and mail put around quoted code.
fn without_markup(mut line: &str) -> &str {
    for (opening, end, closing) in [("[code", ']', "[/code"), ("[quote", ']', "[/quote"), ("<pre", '>', "</pre")]
        .into_iter()
        .chain([("<code", '>', "</code")])
    {
        let lower = line.to_ascii_lowercase();
        let start = lower.find(opening).and_then(|tag| Some(tag + lower[tag..].find(end)? + 1)).unwrap_or(0);
        line = &line[start..lower[start..].find(closing).map_or(line.len(), |tag| start + tag)];
    }
    line.trim_start_matches(|c: char| c.is_whitespace() || ">`\x1A".contains(c)).trim_end().trim_end_matches('`')
}

fn is_hex(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn is_hex_byte(word: &str) -> bool {
    word.len() == 2 && is_hex(word)
}

/// One with a 0 in front is more likely hex or octal.
fn decimal_byte(word: &str) -> Option<u8> {
    word.parse().ok().filter(|byte: &u8| byte.to_string() == word)
}

/// The digits of `0x8F`, `$8F` or `8Fh`.
fn marked_hex(word: &str) -> Option<&str> {
    let after_prefix = ["0x", "0X", "$"].iter().find_map(|prefix| word.strip_prefix(prefix));
    after_prefix.or(word.strip_suffix(['h', 'H'])).filter(|digits| is_hex(digits))
}

/// `NAME=VALUE`, as a link and the command line set a register.
pub fn parse_register(text: &str) -> Result<(String, u32), String> {
    let parsed = text.split_once('=').and_then(|(name, value)| Some((name.into(), parse_number(value)?)));
    parsed.ok_or_else(|| "write NAME=VALUE, with the value in decimal or in hex as 0x8F".into())
}

/// A number as programmers type it: decimal, hex as `0x8F`, `$8F` or `8Fh`, or binary as `0b101` or `%101`.
pub fn parse_number(text: &str) -> Option<u32> {
    let text = text.trim();
    match (marked_hex(text), ["0b", "0B", "%"].iter().find_map(|prefix| text.strip_prefix(prefix))) {
        (Some(digits), _) => u32::from_str_radix(digits, 16).ok(),
        (_, Some(digits)) => u32::from_str_radix(digits, 2).ok(),
        _ => text.parse().ok(),
    }
}

fn bytes_of(group: &str) -> impl DoubleEndedIterator<Item = u8> {
    (0..group.len() / 2).map(|index| u8::from_str_radix(&group[2 * index..][..2], 16).expect("checked to be hex"))
}

/// Enough of a word to find it by.
fn quoted(word: &str) -> String {
    format!("“{}”", word.chars().take(20).collect::<String>())
}

fn check_total(line: usize, bytes: usize) -> Result<(), String> {
    match bytes > MOST_BYTES {
        true => Err(format!("line {line}: the text gives more than the limit of {} KB of memory", MOST_BYTES >> 10)),
        false => Ok(()),
    }
}

/// The lines without their `/* */` comments, or what follows any of `marks`.
fn without_comments(lines: &[Line], marks: &[&str]) -> Vec<(usize, String)> {
    let mut in_comment = false;
    let strip = |&(line, mut rest): &Line| {
        let mut code = String::new();
        while let Some(letter) = rest.chars().next() {
            let delimiter = if in_comment { "*/" } else { "/*" };
            if let Some(after) = rest.strip_prefix(delimiter) {
                (in_comment, rest) = (!in_comment, after);
                code.push(' ');
            } else if !in_comment && marks.iter().any(|mark| rest.starts_with(mark)) {
                break;
            } else {
                code.extend((!in_comment).then_some(letter));
                rest = &rest[letter.len_utf8()..];
            }
        }
        (line, code)
    };
    lines.iter().map(strip).collect()
}

/// Sections with no addresses are several dumps if each has the length of one, and otherwise parts of one.
fn by_length(mut sections: Vec<Vec<u8>>, map: &MemoryMap) -> Vec<Dump> {
    sections.retain(|bytes| !bytes.is_empty());
    if !sections.iter().all(|bytes| map.knows_length(bytes.len())) {
        sections = vec![sections.concat()];
    }
    sections.into_iter().map(Dump::unplaced).collect()
}

/// Sorts runs that have addresses, and joins those that meet.
fn joined(mut runs: Vec<Dump>) -> Result<Vec<Dump>, String> {
    runs.sort_by_key(|run| run.start);
    let mut dumps: Vec<Dump> = vec![];
    for run in runs {
        match dumps.last_mut().and_then(|last| Some((last.addresses()?.end, run.start?, last))) {
            Some((end, start, last)) if start < end => {
                return Err(format!("line {}: address {start:04X} is repeated", run.line.max(last.line)));
            }
            Some((end, start, last)) if start == end => last.bytes.extend(run.bytes),
            _ => dumps.push(run),
        }
    }
    Ok(dumps)
}

fn check_address(line: usize, address: usize) -> Result<(), String> {
    match address > ADDRESS_SPACE {
        true => Err(format!("line {line}: address {address:X} is past the end of a 64 KB memory")),
        false => Ok(()),
    }
}
