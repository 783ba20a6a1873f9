//! Tells the form of a file from its first line that holds a cube.

use std::collections::VecDeque;

use super::column::{Naming, is_cube, naming};
use super::lines::{Lines, Wait};
use super::list::{self, Item};
use super::record::Record;
use super::table::Table;
use super::{FileError, Note, RowOptions, block, json};

const SEPARATORS: [char; 4] = [',', '|', ';', '\t'];
/// How far down the first cube is looked for. csTimer's statistics have some dozens of lines above theirs.
const MAX_PREAMBLE: usize = 200;

pub(super) enum Shape {
    /// Lines that each stand alone: cubes, or JSON values.
    List {
        numbered: bool,
    },
    Table(Table),
    /// JSON that is spread over lines.
    Document,
}

/// Reads up to the first row. Text above it is dropped only as the title of a table or of a numbered list: in a plain list it
/// cannot be told from a bad row.
pub(super) fn shape(lines: &mut Lines, options: &RowOptions, notes: &mut VecDeque<Note>) -> Result<Shape, FileError> {
    while lines.peek(0, Wait::Forever)?.is_some_and(|line| line.text.trim().is_empty()) {
        lines.pop();
    }
    let (mut separator, mut only_comments, mut first_number) = (None, true, None);
    for index in 0..MAX_PREAMBLE {
        let Some(line) = lines.peek(index, if only_comments { Wait::Forever } else { Wait::Briefly })? else { break };
        let text = line.text.clone();
        if only_comments && json::starts(&text) {
            return Ok(if json::starts_document(&text) { Shape::Document } else { Shape::List { numbered: false } });
        }
        if list::is_blank(&text) {
            continue;
        }
        if block::length(lines, index)?.is_some() || list::is_state(&text) {
            break;
        }
        let item = Item::of(&text, false);
        first_number = first_number.or(item.number.map(|number| (index, number == "1")));
        let split = best_split(lines, index, item.cube != text.trim() && is_cube(item.cube))?;
        if let Some((found, _)) = split {
            separator = Some(found);
        }

        only_comments = false;
        match split {
            Some((_, Evidence::Cube { .. })) => break,
            None if is_cube(item.cube) || json::starts(&text) && !text.starts_with('"') => {
                // One short row under a header does not make a list.
                separator = separator.filter(|_| item.number.is_none());
                break;
            }
            _ => {}
        }
    }
    if let (None, Some((first, is_one))) = (separator, first_number) {
        let title_lines = if is_one { first } else { 0 };
        if (0..title_lines).any(|index| !list::is_blank(&lines.peeked(index).text)) {
            notes.push_back(Note::Title { line: lines.peeked(first).number });
        }
        lines.discard(title_lines);
        return Ok(Shape::List { numbered: true });
    }
    match (Table::open(lines, separator, options, notes)?, &options.column) {
        (Some(table), _) => Ok(Shape::Table(table)),
        (None, Some(wanted)) if wanted != "1" && lines.peek(0, Wait::Never)?.is_some() => {
            Err(FileError::NoSuchColumn { wanted: wanted.clone(), columns: vec!["1".into()] })
        }
        (None, _) => Ok(Shape::List { numbered: false }),
    }
}

/// Why a character seems to separate the cells of a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Cube { length: usize },
    Header,
}

/// The separator that sets off a column's name or the longest cube in this line. Beside a list item's number, time or
/// remark, only a tab can be one.
fn best_split(lines: &mut Lines, index: usize, is_list_item: bool) -> Result<Option<(char, Evidence)>, FileError> {
    let mut best = None;
    for separator in SEPARATORS.into_iter().filter(|&separator| !is_list_item || separator == '\t') {
        let record = Record::peek(lines, index, Some(separator))?;
        let cells = || record.cells.iter().map(|cell| cell.trim());
        let evidence = if record.cells.len() < 2 {
            None
        } else if cells().any(|cell| naming(cell) > Naming::Partly) {
            Some(Evidence::Header)
        } else if punctuates_moves(&record, separator, &lines.peeked(index).text) {
            None
        } else {
            cells().filter(|cell| is_cube(cell)).map(|cell| Evidence::Cube { length: cell.len() }).max()
        };
        best = best.max(evidence.map(|evidence| (evidence, separator)));
    }
    Ok(best.map(|(evidence, separator)| (separator, evidence)))
}

/// Whether the separators stand inside one scramble, as in `R,U,F`, `[R,U,F]` and `R U, F D`, or in its comment.
fn punctuates_moves(record: &Record, separator: char, line: &str) -> bool {
    let has_move = |cell: &String| cell.split_whitespace().any(|word| is_cube(word.trim_matches(['[', ']', '(', ')'])));
    let all_moves = record.cells.iter().all(has_move);
    let one_move_each = record.cells.iter().all(|cell| cell.trim().len() <= 4);
    let in_prose = separator == ',' && record.cells[1..].iter().all(|cell| cell.starts_with(' '));
    let in_brackets = record.cells.iter().any(|cell| cell.matches('[').count() != cell.matches(']').count());
    let in_comment = record.cells[0].contains("//") && is_cube(&record.cells[0]);
    all_moves && (one_move_each || in_prose) || in_comment || in_brackets && is_cube(line)
}
