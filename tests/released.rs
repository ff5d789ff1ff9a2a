//! Command lines and files from every release, which must keep working. The browser's side is
//! `browser/released.spec.js`.

mod support;

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Command {
    run: String,
    #[serde(default)]
    status: i32,
    /// Part of the JSON on standard output: later releases may add fields.
    prints: Option<Value>,
    /// Text that each written file holds.
    #[serde(default)]
    writes: BTreeMap<String, String>,
    /// The CRC32 of each written file. Only for input that holds its own art, since the built-in art may change.
    #[serde(default)]
    writes_exactly: BTreeMap<String, String>,
}

/// Rows of objects may be a selection; a list of plain values must be whole.
fn holds(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(whole), Value::Object(part)) => {
            part.iter().all(|(key, part)| whole.get(key).is_some_and(|whole| holds(whole, part)))
        }
        (Value::Array(whole), Value::Array(part)) if part.first().is_some_and(Value::is_object) => {
            part.iter().all(|part| whole.iter().any(|whole| holds(whole, part)))
        }
        _ => whole == part,
    }
}

/// Some commands write beside their input, so they run on a copy.
fn copy_of(release: &Path) -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    for entry in walkdir::WalkDir::new(release).min_depth(1) {
        let from = entry.unwrap().into_path();
        let to = copy.path().join(from.strip_prefix(release).unwrap());
        if from.is_dir() { std::fs::create_dir(to) } else { std::fs::copy(from, to).map(drop) }.unwrap();
    }
    copy
}

#[test]
fn every_released_command_line_gives_what_it_gave() {
    let mut count = 0;
    for release in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released")).unwrap() {
        let folder = copy_of(&release.unwrap().path());
        let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
        for Command { run, status, prints, writes, writes_exactly } in
            serde_json::from_slice::<Vec<Command>>(&read("commands.json")).unwrap()
        {
            let result = support::run_in(folder.path(), &run);
            assert_eq!(result.status, status, "{run}: {}", result.stderr);
            if let Some(part) = prints {
                assert!(holds(&result.json(), &part), "{run} no longer prints {part}");
            }
            for (name, text) in writes {
                assert!(String::from_utf8_lossy(&read(&name)).contains(&text), "{run}: {name} lacks {text}");
            }
            for (name, checksum) in writes_exactly {
                assert_eq!(format!("{:08x}", crc32fast::hash(&read(&name))), checksum, "{run}");
            }
            count += 1;
        }
    }
    assert!(count >= 20, "{count}");
}
