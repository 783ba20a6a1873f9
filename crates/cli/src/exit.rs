//! How the program ends.

use std::fmt::Display;
use std::io;

use quarterturn::SolveError;
use quarterturn::compare::CompareError;
use quarterturn::named::OptionFileError;
use quarterturn::record::Problem;
use serde::{Deserialize, Serialize};

use crate::terminal;

/// The exit codes. A batch ends with the greatest that any row had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Done = 0,
    BadCube = 1,
    Usage = 2,
    Limit = 3,
    System = 4,
    Interrupted = 130,
}

impl From<&Problem<'_>> for Status {
    fn from(problem: &Problem) -> Status {
        if problem.is_limit() { Status::Limit } else { Status::BadCube }
    }
}

/// What stops a command before its end.
#[derive(Clone, Debug)]
pub enum Failure {
    /// Something to tell the user.
    Error(Status, String),
    /// Whoever read the output has had enough, as `head` does.
    OutputClosed,
}

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Failure {
        Failure::Error(status, message.to_string())
    }

    pub fn usage(message: impl Display) -> Failure {
        Failure::new(Status::Usage, message)
    }

    /// The system refused to do `action`, such as "read cubes.txt".
    pub fn system(action: impl Display, error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::OutputClosed,
            _ => Failure::new(Status::System, format!("cannot {action}: {error}")),
        }
    }

    pub fn report(self) -> Status {
        let Failure::Error(status, message) = self else { return Status::Done };
        terminal::say(format!("error: {message}"));
        status
    }
}

impl From<CompareError> for Failure {
    fn from(error: CompareError) -> Failure {
        Failure::usage(error)
    }
}

impl From<OptionFileError> for Failure {
    fn from(error: OptionFileError) -> Failure {
        match error {
            OptionFileError::Unreadable { .. } => Failure::new(Status::System, error),
            OptionFileError::Faulty { .. } => Failure::usage(error),
        }
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Failure {
        let status = match error {
            SolveError::Options(_) | SolveError::Mismatch(_) | SolveError::MemoryTooSmall { .. } => Status::Usage,
            SolveError::NoneWithinLength { .. } | SolveError::LimitReached { .. } | SolveError::GaveUp(_) => {
                Status::Limit
            }
            SolveError::OutOfReach { .. } => Status::BadCube,
            SolveError::Cancelled => Status::Interrupted,
            _ => Status::System,
        };
        Failure::new(status, error)
    }
}
