//! The `spritescope` command.

// These macros panic when the reader has gone; `output` does not.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod benchmark;
mod check;
mod chips;
mod compare;
mod diagnose;
mod export;
mod input;
mod keys;
mod lines;
mod nets;
mod output;
mod pace;
mod paths;
mod reading;
mod render;
mod route;
mod run;
mod serve;
#[cfg(not(target_arch = "wasm32"))]
mod site;
mod trace;
mod why;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Errors are plain sentences that name the file and the cause.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const EXAMPLES: &str = "Examples:
  spritescope render --board commando --out frame.png
  spritescope render --board gng --objects table.bin --graphics gng.zip --out frame.pgm
  spritescope lines --board dmg --objects oam.bin --graphics vram.bin --reg LCDC=0x93
  spritescope run --board dmg --program test.gb --until-breakpoint --out frame.png
  spritescope why --board commando --scene one-sprite --x 58 --line 108
  spritescope why --board commando --net /HIT --line 98 --dot 108
  spritescope paths --board dmg --from MUWY --to EBEB
  spritescope trace --board commando --line 98 --nets /MATCH,/HIT --out line.vcd
  spritescope export --board gng --format verilog --out gng-verilog";

#[derive(Parser)]
#[command(name = "spritescope", version, about, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Simulate a frame and write its picture
    Render(render::Options),
    /// Run a program, and print where it stopped, as JSON
    Run(run::Options),
    /// List the objects that each visible line got and dropped, as JSON
    Lines(lines::Options),
    /// Explain one pixel, one sprite or the level of one net, as JSON
    Why(why::Options),
    /// List the longest paths through a board, with real delays, as JSON
    Paths(paths::Options),
    /// Record nets through a line, as VCD or CSV
    Trace(trace::Options),
    /// Hold a logic analyser's capture or a screenshot against the simulation, as JSON
    Compare(compare::Options),
    /// Name the next pin to probe on a faulty board, and the suspects, as JSON
    Diagnose(diagnose::Options),
    /// List a board's chips, as JSON
    Chips(chips::Options),
    /// List a board's nets with the pins on each, as JSON
    Nets(nets::Options),
    /// Check a board against the netlist and drawing rules
    Check(check::Options),
    /// Route the wires of a board's sheets and store them beside each sheet
    Route(route::Options),
    /// Write a board as SVG sheets, Verilog or KiCad schematics
    Export(export::Options),
    /// Serve the web app from its archive or folder, on this computer only
    Serve(serve::Options),
    /// Measure how many dots a second an engine simulates
    Bench(benchmark::Options),
}

/// Runs the command line that the process was started with.
pub fn run() -> ExitCode {
    let outcome: Outcome = match Arguments::parse().command {
        Command::Render(options) => render::run(options),
        Command::Run(options) => run::run(options),
        Command::Lines(options) => lines::run(options),
        Command::Why(options) => why::run(options),
        Command::Paths(options) => paths::run(options),
        Command::Trace(options) => trace::run(options),
        Command::Compare(options) => compare::run(options),
        Command::Diagnose(options) => diagnose::run(options),
        Command::Chips(options) => chips::run(options),
        Command::Nets(options) => nets::run(options),
        Command::Check(options) => check::run(options),
        Command::Route(options) => route::run(options),
        Command::Export(options) => export::run(options),
        Command::Serve(options) => serve::run(options),
        Command::Bench(options) => benchmark::run(options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(&format!("spritescope: {error}\n"));
            ExitCode::FAILURE
        }
    }
}
