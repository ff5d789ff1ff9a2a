//! Memory as text: MAME's `dump`, `xxd`, `hexdump`, and hex bytes with no addresses.
//!
//! Spacing is never relied on, since forums and editors change it. Addresses say how long a row is,
//! and a row's text column says where its hex ends and which way round its groups are.

use super::dump::Dump;

/// No CPU here addresses more.
const ADDRESS_SPACE: usize = 0x1_0000;

struct Row<'a> {
    line: usize,
    address: usize,
    /// The tool that wrote this kind of address prints its groups low byte last.
    swaps: bool,
    rest: &'a str,
    /// A `*` came before it: the previous row repeats up to here.
    after_repeat: bool,
}

/// `None` if there is no hex in the text at all.
pub fn parse(text: &str, little_endian: bool) -> Result<Option<Dump>, String> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let decoration = |c: char| c.is_whitespace() || c == '>' || c == '\x1A';
    let lines: Vec<(usize, &str)> =
        (1..).zip(lines.map(|line| line.trim_start_matches(decoration).trim_end())).collect();
    let mut rows: Vec<Row> = vec![];
    let mut after_repeat = false;
    for &(line, text) in &lines {
        if let Some(row) = addressed(line, text, little_endian) {
            rows.push(Row { after_repeat: std::mem::take(&mut after_repeat), ..row });
        }
        after_repeat |= text == "*";
    }
    // `hexdump` ends with its length alone; any other lone number is not a row.
    let last = rows.len().saturating_sub(1);
    let rows: Vec<Row> = rows
        .into_iter()
        .enumerate()
        .filter(|(index, row)| !row.rest.is_empty() || *index == last)
        .map(|(_, row)| row)
        .collect();
    let climbs = rows.windows(2).take(2).all(|pair| {
        pair[1].address.wrapping_sub(pair[0].address) <= ADDRESS_SPACE && pair[1].address != pair[0].address
    });
    let has_colons =
        lines.iter().filter(|(_, text)| text.split_whitespace().next().is_some_and(|word| word.ends_with(':'))).count()
            * 2
            > rows.len();
    match rows.first() {
        Some(first) if !first.rest.is_empty() && (has_colons || climbs) => assemble(&rows, after_repeat).map(Some),
        _ => bare(&lines, little_endian),
    }
}

fn is_hex(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn without_prefix(word: &str) -> Option<&str> {
    ["0x", "0X", "$"].iter().find_map(|prefix| word.strip_prefix(prefix))
}

fn bytes_of(group: &str) -> impl DoubleEndedIterator<Item = u8> {
    (0..group.len() / 2).map(|index| u8::from_str_radix(&group[2 * index..][..2], 16).expect("checked to be hex"))
}

fn addressed(line: usize, text: &str, little_endian: bool) -> Option<Row<'_>> {
    let (address, rest) = text.split_at(text.find(|c: char| c == ':' || c.is_whitespace()).unwrap_or(text.len()));
    let (address, colon) = (without_prefix(address).unwrap_or(address), rest.starts_with(':'));
    let rest = rest.strip_prefix(':').unwrap_or(rest).trim_start();
    let group = rest.split_whitespace().next().unwrap_or("");
    let swaps = match (address.len(), colon, group.len()) {
        (8, true, 2..) => false,
        (2..=7, true, 2..) => little_endian,
        (4 | 8, false, 2) | (7 | 8, false, 0) => false,
        (7, false, 4) => true,
        _ => return None,
    };
    let address = usize::from_str_radix(address, 16).ok().filter(|_| is_hex(address))?;
    (rest.is_empty() || is_hex(group) && group.len().is_multiple_of(2)).then_some(Row {
        line,
        address,
        swaps,
        rest,
        after_repeat: false,
    })
}

fn assemble(rows: &[Row], ends_in_repeat: bool) -> Result<Dump, String> {
    let steps = rows.windows(2).filter(|pair| !pair[1].after_repeat && !pair[1].rest.is_empty());
    let stride = steps.filter_map(|pair| pair[1].address.checked_sub(pair[0].address)).filter(|&step| step > 0).min();
    let start = rows[0].address;
    let mut bytes: Vec<u8> = vec![];
    let mut previous: Vec<u8> = vec![];
    let mut contents: Vec<Contents> = vec![];
    for row in rows {
        contents.push(Contents::of(row, stride.unwrap_or(usize::MAX))?);
    }
    // One row whose text column fits only one order settles it for all.
    let swaps = contents.iter().find_map(Contents::order).unwrap_or(rows[0].swaps);
    for (row, contents) in rows.iter().zip(contents) {
        if row.address > ADDRESS_SPACE {
            return Err(format!("line {}: address {:X} is past the end of a 64 KB memory", row.line, row.address));
        }
        while row.after_repeat && !previous.is_empty() && start + bytes.len() < row.address {
            bytes.extend(&previous);
        }
        let expected = start + bytes.len();
        if row.address > expected {
            return Err(format!(
                "line {}: the bytes from address {expected:04X} to {:04X} are missing",
                row.line,
                row.address - 1
            ));
        } else if row.address < expected {
            return Err(format!(
                "line {}: address {:04X} is repeated or out of order; {expected:04X} should be next",
                row.line, row.address
            ));
        }
        previous = contents.bytes(swaps);
        bytes.extend(&previous);
    }
    if ends_in_repeat {
        return Err("ends in “*”, without the line that says how far the last row repeats".into());
    }
    // Tools that count from 0 give offsets in a file, not the CPU's addresses.
    Ok(Dump { start: (start != 0).then_some(start), bytes })
}

struct Contents<'a> {
    groups: Vec<&'a str>,
    /// The letters and digits of the text column, in lower case.
    text: String,
}

impl<'a> Contents<'a> {
    fn of(row: &Row<'a>, stride: usize) -> Result<Self, String> {
        let words: Vec<&str> = row.rest.split_whitespace().collect();
        let width = words.first().map_or(0, |word| word.len());
        let mut length = 0;
        let fits = |word: &&&str| {
            length += word.len() / 2;
            is_hex(word) && word.len().is_multiple_of(2) && word.len() <= width && length <= stride
        };
        let count = words.iter().take_while(fits).count();
        let split =
            |count: usize| Self { groups: words[..count].to_vec(), text: letters(words[count..].concat().bytes()) };
        // In a short row, the text column may begin with something that looks like hex.
        let explained =
            (1..=count).rev().take(16).map(split).find(|contents| contents.explains(false) || contents.explains(true));
        match explained {
            Some(contents) if count < words.len() => Ok(contents),
            _ if words.get(count).is_some_and(|word| is_hex(word) && word.len() == width) => Err(format!(
                "line {}: the row at {:04X} has more than the {stride} bytes of the others",
                row.line, row.address
            )),
            _ => Ok(split(count)),
        }
    }

    fn bytes(&self, swapped: bool) -> Vec<u8> {
        match swapped {
            true => self.groups.iter().flat_map(|group| bytes_of(group).rev()).collect(),
            false => self.groups.iter().flat_map(|group| bytes_of(group)).collect(),
        }
    }

    fn explains(&self, swapped: bool) -> bool {
        letters(self.bytes(swapped).into_iter()) == self.text
    }

    /// Whether the groups are swapped, if the text column shows it.
    fn order(&self) -> Option<bool> {
        (self.explains(true) != self.explains(false)).then(|| self.explains(true))
    }
}

fn letters(bytes: impl Iterator<Item = u8>) -> String {
    bytes.filter(u8::is_ascii_alphanumeric).map(|byte| char::from(byte.to_ascii_lowercase())).collect()
}

/// Hex with no addresses: `23 60`, `0x23, 0x60`, `$23,$60`, `xxd -p` or a C array.
fn bare(lines: &[(usize, &str)], little_endian: bool) -> Result<Option<Dump>, String> {
    let mut bytes: Vec<u8> = vec![];
    let mut interruption: Option<String> = None;
    for &(line, text) in lines {
        let text = text.split("//").next().and_then(|text| text.split('#').next()).unwrap_or("");
        let text = text.rsplit('{').next().unwrap_or("");
        let words: Vec<&str> = text
            .split(|c: char| c.is_whitespace() || ",;[]}\"\x1A".contains(c))
            .filter(|word| !word.is_empty())
            .collect();
        let digits = |word: &str| match without_prefix(word) {
            Some(digits) => (is_hex(digits) && digits.len() <= 2).then(|| format!("{digits:0>2}")),
            None => (is_hex(word) && word.len().is_multiple_of(2)).then(|| word.to_string()),
        };
        let groups: Vec<String> = words.iter().filter_map(|word| digits(word)).collect();
        if let Some(bad) = words.iter().find(|word| digits(word).is_none()) {
            let complaint = format!("line {line}: “{}” is not a hex byte", bad.chars().take(20).collect::<String>());
            if groups.len() >= 3 && groups.len() * 2 > words.len() {
                return Err(complaint);
            }
            // Prose is a title if no bytes came before it, and a signature if none come after.
            interruption = interruption.or(Some(complaint).filter(|_| !bytes.is_empty()));
        } else if let Some(complaint) = interruption.clone().filter(|_| !groups.is_empty()) {
            return Err(complaint);
        } else if little_endian && groups.len() > 1 && groups.iter().all(|group| [4, 8, 16].contains(&group.len())) {
            return Err(format!(
                "line {line}: with no addresses, “{}” could be in either byte order; write single bytes",
                groups[0]
            ));
        } else {
            bytes.extend(groups.iter().flat_map(|group| bytes_of(group)));
        }
    }
    Ok((!bytes.is_empty()).then_some(Dump { start: None, bytes }))
}
