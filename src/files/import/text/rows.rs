//! Rows that begin with an address: MAME's `dump`, emulators' memory views, hex editors, `xxd`, `hexdump` and `od`.
//!
//! Forums and editors change spacing, so addresses say how long a row is,
//! and a row's text column says where its hex ends and which way round its groups are.

use super::{
    Dump, Line, MemoryMap, bytes_of, check_address, check_total, decimal_byte, is_hex, is_hex_byte, joined, marked_hex,
};

/// A greater step from one row to the next is a jump to other memory.
const LONGEST_ROW: usize = 256;

struct Row<'a> {
    line: usize,
    address: &'a str,
    style: Style,
    /// It is written as the debugger writes the CPU's addresses, so 0 is not the start of a file.
    from_debugger: bool,
    /// The tool that wrote this kind of address prints its groups low byte last.
    swaps: bool,
    words: Vec<String>,
    /// A `*` came before it: the previous row repeats up to here.
    after_repeat: bool,
}

/// What tells one tool's addresses from another's.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Style {
    long: bool,
    /// With a colon, a bank or a sign of hex. `od`, which may write its bytes in octal or decimal, has none of these.
    marked: bool,
}

pub fn read(lines: &[Line], map: &MemoryMap) -> Result<Vec<Dump>, String> {
    let mut rows: Vec<Row> = vec![];
    let mut after_repeat = false;
    for &(line, text) in lines {
        // `hexdump` and `od` end with their length alone; any other lone number is not a row.
        let ends = |row: &Row| rows.last().is_some_and(|last| last.style == row.style && !last.words.is_empty());
        if let Some(row) = Row::of(line, text, map).filter(|row| !row.words.is_empty() || ends(row)) {
            rows.push(Row { after_repeat: std::mem::take(&mut after_repeat), ..row });
        }
        after_repeat |= text == "*";
    }
    let (mut dumps, mut total): (Vec<Dump>, usize) = (vec![], 0);
    for listing in rows.chunk_by_mut(|row, next| row.style == next.style && next.address(16) != Some(0)) {
        let climbs = listing.windows(2).take(2).all(|pair| pair[0].address(16) != pair[1].address(16));
        let is_prose = matches!(listing, [row] if row.words.iter().take_while(|word| is_hex(word)).count() < 4)
            && listing[0].words.first().is_none_or(|word| word.len() < 8);
        if (climbs || listing[0].style.marked) && !is_prose {
            dumps.extend(in_best_radix(listing, map)?.into_iter().inspect(|dump| total += dump.bytes.len()));
            check_total(listing[0].line, total)?;
        }
    }
    if after_repeat && !dumps.is_empty() {
        return Err("ends in “*”, without the line that says how far the last row repeats".into());
    }
    joined(dumps)
}

impl<'a> Row<'a> {
    fn of(line: usize, text: &'a str, map: &MemoryMap) -> Option<Self> {
        let split = |text: &'a str| {
            text.split_at(text.find(|c: char| ":|".contains(c) || c.is_whitespace()).unwrap_or(text.len()))
        };
        // Emulators put a bank or a name first: `00:FE00`, `OAM:FE00`, `I/O :FF00`.
        let banked = text.split_once(':').filter(|(bank, rest)| {
            let (address, data) = split(rest);
            let is_byte = |word: &str| marked_hex(word).unwrap_or(word).len() == 2;
            bank.len() <= 5 && address.len() == 4 && is_hex(address) && data.split_whitespace().take(2).any(is_byte)
        });
        let (written, rest) = split(banked.map_or(text, |(_, rest)| rest));
        let address = marked_hex(written).unwrap_or(written);
        let colon = rest.trim_start().starts_with(':');
        let words = words(rest.trim_start().trim_start_matches(':'));
        let group = words.first().map_or("", String::as_str);
        let swaps = match (address.len(), colon, group.len()) {
            (8..=16, true, 2..) => false,
            (2..=7, true, 2..) => map.little_endian,
            (4..=16, false, 2) | (6..=8, false, 0) => false,
            (6 | 7, false, 1..=16) => true,
            _ => return None,
        };
        let is_time = address.len() == 2
            && rest.strip_prefix(':').is_some_and(|minutes| !minutes.starts_with(char::is_whitespace))
            && words.iter().take(4).filter(|word| is_hex(word)).count() < 4;
        let is_row = is_hex(address) && (words.is_empty() || is_hex(group)) && !is_time;
        let style = Style { long: address.len() > 5, marked: colon || banked.is_some() || address != written };
        // Work RAM starts at 0 on some machines. On the others, only MAME's exact layout shows a dump of the program.
        let from_debugger = written.len() == 4 && colon && (map.ram_at_zero || rest.starts_with(":  "));
        is_row.then_some(Self { line, address, style, from_debugger, swaps, words, after_repeat: false })
    }

    fn address(&self, radix: u32) -> Option<usize> {
        usize::from_str_radix(self.address, radix).ok()
    }
}

/// A row's words, without the rules, commas and signs of hex that some tools put among the bytes.
fn words(text: &str) -> Vec<String> {
    let mut words: Vec<&str> = vec![];
    for word in text.split_whitespace() {
        let mut rest = word;
        while let Some((byte, after)) = rest.split_once(['|', '-', ',']) {
            let byte = marked_hex(byte).unwrap_or(byte);
            if !is_hex_byte(byte) {
                break;
            }
            words.push(byte);
            rest = after;
        }
        let byte = marked_hex(rest).filter(|byte| byte.len() == 2 && !rest.ends_with(['h', 'H']));
        words.extend(Some(byte.unwrap_or(rest)).filter(|word| !word.is_empty()));
    }
    let is_rule = |index: usize| {
        ["|", "-"].contains(&words[index])
            && words.get(index + 1..index + 5).is_some_and(|next| next.iter().all(|word| is_hex_byte(word)))
    };
    (0..words.len()).filter(|&index| !is_rule(index)).map(|index| words[index].into()).collect()
}

/// `od` writes octal unless it is asked for hex or decimal, and nothing in its output says which.
fn in_best_radix(rows: &mut [Row], map: &MemoryMap) -> Result<Vec<Dump>, String> {
    if !rows[0].style.long {
        return assemble(rows, 16);
    }
    let cells = || rows.iter().flat_map(|row| &row.words);
    let is_octal = |width: usize| cells().all(|cell| cell.len() == width && u16::from_str_radix(cell, 8).is_ok());
    let is_decimal = cells().all(|cell| decimal_byte(cell).is_some()) && cells().any(|cell| cell.len() != 2);
    let forms = [(is_octal(6), 8, 4), (is_octal(3), 8, 2), (is_decimal, 10, 2)];
    if let Some((_, radix, digits)) = forms.into_iter().find(|form| form.0 && !rows[0].style.marked) {
        for cell in rows.iter_mut().flat_map(|row| &mut row.words) {
            *cell = format!("{:0digits$x}", u16::from_str_radix(cell, radix).expect("checked above"));
        }
    }
    let mut readings: Vec<Result<Vec<Dump>, String>> = vec![];
    for radix in [16, 8, 10].into_iter().filter(|&radix| rows.iter().all(|row| row.address(radix).is_some())) {
        readings.push(assemble(rows, radix));
    }
    // The wrong radix leaves a gap after every row.
    let fault = |reading: &Result<Vec<Dump>, String>| match reading {
        Ok(dumps) => (dumps.len(), !map.knows_length(dumps[0].bytes.len())),
        Err(_) => (rows.len() / 2, true),
    };
    let best = readings.into_iter().min_by_key(fault).unwrap_or_else(|| assemble(rows, 16));
    best.map_err(|cause| cause + "; if the rows are not in hex, dump the file again with xxd and no options")
}

fn assemble(rows: &[Row], radix: u32) -> Result<Vec<Dump>, String> {
    let address = |row: &Row| row.address(radix).unwrap_or(usize::MAX);
    let step = |row: &Row, next: &Row| address(next).checked_sub(address(row)).filter(|&step| step > 0);
    let mut contents: Vec<Contents> = vec![];
    for block in rows.chunk_by(|row, next| next.after_repeat || step(row, next).is_some_and(|step| step <= LONGEST_ROW))
    {
        let pairs = block.windows(2).filter(|pair| !pair[1].after_repeat && !pair[1].words.is_empty());
        let stride = pairs.filter_map(|pair| step(&pair[0], &pair[1])).min().unwrap_or(usize::MAX);
        for row in block {
            contents.push(Contents::of(row, stride)?);
        }
    }
    // One row whose text column fits only one order settles it for all.
    let swaps = contents.iter().find_map(Contents::order).unwrap_or(rows[0].swaps);
    let (mut runs, mut previous, mut total): (Vec<Dump>, Vec<u8>, usize) = (vec![], vec![], 0);
    for (row, contents) in rows.iter().zip(contents) {
        let (line, start) = (row.line, address(row));
        check_address(line, start)?;
        if let Some(run) = runs.last_mut().filter(|_| row.after_repeat && !previous.is_empty()) {
            let repeats = start.saturating_sub(run.addresses().map_or(0, |run| run.end)) / previous.len();
            run.bytes.extend(previous.repeat(repeats));
            total += repeats * previous.len();
            check_total(line, total)?;
        }
        previous = contents.bytes(swaps);
        if previous.is_empty() && !row.words.is_empty() {
            return Err(format!("line {line}: the row at {} does not begin with whole hex bytes", row.address));
        }
        runs.push(Dump { start: Some(start), bytes: previous.clone(), line });
    }
    let mut dumps = joined(runs)?;
    // Tools that count from 0 give offsets in a file, not the CPU's addresses.
    if let [only] = &mut dumps[..] {
        only.start = only.start.filter(|&start| start != 0 || rows[0].from_debugger);
    }
    Ok(dumps)
}

struct Contents<'a> {
    groups: Vec<&'a str>,
    /// The letters and digits of the text column, in lower case.
    text: String,
}

impl<'a> Contents<'a> {
    fn of(row: &'a Row, stride: usize) -> Result<Self, String> {
        let words: Vec<&str> = row.words.iter().map(String::as_str).collect();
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
                "line {}: the row at {} has more than the {stride} bytes of the others",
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
