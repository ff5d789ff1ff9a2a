fn main() -> std::process::ExitCode {
    spritescope::run_cli()
}
