//! The scene file: one still frame and everything needed to show it, as versioned JSON.
//!
//! It holds its graphics in full, so it opens the same whatever becomes of the built-in art.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::contents::Package;
use crate::bench::scene::{FrameData, Scene};
use crate::circuit::netlist::{Board, LoadError};
use crate::packing;

const FORMAT: &str = "spritescope-scene";
const VERSION: u64 = 1;
const MOST_IN_A_PACKAGE: usize = 50;
const LONGEST_TEXT: usize = 2_000;
/// A scene with every ROM full of noise takes 0.5 MB, and twice that as UTF-16.
const LARGEST: usize = 2 << 20;

#[derive(Serialize)]
struct SceneFile {
    format: String,
    version: u64,
    board: String,
    title: String,
    about: String,
    flip: bool,
    cold_start: bool,
    /// Line and dot.
    opening: Option<(u32, u32)>,
    registers: BTreeMap<String, u32>,
    /// Line, dot, register and value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    writes: Vec<(u32, u32, String, u32)>,
    /// A record a row, as four hex bytes.
    objects: Vec<String>,
    /// Six hex digits an entry. Left out, the board's usual palette is used.
    palette: Option<String>,
    /// Each zlib-compressed, in hex. One that is left out is the built-in art's.
    regions: BTreeMap<String, String>,
}

pub fn is_one(file: &[u8]) -> bool {
    encoding_rs::UTF_8.decode(&file[..file.len().min(LARGEST)]).0.to_ascii_lowercase().contains(FORMAT)
}

/// The board that a scene file is for.
pub fn board_of(file: &[u8]) -> Option<String> {
    is_one(file).then(|| parse(&encoding_rs::UTF_8.decode(file).0).ok())?.map(|file| file.board.to_ascii_lowercase())
}

pub fn write(board: &Board, scene: &Scene, frame: u32) -> String {
    let frame_data = scene.frame(frame);
    let spaced = |bytes: &[u8], group: usize| bytes.chunks(group).map(hex::encode).collect::<Vec<String>>().join(" ");
    let packed = |bytes: &[u8]| hex::encode(packing::deflate(bytes, 6));
    let file = SceneFile {
        format: FORMAT.into(),
        version: VERSION,
        board: board.id.clone(),
        title: scene.title.clone(),
        about: scene.about.clone(),
        flip: scene.flip,
        cold_start: scene.cold_start,
        opening: Some(scene.opening),
        registers: frame_data.registers.clone(),
        writes: scene.writes.iter().map(|(&(line, dot), (name, value))| (line, dot, name.clone(), *value)).collect(),
        objects: frame_data.objects.chunks(4).map(|record| spaced(record, 1)).collect(),
        palette: Some(spaced(scene.palette.as_flattened(), 3)),
        regions: scene.regions.iter().map(|(name, bytes)| (name.clone(), packed(bytes))).collect(),
    };
    serde_json::to_string_pretty(&file).expect("plain data") + "\n"
}

/// The fields of the JSON that are still to be read, by their names in lower case.
struct Fields(BTreeMap<String, Value>);

impl Fields {
    fn of(text: &str) -> Result<Self, String> {
        if text.len() > LARGEST {
            return Err(format!("is larger than the limit of {} MB for a scene file", LARGEST >> 20));
        }
        let unreadable = |error: serde_json::Error| match error.is_eof() {
            true => format!("is not a whole scene file: it is cut short at line {}", error.line()),
            false => format!(
                "is not a whole scene file: the JSON breaks at line {}, column {}; \
                 look there for a comment, a curly quotation mark, or a comma too many or too few",
                error.line(),
                error.column()
            ),
        };
        // Blanking a title above the JSON keeps the line numbers of errors true.
        let (title, json) = text.split_at(text.find('{').ok_or("is not a scene file: it holds no JSON")?);
        let json = "\n".repeat(title.matches('\n').count()) + json;
        let mut values = serde_json::Deserializer::from_str(&json).into_iter::<BTreeMap<String, Value>>();
        let fields = values.next().ok_or("is empty")?.map_err(unreadable)?;
        if json[values.byte_offset()..].contains('{') {
            return Err("holds more than one scene".into());
        }
        Ok(Self(fields.into_iter().map(|(key, value)| (key.to_ascii_lowercase(), value)).collect()))
    }

    fn optional<T: DeserializeOwned>(&mut self, name: &str, kind: &str) -> Result<Option<T>, String> {
        typed(&format!("\"{name}\""), self.0.remove(name).unwrap_or_default(), kind)
    }

    fn required<T: DeserializeOwned>(&mut self, name: &str, kind: &str) -> Result<T, String> {
        self.optional(name, kind)?.ok_or_else(|| format!("has no \"{name}\", which must be {kind}"))
    }

    /// An object whose values are all of one kind.
    fn table<T: DeserializeOwned>(&mut self, name: &str, kind: &str) -> Result<BTreeMap<String, T>, String> {
        let entries: Option<BTreeMap<String, Value>> = self.optional(name, "names with values, in braces")?;
        let entry = |(key, value): (String, Value)| {
            typed(&format!("\"{key:.40}\" in \"{name}\""), value, kind).map(|value| (key, value))
        };
        entries.into_iter().flatten().map(entry).collect()
    }
}

fn typed<T: DeserializeOwned>(field: &str, value: Value, kind: &str) -> Result<T, String> {
    T::deserialize(&value).map_err(|_| format!("{field} must be {kind}, not {:.40}", value.to_string()))
}

fn parse(file: &str) -> Result<SceneFile, String> {
    const TEXT: &str = "text in quotation marks";
    const NUMBER: &str = "a whole number from 0 up, with no quotation marks";
    const SWITCH: &str = "true or false, with no quotation marks";
    let mut fields = Fields::of(file)?;
    let format = fields.optional("format", TEXT)?.filter(|format: &String| format.eq_ignore_ascii_case(FORMAT));
    let format = format.ok_or_else(|| format!("is not a scene file: its \"format\" is not \"{FORMAT}\""))?;
    let version = fields.required("version", NUMBER)?;
    if version != VERSION {
        return Err(format!("is a scene in format version {version}; this release reads version {VERSION}"));
    }
    let objects: Vec<Value> = fields.required("objects", "a list of records, in square brackets")?;
    let record =
        |(index, value)| typed(&format!("sprite {index} in \"objects\""), value, "text such as \"38 4d 2c 00\"");
    let file = SceneFile {
        format,
        version,
        board: fields.required("board", TEXT)?,
        title: fields.optional("title", TEXT)?.unwrap_or_default(),
        about: fields.optional("about", TEXT)?.unwrap_or_default(),
        flip: fields.optional("flip", SWITCH)?.unwrap_or_default(),
        cold_start: fields.optional("cold_start", SWITCH)?.unwrap_or_default(),
        opening: fields.optional("opening", "a line and a dot, such as [44, 23]")?,
        registers: fields.table("registers", NUMBER)?,
        writes: fields.optional("writes", "a list of writes, such as [[72, 100, \"SCX\", 8]]")?.unwrap_or_default(),
        objects: objects.into_iter().enumerate().map(record).collect::<Result<_, _>>()?,
        palette: fields.optional("palette", TEXT)?,
        regions: fields.table("regions", TEXT)?,
    };
    fields.0.keys().next().map_or(Ok(file), |name| Err(format!("has a field \"{name:.40}\", which no scene has")))
}

/// The scenes in a package's own folder. They are its own whatever board they name, so that a copy keeps them.
pub(super) fn read_folder(board: &Package) -> Result<Vec<Arc<Scene>>, LoadError> {
    let files = board.source.list("scenes");
    let names: Vec<&str> = files.iter().filter_map(|file| file.strip_suffix(".json")).collect();
    if names.len() > MOST_IN_A_PACKAGE {
        return Err(LoadError {
            file: "scenes".into(),
            cause: format!("is past the limit of {MOST_IN_A_PACKAGE} scenes"),
        });
    }
    let read = |name: &str| {
        let file = format!("scenes/{name}.json");
        let scene = board.source.read(&file).and_then(|text| scene_of(board, parse(&text.unwrap_or_default())?));
        let scene = scene.map_err(|cause| LoadError { file, cause })?;
        let title = if scene.title.is_empty() { name.into() } else { scene.title };
        Ok(Arc::new(Scene { name: name.into(), title, ..scene }))
    };
    names.into_iter().filter(|_| board.family.is_some()).map(read).collect()
}

pub fn read(board: &Package, file: &str) -> Result<Scene, String> {
    let file = parse(file)?;
    if !file.board.eq_ignore_ascii_case(&board.id) {
        return Err(format!("is a scene for the board “{}”, not “{}”", file.board, board.id));
    }
    scene_of(board, file)
}

fn scene_of(board: &Package, file: SceneFile) -> Result<Scene, String> {
    if file.title.len().max(file.about.len()) > LONGEST_TEXT {
        return Err(format!("has a title or description longer than {LONGEST_TEXT} bytes"));
    }
    let unhex = |field: &str, text: &str| {
        hex::decode(text.split_whitespace().collect::<String>())
            .map_err(|_| format!("{field}: must be hex digits, two a byte"))
    };
    let plain = board.plain_scene();
    let mut objects: Vec<u8> = vec![];
    for (record, text) in file.objects.iter().enumerate() {
        let field = format!("sprite {record} in \"objects\"");
        objects.extend(
            <[u8; 4]>::try_from(unhex(&field, text)?)
                .map_err(|bytes| format!("{field} has {} bytes, not 4", bytes.len()))?,
        );
    }
    let usual = plain.frame(0);
    if objects.len() != usual.objects.len() {
        return Err(format!(
            "has {} sprites in \"objects\", but this board's sprite table has {}",
            objects.len() / 4,
            usual.objects.len() / 4
        ));
    }
    let opening = file
        .opening
        .filter(|&(line, dot)| line < board.timing.lines && dot < board.timing.dots)
        .unwrap_or(plain.opening);
    let frames = vec![FrameData { objects, registers: usual.registers.clone() }];
    let mut scene = Scene {
        name: String::new(),
        title: file.title,
        about: file.about,
        frames,
        flip: file.flip,
        cold_start: file.cold_start,
        opening,
        ..plain
    };
    for (name, value) in &file.registers {
        scene.set_register(board.register(name, *value)?, *value);
    }
    for (line, dot, name, value) in file.writes {
        let write = board.timed_write(((line, dot), (name, value))).map_err(|cause| format!("writes: {cause}"))?;
        scene.writes.extend([write]);
    }
    if let Some(palette) = &file.palette {
        let bytes = unhex("palette", palette)?;
        if bytes.len() != 3 * scene.palette.len() {
            return Err(format!(
                "palette: has {} bytes, not the {} of {} colours",
                bytes.len(),
                3 * scene.palette.len(),
                scene.palette.len()
            ));
        }
        scene.palette = bytes.as_chunks().0.to_vec();
    }
    for (name, packed) in &file.regions {
        let name = name.to_ascii_lowercase();
        let length = scene.region(&name).ok_or_else(|| format!("this board has no region “{name}”"))?.len();
        let bytes = packing::inflate(&unhex(&name, packed)?, length);
        let bytes = bytes
            .filter(|bytes| bytes.len() == length)
            .ok_or_else(|| format!("{name}: is damaged, or is not {length} bytes"))?;
        scene.set_region(&name, bytes);
    }
    Ok(scene)
}
