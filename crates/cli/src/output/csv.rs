//! Answers as rows of CSV that are safe to open in a spreadsheet.

use std::borrow::Cow;
use std::mem;
use std::sync::Arc;

use quarterturn::rows::Row;

use super::answer::{Answer, spelt};
use super::json;

enum Column {
    Line,
    Input,
    Carried(Arc<str>),
    Field(&'static str),
    ErrorCode,
    ErrorMessage,
    OtherFields,
}

pub(super) struct Table {
    columns: Vec<Column>,
    cells: Cells,
}

impl Table {
    pub(super) fn plain(fields: &[&'static str]) -> Table {
        Table { columns: fields.iter().copied().map(Column::Field).collect(), cells: Cells::default() }
    }

    /// The line, then the row's own columns or else its text, the answer's fields, and the error. With
    /// `other_fields`, a last column takes what a row has and those before do not.
    pub(super) fn of_rows(carried: &[Arc<str>], other_fields: bool, fields: &[&'static str]) -> Table {
        let mut columns = vec![Column::Line];
        columns.extend(carried.iter().cloned().map(Column::Carried).chain(carried.is_empty().then_some(Column::Input)));
        columns.extend(Table::plain(fields).columns.into_iter().chain([Column::ErrorCode, Column::ErrorMessage]));
        columns.extend(other_fields.then_some(Column::OtherFields));
        Table { columns, cells: Cells::default() }
    }

    /// Scripts rely on the names of our columns, so it is a carried column that gives way when two are alike.
    pub(super) fn write_header(&mut self, out: &mut Vec<u8>) {
        let given: Vec<_> = self.columns.iter().map(Column::name).collect();
        let ours: Vec<_> = self.columns.iter().filter(|column| !column.is_carried()).map(Column::name).collect();
        let mut names: Vec<String> = Vec::new();
        for column in &self.columns {
            let mut name = column.name().to_owned();
            if column.is_carried() && ours.contains(&&*name) {
                while given.contains(&&*name) || names.contains(&name) {
                    name.insert_str(0, "input_");
                }
            }
            self.cells.write(out, &name);
            names.push(name);
        }
        self.cells.end_row(out);
    }

    pub(super) fn write(&mut self, out: &mut Vec<u8>, row: Option<&Row>, answer: &Answer, scratch: &mut String) {
        let mut carried = row.map_or(&[][..], |row| &row.fields).iter();
        // Whether the carried columns so far have been the row's fields, in order.
        let mut is_alike = true;
        for column in &self.columns {
            let text = match (column, row, &answer.problem) {
                (Column::Line, Some(row), _) => spelt(&row.line, scratch),
                (Column::Input | Column::OtherFields, Some(row), _) if row.fields.is_empty() => &row.text,
                (Column::OtherFields, ..) if is_alike && carried.len() == 0 => "",
                (Column::Input | Column::OtherFields, Some(row), _) => uncarried(&self.columns, row, scratch),
                (Column::Carried(name), Some(row), _) => {
                    // A table's cells come in the order of the columns; a JSON object's fields may not.
                    let in_order = carried.next().filter(|(key, _)| key == name).map(|(_, value)| value);
                    is_alike &= in_order.is_some();
                    match in_order.or_else(|| row.field(name)) {
                        None | Some(serde_json::Value::Null) => "",
                        Some(serde_json::Value::String(text)) => text,
                        Some(value) => row.verbatim(name).map_or_else(|| spelt(value, scratch), |text| text.get()),
                    }
                }
                (Column::Field(name), ..) => match answer.fields.iter().find(|(field, _)| field == name) {
                    Some((_, value)) => spelt(value, scratch),
                    None => "",
                },
                (Column::ErrorCode, _, Some(problem)) => problem.code,
                (Column::ErrorMessage, _, Some(problem)) => &problem.message,
                _ => "",
            };
            self.cells.write(out, text);
        }
        self.cells.end_row(out);
    }
}

/// The row's fields that have no column, as a JSON object; nothing if there are none.
fn uncarried<'a>(columns: &[Column], row: &Row, scratch: &'a mut String) -> &'a str {
    let has_column = |name: &str| columns.iter().any(|column| column.is_carried() && column.name() == name);
    let mut fields = row.fields.iter().filter(|(name, _)| !has_column(name)).peekable();
    let mut bytes = mem::take(scratch).into_bytes();
    bytes.clear();
    if fields.peek().is_some() {
        json::write_carried(&mut bytes, row, fields);
    }
    *scratch = String::from_utf8(bytes).expect("JSON is text");
    scratch
}

impl Column {
    fn name(&self) -> &str {
        match self {
            Column::Line => "line",
            Column::Input => "input",
            Column::Carried(name) => name,
            Column::Field(name) => name,
            Column::ErrorCode => "error",
            Column::ErrorMessage => "message",
            Column::OtherFields => "other_fields",
        }
    }

    fn is_carried(&self) -> bool {
        matches!(self, Column::Carried(_))
    }
}

/// Writes the cells of rows.
#[derive(Default)]
struct Cells {
    writer: csv_core::Writer,
    is_in_row: bool,
}

impl Cells {
    fn write(&mut self, out: &mut Vec<u8>, text: &str) {
        let (text, follows) = (defused(text), mem::replace(&mut self.is_in_row, true));
        // At worst every byte is a quote, and so is doubled.
        append(out, MARKS + 2 * text.len(), |room| {
            let marks = if follows { self.writer.delimiter(room).1 } else { 0 };
            marks + self.writer.field(text.as_bytes(), &mut room[marks..]).2
        });
    }

    fn end_row(&mut self, out: &mut Vec<u8>) {
        self.is_in_row = false;
        append(out, MARKS, |room| self.writer.terminator(room).1);
    }
}

/// The most bytes between the text of two cells: a quote on each side of a comma or a line ending.
const MARKS: usize = 3;

/// Lends `write` room for `most` bytes, and keeps as many as it returns.
fn append(out: &mut Vec<u8>, most: usize, write: impl FnOnce(&mut [u8]) -> usize) {
    let start = out.len();
    out.resize(start + most, 0);
    let length = write(&mut out[start..]);
    out.truncate(start + length);
}

/// Text that a spreadsheet would run gets an apostrophe before it. That goes for text after a semicolon, tab or line break
/// too, since a spreadsheet that expects another separator starts a cell there.
fn defused(text: &str) -> Cow<'_, str> {
    const BREAKS: [char; 4] = [';', '\t', '\n', '\r'];
    if text.bytes().fold(true, |plain, byte| plain & byte.is_ascii() & !matches!(byte, b'=' | b'+' | b'-' | b'@')) {
        return text.into();
    }
    let mark = |part: &str| if is_formula(part.trim_end_matches(BREAKS)) { "'" } else { "" };
    match text.split_inclusive(BREAKS).all(|part| mark(part).is_empty()) {
        true => text.into(),
        false => text.split_inclusive(BREAKS).flat_map(|part| [mark(part), part]).collect::<String>().into(),
    }
}

fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c.is_control() || c == '"');
    let is_number = |text: &str| text.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite);
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && text != "-" && !is_number(text.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_defused_and_numbers_are_not() {
        for (text, cell) in [
            ("R U' F2", "R U' F2"),
            ("=1+1", "'=1+1"),
            (" @SUM(A1)", "' @SUM(A1)"),
            ("-2+3", "'-2+3"),
            ("+cmd", "'+cmd"),
            ("\t=1", "\t'=1"),
            ("a;=1+1;b", "a;'=1+1;b"),
            ("=A(\"x\",1)", "\"'=A(\"\"x\"\",1)\""),
            ("-1.5", "-1.5"),
            ("-1,5", "\"-1,5\""),
            ("+2", "+2"),
            ("a=b", "a=b"),
            ("a\r＝1", "\"a\r'＝1\""),
            ("\"\"", "\"\"\"\"\"\""),
        ] {
            let (mut out, mut cells) = (Vec::new(), Cells::default());
            [text, text].iter().for_each(|text| cells.write(&mut out, text));
            cells.end_row(&mut out);
            assert_eq!(String::from_utf8(out).unwrap(), format!("{cell},{cell}\n"));
        }
    }
}
