//! The folders of `schematics/`. The site fetches a board's circuit first, with the wires of the one sheet that it
//! shows. The prose and the other wires of every board come with the pages.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rust_embed::Embed;

use crate::on_demand::{OnDemand, on_demand};

type Read = fn(&str) -> Option<String>;

pub const DELAYS: &str = "delays.json";
pub const SYMPTOMS: &str = "symptoms.txt";

pub struct Folder {
    pub circuit: OnDemand<Read>,
    pub rest: OnDemand<Read>,
    pub delays: OnDemand<Read>,
    pub symptoms: OnDemand<Read>,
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
            #[exclude = "*.wires.json"]
            #[exclude = "delays.json"]
            #[exclude = "symptoms.txt"]
            struct Circuit;

            #[derive(Embed)]
            #[folder = $path]
            #[include = "delays.json"]
            struct Delays;

            #[derive(Embed)]
            #[folder = $path]
            #[include = "*.md"]
            #[include = "*.wires.json"]
            struct Rest;

            #[derive(Embed)]
            #[folder = $path]
            #[include = "symptoms.txt"]
            struct Symptoms;

            Folder {
                circuit: on_demand!($id, Read, read::<Circuit>),
                rest: on_demand!(extras, Read, read::<Rest>),
                delays: on_demand!(delays, Read, read::<Delays>),
                symptoms: on_demand!(symptoms, Read, read::<Symptoms>),
                paths: || {
                    let extra = Delays::iter().chain(Symptoms::iter());
                    Circuit::iter().chain(Rest::iter()).chain(extra).map(String::from).collect()
                },
            }
        }),*];
    };
}

boards!(commando: "schematics/commando", gng: "schematics/gng", dmg: "schematics/dmg");

pub fn folder(id: &str) -> Option<&'static Folder> {
    Some(&FOLDERS[IDS.iter().position(|known| *known == id)?])
}

/// The wire files that were fetched by themselves, by board and path.
static WIRES: Mutex<BTreeMap<(String, String), String>> = Mutex::new(BTreeMap::new());

/// `None` if there is no such file, or it has not been fetched.
pub fn read_file(id: &str, path: &str) -> Option<String> {
    let folder = folder(id)?;
    let alone = || WIRES.lock().unwrap_or_else(PoisonError::into_inner).get(&(id.into(), path.into())).cloned();
    [folder.circuit, folder.rest, folder.delays, folder.symptoms]
        .into_iter()
        .find_map(|files| (files.get)()?(path))
        .or_else(alone)
}

/// Whether a sheet has wires that have not been fetched.
#[cfg(target_arch = "wasm32")]
pub fn lacks_wires(id: &str, sheet: &str) -> bool {
    let path = format!("{sheet}.wires.json");
    let is_listed = |folder: &Folder| (folder.rest.get)().is_none() && (folder.paths)().contains(&path);
    folder(id).is_some_and(is_listed) && read_file(id, &path).is_none()
}

#[cfg(target_arch = "wasm32")]
pub fn keep_wires(id: &str, sheet: &str, text: String) {
    WIRES.lock().unwrap_or_else(PoisonError::into_inner).insert((id.into(), format!("{sheet}.wires.json")), text);
}

#[cfg(target_arch = "wasm32")]
pub async fn fetch_for_all(files: fn(&Folder) -> OnDemand<Read>) -> Result<(), wasm_split_helpers::SplitLoaderError> {
    for folder in &FOLDERS {
        (files(folder).fetch)().await?;
    }
    Ok(())
}

/// Does nothing if there is no such board.
#[cfg(target_arch = "wasm32")]
pub async fn fetch(id: &str) -> Result<(), wasm_split_helpers::SplitLoaderError> {
    let Some(folder) = folder(id) else { return Ok(()) };
    (folder.circuit.fetch)().await.map(drop)
}
