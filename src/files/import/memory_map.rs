//! What a dump of a given length or address holds, by the memory map of its machine.

use super::dump::{ADDRESS_SPACE, Dump};
use crate::bench::scene::Scene;
use crate::bench::scene::editing::Record;
use crate::families::memory_map::{Area, MemoryMap, Place, Role};

/// What to type in MAME to save each thing that a board can load: what it is for, and the command.
pub fn debugger_commands(map: &MemoryMap) -> Vec<(&'static str, String)> {
    let title = |area: &Area| if area.role == Role::Scene { "everything, registers included" } else { area.title };
    let wait = map.locks_memory.then(|| ("a stop between frames, without which the saves can be all FF", "gv".into()));
    let saves = map.areas.iter().map(|area| (title(area), area.command()));
    let colours = map.palette_command.map(|line| ("the palette, in the Lua console that -console opens", line.into()));
    wait.into_iter().chain(saves).chain(colours).collect()
}

/// An area's bytes, as a file gave them.
pub type Found = (&'static Area, Vec<u8>);

impl MemoryMap {
    /// Whether so many bytes with no address are something that this machine keeps.
    pub fn knows_length(&self, length: usize) -> bool {
        self.areas.iter().any(|area| area.offset_in(length).is_some())
    }

    /// The areas to take from the runs of a file that was given in this role.
    pub fn areas_in(&self, dumps: &[Dump], role: Role) -> Result<Vec<Found>, String> {
        let is_asked = |area: &Area| area.role == role || role == Role::Unstated;
        let wanted = self.areas.iter().find(|area| is_asked(area)).ok_or("this board has no tile map to load")?;
        // A whole Game Boy is of little use in part. An arcade dump gives only what was asked for.
        let is_taken = |area: &Area| is_asked(area) || self.takes_save_states;
        let mut found: Vec<Found> = vec![];
        for area in self.areas {
            let mut copies = dumps.iter().filter_map(|dump| area.find(dump));
            match (copies.next(), copies.next()) {
                (Some(_), Some(_)) => return Err(format!("holds {} twice; keep one of them", area.title)),
                (Some(bytes), None) => found.push((area, bytes.to_vec())),
                _ if is_taken(area) => area.check_not_cut(dumps, is_asked(area))?,
                _ => {}
            }
        }
        let stray = dumps.iter().find(|dump| dump.start.is_none() && !self.knows_length(dump.bytes.len()));
        if stray.is_none() && found.iter().any(|(area, _)| is_asked(area)) {
            // Registers that are all zero were not saved: no picture can be made with them.
            let is_blank = |(area, bytes): &Found| area.role == Role::Scene && bytes.iter().all(|&byte| byte == 0);
            return Ok(found.into_iter().filter(|found| is_taken(found.0) && !is_blank(found)).collect());
        }
        let dump = stray.unwrap_or(&dumps[0]);
        let mut message = match (dump.start, dumps.get(1)) {
            (Some(0), Some(next)) => gap(dump, next),
            (Some(_), _) => wanted.absence_from(dump),
            (None, _) => {
                let asked = self.areas.iter().filter(|area| is_asked(area) && area.role != Role::Scene);
                let sizes = asked.map(|area| format!("{} is {} bytes, ", area.title, area.length));
                let (length, sizes) = (dump.bytes.len(), sizes.collect::<String>());
                format!("holds {length} bytes, but {sizes}and a whole memory dump {ADDRESS_SPACE}")
            }
        };
        match found.first() {
            Some((other, _)) if stray.is_none() => message += &format!("; this looks like {}", other.title),
            None if self.takes_save_states && dump.start.is_none() && dump.bytes.len() > 1024 => {
                message += "; if it is a save state, it is cut short or is not in the BESS format that SameBoy writes";
            }
            _ => {}
        }
        Err(message)
    }

    /// Returns anything that the user should be told about these bytes. A short table is filled up with `parked`.
    pub fn store(&self, (area, mut bytes): Found, parked: Record, scene: &mut Scene) -> Option<String> {
        let mut warning = (self.locks_memory && bytes.iter().all(|&byte| byte == 0xFF)).then(|| {
            format!(
                "every byte of {} is FF, which is what the CPU reads there while a line is being drawn; \
                 in MAME, type gv to stop between frames, and then save it again",
                area.title
            )
        });
        match area.place {
            Place::Objects => {
                bytes.extend(parked.repeat((area.length - bytes.len()) / 4));
                scene.freeze(0).objects = bytes;
            }
            Place::Region(name) => scene.set_region(name, bytes),
            Place::Registers { names, screen_on } => {
                if bytes[0] & screen_on == 0 {
                    bytes[0] |= screen_on;
                    warning = Some("the LCD was off; it is switched on here, to show what the memories hold".into());
                }
                names.iter().for_each(|&(offset, name)| scene.set_register(name, bytes[offset].into()))
            }
        }
        warning
    }
}

fn gap(before: &Dump, after: &Dump) -> String {
    let (first, next) = (before.addresses().unwrap_or_default().end, after.start.unwrap_or_default());
    format!("line {}: the bytes from address {first:04X} to {:04X} are missing", after.line, next - 1)
}

impl Area {
    fn command(&self) -> String {
        match self.place {
            Place::Objects => format!("save objects.bin,{:x},{:x}", self.address, self.length),
            Place::Region(name) => format!("save {name}.bin,{:x},{:x}", self.address, self.length),
            Place::Registers { .. } => format!("save all.bin,0,{ADDRESS_SPACE:x}"),
        }
    }

    /// Where it starts in a file of this length that has no addresses.
    fn offset_in(&self, length: usize) -> Option<usize> {
        match length {
            ADDRESS_SPACE => Some(self.address),
            _ if length == self.length && self.role != Role::Scene => Some(0),
            _ => self.within.iter().find(|file| file.0 == length).map(|file| file.1),
        }
    }

    fn find<'a>(&self, dump: &'a Dump) -> Option<&'a [u8]> {
        let length = dump.bytes.len();
        let offset = match dump.start {
            Some(start) if start == self.address && self.offset_in(length) == Some(0) => 0,
            Some(start) => self.address.checked_sub(start).filter(|offset| offset + self.length <= length)?,
            None => self.offset_in(length)?,
        };
        Some(&dump.bytes[offset..length.min(offset + self.length)])
    }

    /// Refuses runs that hold the area with a hole in it or, if it was asked for, only one end of it.
    fn check_not_cut(&self, dumps: &[Dump], is_asked: bool) -> Result<(), String> {
        let overlaps = |dump: &&Dump| {
            dump.addresses().is_some_and(|run| run.start < self.address + self.length && self.address < run.end)
        };
        match dumps.iter().filter(overlaps).collect::<Vec<&Dump>>()[..] {
            [before, after, ..] => Err(gap(before, after)),
            // A lone run may spill over from another area, but one of several was meant.
            [part] if self.role != Role::Scene && dumps.len() > 1 && (is_asked || part.start == Some(self.address)) => {
                Err(self.absence_from(part))
            }
            _ => Ok(()),
        }
    }

    fn absence_from(&self, dump: &Dump) -> String {
        let (run, Self { title, address, .. }) = (dump.addresses().unwrap_or_default(), self);
        let missing = if run.contains(address) { run.end } else { *address };
        let (last, end) = (run.end.saturating_sub(1), address + self.length - 1);
        let held = format!("holds addresses {:04X} to {last:04X} ({} bytes)", run.start, run.len());
        let advice = match run.start {
            0 if self.offset_in(run.len()).is_some() => "; if these are offsets in a file, take them off".into(),
            _ => String::new(),
        };
        format!(
            "{held}, but {title} is at {address:04X} to {end:04X}: {missing:04X} is missing; in MAME, type {}{advice}",
            self.command()
        )
    }
}
