//! Bytes with no addresses: `23 60`, `0x23, 0x60`, `$23,$60`, `xxd -p`, or a spreadsheet's rows in decimal.

use super::{Dump, Line, MemoryMap, by_length, bytes_of, decimal_byte, is_hex, marked_hex, quoted, without_comments};

fn words(text: &str) -> Vec<&str> {
    // A lone `;` after a space starts a comment. Any other separates bytes.
    let comment = text
        .split_once(';')
        .filter(|(code, rest)| !rest.contains(';') && (code.is_empty() || code.ends_with(char::is_whitespace)));
    let text = comment.map_or(text, |(code, _)| code);
    // What comes before the `=` or the first brace declares an array.
    let text = text.split_once(['=', '{']).map_or(text, |(_, values)| values);
    let separates = |c: char| c.is_whitespace() || ",;|[]{}\"'\x1A".contains(c);
    text.split(separates).filter(|word| !word.is_empty()).collect()
}

pub fn read(lines: &[Line], map: &MemoryMap) -> Result<Vec<Dump>, String> {
    let mut code = without_comments(lines, &["//", "#"]);
    code.iter_mut().for_each(|(_, text)| *text = text.replace("\\x", " 0x"));
    let mut rows: Vec<(usize, Vec<&str>)> =
        code.iter().map(|(line, text)| (*line, words(text))).filter(|row| !row.1.is_empty()).collect();
    drop_record_numbers(&mut rows);
    rows.iter().try_for_each(|(line, words)| check_headings(*line, words, map))?;
    let decimal_rows =
        || rows.iter().map(|row| &row.1).filter(|row| row.iter().all(|word| decimal_byte(word).is_some()));
    // No hex byte has three digits.
    let in_decimal = 2 * decimal_rows().count() >= rows.len() && decimal_rows().flatten().any(|word| word.len() == 3);
    let digits = |word: &str| match marked_hex(word) {
        _ if in_decimal => decimal_byte(word).map(|byte| format!("{byte:02x}")),
        Some(digits) => {
            u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() < 4).map(|byte| format!("{byte:02x}"))
        }
        None => (is_hex(word) && word.len().is_multiple_of(2)).then(|| word.to_string()),
    };

    let mut sections: Vec<Vec<u8>> = vec![vec![]];
    let mut interruption: Option<String> = None;
    for (line, words) in &rows {
        let bytes = sections.last_mut().expect("it starts with one");
        let groups: Vec<String> = words.iter().filter_map(|word| digits(word)).collect();
        if words[..] == ["*"] && !bytes.is_empty() {
            return Err(format!("line {line}: with no addresses, “*” could stand for any number of rows; use od -v"));
        } else if let Some(bad) = words.iter().find(|word| digits(word).is_none()) {
            let kind = if in_decimal { "a byte in decimal, as the others are" } else { "a hex byte" };
            let complaint = format!("line {line}: {} is not {kind}", quoted(bad));
            if groups.len() >= 3 && groups.len() * 2 > words.len() {
                return Err(complaint);
            }
            // Prose is a title before a whole dump, and a signature after the last bytes.
            if map.knows_length(bytes.len()) {
                sections.push(vec![]);
            } else {
                interruption = interruption.or(Some(complaint).filter(|_| !bytes.is_empty()));
            }
        } else if let Some(complaint) = interruption {
            return Err(complaint);
        } else if map.little_endian && groups.len() > 1 && groups.iter().all(|group| [4, 8, 16].contains(&group.len()))
        {
            return Err(format!(
                "line {line}: with no addresses, “{}” could be in either byte order; write single bytes",
                groups[0]
            ));
        } else {
            bytes.extend(groups.iter().flat_map(|group| bytes_of(group)));
        }
    }
    Ok(by_length(sections, map))
}

/// A spreadsheet's columns are read as a record's bytes, so its headings must not say otherwise.
fn check_headings(line: usize, words: &[&str], map: &MemoryMap) -> Result<(), String> {
    let field = |word: &&str| match word.to_ascii_lowercase().as_str() {
        "x" | "xpos" => Some("x"),
        "y" | "ypos" => Some("y"),
        "tile" | "code" | "picture" => Some("tile"),
        "attr" | "attribute" | "attributes" | "flags" => Some("attributes"),
        _ => None,
    };
    let is_header = words.len() == 4 && words.iter().filter_map(field).count() >= 2;
    match is_header && words.iter().map(field).zip(map.record).any(|(named, byte)| named.is_some_and(|it| it != byte)) {
        true => {
            Err(format!("line {line}: put the columns in the order of a record's bytes: {}", map.record.join(", ")))
        }
        false => Ok(()),
    }
}

/// Takes off a first column that only counts the records.
fn drop_record_numbers(rows: &mut [(usize, Vec<&str>)]) {
    let number = |words: &[&str], radix: u32| u32::from_str_radix(words[0].trim_end_matches([':', '.']), radix).ok();
    let counts = |radix: u32| {
        let numbers: Vec<u32> =
            rows.iter().filter(|row| row.1.len() == 5).filter_map(|row| number(&row.1, radix)).collect();
        2 * numbers.len() > rows.len() && numbers[0] <= 1 && (numbers[0]..).zip(&numbers).all(|(next, n)| next == *n)
    };
    if counts(10) || counts(16) {
        rows.iter_mut().filter(|row| row.1.len() == 5).for_each(|row| _ = row.1.remove(0));
    }
}
