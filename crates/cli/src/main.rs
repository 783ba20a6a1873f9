//! The `quarterturn` program: arguments in, results on standard output, everything else on standard error.
//!
//! - `commands` has one file for each command.
//! - `batch` joins a command to its cubes (`input`) and to where the answers go (`output`).
//! - `net` draws a cube, `diagnosis` explains a bad one, `rerun` spells the command for its repair, and `guided` asks
//!   for one face by face.
//! - `exit`, `interrupt` and `terminal` are the process's ways out, Ctrl-C, and standard error.

mod batch;
mod commands;
mod diagnosis;
mod engine;
mod exit;
mod guided;
mod input;
mod interrupt;
mod method;
mod net;
mod output;
mod rerun;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

/// Check and solve Rubik's cubes.
#[derive(Parser)]
#[command(name = "quarterturn", version, max_term_width = 110, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  quarterturn solve \"R U F' D2 L B\"
  quarterturn solve --method optimal BRFBUULRRBBDDRLLLUUDDUFFUBBRDDRDDDRRULFULFFFFRULFBLBBL
  quarterturn check \"BRGBWWORR BBYYROOOW WYYWGGWBB RYYRYYYRR WOGWOGGGG RWOGBOBBO\"
  quarterturn scramble --count 1000 | quarterturn solve --format json";

fn main() -> ExitCode {
    Arguments::parse().command.run().unwrap_or_else(exit::Failure::report).into()
}
