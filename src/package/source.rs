//! Where a package's files are.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::circuit::netlist::read_file;

#[derive(rust_embed::Embed)]
#[folder = "schematics"]
#[exclude = "*.schema.json"]
struct Schematics;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// A folder of `schematics/`.
    BuiltIn(String),
    Folder(PathBuf),
    /// Out of an archive, a drop or a link, by their paths in the board's folder.
    Held(BTreeMap<String, serde_bytes::ByteBuf>),
}

impl Source {
    /// `Ok(None)` means that there is no such file.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        // A page's front matter names other files, and must not reach outside the folder.
        if name.split(['/', '\\']).any(|part| part.is_empty() || part == "..") {
            return Ok(None);
        }
        match self {
            Self::BuiltIn(id) => Ok(Schematics::get(&format!("{id}/{name}")).map(|file| file.data.into_owned())),
            Self::Folder(folder) => read_file(folder, name),
            Self::Held(files) => Ok(files.get(name).map(|bytes| bytes.to_vec())),
        }
    }

    /// The names of the files in one of its folders, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let under = |prefix: String, path: &str| path.strip_prefix(&prefix).map(String::from);
        let mut names: Vec<String> = match self {
            Self::BuiltIn(id) => {
                Schematics::iter().filter_map(|path| under(format!("{id}/{folder}/"), &path)).collect()
            }
            Self::Folder(root) => {
                let entries = root.join(folder).read_dir().into_iter().flatten().flatten();
                entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
            }
            Self::Held(files) => files.keys().filter_map(|path| under(format!("{folder}/"), path)).collect(),
        };
        names.retain(|name| !name.starts_with('.') && !name.contains('/'));
        names.sort();
        names
    }
}
