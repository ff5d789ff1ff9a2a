//! `spritescope why` and `spritescope trace`.

mod support;

use std::path::Path;
use std::process::Command;

use serde_json::json;
use support::{run, run_in};
use vcd::{TimescaleUnit, Value};

const ONE_SPRITE: &str = "--board commando --scene one-sprite";

fn trace(folder: &Path, arguments: &str, name: &str) -> String {
    run_in(folder, &format!("trace {arguments} --out {name}")).succeeded();
    std::fs::read_to_string(folder.join(name)).unwrap()
}

/// One variable's changes, with times in picoseconds.
fn changes(vcd: &str, path: [&str; 2]) -> Vec<(u64, u32)> {
    let mut parser = vcd::Parser::new(vcd.as_bytes());
    let header = parser.parse_header().unwrap();
    assert_eq!(header.timescale, Some((1, TimescaleUnit::PS)));
    let (wanted, mut now, mut found) = (header.find_var(&path).unwrap().code, 0, vec![]);
    for command in parser {
        match command.unwrap() {
            vcd::Command::Timestamp(time) => now = time,
            vcd::Command::ChangeScalar(code, value) if code == wanted => found.push((now, (value == Value::V1).into())),
            vcd::Command::ChangeVector(code, bits) if code == wanted => {
                found.push((now, u32::from_str_radix(&bits.to_string(), 2).unwrap()))
            }
            _ => {}
        }
    }
    found
}

#[test]
fn why_names_the_record_or_says_there_is_none() {
    let pixel = run(&format!("why {ONE_SPRITE} --x 58 --line 108")).json();
    assert_eq!((&pixel["object"], &pixel["slot"], &pixel["steps"][1]["chip"]), (&json!(5), &json!(8), &json!("2E")));
    assert!(run(&format!("why {ONE_SPRITE} --x 10 --line 108")).json()["object"].is_null());
    let broken = run(&format!("why {ONE_SPRITE} --fault 3K=dead --x 58 --line 108")).json();
    assert_eq!((&broken["object"], &broken["losers"][0]["step"]["chip"]), (&json!(null), &json!("3K")));
    assert_eq!(run("why --board dmg --scene eleven --object 10 --line 44").json()["fate"], "slots-full");
}

#[test]
fn questions_with_no_answer_are_refused_with_the_cause() {
    run(&format!("why {ONE_SPRITE} --x 256 --line 108")).refused_naming(&["column 256", "0 to 255"]);
    run(&format!("why {ONE_SPRITE} --x 0 --line 3")).refused_naming(&["line 3", "16 to 239"]);
    run(&format!("why {ONE_SPRITE} --object 96 --line 108")).refused_naming(&["object 96", "0 to 95"]);
    run(&format!("why {ONE_SPRITE} --x 0 --line 108 --fault A-1K=dead")).refused_naming(&["no sync"]);
    assert_eq!(run(&format!("why {ONE_SPRITE} --line 108")).status, 2);

    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        ("--line 262 --out t.vcd", "0 to 261"),
        ("--line 1 --nets /MATCH,NOPE --out t.vcd", "no net NOPE"),
        ("--line 0 --lines 262 --out t.csv", "--nets"),
        ("--line 1 --out t.txt", ".vcd or .csv"),
    ] {
        run_in(folder.path(), &format!("trace {ONE_SPRITE} {arguments}")).refused_naming(&[cause]);
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_vcd_is_in_real_time() {
    let folder = tempfile::tempdir().unwrap();
    let vcd = trace(folder.path(), &format!("{ONE_SPRITE} --line 98 --lines 2 --nets 6M,/HIT,code=AD0..9"), "t.vcd");
    let rises: Vec<u64> =
        changes(&vcd, ["commando", "6M"]).iter().filter(|change| change.1 == 1).map(|change| change.0).collect();
    assert_eq!((rises.len(), rises[6] - rises[0], rises[384] - rises[0]), (768, 1_000_000, 64_000_000));
    let in_dots = |name, value| {
        changes(&vcd, ["commando", name]).iter().find(|change| change.1 == value).unwrap().0 * 6 / 1_000_000
    };
    assert_eq!((in_dots("/HIT", 0), in_dots("code", 0x123)), (10, 384 + 4));
    assert!(vcd.trim_end().ends_with("#128000000"));
}

#[test]
#[ignore = "needs vcd2fst"]
fn gtkwave_reads_a_vcd() {
    let folder = tempfile::tempdir().unwrap();
    let vcd = trace(folder.path(), &format!("{ONE_SPRITE} --line 98 --lines 2 --nets 6M,/HIT,code=AD0..9"), "t.vcd");
    let convert =
        |program: &str, arguments: &[&str]| Command::new(program).args(arguments).current_dir(&folder).output();
    assert!(convert("vcd2fst", &["t.vcd", "t.fst"]).expect("vcd2fst runs").status.success());
    let again = String::from_utf8(convert("fst2vcd", &["t.fst"]).unwrap().stdout).unwrap();
    for name in ["6M", "/HIT", "code"] {
        assert_eq!(changes(&again, ["commando", name]), changes(&vcd, ["commando", name]));
    }
}

#[test]
fn with_no_nets_given_every_net_is_traced() {
    let folder = tempfile::tempdir().unwrap();
    let vcd = trace(folder.path(), "--board dmg --scene one-sprite --line 1", "t.vcd");
    assert!(vcd.matches("$var").count() > 1400);
    let [_, (start, 1), (end, 0)] = changes(&vcd, ["dmg", "mode3"])[..] else { panic!("one mode 3") };
    assert_eq!(((end - start) as f64 * 4.194304e-6 * 2.0).round(), 347.0);
}

#[test]
fn a_csv_has_a_row_for_each_change_even_without_sync() {
    let folder = tempfile::tempdir().unwrap();
    let csv = trace(folder.path(), &format!("{ONE_SPRITE} --line 98 --nets /hit,slot=OBA0..4"), "t.csv");
    assert_eq!(csv.lines().next(), Some("time_ns,line,dot,gate_delays,/HIT,slot"));
    let hit: Vec<&str> =
        csv.lines().map(|row| row.split(',').collect::<Vec<&str>>()).find(|row| row[4] == "0").unwrap();
    assert_eq!((hit[1], hit[2], hit[5]), ("98", "10", "8"));
    let stopped = trace(folder.path(), &format!("{ONE_SPRITE} --line 98 --nets 6M --fault A-2M=dead"), "t.csv");
    assert_eq!(stopped.lines().collect::<Vec<&str>>(), ["time_ns,line,dot,gate_delays,6M", "0.000,98,0,0,1"]);
}
