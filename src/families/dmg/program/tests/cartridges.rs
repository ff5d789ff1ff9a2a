//! Mappers, and files that cannot be run.

use super::super::cartridge::{BANK_BYTES, CHECKSUM, header_checksum};
use super::*;

/// Each bank ends in its number, and starts with the program.
fn banked(lines: &str, header: &[(usize, u8)], banks: usize) -> Vec<u8> {
    let mut bank = cartridge(lines)[..BANK_BYTES].to_vec();
    header.iter().for_each(|&(address, byte)| bank[address] = byte);
    bank[CHECKSUM] = header_checksum(&bank);
    let numbered = |number: usize| [&bank[..BANK_BYTES - 2], &(number as u16).to_be_bytes()].concat();
    (0..banks).flat_map(numbered).collect()
}

/// Steps are `ADDRESS=BYTE` to write and `ADDRESS` to read, in hex.
fn reads(console: &mut Console, kind: u8, banks: usize, steps: &str) -> Vec<u8> {
    let step = |step: &str| match step.split_once('=') {
        Some((address, byte)) => format!("ld a,${byte} | ld [${address}],a |"),
        None => format!("ld a,[${step}] | note |"),
    };
    let lines: String = steps.split(' ').map(step).collect();
    let rom = banked(&lines, &[(0x147, kind), (0x148, banks.ilog2() as u8 - 1), (0x149, 3)], banks);
    console.notes_of(Arc::new(Cartridges.open(&rom).unwrap()))
}

#[test]
fn each_mapper_switches_its_rom_and_ram() {
    let console = &mut Console::new();
    assert_eq!(reads(console, 0x00, 2, "2000=0 7FFF"), [1]);
    assert_eq!(reads(console, 0x01, 4, "7FFF 2000=6 7FFF 2000=4 7FFF"), [1, 2, 0]);
    assert_eq!(reads(console, 0x01, 128, "2000=20 7FFF 4000=2 7FFF 3FFF 6000=1 3FFF"), [1, 65, 0, 64]);
    assert_eq!(reads(console, 0x13, 128, "2000=0 7FFF 2000=60 7FFF"), [1, 0x60]);
    assert_eq!(reads(console, 0x19, 512, "7FFF 2000=0 7FFF 3000=1 2000=7 7FFE 7FFF"), [1, 0, 1, 7]);

    let ram = "A000=1 A000 0000=0A A000=2 4000=1 A000=3 4000=0 A000 6000=1 4000=2 A000=4 4000=0 A000 0000=0 A000";
    assert_eq!(reads(console, 0x03, 4, ram), [0xFF, 3, 3, 0xFF]);
    assert_eq!(reads(console, 0x1B, 4, ram), [0xFF, 2, 2, 0xFF]);
    assert_eq!(reads(console, 0x10, 4, "0000=0A A000=2 4000=8 A000=3 A000 4000=0 A000"), [0xFF, 2]);
}

#[test]
fn a_file_that_cannot_be_run_is_refused_with_the_cause() {
    let with = |header: &[(usize, u8)]| banked("", header, 2);
    for (file, cause) in [
        (with(&[(0x143, 0xC0)]), "only on a Game Boy Color"),
        (with(&[(0x147, 0x05)]), "MBC2"),
        (with(&[(0x147, 0x42)]), "unknown mapper (type $42)"),
        (with(&[(0x148, 0x01)]), "cut short: it has 32768 bytes, and its header says 65536"),
        (with(&[(0x148, 0x52)]), "unknown ROM size"),
        (with(&[(0x149, 0x04)]), "limit of 32 KB"),
        (with(&[])[..0x100].to_vec(), "hold no header"),
        (vec![b'x'; 0x8000], "not a Game Boy cartridge"),
        (b"PK\x03\x04".to_vec(), "unpack"),
        (banked("", &[], 513), "limit of 8 MB"),
    ] {
        let refusal = Cartridges.open(&file).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(Cartridges.open(&with(&[(0x143, 0x80)])).is_ok());
}
