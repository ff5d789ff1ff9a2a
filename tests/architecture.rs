//! The shape of the code and its docs.

use std::path::{Path, PathBuf};

/// Each module may import only those in earlier rows.
const LAYERS: [&[&str]; 9] = [
    &["parts"],
    &["netlist"],
    &["scene", "sim"],
    &["bench"],
    &["explain", "draw", "overview"],
    &["files"],
    &["link"],
    &["content"],
    &["ui", "cli"],
];

fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let paths = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let read = |path: PathBuf| (path.clone(), std::fs::read_to_string(path).unwrap());
    let files: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|found| found == extension)).map(read).collect();
    assert!(!files.is_empty(), "{folder}");
    files
}

/// Tests may reach anywhere, so they are left out.
fn source(module: &str) -> impl Iterator<Item = (PathBuf, String)> {
    let without_tests =
        |(path, text): (PathBuf, String)| (path, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_string());
    let is_test = |path: &Path| {
        path.iter().skip_while(|part| *part != "src").any(|part| part.to_string_lossy().contains("tests"))
    };
    files(&format!("src/{module}"), "rs").into_iter().filter(move |(path, _)| !is_test(path)).map(without_tests)
}

#[test]
fn imports_run_one_way() {
    for (row, modules) in LAYERS.iter().enumerate() {
        for module in *modules {
            for (path, text) in source(module) {
                for forbidden in LAYERS[row..].concat().into_iter().filter(|other| other != module) {
                    assert!(!text.contains(&format!("crate::{forbidden}")), "{} imports {forbidden}", path.display());
                }
            }
        }
    }
}

#[test]
fn no_board_is_named_in_the_simulator_or_the_drawing() {
    for (path, text) in source("sim").chain(source("draw")) {
        for name in ["commando", "capcom", "gng", "goblins", "dmg", "game boy"] {
            assert!(!text.to_lowercase().contains(name), "{} names {name}", path.display());
        }
    }
}

#[test]
fn links_between_the_docs_lead_somewhere() {
    let mut links = 0;
    for (path, text) in [files("docs", "md"), files("README.md", "md")].concat() {
        let prose: String = text.split("```").step_by(2).flat_map(|prose| prose.split('`').step_by(2)).collect();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.starts_with("http")) {
            assert!(path.parent().unwrap().join(target).exists(), "{} links to {target}", path.display());
            links += 1;
        }
    }
    assert!(links >= 15, "{links}");
}
