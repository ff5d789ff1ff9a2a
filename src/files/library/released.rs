//! Release 0.1 kept one scene for each board and one lesson. Each is listed where it lies, so that full storage cannot
//! hide it, and its old key is removed only once the library has stored it or the user has deleted it.

use super::{Content, Item, Kind, Storage, lessons, tidy_name};
use crate::packing::CRC32;

fn old_key(kind: Kind) -> String {
    match kind {
        Kind::Lesson => "spritescope.lesson.v1".into(),
        Kind::Scene(board) => format!("spritescope.v1.scene.{board}"),
    }
}

/// The key comes from the text, so whatever a tab of that release writes later is another item.
fn new_key(kind: Kind, text: &str) -> String {
    format!("{}r{:08x}", kind.key_prefix(), CRC32.checksum(text.as_bytes()))
}

pub fn item(storage: &dyn Storage, kind: Kind) -> Option<Item> {
    let text = storage.get(&old_key(kind)).filter(|text| !text.trim().is_empty())?;
    let title = match kind {
        Kind::Lesson => lessons::title_of(&text).into(),
        Kind::Scene(_) => serde_json::from_str::<serde_json::Value>(&text).ok()?["title"].as_str()?.to_string(),
    };
    let (key, name) = (new_key(kind, &text), tidy_name(&title));
    Some(Item { key, kind, name, content: Content { title, text, origin: None }, ..Item::default() })
}

/// Removes the old key, if this item came from it.
pub fn remove(storage: &dyn Storage, item: &Item) {
    let key = old_key(item.kind);
    if storage.get(&key).is_some_and(|text| new_key(item.kind, &text) == item.key) {
        storage.remove(&key);
    }
}
