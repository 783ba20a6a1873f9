//! The commands, one in each file.

mod analyze;
mod apply;
mod check;
mod compare;
mod completions;
mod convert;
mod enter;
mod group;
mod manual;
mod scan;
mod scramble;
mod serve;
mod show;
mod solve;
mod tables;

use crate::exit::{Failure, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve one cube, or a file or pipe of them
    Solve(solve::Args),
    /// Say whether a cube can be solved, why not, and how to repair it
    Check(check::Args),
    /// Type in a cube face by face, with directions
    Enter(enter::Args),
    /// Read a cube from six photos, or from a colour sensor's readings
    Scan(scan::Args),
    /// Draw a cube as a net in the terminal, or as a picture
    Show(show::Args),
    /// Write a cube in another form
    Convert(convert::Args),
    /// Make moves on a cube, and say whether they solve it
    Apply(apply::Args),
    /// Make scrambles for uniformly random states
    Scramble(scramble::Args),
    /// Give the order, cycles, symmetries, inverse and lengths of moves or a state
    Analyze(analyze::Args),
    /// Give the order of a subgroup, test membership, or count positions by distance
    Group(group::Args),
    /// Set methods side by side: lengths, times, nodes and stages over many cubes
    Compare(compare::Args),
    /// Open the web page, and serve the HTTP API
    Serve(serve::Args),
    /// List, build, verify or remove the solvers' tables
    #[command(subcommand)]
    Tables(tables::Command),
    /// Print the script that makes a shell complete this program's commands and options
    Completions(completions::Args),
    /// Write the man pages into a folder
    Manual(manual::Args),
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Command::Solve(args) => solve::run(&args),
            Command::Check(args) => check::run(&args),
            Command::Enter(args) => enter::run(&args),
            Command::Scan(args) => scan::run(&args),
            Command::Show(args) => show::run(&args),
            Command::Convert(args) => convert::run(&args),
            Command::Apply(args) => apply::run(&args),
            Command::Scramble(args) => scramble::run(&args),
            Command::Analyze(args) => analyze::run(&args),
            Command::Group(args) => group::run(&args),
            Command::Compare(args) => compare::run(&args),
            Command::Serve(args) => serve::run(&args),
            Command::Tables(command) => tables::run(&command),
            Command::Completions(args) => completions::run(&args),
            Command::Manual(args) => manual::run(&args),
        }
    }
}
