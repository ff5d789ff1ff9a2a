//! Scenes, dumps, ROM sets and exports: bytes in and bytes out, the same in both shells.

pub mod capture;
pub mod earlier_export;
pub mod image;
pub mod import;
pub mod kicad;
pub mod library;
pub mod parts_list;
pub mod trace;
pub mod vectors;
pub mod verilog;

/// A file to be written: its name within the output folder, and its contents.
pub type NamedFile = (String, Vec<u8>);
