//! The built web app, held in memory and served on loopback. No request ever touches the disk.

use std::collections::HashMap;
use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use oxhttp::Server;
use oxhttp::model::header::{CACHE_CONTROL, CONTENT_TYPE};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};

use super::{Outcome, output};
use crate::files::import::check_limits;

const INDEX: &str = "index.html";
const NOT_THE_SITE: &str = "is not the site's .tar.gz archive, or is cut short";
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

    /// Each connection has a thread of its own, so a client that stops reading or writing holds up only itself.
    pub fn serve(self, port: u16) -> Outcome {
        // The site lasts as long as the process, and no client needs a copy of its own.
        let site: &'static Self = Box::leak(Box::new(self));
        let taken = |error: std::io::Error| format!("port {port}: {error}; choose another with --port");
        // The server does not say which port it took, so a free one is found first.
        let address =
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|free| free.local_addr()).map_err(taken)?;
        let server = Server::new(|request| site.respond(request)).bind(address).spawn().map_err(taken)?;
        output::print(&format!("spritescope is at http://{address}/ (Ctrl+C stops it)"))?;
        Ok(server.join()?)
    }

    fn respond(&'static self, request: &Request<Body>) -> Response<Body> {
        let path = request.uri().path().trim_start_matches('/');
        let name = if path.is_empty() { INDEX } else { path };
        let (status, media_type, bytes) = match self.0.get(name) {
            Some(bytes) => (StatusCode::OK, mime_guess::from_path(name).first_or_octet_stream(), &bytes[..]),
            None => (StatusCode::NOT_FOUND, mime_guess::mime::TEXT_PLAIN, &b"Not found"[..]),
        };
        let response = Response::builder().status(status).header(CONTENT_TYPE, media_type.as_ref());
        let body = if request.method() == Method::HEAD { Body::empty() } else { bytes.into() };
        response.header(CACHE_CONTROL, "no-cache").body(body).expect("ASCII headers")
    }
}

fn site_path(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn read_folder(folder: &Path) -> Outcome<Vec<(String, Vec<u8>)>> {
    if !folder.join(INDEX).is_file() {
        return Ok(vec![]);
    }
    let files = super::input::list_files(folder)?;
    check_limits(files.iter().map(|(path, size)| (path.to_string_lossy(), *size)))?;
    files.iter().map(|(path, _)| Ok((site_path(path.strip_prefix(folder)?), std::fs::read(path)?))).collect()
}

fn read_archive(path: &Path) -> Outcome<Vec<(String, Vec<u8>)>> {
    let mut archive =
        tar::Archive::new(flate2::read::GzDecoder::new(std::fs::File::open(path)?).take(LARGEST_UNPACKED));
    let read = |entry: std::io::Result<tar::Entry<_>>| -> Outcome<(String, Vec<u8>)> {
        let mut entry = entry.map_err(|_| NOT_THE_SITE)?;
        let (name, mut bytes): (String, Vec<u8>) = (site_path(&entry.path()?), vec![]);
        check_limits([(&name, entry.size())])?;
        entry.read_to_end(&mut bytes).map_err(|_| NOT_THE_SITE)?;
        Ok((name, bytes))
    };
    archive.entries()?.map(read).collect()
}
