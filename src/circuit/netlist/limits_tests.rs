//! Boards past each stated limit.

use serde_json::{Value, json};

use super::tests::{board_with, crystal, nand, small_board};

#[track_caller]
fn assert_refused(sheet: Value, fields: Value, aliases: Option<Value>, cause: &str) {
    let message = board_with(sheet, fields, aliases).map(|_| ()).unwrap_err().to_string();
    assert!(message.contains(cause) && message.len() < 200, "{message}");
}

/// A sheet with a repeat of so many rows, numbered in column `n`.
fn repeated(rows: usize, field: &str, item: Value) -> Value {
    let rows: Vec<String> = (0..rows).map(|row| row.to_string()).collect();
    json!({"chips": [crystal()], "repeats": [{"columns": "n", "rows": rows, field: [item]}]})
}

#[test]
fn a_sheet_past_a_limit_is_refused_with_that_limit() {
    let rom = |runs: usize| json!({"id": "U{n}", "part": "27128", "contents": {"runs": vec![[0, 0, 0]; runs]}});
    let unit = json!({"unit": "A", "instant": true, "pins": {"A": "CLK", "B": "0", "Y": "Y{n}"}});
    for (sheet, cause) in [
        (json!({"summary": "\\\"".repeat(1001)}), "1.json: a text at line 1 is past the limit of 2000 bytes"),
        (json!({"nets": {"A0..63,".repeat(17) + "A": ""}}), "more than 1024 names"),
        (json!({"layout": {"key_nets": vec!["A0..63"; 1600]}}), "100000 names"),
        (json!({"layout": {"via": {"CLK": vec![[0, 0]; 1001]}}}), "1000 \"via\" points"),
        (repeated(10_000, "chips", nand("U{n}", "1", "1", "-")), "10000 symbols on a sheet"),
        (repeated(501, "captions", json!({"text": "", "at": [0, 0]})), "500 captions"),
        (repeated(1000, "chips", rom(10_000)), "32 MB, with repeats written out"),
        (repeated(4097, "chips", rom(0)), "64 MB of RAM and ROM"),
        (repeated(101, "chips", json!({"id": "U{n}", "part": "74LS32", "units": [unit]})), "100 instant gates"),
    ] {
        assert_refused(sheet, json!({}), None, cause);
    }
}

#[test]
fn the_board_s_other_files_have_limits_too() {
    let table: serde_json::Map<String, Value> = (0..1600).map(|n| (format!("A{n}_0..63"), "B0..63".into())).collect();
    assert_refused(json!({}), json!({"sheets": vec!["1"; 190]}), None, "board.json: sheet 1 is listed twice");
    assert_refused(json!({}), json!({"connectors": {"CN": table}}), None, "board.json: is past the limit of 100000");
    let aliases = json!({"version": 1, "nets": table});
    assert_refused(json!({}), json!({}), Some(aliases), "aliases.json: is past the limit of 100000");
}

#[test]
fn a_long_line_of_short_texts_is_read() {
    assert!(small_board(json!({"summary": "a".repeat(1999) + "\\", "number": "\"".repeat(2000)})).is_ok());
}
