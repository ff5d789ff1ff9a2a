//! Intel HEX and Motorola S-records, as linkers and EPROM programmers write them.

use super::{Dump, Line, MemoryMap, check_address, is_hex, joined};

pub fn read(lines: &[Line], _: &MemoryMap) -> Result<Vec<Dump>, String> {
    let is_record = |text: &str| text.len() >= 10 && text.strip_prefix([':', 'S', 's']).is_some_and(is_hex);
    let first = lines.iter().position(|line| is_record(line.1)).unwrap_or(lines.len());
    let end = lines.iter().rposition(|line| is_record(line.1)).map_or(first, |last| last + 1);
    let big_endian = |bytes: &[u8]| bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte));
    let (mut base, mut runs): (usize, Vec<Dump>) = (0, vec![]);
    for &(line, text) in &lines[first..end] {
        let damaged = || format!("line {line}: the record is damaged: its length or checksum is wrong");
        // The bytes that the count leaves out, and what all the bytes add up to.
        let (kind, uncounted, sum) = if text.starts_with(':') { (1, 5, 0) } else { (2, 1, 0xFF) };
        let is_whole = |bytes: &Vec<u8>| {
            bytes.len() == usize::from(bytes[0]) + uncounted
                && bytes.iter().fold(0, |total: u8, byte| total.wrapping_add(*byte)) == sum
        };
        let bytes = is_record(text).then(|| hex::decode(&text[kind..]).ok()).flatten();
        let bytes = bytes.filter(is_whole).ok_or_else(damaged)?;
        let body = &bytes[1..bytes.len() - 1];
        let (address, data) = match (text.as_bytes(), body) {
            ([b':', ..], [high, low, 0, data @ ..]) => (base.saturating_add(big_endian(&[*high, *low])), data),
            ([b':', ..], [_, _, kind @ (2 | 4), high, low]) => {
                base = big_endian(&[*high, *low]) << if *kind == 2 { 4 } else { 16 };
                continue;
            }
            ([b'S' | b's', kind @ b'1'..=b'3', ..], _) => {
                let (address, data) = body.split_at_checked(usize::from(kind - b'0') + 1).ok_or_else(damaged)?;
                (big_endian(address), data)
            }
            _ => continue,
        };
        check_address(line, address)?;
        runs.extend((!data.is_empty()).then(|| Dump { start: Some(address), bytes: data.to_vec(), line }));
    }
    let mut dumps = joined(runs)?;
    // A converter that is given no address counts from 0.
    if let [only] = &mut dumps[..] {
        only.start = only.start.filter(|&start| start != 0);
    }
    Ok(dumps)
}
