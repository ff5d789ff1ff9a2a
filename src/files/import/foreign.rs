//! Files that people bring and that cannot be used: what each is, and what to do about it.

use super::dump::ADDRESS_SPACE;

pub const UNPACK: &str = "unpack it and open what is inside";
const AS_TEXT: &str = "copy the bytes out of it, or save it as plain text";
const NOT_MEMORY: &str = "save the game's memory from an emulator's debugger";

/// Where a kind's signature stands, the signature, the kind, and the advice.
const KINDS: [(usize, &[u8], &str, &str); 13] = [
    (0, b"\x1F\x8B\x08", "compressed with gzip", UNPACK),
    (0, b"BZh", "compressed with bzip2", UNPACK),
    (0, b"\xFD7zXZ\0", "compressed with xz", UNPACK),
    (0, b"\x28\xB5\x2F\xFD", "compressed with Zstandard", UNPACK),
    (0, b"Rar!\x1A\x07", "a RAR archive", UNPACK),
    (257, b"ustar", "a tar archive", UNPACK),
    (0, b"\x89PNG\r\n", "a PNG picture, not a memory dump (the Analyser tab compares screenshots)", NOT_MEMORY),
    (0, b"\xFF\xD8\xFF", "a JPEG picture, not a memory dump", NOT_MEMORY),
    (0, b"GIF8", "a GIF picture, not a memory dump", NOT_MEMORY),
    (0, b"MAMESAVE", "a MAME save state, which only MAME can read", NOT_MEMORY),
    (0, b"%PDF-", "a PDF document", AS_TEXT),
    (0, b"{\\rtf", "a rich text document", AS_TEXT),
    (0, b"\xD0\xCF\x11\xE0\xA1\xB1", "an Office document", AS_TEXT),
];

/// A signature shorter than this turns up in memory by chance.
const CERTAIN_LENGTH: usize = 4;

/// `could_be_raw` says that the file has the length of a dump or a ROM.
pub fn refuse(file: &[u8], could_be_raw: bool) -> Result<(), String> {
    let found = KINDS.iter().find(|(offset, signature, ..)| {
        has(file, *offset, signature) && (signature.len() >= CERTAIN_LENGTH || !could_be_raw)
    });
    match found {
        Some((.., kind, advice)) => Err(format!("is {kind}; {advice}")),
        None if is_cartridge(file) => Err(format!(
            "is a Game Boy cartridge, not a memory dump, and no game is run here; {NOT_MEMORY}, or save a BESS state"
        )),
        None => Ok(()),
    }
}

fn has(file: &[u8], offset: usize, signature: &[u8]) -> bool {
    file.get(offset..).is_some_and(|rest| rest.starts_with(signature))
}

/// A dump of all memory begins with the cartridge's header too, so at 64 KB the rest of the file must tell.
fn is_cartridge(file: &[u8]) -> bool {
    const SIZE: usize = 0x148;
    const CHECKSUM: usize = 0x14E;
    let has_header = has(file, 0x104, b"\xCE\xED\x66\x66\xCC\x0D");
    if !has_header || file.len() != ADDRESS_SPACE {
        return has_header;
    }
    let sum = |bytes: &[u8]| bytes.iter().fold(0, |sum: u16, &byte| sum.wrapping_add(byte.into()));
    let checksum = &file[CHECKSUM..CHECKSUM + 2];
    let adds_up = sum(file).wrapping_sub(sum(checksum)).to_be_bytes() == checksum;
    let is_flat = |bytes: &[u8]| bytes.iter().all(|&byte| byte == bytes[0]);
    // A running machine mirrors its work RAM, and has a line count and unused addresses among its registers.
    let has_mirror = file[0xC000..0xDE00] == file[0xE000..0xFE00] && !is_flat(&file[0xC000..0xDE00]);
    let has_registers = file[0xFF40] != 0 && file[0xFF44] <= 153 && is_flat(&file[0xFF78..0xFF80]);
    adds_up || file[SIZE] == 1 && !has_mirror && !has_registers
}
