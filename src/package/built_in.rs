//! The folders of `schematics/`. The site fetches a board's circuit first, and every board's prose with the pages.

use rust_embed::Embed;

use crate::on_demand::{OnDemand, on_demand};

type Read = fn(&str) -> Option<String>;

pub struct Folder {
    pub circuit: OnDemand<Read>,
    pub prose: OnDemand<Read>,
    /// These are known before anything is fetched.
    pub paths: fn() -> Vec<String>,
}

fn read<Files: Embed>(path: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&Files::get(path)?.data).into())
}

macro_rules! boards {
    ($($id:ident: $path:tt),*) => {
        /// In the order they are presented.
        pub const IDS: &[&str] = &[$(stringify!($id)),*];

        pub static FOLDERS: [Folder; IDS.len()] = [$({
            #[derive(Embed)]
            #[folder = $path]
            #[exclude = "*.md"]
            struct Circuit;

            #[derive(Embed)]
            #[folder = $path]
            #[include = "*.md"]
            struct Prose;

            Folder {
                circuit: on_demand!($id, Read, read::<Circuit>),
                prose: on_demand!(extras, Read, read::<Prose>),
                paths: || Circuit::iter().chain(Prose::iter()).map(String::from).collect(),
            }
        }),*];
    };
}

boards!(commando: "schematics/commando", gng: "schematics/gng", dmg: "schematics/dmg");

pub fn folder(id: &str) -> Option<&'static Folder> {
    Some(&FOLDERS[IDS.iter().position(|known| *known == id)?])
}

impl Folder {
    pub fn read(&self, path: &str) -> Option<String> {
        [self.circuit, self.prose].into_iter().find_map(|files| (files.get)()?(path))
    }
}

/// Does nothing if there is no such board.
#[cfg(target_arch = "wasm32")]
pub async fn fetch(id: &str) -> Result<(), wasm_split_helpers::SplitLoaderError> {
    let Some(folder) = folder(id) else { return Ok(()) };
    (folder.circuit.fetch)().await.map(drop)
}
