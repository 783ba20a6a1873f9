//! Tables: finding the header and the column of cubes in the first records, and then reading rows.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use quarterturn_cube::Hints;
use serde_json::Value;

use super::column::{self, Naming, SAMPLE, is_cube, naming};
use super::lines::{Lines, Wait};
use super::record::Record;
use super::{FileError, Note, Row, RowError, RowOptions, hints_for, list};

pub(super) struct Table {
    separator: Option<char>,
    header: Option<Vec<String>>,
    /// A distinct name for each column; its number where it has none.
    pub(super) names: Vec<Arc<str>>,
    column: usize,
}

impl Table {
    /// Reads the title and header of the table that `lines` start with. `None`, with nothing read, if they are no table.
    pub(super) fn open(
        lines: &mut Lines,
        separator: Option<char>,
        options: &RowOptions,
        notes: &mut VecDeque<Note>,
    ) -> Result<Option<Table>, FileError> {
        let (starts, records) = sample(lines, separator)?;
        let header = find_header(&records, options.column.as_deref());
        let body = &records[header.map_or(0, |header| header + 1)..];
        if header.is_none() && 2 * body.iter().filter(|record| record.cells.len() > 1).count() <= body.len() {
            return Ok(None);
        }
        let header_cells = header.map(|header| records[header].cells.clone());
        let width =
            header_cells.as_ref().map_or(body.iter().map(|record| record.cells.len()).max().unwrap_or(0), Vec::len);
        let names = distinct_names(header_cells.as_deref().unwrap_or_default(), width);
        let column = match &options.column {
            Some(wanted) => named_column(&names, wanted)?,
            None => {
                let cells: Vec<_> =
                    (0..width).map(|column| body.iter().map(|row| row.cell(column)).collect()).collect();
                let plain_names: Vec<_> = (0..width)
                    .map(|column| header.map(|header| records[header].cell(column)).filter(|name| !name.is_empty()))
                    .zip(&names)
                    .map(|(name, number)| name.unwrap_or(number))
                    .collect();
                let Some(column) = column::choose(&plain_names, &cells).map_err(FileError::AmbiguousColumns)? else {
                    return Ok(None);
                };
                if naming(&names[column]) != Naming::Surely {
                    notes.push_back(Note::Column(names[column].to_string()));
                }
                column
            }
        };
        if let Some(header) = header {
            if header > 0 {
                notes.push_front(Note::Title { line: lines.peeked(starts[header]).number });
            }
            lines.discard(starts[header] + records[header].lines);
        }
        Ok(Some(Table { separator, header: header_cells, names, column }))
    }

    /// Without one, a row may have more cells than any in the sample.
    pub(super) fn has_header(&self) -> bool {
        self.header.is_some()
    }

    /// Takes the next record. An empty one, a comment or the header again gives no row.
    pub(super) fn take_row(&self, lines: &mut Lines, hints: Hints) -> Result<Option<Row>, FileError> {
        let line = lines.peeked(0).number;
        let record = Record::peek(lines, 0, self.separator)?;
        lines.discard(record.lines);
        let text = record.cell(self.column).to_owned();
        let is_comment = list::is_comment(record.cell(0))
            && (self.column == 0 || record.cells.len() < self.names.len())
            && !is_cube(text.split("//").next().unwrap_or_default());
        if record.is_empty() || is_comment || self.header.as_ref() == Some(&record.cells) {
            return Ok(None);
        }
        let cells = record.cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1);
        let further =
            (self.names.len()..cells).filter(|_| !self.has_header()).map(|column| (column + 1).to_string().into());
        let names = self.names.iter().cloned().chain(further);
        let fields: Vec<_> = names.zip(record.cells.into_iter().map(Value::String)).collect();
        let row = if cells > self.names.len() && self.has_header() {
            Row::bad(line, text, RowError::TooManyCells { cells, columns: self.names.len() })
        } else if text.is_empty() {
            Row::bad(line, text, RowError::Empty(self.names[self.column].to_string()))
        } else {
            Row::new(line, text, hints_for(&fields, hints))
        };
        Ok(Some(row.with_fields(fields)))
    }
}

/// The first records that are not empty, and the lines on which they start.
fn sample(lines: &mut Lines, separator: Option<char>) -> Result<(Vec<usize>, Vec<Record>), FileError> {
    let (mut starts, mut records, mut index) = (Vec::new(), Vec::new(), 0);
    while index < 10 * SAMPLE && records.len() < SAMPLE && lines.peek(index, Wait::Never)?.is_some() {
        let record = Record::peek(lines, index, separator)?;
        let start = index;
        index += record.lines;
        if !record.is_empty() && (separator.is_some() || !list::is_blank(record.cell(0))) {
            starts.push(start);
            records.push(record);
        }
    }
    Ok((starts, records))
}

/// The header is the record that best names a column above that column's first cube. If none does, it is the fullest record of
/// words above the first cube of all.
fn find_header(records: &[Record], wanted: Option<&str>) -> Option<usize> {
    let filled = |index: usize| records[index].cells.iter().filter(|cell| !cell.trim().is_empty()).count();
    let width = records.iter().map(|record| record.cells.len()).max()?;
    let first_cubes: Vec<_> =
        (0..width).map(|column| records.iter().position(|record| is_cube(record.cell(column)))).collect();
    let first_cube = first_cubes.iter().flatten().copied().min();
    let cells = first_cubes.iter().enumerate().flat_map(|(column, first)| {
        (0..first.or(first_cube).unwrap_or(records.len())).map(move |index| (index, column, first.is_some()))
    });
    let named = cells.filter_map(|(index, column, has_cubes)| {
        let name = records[index].cell(column);
        let naming =
            if wanted.is_some_and(|wanted| column::is_named(name, wanted)) { Naming::Surely } else { naming(name) };
        // A title is one cell, and a bad row may well say "not a cube".
        let is_header = naming > Naming::Partly || naming == Naming::Partly && has_cubes && filled(index) > 1;
        is_header.then_some((has_cubes, naming, filled(index), std::cmp::Reverse(index)))
    });
    // Without a header, the first row may be a bad one.
    let is_data = |cell: &String| cell.trim().parse::<u64>().is_ok() || column::resembles_cube(cell);
    let is_words = |index: &usize| !records[*index].cells.iter().any(is_data);
    let unnamed =
        || (0..first_cube?).rev().filter(is_words).max_by_key(|&index| filled(index)).filter(|&i| filled(i) > 1);
    named.max().map(|(.., index)| index.0).or_else(unnamed)
}

fn distinct_names(header: &[String], width: usize) -> Vec<Arc<str>> {
    let mut taken = HashSet::new();
    let name = |column: usize| {
        let given = header.get(column).map(|name| name.trim()).filter(|name| !name.is_empty());
        let mut name = given.map_or_else(|| (column + 1).to_string(), str::to_owned);
        while !taken.insert(name.clone()) {
            name = format!("{name}_{}", column + 1);
        }
        name.into()
    };
    (0..width).map(name).collect()
}

fn named_column(names: &[Arc<str>], wanted: &str) -> Result<usize, FileError> {
    let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < names.len());
    names.iter().position(|name| column::is_named(name, wanted)).or_else(by_number).ok_or_else(|| {
        FileError::NoSuchColumn { wanted: wanted.into(), columns: names.iter().map(|name| name.to_string()).collect() }
    })
}
