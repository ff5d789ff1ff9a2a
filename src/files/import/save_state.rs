//! Game Boy save states in BESS, the portable format that SameBoy documents.

const CORE_LENGTH: usize = 0xD0;

pub fn is_one(file: &[u8]) -> bool {
    file.len() >= 8 && file.ends_with(b"BESS")
}

/// A state ends with what says where its blocks are, so one that has lost its end cannot be read.
pub fn is_cut(file: &[u8]) -> bool {
    let has_core = || file.windows(8).any(|header| header == b"CORE\xD0\0\0\0");
    !is_one(file) && has_core()
}

/// The state's VRAM, OAM and registers, where the CPU would see them.
pub fn address_space(file: &[u8]) -> Result<Vec<u8>, String> {
    let core = core_block(file).ok_or("is a damaged save state: it has no whole CORE block")?;
    let major = u16::from_le_bytes([core[0], core[1]]);
    if major != 1 {
        return Err(format!("is a save state in BESS version {major}; only version 1 is known"));
    }
    let registers = &core[0x18..0x98];
    let in_dmg_mode = registers[0x4C] & 4 != 0;
    if core[4] == b'C' && !in_dmg_mode {
        return Err("is a Game Boy Color save state; this is the original Game Boy's circuit".into());
    }
    let mut memory: Vec<u8> = vec![0; 0x1_0000];
    memory[0xFF00..0xFF80].copy_from_slice(registers);
    for (name, field, address, length) in [("VRAM", 0xA0, 0x8000, 0x2000), ("OAM", 0xB0, 0xFE00, 0xA0)] {
        let buffer =
            || file.get(number(core, field + 4)?..)?.get(..length).filter(|_| number(core, field) >= Some(length));
        let buffer = buffer()
            .ok_or_else(|| format!("is a damaged save state: it does not hold the {length} bytes of {name}"))?;
        memory[address..][..length].copy_from_slice(buffer);
    }
    Ok(memory)
}

fn number(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

fn core_block(file: &[u8]) -> Option<&[u8]> {
    let mut rest = file.get(number(file, file.len() - 8)?..)?;
    while !rest.starts_with(b"END ") {
        let (body, after) = rest.get(8..)?.split_at_checked(number(rest, 4)?)?;
        if rest.starts_with(b"CORE") {
            return body.get(..CORE_LENGTH);
        }
        rest = after;
    }
    None
}
