//! A small board packed into a link: the version, a dot, and zlib in URL-safe base 64 of its files as a JSON object.

use std::collections::BTreeMap;

use super::contents::Package;
use super::registry;
use super::source::Source;
use crate::on_demand::{NOT_FETCHED, OnDemand, on_demand};
use crate::packing;

/// In characters. It leaves most of a link's room for everything else.
pub const LONGEST_PACKED: usize = 16_000;
const LONGEST_UNPACKED: usize = 512 * 1024;
const VERSION: &str = "1";

struct Packed(Option<String>);

#[derive(Clone, Copy)]
pub struct Packing {
    pack: fn(&BTreeMap<String, String>) -> Option<String>,
    unpack: fn(&str) -> Result<&'static Package, String>,
}

/// The site has fetched it by the time that it shows a board of the user's.
pub const PACKING: OnDemand<Packing> = on_demand!(extras, Packing, Packing { pack, unpack });

fn pack(files: &BTreeMap<String, String>) -> Option<String> {
    let json = serde_json::to_vec(files).ok()?;
    let text = (json.len() <= LONGEST_UNPACKED).then(|| format!("{VERSION}.{}", packing::to_link_text(&json)))?;
    (text.len() <= LONGEST_PACKED).then_some(text)
}

/// `None` for a board that is built in, or is too large.
pub fn packed(package: &Package) -> Option<&'static str> {
    let (Source::Held(files), Some(packing)) = (&*package.source, (PACKING.get)()) else { return None };
    package.cache.get("", || Packed((packing.pack)(files))).0.as_deref()
}

pub fn open(text: &str) -> Result<&'static Package, String> {
    ((PACKING.get)().ok_or(NOT_FETCHED)?.unpack)(text)
}

fn unpack(text: &str) -> Result<&'static Package, String> {
    const DAMAGED: &str = "it is damaged or cut short";
    if let Some(known) = registry::all().into_iter().find(|package| packed(package) == Some(text)) {
        return Ok(known);
    }
    let (version, payload) = text.split_once('.').filter(|_| text.len() <= LONGEST_PACKED).ok_or(DAMAGED)?;
    if version != VERSION {
        return Err(format!("it is in format version {version:.9}, and this release reads version {VERSION}"));
    }
    let json = packing::from_link_text(payload, LONGEST_UNPACKED).ok_or(DAMAGED)?;
    let texts: BTreeMap<String, String> = serde_json::from_slice(&json).map_err(|_| DAMAGED)?;
    registry::open(Source::Held(texts)).map_err(|error| error.to_string())
}
