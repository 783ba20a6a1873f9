//! Errors that point at a character.

use std::fmt;

use crate::limits::{MAX_MOVES, MAX_NESTING};
use crate::words::printable;

/// How many characters an excerpt shows on each side of the fault.
const CONTEXT: usize = 36;

/// What is wrong at one place in a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The message is the description.
pub enum Problem {
    #[error("`{}` is not a move", printable(*.0))]
    NotAMove(char),
    #[error("`{0}` has no move to belong to")]
    StraySuffix(char),
    #[error("`{0}` is never closed")]
    Unclosed(char),
    #[error("`{0}` closes nothing")]
    Unopened(char),
    #[error("a 3x3x3 cube has no such layers")]
    NoSuchLayers,
    #[error("a commutator has two parts, as in [R U R', D], and a list has one move between commas")]
    TooManyParts,
    #[error("this comma may mean a commutator or only a pause: write [A, B] or leave it out")]
    LoneComma,
    #[error("`-` between two moves may mean a prime or only a gap: write `'` or a space")]
    Hyphen,
    #[error(
        "`x` after a group may mean a repeat or a rotation: write (R U)3 to repeat, (R U) x' or (R U) x2 to rotate"
    )]
    TimesOrRotation,
    #[error("this number is not the length of the moves before it: for a count, write F2")]
    CountOrLength,
    #[error("^( ) cannot stand inside other brackets")]
    NestedInverse,
    #[error("brackets nest more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("this expands to more than {MAX_MOVES} moves")]
    TooManyMoves,
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("facelet {0} is named twice")]
    RepeatedFacelet(usize),
}

impl Problem {
    /// Whether the text is too large, as opposed to wrong.
    pub(crate) fn is_limit(&self) -> bool {
        matches!(self, Problem::TooDeep | Problem::TooManyMoves)
    }
}

/// A [`Problem`] and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError {
    /// What is wrong.
    pub problem: Problem,
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// The part of the line around the fault, safe to print.
    pub excerpt: String,
    /// How many characters of the excerpt come before the fault.
    pub pointer: usize,
}

impl SyntaxError {
    /// The error for `problem` at the byte `offset` of `text`.
    pub(crate) fn new(problem: Problem, text: &str, offset: usize) -> SyntaxError {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let column = lead.chars().count() + 1;
        let pointer = CONTEXT.min(column - 1);
        let trail = after.lines().next().unwrap_or_default().chars().take(CONTEXT);
        let excerpt = lead.chars().skip(column - 1 - pointer).chain(trail).map(printable).collect();
        SyntaxError { problem, line: before.matches('\n').count() + 1, column, excerpt, pointer }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            1 => write!(f, "{} (character {})", self.problem, self.column),
            line => write!(f, "{} (line {line}, character {})", self.problem, self.column),
        }
    }
}

impl std::error::Error for SyntaxError {}
