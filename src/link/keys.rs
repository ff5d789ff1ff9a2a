//! A program's recorded keys, as a link writes them: `120S6s` presses Start at frame 120 and lets go 6 frames later.

use std::collections::BTreeMap;

/// The link parameters that hold the keys, and that name the user's cartridge.
pub const KEYS: &str = "keys";
pub const CARTRIDGE: &str = "cartridge";
/// In characters. It is over an hour of busy play, and leaves room in a link for the rest.
pub const LONGEST: usize = 48_000;
/// From bit 0. A capital presses the key, and a small letter lets it go. E is Select.
const LETTERS: &str = "RLUDABES";

/// The keys that are down from each frame on.
pub type Keys = BTreeMap<u32, u8>;

pub fn write(keys: &Keys) -> String {
    let (mut text, mut then, mut down) = (String::new(), 0, 0);
    for (&frame, &now) in keys {
        if now != down {
            text += &(frame - std::mem::replace(&mut then, frame)).to_string();
        }
        for (bit, letter) in LETTERS.chars().enumerate().filter(|(bit, _)| (now ^ down) >> bit & 1 == 1) {
            text.push(if now >> bit & 1 == 1 { letter } else { letter.to_ascii_lowercase() });
        }
        down = now;
    }
    text
}

pub fn read(text: &str) -> Result<Keys, String> {
    let (mut keys, mut frame, mut down): (Keys, u32, u8) = Default::default();
    for event in text.trim().split_inclusive(|sign: char| !sign.is_ascii_digit()) {
        let wrong =
            || format!("“keys” has “{event}” where it needs a number of frames and one of the letters {LETTERS}.");
        let letter = event.chars().last().ok_or_else(wrong)?;
        let bit = LETTERS.find(letter.to_ascii_uppercase()).ok_or_else(wrong)?;
        let wait = format!("0{}", &event[..event.len() - 1]).parse().ok();
        frame = wait.and_then(|wait| frame.checked_add(wait)).ok_or_else(wrong)?;
        down = down & !(1 << bit) | u8::from(letter.is_uppercase()) << bit;
        keys.insert(frame, down);
    }
    Ok(keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_survive_their_text() {
        let keys = Keys::from([(0, 0x01), (120, 0x80), (126, 0x12), (9000, 0)]);
        assert_eq!(write(&keys), "0R120rS6LAs8874la");
        assert_eq!(read(&write(&keys)), Ok(keys));
        assert_eq!(write(&Keys::from([(5, 0), (7, 4), (8, 4)])), "7U");
    }

    #[test]
    fn damaged_keys_are_refused() {
        for text in ["12", "12X", "é", "99999999999R", "4294967295R1r", "-1R"] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
