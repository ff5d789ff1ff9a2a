//! The shape of the code and its docs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Within each list, a module may import only those in earlier rows.
const LAYERS: [(&str, &[&[&str]]); 4] = [
    (
        "",
        &[
            &["on_demand", "packing"],
            &["circuit"],
            &["bench"],
            &["probe"],
            &["families"],
            &["package"],
            &["files"],
            &["link"],
            &["content"],
            &["worker"],
            &["ui", "cli"],
        ],
    ),
    ("circuit", &[&["parts"], &["netlist"], &["sim", "draw", "overview"]]),
    ("families", &[&["memory_map", "programs"], &["family"], &["capcom", "dmg"]]),
    (
        "ui",
        &[
            &["global", "wires"],
            &["worker"],
            &["state"],
            &["components"],
            &["prelude"],
            &["program"],
            &["panels"],
            &["workshop"],
            &["probe"],
            &["explorer"],
            &["pages"],
            &["shell"],
            &["start"],
        ],
    ),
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
            || ["sweep.rs", "facts.rs", "function_tables.rs", "testing.rs"].iter().any(|name| path.ends_with(name))
    };
    files(&format!("src/{module}"), "rs").into_iter().filter(move |(path, _)| !is_test(path)).map(without_tests)
}

/// The whole path of everything that these tokens name through `crate::` or `super::`, in a `use` or anywhere else.
fn imports(tokens: TokenStream, module: &[String], found: &mut BTreeSet<Vec<String>>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let starts_path = index == 0 || tokens[index - 1].to_string() != ":" || !is_separator(&tokens[..index]);
        match token {
            TokenTree::Ident(name) if starts_path && name == "crate" => follow(&tokens[index + 1..], vec![], found),
            TokenTree::Ident(name) if starts_path && name == "super" => follow(&tokens[index..], module.into(), found),
            TokenTree::Group(group) => imports(group.stream(), module, found),
            _ => {}
        }
    }
}

/// Whether they end in `::`.
fn is_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., TokenTree::Punct(a), TokenTree::Punct(b)] if a.as_char() == ':' && b.as_char() == ':')
}

fn follow(tokens: &[TokenTree], mut path: Vec<String>, found: &mut BTreeSet<Vec<String>>) {
    for token in tokens {
        match token {
            TokenTree::Punct(sign) if sign.as_char() == ':' => {}
            TokenTree::Ident(name) if name == "super" => _ = path.pop(),
            TokenTree::Ident(name) => path.push(name.to_string()),
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                let items: Vec<TokenTree> = group.stream().into_iter().collect();
                items.split(|token| token.to_string() == ",").for_each(|item| follow(item, path.clone(), found));
                break;
            }
            _ => break,
        }
    }
    found.insert(path);
}

fn imports_of(path: &Path, text: &str) -> (Vec<String>, BTreeSet<Vec<String>>) {
    let within = path.strip_prefix(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap().with_extension("");
    let module: Vec<String> = within.iter().map(|it| it.to_string_lossy().into()).filter(|it| it != "mod").collect();
    let mut found = BTreeSet::new();
    imports(text.parse().unwrap(), &module, &mut found);
    (module, found)
}

#[test]
fn imports_are_read_in_every_form() {
    let text = "use crate::{a::B, c}; // crate::comment\nfn f(x: super::super::d::E) { view! { <crate::g::H /> } }";
    let (_, found) = imports_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ui/pages/x.rs"), text);
    assert_eq!(Vec::from_iter(found.iter().map(|path| path.join("::"))), ["", "a::B", "c", "g::H", "ui::d::E"]);
}

#[test]
fn imports_run_one_way() {
    let mut upward: Vec<String> = vec![];
    for (path, text) in
        source("").filter(|(path, _)| !path.parent().unwrap().ends_with("bin") && !path.ends_with("lib.rs"))
    {
        let (module, found) = imports_of(&path, &text);
        for (parent, rows) in LAYERS {
            let child = |path: &[String]| match (parent, path) {
                ("", [first, ..]) => Some(first.clone()),
                (_, [first, second, ..]) if first == parent => Some(second.clone()),
                _ => None,
            };
            let row = |name: &str| rows.iter().position(|row| row.contains(&name));
            let Some(own) = child(&module) else { continue };
            let own_row = row(&own).unwrap_or_else(|| panic!("{own} is in no layer"));
            let others = found.iter().filter_map(|path| child(path)).filter(|other| *other != own);
            let forbidden = others.filter(|other| row(other).is_some_and(|row| row >= own_row));
            upward.extend(forbidden.map(|other| format!("{} imports {other}", module.join("/"))));
        }
    }
    assert_eq!(upward, [""; 0]);
}

#[test]
fn only_the_registries_name_a_board_or_a_family() {
    let registries = ["package/built_in.rs", "ui/panels/registry.rs"];
    let is_free_to =
        |path: &Path| path.iter().any(|it| it == "families") || registries.iter().any(|it| path.ends_with(it));
    for (path, text) in source("").filter(|(path, _)| !is_free_to(path)) {
        for name in ["commando", "gng", "dmg", "capcom"] {
            assert!(!text.contains(&format!("\"{name}\"")), "{} names {name}", path.display());
        }
    }
}

#[test]
fn no_board_is_named_in_the_simulator_or_the_drawing() {
    for (path, text) in source("circuit/sim").chain(source("circuit/draw")) {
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
