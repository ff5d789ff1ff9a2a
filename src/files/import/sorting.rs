//! Telling what each file is, and which of a folder's files are of use. Both shells follow these rules.

use super::dump_file::read_dumps;
use super::memory_map::Found;
use super::rom_set::{self, RomFiles};
use super::{File, Role, foreign, palette, save_state};
use crate::bench::scene::{Rgb, Scene};
use crate::families::memory_map::MemoryMap;
use crate::package::Package;
use crate::package::scene_file;

/// Words that people put in the name of a dump, and that no ROM's name has.
const DUMP_WORDS: [&str; 17] = [
    "all",
    "dump",
    "map",
    "mem",
    "memory",
    "oam",
    "obj",
    "object",
    "objects",
    "ram",
    "space",
    "spriteram",
    "table",
    "tilemap",
    "tiles",
    "vram",
    "wram",
];

pub enum Content {
    Palette(Vec<Rgb>),
    Memory(Found),
}

impl Content {
    pub fn role(&self) -> Role {
        match self {
            Self::Palette(_) => Role::Graphics,
            Self::Memory((area, _)) => area.role,
        }
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Palette(_) => "the palette",
            Self::Memory((area, _)) => area.title,
        }
    }
}

/// One thing that a file holds.
pub struct Piece {
    pub file: String,
    pub content: Content,
    /// The user gave the file for this very purpose.
    pub is_stated: bool,
}

#[derive(Default)]
pub struct Sorted {
    /// With the name of its file.
    pub scene: Option<(String, Scene)>,
    pub roms: Option<RomFiles>,
    pub pieces: Vec<Piece>,
    pub warnings: Vec<String>,
}

struct Sorter<'a> {
    board: &'a Package,
    map: &'a MemoryMap,
    /// Dumps that lie among the graphics are wanted, since the user named no scene or table.
    takes_finds: bool,
    sorted: Sorted,
}

pub fn sort(board: &Package, map: &MemoryMap, files: Vec<(Role, File)>, is_stock: bool) -> Result<Sorted, String> {
    let takes_finds = is_stock && files.iter().all(|(role, _)| *role != Role::Objects);
    let mut sorter = Sorter { board, map, takes_finds, sorted: Sorted::default() };
    let mut heap: Vec<File> = vec![];
    let mut heap_role = Role::Unstated;
    for (role, file) in files {
        if role == Role::Unstated && scene_file::is_one(&file.bytes) {
            sorter.read_scene(&file)?;
        } else if matches!(role, Role::Graphics | Role::Unstated) {
            heap_role = role;
            heap.push(file);
        } else {
            sorter.read(role, &file)?;
        }
    }
    let is_rom = |file: &File| match heap_role {
        Role::Graphics => !palette::is_named(&file.base_name()),
        _ => rom_set::could_hold_roms(board, file),
    };
    if board.roms.is_some() && heap.iter().any(is_rom) {
        let roms = RomFiles::unpack(heap)?;
        roms.unpacked.entries.iter().for_each(|entry| sorter.read_among_roms(heap_role, &entry.file));
        sorter.sorted.roms = Some(roms);
    } else {
        sorter.read_heap(heap_role, &heap)?;
    }
    Ok(sorter.sorted)
}

fn is_named_as_dump(file: &File) -> bool {
    let name = file.base_name();
    let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    let has_word = stem.split(|c: char| !c.is_alphabetic()).any(|word| DUMP_WORDS.contains(&word));
    !name.starts_with('.') && (has_word || palette::is_named(&name))
}

impl Sorter<'_> {
    fn read_scene(&mut self, file: &File) -> Result<(), String> {
        let scene = scene_file::read(self.board, &file.text()).map_err(|cause| file.says(cause))?;
        if let Some((earlier, _)) = self.sorted.scene.replace((file.name.clone(), scene)) {
            self.sorted.warnings.push(format!("{earlier} and {} both give a scene; the second is used", file.name));
        }
        Ok(())
    }

    fn read(&mut self, role: Role, file: &File) -> Result<(), String> {
        if role == Role::Scene && scene_file::is_one(&file.bytes) {
            return self.read_scene(file);
        }
        let contents = self.contents(role, file).map_err(|cause| file.says(cause))?;
        let piece = |content: Content| Piece { file: file.name.clone(), is_stated: content.role() == role, content };
        self.sorted.pieces.extend(contents.into_iter().map(piece));
        Ok(())
    }

    fn contents(&self, role: Role, file: &File) -> Result<Vec<Content>, String> {
        let (name, bytes) = (file.base_name(), &file.bytes[..]);
        let is_state = save_state::is_one(bytes);
        if role == Role::Scene && !is_state && !save_state::is_cut(bytes) {
            foreign::refuse(bytes, false)?;
            return Err("is not a scene file or a save state; give a dump to --objects, and ROMs to --graphics".into());
        }
        if matches!(role, Role::Graphics | Role::Unstated) && palette::is_named(&name) {
            let room = self.board.plain_scene().palette.len();
            return Ok(vec![Content::Palette(palette::read(bytes, room, (self.map.read_palette)(bytes))?)]);
        }
        // It is often as long as VRAM.
        if !is_state && (name.ends_with(".sav") || name.ends_with(".srm")) {
            return Err("is a cartridge's saved game, which holds no picture; save a state or a memory dump".into());
        }
        let found = self.map.areas_in(&read_dumps(bytes, self.map)?, role)?;
        Ok(found.into_iter().map(Content::Memory).collect())
    }

    /// Reads a file that lay among others. Graphics were asked for, so the user is told of anything else that is used.
    fn read_find(&mut self, role: Role, file: &File) -> Result<(), String> {
        let contents = self.contents(Role::Unstated, file).map_err(|cause| file.says(cause))?;
        for content in contents {
            let is_extra = role == Role::Graphics && content.role() != role;
            if is_extra && self.takes_finds {
                self.sorted.warnings.push(file.says(format!("lay among the graphics, and gives {}", content.title())));
            }
            if !is_extra || self.takes_finds {
                self.sorted.pieces.push(Piece { file: file.name.clone(), content, is_stated: false });
            }
        }
        Ok(())
    }

    /// A set's program ROMs and PROMs have the lengths of dumps, so at such a length only the name can tell.
    fn read_among_roms(&mut self, role: Role, file: &File) {
        let (is_named, length) = (is_named_as_dump(file), file.bytes.len());
        let is_wanted = role == Role::Unstated || self.takes_finds;
        if !is_named && length.is_power_of_two() {
            if is_wanted && self.map.knows_length(length) {
                let advice = "could be a ROM or a dump; if it is a dump, open it by itself";
                self.sorted.warnings.push(format!("ignored {}", file.says(advice)));
            }
        } else if let (Err(cause), true) = (self.read_find(role, file), is_named && is_wanted) {
            self.sorted.warnings.push(format!("ignored {cause}"));
        }
    }

    /// A folder may hold other things beside its dumps. A file that was chosen, or is named as a dump, must be good.
    fn read_heap(&mut self, role: Role, heap: &[File]) -> Result<(), String> {
        let (mut failures, mut read_any): (Vec<(&File, String)>, bool) = (vec![], false);
        for file in heap {
            match self.read(role, file) {
                Ok(()) => read_any = true,
                Err(_) if heap.len() > 1 && role == Role::Graphics && self.read_find(role, file).is_ok() => {}
                Err(cause) => failures.push((file, cause)),
            }
        }
        let matters = |file: &File| !file.name.contains('/') || is_named_as_dump(file);
        let fatal = failures.iter().find(|failure| matters(failure.0)).or(failures.first().filter(|_| !read_any));
        if let Some((_, cause)) = fatal {
            return Err(cause.clone());
        }
        let visible = failures.iter().filter(|(file, _)| !file.base_name().starts_with('.'));
        self.sorted.warnings.extend(visible.take(5).map(|(_, cause)| format!("ignored {cause}")));
        Ok(())
    }
}
