//! Unpacking zip and 7z archives, within limits, with the compression methods that MAME reads.

use std::io::{Cursor, Read};

use sevenz_rust2::{ArchiveReader, Password};
use zip::CompressionMethod;

use super::File;
use super::limits::{Budget, LARGEST_FILE, check_size};
use crate::packing::CRC32;

/// An archive in an archive in an archive.
const DEEPEST_NESTING: usize = 3;
/// 7-Zip's strongest setting needs 256 MB.
const LARGEST_DICTIONARY_KB: usize = 300 << 10;

const ZIP: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];
const SEVEN_ZIP: &[u8] = b"7z\xBC\xAF\x27\x1C";

const DAMAGED: &str = "it is damaged or cut short; copy or download it again";
const LOCKED: &str = "it needs a password; unpack it and open the folder";
const UNUSUAL: &str = "its compression is not one that is read here; unpack it and open the folder";

/// A file, and the archive or folder that it came in.
pub struct Entry {
    pub source: String,
    pub file: File,
}

#[derive(Default)]
pub struct Unpacked {
    pub entries: Vec<Entry>,
    /// What could not be unpacked, and why. It matters only if something turns out to be missing.
    pub problems: Vec<String>,
    budget: Budget,
}

pub fn is_one(bytes: &[u8]) -> bool {
    ZIP.iter().chain([&SEVEN_ZIP]).any(|magic| bytes.starts_with(magic))
}

/// Replaces each archive by what is in it. Only passing a limit on the whole is an error.
pub fn unpack(files: Vec<File>) -> Result<Unpacked, String> {
    let mut unpacked = Unpacked::default();
    let mut waiting: Vec<(usize, String, File)> = vec![];
    for file in files.into_iter().rev() {
        waiting.push((0, file.name.rsplit_once('/').map_or("", |(folder, _)| folder).into(), file));
    }
    while let Some((depth, source, file)) = waiting.pop() {
        if !is_one(&file.bytes) {
            unpacked.entries.push(Entry { source, file });
        } else if depth == DEEPEST_NESTING {
            unpacked.problems.push(format!("{}: archives are nested more than {DEEPEST_NESTING} deep", file.name));
        } else {
            let is_7z = file.bytes.starts_with(SEVEN_ZIP);
            let inside = if is_7z { unpacked.seven_zip(&file)? } else { unpacked.zip(&file)? };
            waiting.extend(inside.into_iter().rev().map(|inner| (depth + 1, file.name.clone(), inner)));
        }
    }
    Ok(unpacked)
}

fn path_in(archive: &File, name: &str) -> String {
    format!("{}/{}", archive.name, name.replace('\\', "/"))
}

/// Reads no more than an entry's header declared, whatever its data would unpack to.
fn extract(size: u64, reader: impl Read) -> Option<Vec<u8>> {
    let mut bytes: Vec<u8> = vec![];
    (reader.take(size + 1).read_to_end(&mut bytes).ok()? as u64 == size).then_some(bytes)
}

impl Unpacked {
    fn fail(&mut self, archive: &File, cause: &str) {
        let problem = format!("{}: cannot be unpacked: {cause}", archive.name);
        if self.problems.last() != Some(&problem) {
            self.problems.push(problem);
        }
    }

    fn zip(&mut self, archive: &File) -> Result<Vec<File>, String> {
        let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(&archive.bytes[..])) else {
            self.fail(archive, DAMAGED);
            return Ok(vec![]);
        };
        let mut wanted: Vec<(usize, String)> = vec![];
        for index in 0..zip.len() {
            let Ok(entry) = zip.by_index_raw(index) else {
                self.fail(archive, DAMAGED);
                continue;
            };
            let name = path_in(archive, &String::from_utf8_lossy(entry.name_raw()));
            let fits = check_size(&name, entry.size()).map_err(|problem| self.problems.push(problem)).is_ok();
            self.budget.spend(&archive.name, if fits { entry.size() } else { 0 })?;
            wanted.extend((fits && !entry.is_dir()).then_some((index, name)));
        }
        let read = |(index, name): (usize, String)| {
            Some(File { name, bytes: zip_entry(&mut zip, index).map_err(|cause| self.fail(archive, cause)).ok()? })
        };
        Ok(wanted.into_iter().filter_map(read).collect())
    }

    fn seven_zip(&mut self, archive: &File) -> Result<Vec<File>, String> {
        use sevenz_rust2::Error;
        let cause = |error: Error| match error {
            Error::PasswordRequired => LOCKED,
            Error::UnsupportedCompressionMethod(method) if method.contains("AES") => LOCKED,
            Error::UnsupportedCompressionMethod(_) | Error::MaxMemLimited { .. } => UNUSUAL,
            _ => DAMAGED,
        };
        let source = Cursor::new(&archive.bytes);
        let opened = ArchiveReader::new_with_memory_limit(source, Password::empty(), LARGEST_DICTIONARY_KB);
        let Ok(mut reader) = opened.map_err(|error| self.fail(archive, cause(error))) else { return Ok(vec![]) };
        // The files are compressed as one stream, so even those that are too large must be gone through.
        reader.archive().files.iter().try_for_each(|entry| self.budget.spend(&archive.name, entry.size))?;
        let mut files: Vec<File> = vec![];
        let read = reader.for_each_entries(|entry, data| {
            let name = path_in(archive, &entry.name);
            let bytes = extract(entry.size, data).ok_or(Error::ChecksumVerificationFailed)?;
            match check_size(&name, entry.size) {
                Ok(()) => files.push(File { name, bytes }),
                Err(problem) => self.problems.push(problem),
            }
            Ok(true)
        });
        read.unwrap_or_else(|error| self.fail(archive, cause(error)));
        Ok(files)
    }
}

/// The zip crate's own Zstandard needs a C compiler, and its LZMA would be a second copy beside 7z's.
fn zip_entry(zip: &mut zip::ZipArchive<Cursor<&[u8]>>, index: usize) -> Result<Vec<u8>, &'static str> {
    let mut raw = zip.by_index_raw(index).map_err(|_| DAMAGED)?;
    let (size, checksum) = (raw.size(), raw.crc32());
    let bytes = match raw.compression() {
        _ if raw.encrypted() => return Err(LOCKED),
        CompressionMethod::STORE | CompressionMethod::DEFLATE => {
            drop(raw);
            zip.by_index(index).ok().and_then(|data| extract(size, data))
        }
        CompressionMethod::ZSTD | CompressionMethod::ZSTD_DEPRECATED => {
            ruzstd::decoding::StreamingDecoder::new(raw).ok().and_then(|data| extract(size, data))
        }
        CompressionMethod::LZMA => {
            // A version, a length, the properties and the dictionary's size. No dictionary need outgrow its file.
            let mut header = [0; 9];
            raw.read_exact(&mut header).map_err(|_| DAMAGED)?;
            let dictionary = size.clamp(4096, LARGEST_FILE) as u32;
            let data = lzma_rust2::LzmaReader::new_with_props(raw, size, header[4], dictionary, None);
            data.ok().and_then(|data| extract(size, data))
        }
        _ => return Err(UNUSUAL),
    };
    bytes.filter(|bytes| CRC32.checksum(bytes) == checksum).ok_or(DAMAGED)
}
