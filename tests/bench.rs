//! `spritescope bench` reports what it ran. How fast that was is for the benchmark to show.

mod support;

use support::run;

#[test]
fn the_rate_is_the_dots_simulated_over_the_time_taken() {
    for options in ["--engine fast", "--engine reference", "--copies 2"] {
        let report = run(&format!("bench --board commando --warm-up 0 --seconds 0 {options}")).json();
        let figure = |name: &str| report[name].as_f64().unwrap();
        assert_eq!((figure("frames"), figure("dots_per_frame")), (1.0, 384.0 * 262.0));
        assert!((figure("dots_per_second") - figure("dots_per_frame") / figure("seconds")).abs() <= 1.0);
        assert!((figure("share_of_real_speed") * 6e6 - figure("dots_per_second")).abs() <= 1.0);
    }
}

#[test]
fn a_time_that_is_no_length_is_a_usage_error() {
    for seconds in ["=-1", "=soon", "=inf"] {
        let refusal = run(&format!("bench --board dmg --seconds{seconds}"));
        assert!(refusal.status == 2 && refusal.stderr.contains("number of seconds"), "{}", refusal.stderr);
    }
}
