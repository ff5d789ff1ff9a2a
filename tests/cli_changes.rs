//! `--change`, in the commands that take it.

mod support;

use support::{run, run_in};

const SIXTEEN: &str = "--board commando --scene crowded --change 7D.D=0 --change 8d.3=1";

#[test]
fn lines_and_why_follow_the_changes() {
    let lines = run(&format!("lines {SIXTEEN}")).json();
    let line = lines.as_array().unwrap().iter().find(|row| row["line"] == 100).unwrap();
    assert_eq!((line["slots"].as_array().unwrap().len(), &line["dropped"][0]), (16, &16.into()));
    let why = run(&format!("why {SIXTEEN} --object 16 --line 108")).json();
    assert_eq!(why["fate"], "slots-full");
    assert!(why["steps"].to_string().contains("With 16 slots filled"), "{why}");
    let shown = run(&format!("why {SIXTEEN} --object 15 --line 108")).json();
    assert!(shown["fate"] == "shown" && !shown["steps"].to_string().contains("\"anomaly\":true"), "{shown}");
}

#[test]
fn the_exports_follow_the_changes() {
    let scratch = tempfile::tempdir().unwrap();
    let export = |format: &str, file: &str| {
        run_in(scratch.path(), &format!("export {SIXTEEN} --change 7D=163 --format {format} --out {format}"))
            .succeeded();
        std::fs::read_to_string(scratch.path().join(format).join(file)).unwrap()
    };
    assert!(export("csv", "commando-parts.csv").lines().any(|row| row.starts_with("7D,74LS163")));
    assert_eq!(export("svg", "commando-2.svg").matches("<g class=\"net\" data-patch=").count(), 3);
}

#[test]
fn a_change_that_cannot_be_made_is_refused() {
    run("lines --board commando --change 7D.QA=1").refused_naming(&["7D.QA=1", "is an output"]);
    run("lines --board commando --change 7D=74LS00").refused_naming(&["74LS163"]);
}
