//! Times Quarterturn beside whichever other solvers it is given: `cargo run --release -p quarterturn-bench -- --help`.
//!
//! Every side gets the same cubes and threads, and has its tables loaded before the clock starts. The sides take turns
//! in blocks of cubes, so that a slow spell of the machine falls on all of them, and every answer is replayed. Our time
//! is the whole call to the library. A peer's time is the one that it reports for the cube, where it reports one.
//!
//! # The line protocol
//! rob-twophase and cube20src are driven through their own interfaces. Any other solver needs a small wrapper:
//!
//! - It is started as `PROGRAM MAX_LENGTH THREADS`.
//! - It reads one cube a line: 54 face letters in URFDLB order.
//! - For each it writes and flushes one line: the seconds spent solving, a space, and the moves (`0.0042 R U2 F'`).
//!
//! Peers run in the folder of their program, with `GLIBC_TUNABLES=glibc.malloc.hugetlb=1` for huge pages.

mod awkward;
mod bare_read;
mod http;
mod interfaces;
mod optimal;
mod other_cubes;
mod ours;
mod peers;
mod race;
mod report;
mod robots;
mod server;
mod two_phase;
mod workload;

use clap::Parser;

/// Times Quarterturn beside other solvers, on the same cubes.
///
/// Each ratio is that side's figure over the first side's, so for a time it says how much faster the first side is.
/// Its spread is the 95% interval from resampling the cubes or rounds. Tables are kept where the quarterturn command
/// keeps them.
///
/// A program that speaks the line protocol is started as `PROGRAM MAX_LENGTH THREADS`, reads one cube a line as 54 face
/// letters in URFDLB order, and answers each with a line of seconds and moves, such as `0.0042 R U2 F'`.
#[derive(Parser)]
enum Command {
    /// Short solutions: time to 20 and 19 moves, length after 10 ms, batches, and building the tables
    TwoPhase(two_phase::Args),
    /// A robot's metrics, and five faces: length after 10 ms, and how far that time is overrun
    Robots(robots::Args),
    /// Shortest solutions: time and lookups for each cube, and time for each lookup
    Optimal(optimal::Args),
    /// The 2x2x2 and picture cubes: time and length
    OtherCubes(other_cubes::Args),
    /// The HTTP API: what it adds to a solve, checks a second, and memory
    Server(server::Args),
    /// Every command and method through the library, the command line, Python and HTTP, and at each SIMD level
    Interfaces(interfaces::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::TwoPhase(args) => args.run(),
        Command::Robots(args) => args.run(),
        Command::Optimal(args) => args.run(),
        Command::OtherCubes(args) => args.run(),
        Command::Server(args) => args.run(),
        Command::Interfaces(args) => args.run(),
    }
}
