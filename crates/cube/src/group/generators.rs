//! A list of generators as people write it: `R,U`, `<R, U2>`, `[R, U], F2`.

use crate::limits::{MAX_GENERATORS, MAX_MOVES};
use crate::notation::blank_comments;
use crate::read::unquoted;
use crate::{Algorithm, Parentheses, ReadError, Remark, read_moves};

/// Why a text is no list of generators.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The message is the description.
pub enum GeneratorError {
    #[error("generator {number}: {error}")]
    Unreadable { number: usize, error: ReadError },
    #[error("there are no generators; list them with commas, as in R,U")]
    Empty,
    #[error("the list is too long: the limits are 1 MiB, {MAX_GENERATORS} generators and {MAX_MOVES} moves in all")]
    TooLong,
}

impl GeneratorError {
    /// The stable name of this kind of error, as in [`ReadError::code`].
    pub fn code(&self) -> &'static str {
        match self {
            GeneratorError::Unreadable { error, .. } => error.code(),
            GeneratorError::Empty => "unreadable-cube",
            GeneratorError::TooLong => ReadError::TooLong.code(),
        }
    }
}

/// Reads sequences with commas between them, and gives the remarks that the user should see. A comma in square or
/// round brackets belongs to its sequence. Angle brackets or braces may enclose the list.
pub fn read_generators(text: &str) -> Result<(Vec<Algorithm>, Vec<Remark>), GeneratorError> {
    let bare = blank_comments(unquoted(text).map_err(|_| GeneratorError::TooLong)?);
    let inside = |&(open, close): &(char, char)| bare.trim().strip_prefix(open)?.strip_suffix(close);
    let list = [('<', '>'), ('⟨', '⟩'), ('{', '}')].iter().find_map(inside).unwrap_or(&bare);
    let mut depth = 0;
    let separates = |c: char| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        c == ',' && depth == 0
    };

    let (mut generators, mut remarks, mut moves) = (Vec::new(), Vec::new(), 0);
    for (part, number) in list.split(separates).map(str::trim).filter(|part| !part.is_empty()).zip(1..) {
        let (generator, noted) =
            read_moves(part, Parentheses::Group).map_err(|error| GeneratorError::Unreadable { number, error })?;
        moves += generator.len();
        if number > MAX_GENERATORS || moves > MAX_MOVES {
            return Err(GeneratorError::TooLong);
        }
        generators.push(generator);
        for remark in noted {
            if !remarks.contains(&remark) {
                remarks.push(remark);
            }
        }
    }
    if generators.is_empty() { Err(GeneratorError::Empty) } else { Ok((generators, remarks)) }
}
