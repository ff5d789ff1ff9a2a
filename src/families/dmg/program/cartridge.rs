//! A cartridge's file, and what its header says.

use std::ops::Range;

pub const BANK_BYTES: usize = 0x4000;
pub const HEADER: Range<usize> = 0x100..0x150;
const LOGO: usize = 0x104;
const TITLE: Range<usize> = 0x134..0x143;
const COLOUR: usize = 0x143;
const KIND: usize = 0x147;
const ROM_SIZE: usize = 0x148;
const RAM_SIZE: usize = 0x149;
pub const CHECKSUM: usize = 0x14D;
const LARGEST_ROM: usize = 8 << 20;

/// Numbered as the part `CARTRIDGE` has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mapper {
    None,
    Mbc1,
    Mbc3,
    Mbc5,
}

#[derive(Debug)]
pub struct Cartridge {
    pub title: String,
    pub mapper: Mapper,
    /// A power of two in length.
    pub rom: Vec<u8>,
    pub ram_bytes: u32,
}

pub fn header_checksum(rom: &[u8]) -> u8 {
    rom[TITLE.start..CHECKSUM].iter().fold(0, |sum: u8, &byte| sum.wrapping_sub(byte).wrapping_sub(1))
}

impl Cartridge {
    pub fn read(file: &[u8]) -> Result<Self, String> {
        let length = file.len();
        if file.starts_with(b"PK\x03\x04") || file.starts_with(b"7z\xBC\xAF") {
            return Err("is an archive; unpack the .gb file from it first".into());
        } else if length < HEADER.end {
            return Err(format!("is cut short, or is not a Game Boy cartridge: its {length} bytes hold no header"));
        } else if length > LARGEST_ROM {
            return Err(format!("is larger than the limit of {} MB for a cartridge", LARGEST_ROM >> 20));
        } else if file[CHECKSUM] != header_checksum(file) && !file[LOGO..].starts_with(&[0xCE, 0xED, 0x66, 0x66]) {
            return Err("is not a Game Boy cartridge: its header has neither the logo nor the right checksum".into());
        } else if file[COLOUR] == 0xC0 {
            return Err("runs only on a Game Boy Color, and this is the original Game Boy".into());
        }
        let mapper = mapper(file[KIND])?;
        let stated = match file[ROM_SIZE] {
            code @ 0..=8 => (2 * BANK_BYTES) << code,
            code => return Err(format!("has the unknown ROM size ${code:02X} in its header")),
        };
        if length < stated {
            return Err(format!("is cut short: it has {length} bytes, and its header says {stated}"));
        }
        let ram_bytes = match file[RAM_SIZE] {
            code @ 0..=3 => [0, 0x800, 0x2000, 0x8000][usize::from(code)],
            4 | 5 => return Err("has more than the limit of 32 KB of cartridge RAM".into()),
            code => return Err(format!("has the unknown RAM size ${code:02X} in its header")),
        };
        let mut rom: Vec<u8> = file.into();
        rom.resize(length.next_power_of_two(), 0xFF);
        let letters = file[TITLE].iter().take_while(|byte| (b' '..=b'~').contains(byte));
        let title: String = letters.map(|&byte| char::from(byte)).collect();
        Ok(Self { title: title.trim().into(), mapper, rom, ram_bytes })
    }
}

fn mapper(kind: u8) -> Result<Mapper, String> {
    let name = match kind {
        0x00 | 0x08 | 0x09 => return Ok(Mapper::None),
        0x01..=0x03 => return Ok(Mapper::Mbc1),
        0x0F..=0x13 => return Ok(Mapper::Mbc3),
        0x19..=0x1E => return Ok(Mapper::Mbc5),
        0x05 | 0x06 => "the mapper MBC2",
        0x0B..=0x0D => "the mapper MMM01",
        0x20 => "the mapper MBC6",
        0x22 => "the mapper MBC7",
        0xFC => "the Game Boy Camera's mapper",
        0xFD => "the mapper TAMA5",
        0xFE => "the mapper HuC3",
        0xFF => "the mapper HuC1",
        _ => "an unknown mapper",
    };
    Err(format!("needs {name} (type ${kind:02X}); only plain, MBC1, MBC3 and MBC5 cartridges are supported"))
}
