//! Rebuilds when a data file is added. Native debug builds read the folders at run time instead.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |variable: &str, value: &str| std::env::var(variable).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_ARCH", "wasm32") {
        // wasm-bindgen reads this section, which stripping would take out.
        println!("cargo::rustc-link-arg-bins=--keep-section=target_features");
    }
    if is("PROFILE", "release") || is("CARGO_CFG_TARGET_ARCH", "wasm32") {
        for folder in ["schematics", "content", "art"] {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
}
