//! Files of cubes, read as a stream of [`Row`]s.
//!
//! The form of a file is recognised by its content: a list, a table with any common separator, JSON Lines, a JSON document,
//! or an export of csTimer. A row that holds no cube carries its own error and the rows after it are still read.
//!
//! ```
//! use quarterturn::rows::{RowOptions, Rows};
//!
//! let file = "Club night\n\nName;Scramble\nAda;R U F'\nBen;R Q\n";
//! let rows: Vec<_> = Rows::from_file(file.as_bytes(), RowOptions::default())?.collect::<Result<_, _>>()?;
//! assert_eq!((rows[0].line, rows[0].cube()), (4, Some("R U F'".parse()?)));
//! assert_eq!(rows[0].field("Name").unwrap(), "Ada");
//! assert_eq!(rows[1].reading.as_ref().unwrap_err().code(), "unreadable-cube");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod column;
mod error;
mod json;
mod lines;
mod list;
mod record;
mod sniff;
mod table;

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use quarterturn_cube::{CentreHint, Centres, Cube, Hints, Layout, Reading, Size, read};
use serde_json::Value;
use serde_json::value::RawValue;

pub use error::{FileError, Note, RowError};
use lines::{Lines, Wait};
use sniff::Shape;

/// The longest line, in bytes. A longer one is a bad row.
pub const MAX_LINE_BYTES: usize = 1 << 20;
/// The largest JSON document or line of JSON, in bytes. Unlike the other forms, it is held in memory whole.
pub const MAX_JSON_BYTES: usize = 64 << 20;

/// What a file's content may leave open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowOptions {
    /// The order of the stickers in every row.
    pub layout: Option<Layout>,
    /// The column or JSON field that holds the cubes: its name, or a column's number counted from 1.
    pub column: Option<String>,
    /// The size of every cube.
    pub size: Option<Size>,
    /// How the centres of every cube are turned. Without it, a column or field called `centres` may say so for its row.
    pub centres: Option<CentreHint>,
}

impl RowOptions {
    /// What they tell the reader of each cube.
    pub fn hints(&self) -> Hints {
        Hints { layout: self.layout, size: self.size, centres: self.centres }
    }
}

/// A named cell of a table, or a field of a JSON object.
pub type Field = (Arc<str>, Value);

/// One cube of a file, or the attempt at one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The line on which it starts, from 1. In a JSON document that lists cubes, its place in the list.
    pub line: u64,
    /// The cube as it was written.
    pub text: String,
    /// The cube, or why there is none.
    pub reading: Result<Reading, RowError>,
    /// The row's cells or fields, in the file's order. Empty in a list.
    pub fields: Vec<Field>,
    /// Whether a stream had nothing after this row, so that its sender may be waiting for the answer.
    pub awaited: bool,
    verbatim: json::Verbatim,
}

impl Row {
    /// Reads `text` as the cube of a row.
    pub fn new(line: u64, text: String, hints: impl Into<Hints>) -> Row {
        let reading = read(&text, hints).map_err(|error| match text.contains(char::REPLACEMENT_CHARACTER) {
            true => RowError::NotUnicode,
            false => RowError::Cube(error),
        });
        Row { line, text, reading, fields: Vec::new(), awaited: false, verbatim: Vec::new() }
    }

    /// Like [`Row::new`], for a text that may have been copied from a list with its number, time and date.
    pub fn pasted(text: String, hints: impl Into<Hints>) -> Row {
        let hints = hints.into();
        let whole = Row::new(1, text, hints);
        let is_line = whole.reading.is_err() && !whole.text.trim().contains('\n');
        let item = is_line.then(|| Row::new(1, list::Item::of(&whole.text, false).cube.to_owned(), hints));
        item.filter(|item| item.reading.is_ok()).unwrap_or(whole)
    }

    /// The cube, if the row has a 3×3×3.
    pub fn cube(&self) -> Option<Cube> {
        self.reading.as_ref().ok().filter(|reading| reading.size == Size::Three).map(|reading| reading.cube)
    }

    /// The cell or field with this name.
    pub fn field(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|(key, _)| **key == *name).map(|(_, value)| value)
    }

    /// The field with this name as the file has it, if it holds a number that [`Row::fields`] may have rounded.
    pub fn verbatim(&self, name: &str) -> Option<&RawValue> {
        self.verbatim.iter().find(|(key, _)| **key == *name).map(|(_, text)| &**text)
    }

    fn has_garbled_field(&self) -> bool {
        let mut texts = self.fields.iter().flat_map(|(name, value)| [name, value.as_str().unwrap_or_default()]);
        texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER))
    }

    fn bad(line: u64, text: String, error: RowError) -> Row {
        Row { line, text, reading: Err(error), fields: Vec::new(), awaited: false, verbatim: Vec::new() }
    }

    fn with_fields(self, fields: Vec<Field>) -> Row {
        Row { fields, ..self }
    }
}

/// `hints`, with the turns of the centres that a row's own `fields` give, unless the caller has decided those.
fn hints_for(fields: &[Field], hints: Hints) -> Hints {
    let is_named = |name: &str| ["centres", "centers"].iter().any(|wanted| name.trim().eq_ignore_ascii_case(wanted));
    let own = fields.iter().find(|(name, _)| is_named(name)).and_then(|(_, value)| {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match hints.centres {
            None => Centres::from_field(&text),
            Some(CentreHint::Auto) => text.parse().ok(),
            Some(_) => None,
        }
    });
    Hints { centres: own.map(CentreHint::Given).or(hints.centres), ..hints }
}

/// The rows of a file or stream, in order. After an error of the whole file there are no more.
pub struct Rows {
    lines: Lines,
    shape: Shape,
    options: RowOptions,
    /// A row that was read ahead.
    first: Option<Row>,
    json: json::Reader,
    columns: Vec<Arc<str>>,
    notes: VecDeque<Note>,
    told_of_garbling: bool,
    failed: bool,
}

impl Rows {
    /// Reads a source that has all its bytes ready, in UTF-8 or in UTF-16 with a byte-order mark.
    pub fn from_file(file: impl Read + Send + 'static, options: RowOptions) -> Result<Rows, FileError> {
        Rows::open(Lines::from_file(file), options)
    }

    /// Reads a pipe or terminal, whose sender may wait for an answer before it sends more. Where the meaning of a line depends
    /// on the next, that is waited for only a moment. This returns once the first row or header has come.
    pub fn from_stream(stream: impl Read + Send + 'static, options: RowOptions) -> Result<Rows, FileError> {
        Rows::open(Lines::from_stream(stream)?, options)
    }

    fn open(mut lines: Lines, options: RowOptions) -> Result<Rows, FileError> {
        let mut notes = VecDeque::new();
        let shape = sniff::shape(&mut lines, &options, &mut notes)?;
        let json = json::Reader::new(&options);
        let mut rows = Rows {
            lines,
            shape,
            options,
            first: None,
            json,
            columns: Vec::new(),
            notes,
            told_of_garbling: false,
            failed: false,
        };
        rows.columns = match &rows.shape {
            Shape::Table(table) => table.names.clone(),
            _ => {
                rows.first = rows.read_row()?;
                rows.first.iter().flat_map(|row| &row.fields).map(|(name, _)| name.clone()).collect()
            }
        };
        Ok(rows)
    }

    /// The names of a table's columns, or of the first JSON object's fields.
    pub fn columns(&self) -> &[Arc<str>] {
        &self.columns
    }

    /// Whether no row can have other fields than [`Rows::columns`], as in a table with a header.
    pub fn has_fixed_columns(&self) -> bool {
        matches!(&self.shape, Shape::Table(table) if table.has_header())
    }

    /// The next choice made in reading that the user should be told of.
    pub fn take_note(&mut self) -> Option<Note> {
        self.notes.pop_front()
    }

    /// About how many rows a file of this size has, judging by what has been read.
    pub fn estimate(&self, file_bytes: u64) -> u64 {
        self.lines.estimate(file_bytes).max(self.json.pending() as u64 + 1)
    }

    fn read_row(&mut self) -> Result<Option<Row>, FileError> {
        loop {
            if let Some(row) = self.json.next_row(&self.options) {
                return Ok(Some(row));
            }
            let Some(line) = self.lines.peek(0, Wait::Forever)? else { return Ok(None) };
            let row = match &self.shape {
                Shape::Document => {
                    self.json.push_document(&mut self.lines, &mut self.notes)?;
                    None
                }
                _ if line.too_long => Some(self.lines.pop().into_bad_row()),
                Shape::Table(table) => table.take_row(&mut self.lines, self.options.hints())?,
                Shape::List { .. } if json::starts(&line.text) => {
                    self.json.push_line(self.lines.pop(), &mut self.notes)
                }
                &Shape::List { numbered } => list::take_row(&mut self.lines, numbered, self.options.hints())?,
            };
            if row.is_some() {
                return Ok(row);
            }
        }
    }
}

impl Iterator for Rows {
    type Item = Result<Row, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let mut row = self.first.take().map(Ok).or_else(|| self.read_row().transpose())?;
        match &mut row {
            Ok(row) => row.awaited = self.lines.is_drained() && self.json.pending() == 0,
            Err(_) => self.failed = true,
        }
        if let Some(row) = row.as_ref().ok().filter(|row| !self.told_of_garbling && row.has_garbled_field()) {
            self.told_of_garbling = true;
            self.notes.push_back(Note::NotUnicode { line: row.line });
        }
        Some(row)
    }
}
