//! The scene file: one still frame and everything needed to show it, as versioned JSON.
//!
//! It holds its graphics in full, so it opens the same whatever becomes of the built-in art.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{set_region, set_register};
use crate::netlist::Board;
use crate::scene::{self, Cue, Scene};

const FORMAT: &str = "spritescope-scene";
const VERSION: u64 = 1;
const LONGEST_TEXT: usize = 2_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SceneFile {
    format: String,
    version: u64,
    board: String,
    #[serde(default)]
    title: String,
    #[serde(default)]
    about: String,
    #[serde(default)]
    flip: bool,
    #[serde(default)]
    cold_start: bool,
    /// Line and dot.
    opening: Option<(u32, u32)>,
    #[serde(default)]
    registers: BTreeMap<String, u32>,
    /// A record a row, as four hex bytes.
    objects: Vec<String>,
    /// Six hex digits an entry. Left out, the board's usual palette is used.
    palette: Option<String>,
    /// Each zlib-compressed, in hex. One that is left out is the built-in art's.
    #[serde(default)]
    regions: BTreeMap<String, String>,
}

pub fn is_one(file: &[u8]) -> bool {
    encoding_rs::UTF_8.decode(file).0.to_ascii_lowercase().contains(FORMAT)
}

/// The board that a scene file is for.
pub fn board_of(file: &[u8]) -> Option<String> {
    parse(file).ok().map(|file| file.board.to_ascii_lowercase())
}

pub fn write(board: &Board, scene: &Scene, frame: u32) -> String {
    let cue = scene.cue(frame);
    let spaced = |bytes: &[u8], group: usize| bytes.chunks(group).map(hex::encode).collect::<Vec<String>>().join(" ");
    let packed = |bytes: &[u8]| hex::encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6));
    let file = SceneFile {
        format: FORMAT.into(),
        version: VERSION,
        board: board.id.clone(),
        title: scene.title.clone(),
        about: scene.about.clone(),
        flip: scene.flip,
        cold_start: scene.cold_start,
        opening: Some(scene.opening),
        registers: cue.registers.clone(),
        objects: cue.objects.chunks(4).map(|record| spaced(record, 1)).collect(),
        palette: Some(spaced(scene.palette.as_flattened(), 3)),
        regions: scene.regions.iter().map(|(name, bytes)| (name.clone(), packed(bytes))).collect(),
    };
    serde_json::to_string_pretty(&file).expect("plain data") + "\n"
}

fn parse(file: &[u8]) -> Result<SceneFile, String> {
    let text = encoding_rs::UTF_8.decode(file).0;
    let unreadable = |error: serde_json::Error| format!("is not a whole scene file: {error}");
    // Blanking a title above the JSON keeps the line numbers of errors true.
    let (title, json) = text.split_at(text.find('{').ok_or("is not a scene file: it holds no JSON")?);
    let json = "\n".repeat(title.matches('\n').count()) + json;
    let mut values = serde_json::Deserializer::from_str(&json).into_iter::<BTreeMap<String, Value>>();
    let fields = values.next().ok_or("is empty")?.map_err(unreadable)?;
    if json[values.byte_offset()..].contains('{') {
        return Err("holds more than one scene".into());
    }
    let fields: Value = fields.into_iter().map(|(key, value)| (key.to_ascii_lowercase(), value)).collect();
    match (
        fields["format"].as_str().is_some_and(|format| format.eq_ignore_ascii_case(FORMAT)),
        fields["version"].as_u64(),
    ) {
        (false, _) => Err(format!("is not a scene file: its \"format\" is not \"{FORMAT}\"")),
        (true, Some(version)) if version != VERSION => {
            Err(format!("is a scene in format version {version}; this release reads version {VERSION}"))
        }
        _ => serde_json::from_value(fields).map_err(unreadable),
    }
}

pub fn read(board: &Board, file: &[u8]) -> Result<Scene, String> {
    let file = parse(file)?;
    if !file.board.eq_ignore_ascii_case(&board.id) {
        return Err(format!("is a scene for the board “{}”, not “{}”", file.board, board.id));
    }
    if file.title.len().max(file.about.len()) > LONGEST_TEXT {
        return Err(format!("has a title or description longer than {LONGEST_TEXT} bytes"));
    }
    let unhex = |field: &str, text: &str| {
        hex::decode(text.split_whitespace().collect::<String>()).map_err(|error| format!("{field}: {error}"))
    };
    let plain = scene::plain(&board.id).ok_or("this board has no scenes")?;
    let mut objects: Vec<u8> = vec![];
    for (record, text) in file.objects.iter().enumerate() {
        let field = format!("object {record}");
        objects.extend(
            <[u8; 4]>::try_from(unhex(&field, text)?)
                .map_err(|bytes| format!("{field} has {} bytes, not 4", bytes.len()))?,
        );
    }
    let usual = plain.cue(0);
    if objects.len() != usual.objects.len() {
        return Err(format!(
            "has {} objects, but this board's table has {}",
            objects.len() / 4,
            usual.objects.len() / 4
        ));
    }
    let opening = file
        .opening
        .filter(|&(line, dot)| line < board.timing.lines && dot < board.timing.dots)
        .unwrap_or(plain.opening);
    let cues = vec![Cue { objects, registers: usual.registers.clone() }];
    let mut scene = Scene {
        name: String::new(),
        title: file.title,
        about: file.about,
        cues,
        flip: file.flip,
        cold_start: file.cold_start,
        opening,
        ..plain
    };
    for (name, value) in &file.registers {
        set_register(board, &mut scene, name, *value)?;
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
        let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&unhex(&name, packed)?, length).ok();
        let bytes = bytes
            .filter(|bytes| bytes.len() == length)
            .ok_or_else(|| format!("{name}: is damaged, or is not {length} bytes"))?;
        set_region(&mut scene, &name, bytes);
    }
    Ok(scene)
}
