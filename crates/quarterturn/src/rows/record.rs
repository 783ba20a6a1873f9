//! The cells of one record of a table.
//!
//! Quoting is that of RFC 4180, except that a quote which is never properly closed is an ordinary character. csTimer leaves
//! such quotes in comments, and a strict reader would swallow the rows that follow into one cell.

use super::lines::{Lines, Wait};
use super::{FileError, MAX_LINE_BYTES};

/// The most lines that a quoted cell may span.
const MAX_CELL_LINES: usize = 1000;

pub(super) struct Record {
    pub(super) cells: Vec<String>,
    /// How many lines it spans.
    pub(super) lines: usize,
}

impl Record {
    /// Splits the record that starts on the peeked line `start`. Without a separator it has one cell.
    pub(super) fn peek(lines: &mut Lines, start: usize, separator: Option<char>) -> Result<Record, FileError> {
        let (mut cells, mut index, mut at) = (Vec::new(), start, 0);
        loop {
            let rest = &lines.peeked(index).text[at..];
            let plain_length = separator.and_then(|separator| rest.find(separator)).unwrap_or(rest.len());
            let mut cell = (rest[..plain_length].to_owned(), index, at + plain_length);
            if cell.0.trim_start().starts_with('"') {
                let inside = at + cell.0.find('"').expect("it starts with one") + 1;
                cell = quoted(lines, index, inside, separator)?.unwrap_or(cell);
            }
            cells.push(cell.0);
            (index, at) = (cell.1, cell.2 + 1);
            if at > lines.peeked(index).text.len() {
                return Ok(Record { cells, lines: index + 1 - start });
            }
        }
    }

    /// Whether it is an empty row, or the rule under the header of a Markdown table.
    pub(super) fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.chars().all(|c| c.is_whitespace() || c == '-' || c == ':'))
    }

    /// The cell in this column without its margins; empty if the record is shorter.
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

/// Reads a quoted cell from just inside its opening quote. Returns its text, and the line and offset of the separator or line
/// ending after it; `None` if it is not closed in such a place.
fn quoted(
    lines: &mut Lines,
    start: usize,
    mut at: usize,
    separator: Option<char>,
) -> Result<Option<(String, usize, usize)>, FileError> {
    let mut cell = String::new();
    for index in start..start + MAX_CELL_LINES {
        let Some(line) = lines.peek(index, Wait::Briefly)?.filter(|_| cell.len() <= MAX_LINE_BYTES) else { break };
        let mut rest = &line.text[at..];
        while let Some((text, after)) = rest.split_once('"') {
            cell.push_str(text);
            if let Some(after_pair) = after.strip_prefix('"') {
                cell.push('"');
                rest = after_pair;
                continue;
            }
            let after = after.trim_start_matches(' ');
            let closed = after.is_empty() || after.chars().next() == separator;
            return Ok(closed.then(|| (cell, index, line.text.len() - after.len())));
        }
        cell.extend([rest, "\n"]);
        at = 0;
    }
    Ok(None)
}
