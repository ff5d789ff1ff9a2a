//! The user's own scenes and lessons, kept in storage that several tabs share.
//!
//! Each item has a key of its own, and a tab overwrites only the version that it last saw.

pub mod lessons;
mod released;
pub mod scenes;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::NamedFile;

const VERSION: u32 = 1;
pub const LONGEST_NAME: usize = 80;

/// What the library needs of a browser.
pub trait Storage {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    fn set(&self, key: &str, text: &str) -> Result<(), Refusal>;
    fn remove(&self, key: &str);
    /// Milliseconds since 1970.
    fn now(&self) -> u64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Full,
    Blocked,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Lesson,
    /// With its board's id.
    Scene(&'static str),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Content {
    /// What the work calls itself. The item's name follows this until the user renames it.
    pub title: String,
    /// A scene file, or a lesson's Markdown.
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<scenes::Origin>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    #[serde(skip)]
    pub key: String,
    #[serde(skip)]
    pub kind: Kind,
    version: u32,
    pub name: String,
    renamed: bool,
    /// In milliseconds since 1970, or 0 if that is not known.
    pub changed: u64,
    pub content: Content,
    /// Why only this tab has it.
    #[serde(skip)]
    pub refusal: Option<Refusal>,
}

pub struct Saved {
    pub item: Item,
    /// Says so, if another tab's change made this a new item.
    pub conflict: Option<String>,
}

/// An item on its way into storage.
struct Pending {
    item: Item,
    /// What its key held when it began to wait.
    replaces: Option<String>,
}

pub struct Library {
    storage: Box<dyn Storage>,
    pending: BTreeMap<String, Pending>,
}

impl Kind {
    fn key_prefix(self) -> String {
        match self {
            Self::Lesson => "spritescope.library.lesson.".into(),
            Self::Scene(board) => format!("spritescope.library.scene.{board}."),
        }
    }
}

impl Item {
    /// What to tell the user if storage has refused it.
    pub fn warning(&self) -> Option<String> {
        let (state, remedy) = match self.refusal? {
            Refusal::Full => ("full", "Export it, or delete another scene or lesson to make room"),
            Refusal::Blocked => ("blocked", "Export it to keep it"),
        };
        Some(format!("This browser's storage is {state}, so “{}” lasts only as long as this tab. {remedy}.", self.name))
    }

    pub fn exported(&self) -> NamedFile {
        let words: Vec<&str> = self.name.split(|sign: char| !sign.is_alphanumeric()).collect();
        let stem: String = words.into_iter().filter(|word| !word.is_empty()).flat_map(|word| [word, "-"]).collect();
        match self.kind {
            Kind::Lesson => (format!("{stem}lesson.md"), self.content.text.clone().into()),
            Kind::Scene(_) => (format!("{stem}scene.json"), scenes::file_of(self).into()),
        }
    }
}

impl Library {
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self { storage: Box::new(storage), pending: BTreeMap::new() }
    }

    /// The one changed last comes first. What this release cannot read is left out, and left alone.
    pub fn items(&self, kind: Kind) -> Vec<Item> {
        let prefix = kind.key_prefix();
        let keys = self.storage.keys().into_iter().filter(|key| key.starts_with(&prefix));
        let stored = keys.filter_map(|key| self.stored(kind, &key));
        let pending = self.pending.values().map(|pending| &pending.item).filter(|item| item.kind == kind).cloned();
        let all = released::item(&*self.storage, kind).into_iter().chain(stored).chain(pending);
        let newest: BTreeMap<String, Item> = all.map(|item| (item.key.clone(), item)).collect();
        let mut items: Vec<Item> = newest.into_values().collect();
        items.sort_by_key(|item| std::cmp::Reverse(item.changed));
        items
    }

    fn stored(&self, kind: Kind, key: &str) -> Option<Item> {
        let item: Item = serde_json::from_str(&self.storage.get(key)?).ok()?;
        (item.version == VERSION).then(|| Item { key: key.into(), kind, ..item })
    }

    /// An item as it is now, perhaps after another tab's changes.
    fn latest(&self, item: &Item) -> Option<Item> {
        let pending = self.pending.get(&item.key).map(|pending| pending.item.clone());
        let released = || released::item(&*self.storage, item.kind).filter(|released| released.key == item.key);
        pending.or_else(|| self.stored(item.kind, &item.key)).or_else(released)
    }

    /// Whether closing this tab would lose work.
    pub fn has_unsaved(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Stores the next version of `last`, which is what this tab last read or saved. Without one, it makes a new item.
    fn save(&mut self, kind: Kind, last: Option<&Item>, content: Content) -> Saved {
        self.flush();
        let (mut item, rival) = match last.and_then(|last| Some((last, self.latest(last)?))) {
            Some((_, latest)) if latest.content == content => return Saved { item: latest, conflict: None },
            Some((last, latest)) if last.content.text == latest.content.text => (latest, None),
            changed => {
                let mut item = Item { key: self.new_key(kind), kind, ..last.cloned().unwrap_or_default() };
                item.name = self.free_name(&item, if item.renamed { &item.name } else { &content.title });
                (item, changed.map(|(_, latest)| latest.name))
            }
        };
        if !item.renamed && item.content.title != content.title {
            item.name = self.free_name(&item, &content.title);
        }
        let item = self.put(Item { changed: self.storage.now(), content, ..item });
        let conflict =
            rival.map(|rival| format!("Another tab has changed “{rival}”, so this version is now “{}”.", item.name));
        Saved { item, conflict }
    }

    /// A blank name changes nothing. Returns the name that the item then has.
    pub fn rename(&mut self, item: &Item, name: &str) -> String {
        self.flush();
        match self.latest(item).filter(|_| !name.trim().is_empty()) {
            Some(item) => self.put(Item { name: self.free_name(&item, name), renamed: true, ..item }).name,
            None => item.name.clone(),
        }
    }

    pub fn delete(&mut self, item: &Item) {
        self.pending.remove(&item.key);
        self.storage.remove(&item.key);
        released::remove(&*self.storage, item);
        self.flush();
    }

    /// Tries to store whatever is waiting. Call it when another tab has changed the storage.
    pub fn flush(&mut self) {
        for Pending { mut item, mut replaces } in std::mem::take(&mut self.pending).into_values() {
            if self.storage.get(&item.key).is_some_and(|held| Some(held) != replaces) {
                (item.key, replaces) = (self.new_key(item.kind), None);
                item.name = self.free_name(&item, &item.name);
            }
            item.refusal = self.storage.set(&item.key, &serde_json::to_string(&item).expect("plain data")).err();
            match item.refusal {
                None => released::remove(&*self.storage, &item),
                Some(_) => _ = self.pending.insert(item.key.clone(), Pending { item, replaces }),
            }
        }
    }

    fn put(&mut self, item: Item) -> Item {
        let (item, key) = (Item { version: VERSION, ..item.clone() }, item.key);
        self.pending.insert(key.clone(), Pending { item: item.clone(), replaces: self.storage.get(&key) });
        self.flush();
        Item { refusal: self.pending.get(&key).and_then(|pending| pending.item.refusal), ..item }
    }

    fn new_key(&self, kind: Kind) -> String {
        let mut keys = (self.storage.now()..).map(|number| format!("{}{number}", kind.key_prefix()));
        keys.find(|key| self.storage.get(key).is_none() && !self.pending.contains_key(key)).expect("keys never run out")
    }

    /// The wanted name, with a number after it if another item has it.
    fn free_name(&self, item: &Item, wanted: &str) -> String {
        let (wanted, others) = (tidy_name(wanted), self.items(item.kind));
        let mut names = [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted} {number}")));
        let is_free = |name: &String| others.iter().all(|other| other.key == item.key || other.name != *name);
        names.find(is_free).expect("names never run out")
    }
}

fn tidy_name(wanted: &str) -> String {
    let name: String = wanted.trim().chars().take(LONGEST_NAME).collect();
    if name.is_empty() { "Untitled".into() } else { name }
}
