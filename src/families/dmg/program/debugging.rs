//! Finding things in a program's run, and looking at its state.

use super::boot::read_cycle;
use crate::bench::{Halt, Instant, Session, Watch};
use crate::circuit::sim::{Engine, RegisterId};
use crate::families::dmg::format::{DMA_ADDRESS, OAM_BYTES};
use crate::families::dmg::reading::cpu_writes;
use crate::families::dmg::rig::{CYCLE_DOTS, register};
use crate::families::programs::{CpuWrite, Event, Inspection};

/// A machine cycle has just ended at this dot, and at every fourth from there.
const CYCLE_END: u32 = 2;
const OAM: u16 = 0xFE00;
/// Memories that are read directly, since the bus is not always free to: chip, first address and last.
const MEMORIES: [(&str, u16, u16); 4] =
    [("VRAM", 0x8000, 0x9FFF), ("WRAM", 0xC000, 0xDFFF), ("WRAM", 0xE000, 0xFDFF), ("OAM", OAM, 0xFE9F)];

fn cpu_register(session: &Session, name: &str) -> Result<RegisterId, Halt> {
    let found = register(session.board, &session.circuit, "CPU", name).filter(|_| session.scene().program.is_some());
    found.ok_or_else(|| Halt::Unrunnable("no program is running".into()))
}

pub fn run_until(session: &mut Session, event: Event, from: Instant, end: u32) -> Result<Option<Instant>, Halt> {
    let value = match event {
        Event::Breakpoint => 1 << 16,
        Event::Write(address) => 1 << 17 | u32::from(address),
    };
    let watch = Watch { setting: cpu_register(session, "watch")?, value, flag: cpu_register(session, "hit")? };
    session.search(&watch, from, end)
}

/// As the machine cycle ends.
pub fn inspect(session: &mut Session, at: Instant, addresses: &[u16]) -> Result<Inspection, Halt> {
    let at = Instant { dot: (at.dot + CYCLE_DOTS - CYCLE_END).next_multiple_of(CYCLE_DOTS) - CYCLE_END, ..at };
    let mut engine = session.paused_at(at)?;
    let mut registers: Vec<(String, u16)> = vec![];
    for pair in ["af", "bc", "de", "hl"] {
        let bytes = (engine.register(cpu_register(session, pair)?) as u16).to_be_bytes();
        registers.extend(pair.chars().zip(bytes).map(|(name, byte)| (name.into(), byte.into())));
    }
    for (name, source) in [("sp", "sp"), ("pc", "at")] {
        registers.push((name.into(), engine.register(cpu_register(session, source)?) as u16));
    }
    let (state, bus, last) = (engine.snapshot(), cpu_register(session, "bus")?, cpu_register(session, "last")?);
    let board = session.board;
    let peek = |&address: &u16| {
        let holder = MEMORIES.iter().find(|(_, first, last)| (*first..=*last).contains(&address));
        let place =
            holder.and_then(|&(chip, first, _)| Some((session.circuit.memory_of(board, board.chip(chip)?)?, first)));
        if let Some((memory, first)) = place {
            return Ok(state.memories[memory.0 as usize][usize::from(address - first)]);
        }
        engine.restore(&state);
        let edges = CYCLE_DOTS * board.timing.edges_per_dot;
        let read = engine.set_register(bus, read_cycle(address)).and_then(|()| engine.run(edges));
        read.map(|()| engine.register(last) as u8)
            .map_err(|unsettled| Halt::Oscillation(unsettled.describe(board), unsettled.nets))
    };
    Ok(Inspection { registers, memory: addresses.iter().map(peek).collect::<Result<_, _>>()? })
}

pub fn origin(session: &mut Session, address: u16, before: Instant, frames: u32) -> Result<Vec<CpuWrite>, Halt> {
    let first = before.frame.saturating_sub(frames);
    let in_oam = address.checked_sub(OAM).filter(|&offset| usize::from(offset) < OAM_BYTES);
    let copy = if in_oam.is_some() { last_write(session, DMA_ADDRESS as u16, before, first)? } else { None };
    let direct = last_write(session, address, before, copy.map_or(first, |copy| copy.frame))?;
    match copy.zip(in_oam).filter(|(copy, _)| direct.is_none_or(|direct| start_of(&direct) < start_of(copy))) {
        Some((copy, offset)) => {
            let source = last_write(session, u16::from(copy.value) << 8 | offset, start_of(&copy), first)?;
            Ok([copy].into_iter().chain(source).collect())
        }
        None => Ok(Vec::from_iter(direct)),
    }
}

fn start_of(write: &CpuWrite) -> Instant {
    Instant { frame: write.frame, line: write.line, dot: write.half / 2 }
}

/// Looks through stretches of frames that double in length, going back as far as the frame `first`.
fn last_write(session: &mut Session, address: u16, before: Instant, first: u32) -> Result<Option<CpuWrite>, Halt> {
    let (mut end, mut length) = (before.frame + 1, 1);
    while end > first {
        let start = end.saturating_sub(length).max(first);
        let (mut from, mut found) = (Instant { frame: start, line: 0, dot: 0 }, None);
        while let Some(next) = run_until(session, Event::Write(address), from, end)?.filter(|&next| next <= before) {
            (from, found) = (next, Some(next));
        }
        if let Some(ended) = found {
            // The strobe starts two and a half dots before that, which may be on the line before.
            let timing = session.board.timing;
            let dot = (timing.dots_before(ended.frame, ended.line) + u64::from(ended.dot)).saturating_sub(3);
            let (lines, dot) = (dot / u64::from(timing.dots), (dot % u64::from(timing.dots)) as u32);
            let line =
                session.line((lines / u64::from(timing.lines)) as u32, (lines % u64::from(timing.lines)) as u32)?;
            return Ok(cpu_writes(session.board, &line).into_iter().find(|write| write.half / 2 == dot));
        }
        (end, length) = (start, 2 * length);
    }
    Ok(None)
}
