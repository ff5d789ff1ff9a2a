fn main() {
    #[cfg(target_arch = "wasm32")]
    spritescope::start_web();
}
