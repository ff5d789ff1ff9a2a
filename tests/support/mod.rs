//! Running the command as a user would, and finding the reference data.

// Each test program uses its own share of these.
#![allow(dead_code)]

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.succeeded().stdout).unwrap()
    }

    /// Asserts exit status 1 and a message that holds each of these.
    #[track_caller]
    pub fn refused_naming(self, words: &[&str]) {
        assert_eq!(self.status, 1, "{}", self.stderr);
        assert!(words.iter().all(|word| self.stderr.contains(word)), "{words:?} not all in: {}", self.stderr);
    }
}

pub fn spritescope_in<S: AsRef<OsStr>>(folder: &Path, arguments: impl IntoIterator<Item = S>) -> Run {
    let output = Command::new(env!("CARGO_BIN_EXE_spritescope")).current_dir(folder).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// Runs a command line, split at spaces, in a folder.
pub fn run_in(folder: &Path, line: &str) -> Run {
    spritescope_in(folder, line.split_whitespace())
}

pub fn run(line: &str) -> Run {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), line)
}

/// The pixels that `render` with these arguments writes to a `.pgm`.
#[track_caller]
pub fn render_in(folder: &Path, arguments: &str) -> Vec<u8> {
    let scratch = tempfile::tempdir().unwrap();
    let out = scratch.path().join("frame.pgm");
    spritescope_in(folder, ["render", "--out", out.to_str().unwrap()].into_iter().chain(arguments.split_whitespace()))
        .succeeded();
    std::fs::read(out).unwrap().splitn(4, |&byte| byte == b'\n').nth(3).unwrap().to_vec()
}

/// A path in the reference data beside the checkout. A test that calls this is marked as needing `../shared/cases`.
pub fn shared(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path);
    assert!(path.exists(), "no reference data at {}", path.display());
    path
}

/// A board's case folders, in order.
pub fn cases(board: &str) -> Vec<PathBuf> {
    let folders = std::fs::read_dir(shared(&format!("cases/{board}"))).unwrap().map(|entry| entry.unwrap().path());
    let mut cases: Vec<PathBuf> = folders.filter(|folder| folder.join("expected.png").exists()).collect();
    cases.sort();
    cases
}

pub fn case_arguments(case: &Path) -> String {
    std::fs::read_to_string(case.join("args")).unwrap()
}

pub fn png_pixels(path: &Path) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[track_caller]
pub fn assert_matches_case(pixels: &[u8], case: &Path) {
    let expected = png_pixels(&case.join("expected.png"));
    let wrong = pixels.iter().zip(&expected).filter(|(found, expected)| found != expected).count();
    assert_eq!((pixels.len(), wrong), (expected.len(), 0), "length and wrong pixels in {}", case.display());
}

/// A folder that holds the manual's `decade`, with one replacement in its files.
pub fn example(from: &str, to: &str) -> tempfile::TempDir {
    let scratch = tempfile::tempdir().unwrap();
    std::fs::create_dir(scratch.path().join("decade")).unwrap();
    for block in include_str!("../../docs/board-format.md").split("```json ").skip(1) {
        let (name, rest) = block.split_once('\n').unwrap();
        let text = rest.split_once("```").unwrap().0.replace(from, to);
        std::fs::write(scratch.path().join("decade").join(name), text).unwrap();
    }
    scratch
}
