//! The `quarterturn` program: arguments in, results on standard output, everything else on standard error.
//!
//! It is a library so that the Python package can install the same command. To solve cubes, use the `quarterturn` crate.
//!
//! - `commands` has one file for each command.
//! - `batch` joins a command to its cubes (`input`) and to where the answers go (`output`).
//! - `options` has the flags of a solve, `engine` sets the solvers up, and `news` shows their progress.
//! - `net` draws a cube, `diagnosis` explains a bad one, `rerun` spells the command for its repair, and `guided` asks
//!   for one face by face.
//! - `picture` writes a picture file, and `server` is the web page's and the HTTP API's side of `serve`.
//! - `exit`, `interrupt` and `terminal` are the process's ways out, Ctrl-C, and standard error.

mod batch;
mod commands;
mod diagnosis;
mod engine;
mod exit;
mod guided;
mod input;
mod interrupt;
mod net;
mod news;
mod options;
mod output;
mod picture;
mod rerun;
mod server;
mod terminal;

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::OnceLock;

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

/// The words of the command. Under Python they are not those of the process.
static WORDS: OnceLock<Vec<OsString>> = OnceLock::new();

/// Runs the command that `words` spell, of which the first is the program's name, and returns its exit code.
///
/// It takes over Ctrl-C and may end the process, so a process calls it once and then exits.
pub fn run(words: Vec<OsString>) -> u8 {
    let words = WORDS.get_or_init(|| words);
    let status = Arguments::parse_from(words).command.run().unwrap_or_else(exit::Failure::report);
    // Only a Rust `main` does this by itself. Commands have checked the writing of their results already.
    let _ = io::stdout().flush();
    status as u8
}
