//! Source code: an assembler's data lines, and arrays as C, Python or JSON write them.

use super::{
    Dump, Line, MemoryMap, by_length, check_total, is_hex, is_hex_byte, marked_hex, parse_number, quoted,
    without_comments,
};

#[derive(Clone, Copy)]
enum Directive {
    /// Numbers of this many bytes each.
    Data(usize),
    /// A count, and the byte to repeat.
    Fill,
}

fn directive(word: &str) -> Option<Directive> {
    match word.trim_start_matches(['.', '!']).to_ascii_lowercase().as_str() {
        "db" | "byte" | "defb" | "dc.b" | "fcb" => Some(Directive::Data(1)),
        "dw" | "word" | "defw" | "dc.w" | "fdb" => Some(Directive::Data(2)),
        "ds" | "defs" | "ds.b" | "rmb" | "res" => Some(Directive::Fill),
        _ => None,
    }
}

struct Statement<'a> {
    line: usize,
    labelled: bool,
    word: &'a str,
    operands: &'a str,
}

impl<'a> Statement<'a> {
    fn of(line: usize, text: &'a str) -> Self {
        let split = |text: &'a str| {
            let end = text.find(|c: char| c.is_whitespace() || c == ':').unwrap_or(text.len());
            (&text[..end], text[end..].trim())
        };
        let (first, rest) = split(text.trim());
        // Some assemblers need no colon after a label.
        let labelled = rest.starts_with(':')
            || directive(first).is_none()
                && !is_hex(first)
                && (directive(split(rest).0).is_some() || rest.is_empty() && first.starts_with('.'));
        let (word, operands) = if labelled { split(rest.trim_start_matches(':').trim()) } else { (first, rest) };
        Self { line, labelled, word, operands }
    }

    /// `db` is also a byte, and may begin a row of hex. Such a row holds whole records.
    fn is_data(&self) -> bool {
        let bytes = self.operands.split_whitespace().take_while(|word| is_hex_byte(word)).count();
        let is_row = is_hex(self.word) && bytes >= 3 && bytes != self.operands.split_whitespace().count() / 4 * 4;
        let has_number = || self.items().iter().any(|item| is_hex_byte(item) || value(0, item, 2, false).is_ok());
        directive(self.word).is_some() && !self.operands.starts_with(',') && !is_row && has_number()
    }

    fn items(&self) -> Vec<&'a str> {
        match self.operands.contains([',', '+', '-']) {
            true => self.operands.split_terminator(',').map(str::trim).collect(),
            false => self.operands.split_whitespace().collect(),
        }
    }
}

pub fn assembler(lines: &[Line], map: &MemoryMap) -> Result<Vec<Dump>, String> {
    let code = without_comments(lines, &[";", "//"]);
    let statements: Vec<Statement> = code.iter().map(|(line, text)| Statement::of(*line, text)).collect();
    let data = || statements.iter().filter(|statement| statement.is_data());
    let begins_with_hex = |statement: &&Statement| {
        let word = statement.word.split(',').next().unwrap_or("");
        !statement.is_data() && (is_hex(word) && word.len().is_multiple_of(2) || marked_hex(word).is_some())
    };
    if data().count() <= statements.iter().filter(begins_with_hex).count() {
        return Ok(vec![]);
    }
    let items = || data().flat_map(Statement::items);
    let in_hex = items().all(is_hex_byte) && items().any(|item| item.parse::<u8>().is_err());

    let (mut sections, mut total): (Vec<Vec<u8>>, usize) = (vec![vec![]], 0);
    let mut interruption: Option<String> = None;
    for statement @ &Statement { line, word, .. } in &statements {
        let name = word.trim_start_matches('.').to_ascii_lowercase();
        let starts_section = ["section", "org", "area"].contains(&name.as_str());
        // A label inside a table leaves its length unfinished.
        if (statement.labelled || starts_section) && sections.last().is_some_and(|bytes| map.knows_length(bytes.len()))
        {
            sections.push(vec![]);
        }
        let Some(directive) = directive(word).filter(|_| statement.is_data() || total > 0 || word.len() == 2) else {
            let complaint = || format!("line {line}: {} is not a line of data; {ASSEMBLE}", quoted(word));
            if ["rept", "endr", "incbin", "macro", "if"].contains(&name.as_str()) {
                return Err(complaint());
            }
            let is_harmless = word.is_empty() || word.starts_with(['*', '#']) || starts_section || total == 0;
            interruption = interruption.or_else(|| (!is_harmless).then(complaint));
            continue;
        };
        interruption.take().map_or(Ok(()), Err)?;
        let bytes = match (directive, &statement.items()[..]) {
            (Directive::Data(width), items) => {
                let mut bytes: Vec<u8> = vec![];
                for item in items {
                    let low_first = &value(line, item, width, in_hex)?.to_le_bytes()[..width];
                    bytes.extend((0..width).map(|at| low_first[if map.little_endian { at } else { width - 1 - at }]));
                }
                bytes
            }
            (Directive::Fill, [count, fill @ ..]) if fill.len() <= 1 => {
                let fill = value(line, fill.first().unwrap_or(&"0"), 1, false)?;
                vec![fill as u8; usize::from(value(line, count, 2, false)?)]
            }
            (Directive::Fill, _) => return Err(format!("line {line}: {word} takes a count and one byte; {ASSEMBLE}")),
        };
        total += bytes.len();
        check_total(line, total)?;
        sections.last_mut().expect("it starts with one").extend(bytes);
    }
    Ok(by_length(sections, map))
}

const ASSEMBLE: &str = "write plain numbers, or build the program and save its memory";

/// A number of `width` bytes, or a sum such as `16 + 40`. A negative one is in two's complement.
fn value(line: usize, item: &str, width: usize, in_hex: bool) -> Result<u16, String> {
    let term = |term: &str| {
        let (sign, digits) = term.trim().strip_prefix('-').map_or((1, term.trim()), |digits| (-1, digits));
        let digits = digits.trim_end_matches(['u', 'U']);
        Some(sign * i64::from(if in_hex { u32::from_str_radix(digits, 16).ok() } else { parse_number(digits) }?))
    };
    let terms = item.trim_start_matches('#').replace('-', "+-");
    let sum: Option<i64> = terms.strip_prefix('+').unwrap_or(&terms).split('+').map(term).sum();
    let room: i64 = 1 << (8 * width);
    match sum {
        None => Err(format!("line {line}: {} is not a number; {ASSEMBLE}", quoted(item))),
        Some(sum) if (-room / 2..room).contains(&sum) => Ok(sum as u16),
        Some(_) => Err(format!("line {line}: {} does not fit in {} bits", quoted(item), 8 * width)),
    }
}

/// What stands between commas in each outermost pair of brackets, with its line.
fn bracketed(code: &[(usize, String)]) -> Vec<Vec<Line<'_>>> {
    let (mut lists, mut depth): (Vec<Vec<Line>>, usize) = (vec![], 0);
    for (line, text) in code {
        for piece in text.split_inclusive(['{', '[', ']', '}', ',']) {
            let item = piece.trim_end_matches(['{', '[', ']', '}', ',']).trim();
            if let Some(list) = lists.last_mut().filter(|_| depth > 0 && !item.is_empty()) {
                list.push((*line, item));
            }
            if piece.ends_with(['{', '[']) {
                lists.extend((depth == 0).then(Vec::new));
                depth += 1;
            } else if piece.ends_with([']', '}']) {
                depth = depth.saturating_sub(1);
            }
        }
    }
    lists
}

pub fn array(lines: &[Line], map: &MemoryMap) -> Result<Vec<Dump>, String> {
    let code = without_comments(lines, &["//", "#"]);
    let is_number = |item: &Line| value(0, item.1, 2, false).is_ok();
    let mut lists = bracketed(&code);
    // The `[160]` of a declaration is no list.
    lists.retain(|list| list.len() >= 4 && list.iter().any(is_number));
    let items = || lists.iter().flatten().map(|item| item.1);
    let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
    let is_most_of_it = 2 * items().map(digits).sum::<usize>() > code.iter().map(|line| digits(&line.1)).sum();
    let is_padded = |item: &str| item.starts_with('0') && item.parse().is_ok_and(|number: u8| number > 7);
    let is_bare_hex =
        items().all(is_hex_byte) && items().any(|item| item.starts_with('0') || item.parse::<u8>().is_err());
    if !is_most_of_it || is_bare_hex {
        return Ok(vec![]);
    }
    let byte = |&(line, item): &Line| match is_padded(item) {
        true => Err(format!("line {line}: {} could be octal or decimal; leave out the first 0", quoted(item))),
        false => value(line, item, 1, false).map(|value| value as u8),
    };
    let sections = lists.iter().map(|list| list.iter().map(byte).collect());
    Ok(by_length(sections.collect::<Result<_, String>>()?, map))
}
