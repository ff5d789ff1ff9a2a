//! A board as structural Verilog, with a test bench.

use super::NamedFile;
use crate::bench::Session;

pub fn export(_session: &Session) -> Result<Vec<NamedFile>, String> {
    Err("not written yet".into())
}
