//! A small assembler for our own programs, which takes its instructions from the processor's table.
//!
//! A line has a `label:`, a `NAME = value`, an instruction, or one of `org`, `db`, `dw` and `ds COUNT,BYTE`. A value
//! is a sum of names and of numbers in decimal, `$` hex or `%` binary. Case does not matter, and `;` starts a comment.

use std::collections::BTreeMap;

use super::cartridge::{BANK_BYTES, CHECKSUM, header_checksum};
use super::instructions::{self, Instruction, PREFIXED};

const PLACEHOLDERS: [&str; 3] = ["n8", "n16", "e8"];

/// A cartridge of 32 KB, with its header's checksum filled in.
pub fn cartridge(source: &str) -> Result<Vec<u8>, String> {
    let mut table = instructions::all();
    // The most particular spelling is tried first, so that `ld a,[n16]` comes before `ld a,n8`.
    table.sort_by_key(|instruction| {
        let fixed = split(&instruction.spelling).map_or(usize::MAX, |(before, _, after)| before.len() + after.len());
        std::cmp::Reverse(fixed)
    });
    let mut assembler = Assembler { names: BTreeMap::new(), rom: vec![0; 2 * BANK_BYTES], here: 0, is_final: false };
    for is_final in [false, true] {
        (assembler.here, assembler.is_final) = (0, is_final);
        for (number, line) in (1..).zip(source.to_ascii_lowercase().lines()) {
            assembler.line(&table, line).map_err(|cause| format!("line {number}: {cause}"))?;
        }
    }
    assembler.rom[CHECKSUM] = header_checksum(&assembler.rom);
    Ok(assembler.rom)
}

/// A spelling's placeholder, with what comes before and after it.
fn split(spelling: &str) -> Option<(&str, &'static str, &str)> {
    PLACEHOLDERS.into_iter().find_map(|kind| spelling.split_once(kind).map(|(before, after)| (before, kind, after)))
}

struct Assembler {
    names: BTreeMap<String, i32>,
    rom: Vec<u8>,
    here: usize,
    /// The first pass only finds where the labels are.
    is_final: bool,
}

impl Assembler {
    fn line(&mut self, table: &[Instruction], line: &str) -> Result<(), String> {
        let mut line = line.split(';').next().unwrap_or_default().trim();
        if let Some((label, rest)) = line.split_once(':') {
            self.define(label, self.here as i32)?;
            line = rest.trim();
        }
        if let Some((name, value)) = line.split_once('=') {
            return self.define(name.trim(), self.value(value)?);
        }
        let (word, operands) = line.split_once(' ').unwrap_or((line, ""));
        match word {
            "" => Ok(()),
            "org" => self.value(operands).map(|address| self.here = address as usize),
            "db" => operands.split(',').try_for_each(|value| self.operand("n8", value)),
            "dw" => operands.split(',').try_for_each(|value| self.operand("n16", value)),
            "ds" => {
                let (count, byte) = operands.split_once(',').unwrap_or((operands, "0"));
                (0..self.value(count)?).try_for_each(|_| self.operand("n8", byte))
            }
            _ => self.instruction(table, format!("{word} {}", operands.replace(' ', "")).trim_end()),
        }
    }

    fn define(&mut self, name: &str, value: i32) -> Result<(), String> {
        let is_repeated = self.names.insert(name.into(), value).is_some() && !self.is_final;
        if is_repeated { Err(format!("“{name}” is defined twice")) } else { Ok(()) }
    }

    fn instruction(&mut self, table: &[Instruction], text: &str) -> Result<(), String> {
        let fits = |instruction: &Instruction| match split(&instruction.spelling) {
            None => (instruction.spelling == text).then_some((instruction.opcode, None)),
            Some((before, kind, after)) => {
                Some((instruction.opcode, Some((kind, text.strip_prefix(before)?.strip_suffix(after)?))))
            }
        };
        let (opcode, operand) = table.iter().find_map(fits).ok_or_else(|| format!("“{text}” is not an instruction"))?;
        self.emit(&[0xCB, opcode as u8][usize::from(opcode < PREFIXED)..])?;
        operand.map_or(Ok(()), |(kind, value)| self.operand(kind, value))
    }

    fn operand(&mut self, kind: &str, text: &str) -> Result<(), String> {
        let (value, length, range) = match (kind, self.value(text)?) {
            ("e8", target) => (target - self.here as i32 - 1, 1, -0x80..0x80),
            ("n8", value) => (value, 1, -0x80..0x100),
            (_, value) => (value, 2, -0x8000..0x10000),
        };
        if self.is_final && !range.contains(&value) {
            return Err(format!("“{text}” is out of range"));
        }
        self.emit(&value.to_le_bytes()[..length])
    }

    fn emit(&mut self, bytes: &[u8]) -> Result<(), String> {
        let place = self.rom.get_mut(self.here..).and_then(|rest| rest.get_mut(..bytes.len()));
        place.ok_or("the cartridge is full")?.copy_from_slice(bytes);
        self.here += bytes.len();
        Ok(())
    }

    fn value(&self, text: &str) -> Result<i32, String> {
        let term = |term: &str| {
            let (sign, word) = term.strip_prefix('-').map_or((1, term), |word| (-1, word));
            let number = match word.split_at_checked(1) {
                Some(("$", digits)) => i32::from_str_radix(digits, 16).ok(),
                Some(("%", digits)) => i32::from_str_radix(digits, 2).ok(),
                _ => word.parse().ok().or(self.names.get(word).copied()).or((!self.is_final).then_some(0)),
            };
            number.map(|number| sign * number).ok_or_else(|| format!("“{word}” is not a number or a name"))
        };
        text.replace(' ', "").replace('-', "+-").trim_start_matches('+').split('+').map(term).sum()
    }
}
