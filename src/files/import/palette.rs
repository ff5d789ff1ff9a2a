//! Palettes: as text, a colour a line, or as the palette RAM of Ghosts'n Goblins.

use crate::scene::Rgb;
use crate::scene::capcom::palette::{ENTRIES, Palette};

const PALETTE_RAM: usize = 2 * ENTRIES;

/// Colours from entry 0 on, at most `room` of them. Text may be `#RRGGBB` lines, or a GIMP or JASC palette.
pub fn read(file: &[u8], room: usize) -> Result<Vec<Rgb>, String> {
    let text = encoding_rs::UTF_8.decode(file).0;
    let mut colours: Vec<Rgb> = vec![];
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        match colour(line) {
            Some(colour) => colours.push(colour),
            None if colours.is_empty() || line.is_empty() || line.starts_with("# ") => {}
            None if file.len() == PALETTE_RAM => colours.clear(),
            None => return Err(format!("line {number} is not a colour such as #FF8000 or 255 128 0")),
        }
    }
    if colours.is_empty() && file.len() == PALETTE_RAM {
        colours = Palette::Ram.decode(file);
    }
    match colours.len() {
        0 => Err(format!("holds {} bytes and no colours; write one a line, such as #FF8000", file.len())),
        count if count > room => Err(format!("holds {count} colours, but this board's palette has {room}")),
        _ => Ok(colours),
    }
}

pub fn colour(text: &str) -> Option<Rgb> {
    let mut numbers =
        text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).map(|word| word.parse::<u8>().ok());
    let in_hex = hex::decode(text.trim_start_matches('#')).ok().and_then(|bytes| bytes.try_into().ok());
    in_hex.or_else(|| Some([numbers.next()??, numbers.next()??, numbers.next()??]))
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn each_form_gives_the_same_colours() {
        let expected = Ok(vec![[255, 136, 0], [0, 17, 34]]);
        for text in [
            "#FF8800\n001122",
            "GIMP Palette\r\nName: x\r\n#\r\n255 136   0\tOrange\r\n\r\n  0 17 34\r\n",
            "JASC-PAL\n0100\n2\n255,136,0\n0;17;34",
        ] {
            assert_eq!(read(text.as_bytes(), 256), expected);
        }
        let mut ram = [0; 512];
        (ram[0], ram[1], ram[257]) = (0xF8, 0x01, 0x20);
        assert_eq!(read(&ram, 256).map(|colours| colours[..2].to_vec()), expected);
        assert!(read(b"#FF8800\n#FF88\n", 256).unwrap_err().starts_with("line 2"));
        assert!(read(&ram, 4).unwrap_err().contains("has 4"));
    }
}
