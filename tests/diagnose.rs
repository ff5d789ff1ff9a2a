//! The repair dialogue and the faults that real logs report, through the command line.

mod support;

use serde_json::Value;
use support::{render_in, run};

/// What a logic probe would show on a pin, over a frame.
fn probe(input: &str, pin: &str) -> &'static str {
    let folder = tempfile::tempdir().unwrap();
    support::run_in(folder.path(), &format!("trace {input} --lines 262 --nets {pin} --out t.csv")).succeeded();
    let text = std::fs::read_to_string(folder.path().join("t.csv")).unwrap();
    match text.lines().skip(1).collect::<Vec<&str>>()[..] {
        [only] if only.ends_with('1') => "high",
        [_] => "low",
        _ => "pulsing",
    }
}

#[test]
fn a_dead_counter_is_found_on_a_changed_board() {
    let (board, mut readings) = ("--board commando --change 7D=163", String::new());
    for _ in 0..12 {
        let advice: Value = run(&format!("diagnose {board} --symptom alternate-lines{readings}")).json();
        let Some(pin) = advice["next"]["pin"].as_str() else {
            return assert_eq!(advice["suspects"][0]["chip"], "5M", "{readings}");
        };
        readings += &format!(" --reading {pin}={}", probe(&format!("{board} --fault 5M=dead"), pin));
    }
    panic!("no end after{readings}");
}

#[test]
fn a_pin_out_of_reach_is_not_asked_for_again_and_a_clip_plan_fills_the_analyser() {
    let ask = "diagnose --board gng --symptom alternate-lines";
    let pin = run(ask).json()["next"]["pin"].as_str().unwrap().to_string();
    assert_ne!(run(&format!("{ask} --reading {pin}=unreachable")).json()["next"]["pin"], pin);
    let plan = run(&format!("{ask} --clips 16")).succeeded().stdout;
    assert!(plan.contains("\n15 ") && !plan.contains("\n16 "), "{plan}");
    assert!(["marks the frame", "edge of channel 0", "24 MHz"].iter().all(|words| plan.contains(words)), "{plan}");
    run(&format!("{ask} --reading 7N.1=warm")).refused_naming(&["warm", "pulsing"]);
}

#[test]
fn bad_cells_and_open_pins_spoil_only_what_they_should() {
    let picture = |fault: &str| render_in(".".as_ref(), &format!("--board commando --scene one-sprite {fault}"));
    let (healthy, no_sprite) = (picture(""), vec![255; 256 * 224]);
    // One line buffer's RAM holds the pen, at the sprite's column.
    let changed = |fault: &str| {
        let pixels = picture(fault).into_iter().zip(&healthy).enumerate();
        Vec::from_iter(pixels.filter(|(_, (now, before))| now != *before).map(|(index, _)| index % 256))
    };
    let (one, row) = (changed("--fault 3K@3A=1"), changed("--fault 3K@30-3F=1"));
    assert!(!one.is_empty() && one.iter().all(|&x| x == one[0]), "{one:?}");
    assert!(row.len() > one.len() && row.iter().all(|x| x.abs_diff(one[0]) < 16), "{row:?}");
    assert_eq!(picture("--fault 3K@80-FF=1"), healthy);
    assert_eq!(picture("--fault 2E.8=open"), no_sprite);
    assert_eq!(picture("--fault 3K.A3=open"), picture("--fault 3K.A3=1"));
    for (fault, cause) in [("7D@1=0", "neither a RAM"), ("3K@400=0", "0-3FF"), ("3K.A3@1=0", "data pin")] {
        run(&format!("lines --board commando --fault {fault}")).refused_naming(&[cause]);
    }
}
