//! What can be wrong with a file of cubes, or with one of its rows.

use std::io;

use quarterturn_cube::{ReadError, Repair, one_line};

use super::{MAX_JSON_BYTES, MAX_LINE_BYTES};

/// Why a file cannot be read any further.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It is a workbook, a picture or the like.
    #[error("this is not a text file; save it as CSV or plain text, in UTF-8")]
    NotText,
    /// The column asked for is not there.
    #[error("there is no column `{wanted}`; the columns are {}", quoted(columns))]
    NoSuchColumn {
        /// The name or number asked for.
        wanted: String,
        /// The names that the file has.
        columns: Vec<String>,
    },
    /// Several columns hold different cubes.
    #[error("the columns {} hold different cubes; choose one with --column", quoted(.0))]
    AmbiguousColumns(Vec<String>),
    /// A JSON document is malformed.
    #[error("this is not valid JSON: {0}")]
    Json(#[from] serde_json::Error),
    /// A JSON document is larger than [`MAX_JSON_BYTES`].
    #[error("a JSON document may have {} MiB; use JSON Lines, which has no limit", MAX_JSON_BYTES >> 20)]
    TooLarge,
    /// The system failed to read it.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Why a row gives no cube.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RowError {
    /// Its text is not a cube, or not one that can be solved.
    #[error(transparent)]
    Cube(ReadError),
    /// Its line is longer than [`MAX_LINE_BYTES`].
    #[error("the line is too long: the limit is {} MiB, or {} MiB for JSON", MAX_LINE_BYTES >> 20, MAX_JSON_BYTES >> 20)]
    TooLong,
    /// Its text has bytes that are not characters.
    #[error("the cube has a character that is not UTF-8; save the file as UTF-8")]
    NotUnicode,
    /// The cell or field for its cube is empty or absent.
    #[error("there is no cube in `{}`", one_line(.0))]
    Empty(String),
    /// It has more cells than the header, so they cannot be told apart.
    #[error(
        "the row has {cells} cells and the header has {columns}; put quotes around a cell that holds the separator"
    )]
    TooManyCells {
        /// How many the row has.
        cells: usize,
        /// How many the header has.
        columns: usize,
    },
    /// Its line starts like JSON and is not.
    #[error("the line is not valid JSON at character {0}")]
    Json(usize),
    /// No field of its JSON value holds a cube.
    #[error("found no cube in this JSON value; put it in a field called `cube` or `scramble`")]
    NoField,
    /// Several fields of its JSON object hold different cubes.
    #[error("the fields {} hold different cubes; choose one with --column", quoted(.0))]
    AmbiguousFields(Vec<String>),
}

impl RowError {
    /// The stable name of this kind of error, for scripts.
    pub fn code(&self) -> &'static str {
        match self {
            RowError::Cube(error) => error.code(),
            _ => "unreadable-row",
        }
    }

    /// The smallest changes that give a solvable cube, best first.
    pub fn repairs(&self) -> &[Repair] {
        match self {
            RowError::Cube(error) => error.repairs(),
            _ => &[],
        }
    }
}

/// A choice made in reading a file. It prints as one sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Note {
    /// The lines before this one were taken for a title.
    #[error("took the text above line {line} for a title")]
    Title {
        /// The line of the header or of the first cube.
        line: u64,
    },
    /// The cubes are taken from a column whose name does not say that it holds them.
    #[error("reading the cubes from column `{0}`")]
    Column(String),
    /// A session or event was left out, because it is not for the size of cube that is read.
    #[error("left out {0}, which is for another puzzle")]
    OtherPuzzle(String),
    /// Some bytes of a row's cells or of their names are not characters.
    #[error(
        "the columns of line {line} have characters that were read as \u{fffd}; save the file as UTF-8 to keep them"
    )]
    NotUnicode {
        /// The line of the first such row.
        line: u64,
    },
}

fn quoted(names: &[String]) -> String {
    names.iter().map(|name| format!("`{}`", one_line(name))).collect::<Vec<_>>().join(", ")
}
