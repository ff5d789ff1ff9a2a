//! Fitting the files of a ROM set into a board's sockets: by CRC32 first, and by name second.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::archive::{self, Entry, Unpacked};
use super::{File, Imported, foreign};
use crate::families::memory_map::MemoryMap;
use crate::package::Package;
use crate::package::roms::{Checksum, Double, KnownRoms, Socket};
use crate::packing::CRC32;

/// Which file went into which socket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fitting {
    pub socket: String,
    pub file: String,
    /// Otherwise only its name was known, as with a hack or a bad dump.
    pub by_checksum: bool,
}

/// Whether a dropped file makes the whole drop a ROM set.
pub fn could_hold_roms(board: &Package, file: &File) -> bool {
    let length = board.roms.as_deref().map_or(0, KnownRoms::rom_length);
    archive::is_one(&file.bytes) || [length, 2 * length].contains(&file.bytes.len())
}

/// The files that may hold a board's ROMs, out of their archives.
pub struct RomFiles {
    /// The archives and folders that they came in, for messages.
    sources: String,
    pub unpacked: Unpacked,
}

impl RomFiles {
    pub fn unpack(files: Vec<File>) -> Result<Self, String> {
        let mut sources: Vec<&str> = files
            .iter()
            .map(|file| if archive::is_one(&file.bytes) { &file.name } else { folder(&file.name) })
            .collect();
        sources.dedup();
        let sources: String = sources[..sources.len().min(3)].join(", ");
        Ok(Self { sources, unpacked: archive::unpack(files)? })
    }
}

struct Candidate<'a> {
    file: &'a File,
    name: String,
    crc: Checksum,
    /// Lower is better: a clone's archive, then its parent's, then any other; within one, the top folder.
    rank: (usize, usize),
}

/// A candidate's bytes for one socket.
#[derive(Clone, Copy)]
struct Choice<'a> {
    candidate: &'a Candidate<'a>,
    offset: usize,
    length: usize,
    by_checksum: bool,
}

/// A file that cannot be read stops nothing, unless ROMs are missing. Then it may be the cause, and is named first.
pub fn fit(board: &Package, map: &MemoryMap, files: RomFiles, imported: &mut Imported) -> Result<(), String> {
    const MOST_NAMED: usize = 5;
    let RomFiles { sources, unpacked: Unpacked { entries, mut problems, .. } } = files;
    if let Err(failure) = fill_sockets(board, map, &sources, &entries, imported) {
        let refusal = |Entry { file, .. }: &Entry| {
            foreign::refuse(&file.bytes, could_hold_roms(board, file)).err().map(|cause| file.says(cause))
        };
        let unusable: Vec<String> = entries.iter().filter_map(refusal).collect();
        let nothing_else = unusable.len() == entries.len() && !(unusable.is_empty() && problems.is_empty());
        problems.extend(unusable.into_iter().filter(|cause| nothing_else || cause.ends_with(foreign::UNPACK)));
        problems.truncate(MOST_NAMED);
        problems.extend((!nothing_else).then_some(failure));
        return Err(problems.join(". "));
    }
    imported.warnings.extend(problems.iter().take(MOST_NAMED).map(|problem| format!("ignored {problem}")));
    Ok(())
}

fn fill_sockets(
    board: &Package,
    map: &MemoryMap,
    sources: &str,
    entries: &[Entry],
    imported: &mut Imported,
) -> Result<(), String> {
    let known = board.roms.as_ref().ok_or("this board has no ROM sockets")?;
    let candidates = candidates(&known.set, entries);
    let (choices, names) = choose(known, &candidates)?;

    let sockets = || known.sockets.iter().zip(&choices).zip(&names);
    let mut proms: Vec<&[u8]> = vec![];
    for (group, what) in [("sprites", "sprite ROMs"), ("tiles", "tile ROMs"), ("palette", "colour PROMs")] {
        let members = || sockets().filter(|((socket, _), _)| socket.region == group);
        let missing: Vec<String> = members()
            .filter(|((_, choice), _)| choice.is_none())
            .map(|((socket, _), name)| format!("{name} (socket {})", socket.chip))
            .collect();
        let complaint = format!("{sources}: {what} of {} are missing: {}", board.title, missing.join(", "));
        match (group, missing.len()) {
            (_, 0) => {}
            ("tiles", absent) if absent < members().count() => return Err(complaint),
            ("sprites", _) => return Err(complaint + "; a clone's set needs its parent's beside it"),
            _ => {
                imported.warnings.push(complaint + "; the scene's own stand in for them");
                continue;
            }
        }
        for (socket, choice) in members().filter_map(|((socket, choice), _)| Some((socket, (*choice)?))) {
            let bytes = choice.bytes(socket)?;
            match imported.scene.regions.get_mut(group) {
                Some(region) => {
                    let places = Arc::make_mut(region).iter_mut().skip(socket.offset);
                    places.zip(bytes).for_each(|(place, byte)| *place = *byte);
                }
                None => proms.push(bytes),
            }
            imported.fittings.push(Fitting {
                socket: socket.chip.clone(),
                file: choice.candidate.file.name.clone(),
                by_checksum: choice.by_checksum,
            });
        }
    }
    if let Some(colours) = (map.read_palette)(&proms.concat()) {
        imported.scene.palette = colours;
    }
    Ok(())
}

fn folder(name: &str) -> &str {
    name.rsplit_once('/').map_or(name, |(folder, _)| folder)
}

pub fn file_name(name: &str) -> String {
    name.rsplit('/').next().unwrap_or(name).to_ascii_lowercase()
}

fn candidates<'a>(parent: &str, entries: &'a [Entry]) -> Vec<Candidate<'a>> {
    let is_parent = |source: &str| file_name(source).split('.').next() == Some(parent);
    // A merged set, once unpacked, keeps its clones in folders below the parent's files.
    let sources: HashSet<&str> = entries.iter().map(|entry| entry.source.as_str()).collect();
    let is_below =
        |source: &str| Path::new(source).ancestors().skip(1).any(|above| sources.contains(&*above.to_string_lossy()));
    let clone =
        entries.iter().map(|entry| entry.source.as_str()).find(|source| !is_parent(source) && !is_below(source));
    let candidate = |Entry { source, file }: &'a Entry| {
        let standing = if Some(source.as_str()) == clone { 0 } else { 2 - usize::from(is_parent(source)) };
        Candidate {
            file,
            name: file_name(&file.name),
            crc: Checksum(CRC32.checksum(&file.bytes)),
            rank: (standing, file.name.matches('/').count()),
        }
    };
    entries.iter().map(candidate).collect()
}

/// For each socket, the file to use and the name that the set would give it.
fn choose<'a>(
    known: &'a KnownRoms,
    candidates: &'a [Candidate],
) -> Result<(Vec<Option<Choice<'a>>>, Vec<&'a str>), String> {
    let listed = |crc: Checksum| {
        known.sockets.iter().any(|socket| socket.crc32.contains(&crc))
            || known.doubles.iter().any(|double| double.crc32 == crc)
    };
    let named =
        |name: &'a str| candidates.iter().filter(move |candidate| candidate.name == name && !listed(candidate.crc));
    let best = |name: &'a str| named(name).min_by_key(|candidate| candidate.rank);
    let namings = known.names();
    // One set gives the parent's names to other chips, so a naming counts only if a file is peculiar to it,
    // and then it wins a tie if it reuses any of the parent's names for another socket.
    let peculiar = |names: &&Vec<&'a str>| {
        **names == namings[0] || names.iter().any(|name| !namings[0].contains(name) && best(name).is_some())
    };
    let score = |names: &&Vec<&'a str>| {
        let found: Vec<(usize, usize)> =
            names.iter().filter_map(|name| best(name)).map(|candidate| candidate.rank).collect();
        let ranks = found.iter().fold((0, 0), |total, rank| (total.0 + rank.0, total.1 + rank.1));
        let reuses = names.iter().zip(&namings[0]).any(|(name, usual)| name != usual && namings[0].contains(name));
        (Reverse(found.len()), ranks, !reuses)
    };
    let names = namings.iter().filter(peculiar).min_by_key(score).unwrap_or(&namings[0]);

    let mut choices: Vec<Option<Choice>> = vec![];
    for (&Socket { chip: ref socket, crc32: ref crcs, length, .. }, &name) in known.sockets.iter().zip(names) {
        let whole = |candidate: &'a Candidate, by_checksum: bool| Choice { candidate, offset: 0, length, by_checksum };
        let mut options: Vec<Choice> = vec![];
        for crc in crcs {
            options.extend(
                candidates.iter().filter(|candidate| candidate.crc == *crc).map(|candidate| whole(candidate, true)),
            );
        }
        options.extend(named(name).map(|candidate| whole(candidate, false)));
        for &Double { crc32: crc, file: ref name, ref halves } in &known.doubles {
            let Some(half) = halves.iter().position(|filled| filled == socket) else { continue };
            let found = candidates.iter().filter(|candidate| candidate.crc == crc).chain(named(name));
            options.extend(found.map(|candidate| Choice {
                candidate,
                offset: half * length,
                length: 2 * length,
                by_checksum: candidate.crc == crc,
            }));
        }
        let merit = |choice: &Choice| {
            (!choice.by_checksum, choice.candidate.file.bytes.len() != choice.length, choice.candidate.rank)
        };
        let chosen = options.iter().copied().min_by_key(merit);
        let rivals = |chosen: &Choice, other: &Choice| {
            !chosen.by_checksum
                && merit(other) == merit(chosen)
                && other.candidate.name == chosen.candidate.name
                && other.candidate.crc != chosen.candidate.crc
        };
        if let Some((first, second)) =
            chosen.and_then(|chosen| Some((chosen, options.iter().find(|other| rivals(&chosen, other))?)))
        {
            return Err(format!(
                "{} and {} differ, and either could be socket {socket}; give only one",
                first.candidate.file.name, second.candidate.file.name
            ));
        }
        choices.push(chosen);
    }
    Ok((choices, names.clone()))
}

impl<'a> Choice<'a> {
    fn bytes(self, socket: &Socket) -> Result<&'a [u8], String> {
        let File { name, bytes } = self.candidate.file;
        if bytes.len() != self.length {
            return Err(format!(
                "{name}: holds {} bytes, but the ROM for socket {} has {}",
                bytes.len(),
                socket.chip,
                self.length
            ));
        }
        Ok(&bytes[self.offset..][..socket.length])
    }
}
