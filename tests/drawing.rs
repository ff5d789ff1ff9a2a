//! `route` and `check`, on the small board of the manual.

mod support;

use support::{example, run_in};

#[test]
fn the_manuals_commands_route_and_pass_its_board() {
    let scratch = example("", "");
    run_in(scratch.path(), "check decade").refused_naming(&["1.wires.json: is missing", "2 problems"]);
    run_in(scratch.path(), "route decade --preview pictures").succeeded();
    assert!(scratch.path().join("pictures/decade-2.svg").exists());
    assert_eq!(run_in(scratch.path(), "check decade").succeeded().stdout, "decade: no problems in 2 sheets\n");
    run_in(scratch.path(), "route decade --sheet 9").refused_naming(&["no sheet 9", "1, 2"]);
}

#[test]
fn a_broken_netlist_is_refused_with_file_chip_and_pin() {
    let scratch = example(r#""/LD": "/LAST""#, r#""/LD": "/LSAT""#);
    run_in(scratch.path(), "check decade").refused_naming(&["1.json", "U1", "/LD", "/LSAT"]);
}

#[test]
fn a_circuit_that_stops_settling_once_clocked_has_its_nets_named() {
    // The gate becomes a ring of one inverter when the count reaches 8.
    let scratch = example(r#""A": "N0""#, r#""A": "/LAST""#);
    run_in(scratch.path(), "route decade").succeeded();
    run_in(scratch.path(), "check decade").refused_naming(&["never settles", "/LAST"]);
}
