//! Telling the files of an earlier export, from this release or an older one, from someone else's.

use super::NamedFile;

/// What every release puts near the top of a file, by the end of the file's name.
const MARKS: [(&str, &str); 10] = [
    ("expected.txt", ", from spritescope.\n"),
    (".v", ", from spritescope.\n"),
    (".cpp", ", from spritescope.\n"),
    ("README.md", "# A board as Verilog\n"),
    ("Makefile", ", from spritescope.\n"),
    ("Makefile", "FRAMES ?= 1\nOPTIMISE ?= -O3 -march=native\nSOURCES = parts.v board.v bench.v\n"),
    (".svg", " data-board=\""),
    (".csv", "id,part,fitted,sheets,role,provenance,"),
    (".kicad_sch", "(generator spritescope)"),
    (".kicad_sym", "(generator spritescope)"),
];
const TOP: usize = 1_000;

fn is_marked(name: &str, bytes: &[u8]) -> bool {
    let top = String::from_utf8_lossy(&bytes[..bytes.len().min(TOP)]).replace('\r', "");
    MARKS.iter().any(|(ending, mark)| name.ends_with(ending) && top.contains(mark))
}

/// The names in `present` that writing `files` must not replace. A file that could not be read has no bytes.
pub fn others_among<'a>(present: &'a [(String, Option<Vec<u8>>)], files: &[NamedFile]) -> Vec<&'a str> {
    let has_export = present.iter().any(|(name, bytes)| bytes.as_ref().is_some_and(|bytes| is_marked(name, bytes)));
    let is_ours = |name: &str, bytes: &[u8]| {
        let text = String::from_utf8_lossy(bytes);
        // These have no place for a mark, so they go by their contents and by the files beside them.
        let is_companion = match name.rsplit('.').next() {
            Some("hex") => has_export && text.chars().all(|c| c.is_ascii_hexdigit() || c.is_whitespace()),
            Some("kicad_pro") => has_export,
            Some("sym-lib-table") => text.matches("(lib ").count() == 1 && text.contains("(name \"spritescope\")"),
            _ => false,
        };
        is_companion || is_marked(name, bytes) || files.iter().any(|file| file.0 == name && file.1 == bytes)
    };
    let others = present.iter().filter(|(name, bytes)| !bytes.as_ref().is_some_and(|bytes| is_ours(name, bytes)));
    others.map(|(name, _)| name.as_str()).collect()
}
