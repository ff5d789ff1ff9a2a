//! The built web app, held in memory and served on loopback. No request ever touches the disk.

use std::collections::HashMap;
use std::io::Read;
use std::net::Ipv4Addr;
use std::path::Path;

use tiny_http::{Header, Response, Server};

use super::{Outcome, output};
use crate::files::import::check_limits;

const INDEX: &str = "index.html";
/// The site is a few megabytes.
const LARGEST_UNPACKED: u64 = 128 << 20;

/// Files by their path from the site's root.
pub struct Site(HashMap<String, Vec<u8>>);

impl Site {
    pub fn read(path: &Path) -> Outcome<Self> {
        let files = if path.is_dir() { read_folder(path)? } else { read_archive(path)? };
        let roots = files
            .iter()
            .filter_map(|(name, _)| name.strip_suffix(INDEX))
            .filter(|root| root.is_empty() || root.ends_with('/'));
        let root: String =
            roots.min_by_key(|root| root.len()).ok_or("holds no index.html; scripts/build makes the site")?.into();
        Ok(Self(
            files.into_iter().filter_map(|(name, bytes)| Some((name.strip_prefix(&root)?.into(), bytes))).collect(),
        ))
    }

    pub fn serve(&self, port: u16) -> Outcome {
        let server = Server::http((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| format!("port {port}: {error}; choose another with --port"))?;
        output::print(&format!("spritescope is at http://{}/ (Ctrl+C stops it)", server.server_addr()))?;
        for request in server.incoming_requests() {
            let path = request.url().split('?').next().unwrap_or("").trim_start_matches('/');
            let name = if path.is_empty() { INDEX } else { path };
            let header = |name: &str, value: &str| Header::from_bytes(name, value).expect("an ASCII header");
            let response = match self.0.get(name) {
                Some(bytes) => Response::from_data(bytes.as_slice())
                    .with_header(header("Content-Type", mime_guess::from_path(name).first_or_octet_stream().as_ref()))
                    .with_header(header("Cache-Control", "no-cache")),
                None => Response::from_string("Not found").with_status_code(404),
            };
            // A browser that has gone away is no reason to stop.
            let _ = request.respond(response);
        }
        Ok(())
    }
}

fn site_path(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn read_folder(folder: &Path) -> Outcome<Vec<(String, Vec<u8>)>> {
    if !folder.join(INDEX).is_file() {
        return Ok(vec![]);
    }
    let paths = super::input::list_files(&[folder.into()])?;
    paths.iter().map(|path| Ok((site_path(path.strip_prefix(folder)?), std::fs::read(path)?))).collect()
}

fn read_archive(path: &Path) -> Outcome<Vec<(String, Vec<u8>)>> {
    let mut archive =
        tar::Archive::new(flate2::read::GzDecoder::new(std::fs::File::open(path)?).take(LARGEST_UNPACKED));
    let read = |entry: std::io::Result<tar::Entry<_>>| -> Outcome<(String, Vec<u8>)> {
        let mut entry = entry.map_err(|error| format!("is not the site's .tar.gz archive: {error}"))?;
        let (name, mut bytes): (String, Vec<u8>) = (site_path(&entry.path()?), vec![]);
        check_limits([(&name, entry.size())])?;
        entry.read_to_end(&mut bytes)?;
        Ok((name, bytes))
    };
    archive.entries()?.map(read).collect()
}
