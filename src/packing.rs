//! Bytes made small enough to keep, or to put in a link, and their checksums.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

pub use miniz_oxide::deflate::compress_to_vec_zlib as deflate;

/// The checksum of zip files and of lists of ROMs. This crate's table is 1 kB, which suits the first download.
pub static CRC32: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// `None` if it is damaged, or would be longer than `limit`.
pub fn inflate(zlib: &[u8], limit: usize) -> Option<Vec<u8>> {
    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(zlib, limit).ok()
}

/// Zlib in URL-safe base 64.
pub fn to_link_text(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(deflate(bytes, 9))
}

pub fn from_link_text(text: &str, limit: usize) -> Option<Vec<u8>> {
    inflate(&URL_SAFE_NO_PAD.decode(text).ok()?, limit)
}
