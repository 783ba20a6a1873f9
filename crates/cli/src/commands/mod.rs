//! The commands, one in each file.

mod scramble;
mod solve;
mod tables;

use crate::exit::{Failure, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve one cube, or a file or pipe of them
    Solve(solve::Args),
    /// Make scrambles for uniformly random states
    Scramble(scramble::Args),
    /// List, build, verify or remove the solvers' tables
    #[command(subcommand)]
    Tables(tables::Command),
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Command::Solve(args) => solve::run(&args),
            Command::Scramble(args) => scramble::run(&args),
            Command::Tables(command) => tables::run(&command),
        }
    }
}
