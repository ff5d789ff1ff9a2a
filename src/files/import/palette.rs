//! Palettes: as text, a colour a line, or as a dump of the chips that hold them.

use super::foreign;
use crate::bench::scene::Rgb;

/// Whether a file's name, in lower case, calls it a palette. The palette RAM is as long as an object table.
pub fn is_named(name: &str) -> bool {
    name.contains("palette") || name.ends_with(".gpl") || name.ends_with(".pal")
}

/// Colours from entry 0 on, at most `room` of them. Text may be `#RRGGBB` lines, or a GIMP or JASC palette.
/// `as_dump` is what the file means if it is not text.
pub fn read(file: &[u8], room: usize, as_dump: Option<Vec<Rgb>>) -> Result<Vec<Rgb>, String> {
    foreign::refuse(file, as_dump.is_some())?;
    let text = encoding_rs::UTF_8.decode(file).0;
    let mut colours: Vec<Rgb> = vec![];
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim)) {
        match colour(line) {
            Some(colour) => colours.push(colour),
            // A first colour that is mistyped must not pass for a title, or every entry would move up.
            None if colours.is_empty() && !is_like_a_colour(line) => {}
            None if line.trim_matches(is_separator).is_empty() || line == "#" => {}
            None if ["# ", ";", "//"].iter().any(|mark| line.starts_with(mark)) => {}
            None if as_dump.is_some() => colours.clear(),
            None => return Err(format!("line {number} is not a colour such as #FF8000 or 255 128 0")),
        }
    }
    if colours.is_empty() {
        colours = as_dump.unwrap_or_default();
    }
    match colours.len() {
        0 => Err(format!("holds {} bytes and no colours; write one a line, such as #FF8000", file.len())),
        count if count > room => Err(format!("holds {count} colours, but this board's palette has {room}")),
        _ => Ok(colours),
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",;\"()".contains(letter)
}

fn is_like_a_colour(line: &str) -> bool {
    let numbers = line.split(is_separator).filter(|word| word.parse::<u16>().is_ok()).count();
    numbers == 3 && !line.contains(char::is_alphabetic)
        || line.strip_prefix('#').is_some_and(|digits| digits.starts_with(|c: char| c.is_ascii_hexdigit()))
            && !line.contains([' ', ':'])
}

pub fn colour(text: &str) -> Option<Rgb> {
    let words = || text.trim_start_matches("rgb").split(is_separator).filter(|word| !word.is_empty());
    let mut numbers = words().map(|word| word.parse::<u8>().ok());
    let first = words().next().filter(|_| !text.starts_with(';'))?;
    // A name may follow only a colour that is marked as one, since "Decade" is hex too.
    let digits = ["#", "0x", "$"].iter().find_map(|mark| first.strip_prefix(mark));
    match hex::decode(digits.or((words().count() == 1).then_some(first)).unwrap_or("")).as_deref() {
        Ok(&[red, green, blue]) => Some([red, green, blue]),
        // Paint.NET puts the opacity first, and writes no mark.
        Ok(&[0xFF, red, green, blue]) if digits.is_none() => Some([red, green, blue]),
        _ => Some([numbers.next()??, numbers.next()??, numbers.next()??]),
    }
}

#[cfg(test)]
mod tests {
    use crate::families::capcom::palette::Palette;

    fn read(file: &[u8], room: usize) -> Result<Vec<super::Rgb>, String> {
        super::read(file, room, Palette::read(file))
    }

    #[test]
    fn each_form_gives_the_same_colours() {
        let expected = Ok(vec![[255, 136, 0], [0, 17, 34]]);
        for text in [
            "#FF8800\n001122",
            "GIMP Palette\r\nName: x\r\n#\r\n255 136   0\tOrange\r\n\r\n  0 17 34\r\n",
            ";paint.net Palette File\r;1 2 3\rFFFF8800\r;blue\rFF001122\r",
            "\"#FF8800\",orange\n,\nrgb(0, 17, 34)\n",
            "JASC-PAL\n0100\n2\n255,136,0\n0;17;34",
        ] {
            assert_eq!(read(text.as_bytes(), 256), expected);
        }
        let mut ram = [0; 512];
        (ram[0], ram[1], ram[257]) = (0xF8, 0x01, 0x20);
        assert_eq!(read(&ram, 256).map(|colours| colours[..2].to_vec()), expected);
        assert!(read(b"#FF8800\n#FF88\n", 256).unwrap_err().starts_with("line 2"));
        assert!(read(b"#FF88\n#FF8800\n", 256).unwrap_err().starts_with("line 1"));
        assert!(read(&ram, 4).unwrap_err().contains("has 4"));
    }
}
