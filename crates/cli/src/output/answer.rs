//! One result, before it is spelt in a format.

use std::fmt::{Display, Write};

use quarterturn::rows::RowError;
use quarterturn::{Repair, Sequence, Step};

use crate::exit::Status;

/// What a command says about one cube.
pub struct Answer<'a> {
    /// The result as text, without the last line's ending. A problem is written in its place.
    pub text: &'a dyn Display,
    /// The result as JSON or CSV.
    pub fields: &'a [(&'static str, Value<'a>)],
    pub problem: Option<Problem<'a>>,
    /// The least exit code that the program may end with after this.
    pub status: Status,
}

impl<'a> Answer<'a> {
    pub fn new(text: &'a dyn Display, fields: &'a [(&'static str, Value<'a>)]) -> Answer<'a> {
        Answer { text, fields, problem: None, status: Status::Done }
    }

    pub fn failed(problem: Problem<'a>, fields: &'a [(&'static str, Value<'a>)]) -> Answer<'a> {
        Answer { text: &"", fields, status: problem.status, problem: Some(problem) }
    }
}

/// The value of a field.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// JSON leaves the field out, and CSV leaves its cell empty.
    Absent,
    Text(&'a dyn Display),
    /// A number or a truth value, which JSON does not quote.
    Literal(&'a dyn Display),
    Sequences(&'a [Sequence]),
    Steps(&'a [Step]),
}

/// A line for each step, with the words in a comment, so that the whole can be read back as moves.
pub fn step_lines(steps: &[Step]) -> impl Display {
    std::fmt::from_fn(move |f| {
        steps.iter().try_for_each(|step| writeln!(f, "{} // {}: {}", step.moves, step.name, step.explanation))
    })
}

/// Why a row has no result.
pub struct Problem<'a> {
    pub code: &'static str,
    pub message: String,
    pub repairs: &'a [Repair],
    pub status: Status,
}

impl<'a> From<&'a RowError> for Problem<'a> {
    fn from(error: &'a RowError) -> Problem<'a> {
        Problem { code: error.code(), message: error.to_string(), repairs: error.repairs(), status: Status::BadCube }
    }
}

/// `value` as text, in a buffer that is used again and again.
pub(super) fn spelt<'a>(value: &dyn Display, scratch: &'a mut String) -> &'a str {
    scratch.clear();
    write!(scratch, "{value}").expect("memory takes any write");
    scratch
}
