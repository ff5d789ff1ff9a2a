//! The Capcom boards against pictures that other people's software made.

mod support;

use support::{assert_matches_case, case_arguments, cases, render_in};

fn check_cases(board: &str, at_least: usize) {
    let cases = cases(board);
    assert!(cases.len() >= at_least);
    for case in cases {
        let arguments =
            format!("--board {board} --objects objects.bin --graphics ../graphics {}", case_arguments(&case));
        assert_matches_case(&render_in(&case, &arguments), &case);
    }
}

#[test]
#[ignore = "needs ../shared/cases"]
fn commando_matches_every_case() {
    check_cases("commando", 19);
}

#[test]
#[ignore = "needs ../shared/cases"]
fn gng_matches_every_case() {
    check_cases("gng", 23);
}
