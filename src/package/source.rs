//! Where a package's files are.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::built_in;
use crate::circuit::netlist::read_file;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// A folder of `schematics/`.
    BuiltIn(String),
    Folder(PathBuf),
    /// Out of an archive, a drop or a link, by their paths in the board's folder.
    Held(BTreeMap<String, String>),
}

impl Source {
    /// `Ok(None)` means that there is no such file.
    pub fn read(&self, name: &str) -> Result<Option<String>, String> {
        // A page's front matter names other files, and must not reach outside the folder.
        if name.split(['/', '\\']).any(|part| part.is_empty() || part == "..") {
            return Ok(None);
        }
        match self {
            Self::BuiltIn(id) => Ok(built_in::read_file(id, name)),
            // A browser has no disk, and so need not download the code that reads one.
            Self::Folder(_) if cfg!(target_arch = "wasm32") => Ok(None),
            Self::Folder(folder) => read_file(folder, name),
            Self::Held(files) => Ok(files.get(name).cloned()),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        match self {
            Self::BuiltIn(id) => built_in::folder(id).is_some_and(|folder| (folder.paths)().contains(&name.into())),
            _ => self.read(name).is_ok_and(|text| text.is_some()),
        }
    }

    /// The names of the files in one of its folders, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let under = |prefix: String, path: &str| path.strip_prefix(&prefix).map(String::from);
        let mut names: Vec<String> = match self {
            Self::BuiltIn(id) => {
                let paths = built_in::folder(id).into_iter().flat_map(|folder| (folder.paths)());
                paths.filter_map(|path| under(format!("{folder}/"), &path)).collect()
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
