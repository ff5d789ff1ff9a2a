//! `lines`, `chips`, `nets` and `render --frames`.

mod support;

use std::path::Path;

use serde_json::json;
use support::{render_in, run};

#[test]
fn lines_lists_slots_and_drops_for_each_visible_line() {
    let lines = run("lines --board commando --scene bank-3").json();
    let lines = lines.as_array().unwrap();
    assert_eq!(lines.len(), 224);
    assert_eq!(lines[0], json!({"line": 16, "slots": [], "dropped": []}));
    assert_eq!(lines[108 - 16], json!({"line": 108, "slots": (0..24).collect::<Vec<_>>(), "dropped": [24]}));
    assert_eq!(lines[116 - 16], json!({"line": 116, "slots": [24], "dropped": []}));
}

#[test]
fn chips_lists_sockets_and_says_what_is_reconstructed() {
    let chips = run("chips --board commando").json();
    let chips = chips.as_array().unwrap();
    let chip = |id: &str| chips.iter().find(|chip| chip["id"] == id).unwrap();
    assert_eq!((&chip("10E")["part"], &chip("10E")["empty"]), (&json!("27128"), &json!(true)));
    assert_eq!(chip("1L")["sheets"], json!(["5", "6"]));

    let drawn: Vec<_> = chips.iter().filter(|chip| !chip["id"].as_str().unwrap().starts_with("A-")).collect();
    assert_eq!(drawn.len(), 103);
    for field in ["designator", "part", "wiring"] {
        assert!(drawn.iter().all(|chip| chip["evidence"][field] == "documented"), "{field}");
    }
    assert!(drawn.iter().all(|chip| chip["provenance"].as_str().unwrap().contains("Source: Capcom 85605-B-1")));

    let gng = run("chips --board gng").json();
    let label =
        |id: &str| &gng.as_array().unwrap().iter().find(|chip| chip["id"] == id).unwrap()["evidence"]["designator"];
    assert_eq!(["5H", "4N", "U401"].map(label), ["documented", "corrected", "reconstructed"]);
}

#[test]
fn nets_lists_each_net_with_its_pins_by_number_or_else_by_name() {
    let decade = run("nets tests/fixtures/released/0.1/decade").json();
    assert_eq!(decade[0], json!({"net": "CLK", "pins": ["X1.OUT", "U1.2", "U3.9"]}));
    let commando = run("nets --board commando").json();
    let matched = commando.as_array().unwrap().iter().find(|row| row["net"] == "/MATCH").unwrap();
    assert_eq!(matched["pins"], json!(["2E.8", "8C.9", "10B.13"]));
    let refusal = run("nets");
    assert!(refusal.status == 2 && refusal.stderr.contains("--board"), "{}", refusal.stderr);
}

#[test]
fn frames_writes_the_last_of_them() {
    let scroll = |arguments: &str| render_in(Path::new("."), &format!("--board gng --layer scroll {arguments}"));
    assert!(scroll("--frames 3") == scroll("--reg scrollx=0x2"));
    assert!(scroll("--frames 3") != scroll(""));
}

#[test]
fn the_game_boy_gives_its_one_picture_for_the_default_layer_by_name() {
    let render = |layer: &str| render_in(Path::new("."), &format!("--board dmg --scene one-sprite {layer}"));
    assert!(render("--layer sprites") == render(""));
}
