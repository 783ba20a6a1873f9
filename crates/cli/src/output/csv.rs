//! Answers as rows of CSV that are safe to open in a spreadsheet.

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
}

impl Table {
    pub(super) fn plain(fields: &[&'static str]) -> Table {
        Table { columns: fields.iter().copied().map(Column::Field).collect() }
    }

    /// The line, then the row's own columns or else its text, the answer's fields, and the error. With
    /// `other_fields`, a last column takes what a row has and those before do not.
    pub(super) fn of_rows(carried: &[Arc<str>], other_fields: bool, fields: &[&'static str]) -> Table {
        let mut columns = vec![Column::Line];
        columns.extend(carried.iter().cloned().map(Column::Carried).chain(carried.is_empty().then_some(Column::Input)));
        columns.extend(Table::plain(fields).columns.into_iter().chain([Column::ErrorCode, Column::ErrorMessage]));
        columns.extend(other_fields.then_some(Column::OtherFields));
        Table { columns }
    }

    /// Scripts rely on the names of our columns, so it is a carried column that gives way when two are alike.
    pub(super) fn write_header(&self, out: &mut Vec<u8>) {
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
            write_cell(out, &name);
            names.push(name);
        }
        end_row(out);
    }

    pub(super) fn write(&self, out: &mut Vec<u8>, row: Option<&Row>, answer: &Answer, scratch: &mut String) {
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
            write_cell(out, text);
        }
        end_row(out);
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

/// Writes a cell and a comma. Text that a spreadsheet would run gets an apostrophe before it. That goes for text after a
/// semicolon, tab or line break too, since a spreadsheet that expects another separator starts a cell there.
fn write_cell(out: &mut Vec<u8>, text: &str) {
    const BREAKS: [char; 4] = [';', '\t', '\n', '\r'];
    if text
        .bytes()
        .fold(true, |plain, byte| plain & (byte.is_ascii_alphanumeric() | matches!(byte, b' ' | b'\'' | b'.')))
    {
        out.extend(text.as_bytes());
    } else {
        let quote = if text.contains(BREAKS) || text.contains([',', '"']) { "\"" } else { "" };
        out.extend(quote.as_bytes());
        for part in text.split_inclusive(BREAKS) {
            out.extend(is_formula(part.trim_end_matches(BREAKS)).then_some(b'\''));
            out.extend(part.replace('"', "\"\"").as_bytes());
        }
        out.extend(quote.as_bytes());
    }
    out.push(b',');
}

fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c.is_control() || c == '"');
    let is_number = |text: &str| text.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite);
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && text != "-" && !is_number(text.trim_end())
}

fn end_row(out: &mut [u8]) {
    *out.last_mut().expect("a row has a cell") = b'\n';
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
            ("\t=1", "\"\t'=1\""),
            ("a;=1+1;b", "\"a;'=1+1;b\""),
            ("=A(\"x\",1)", "\"'=A(\"\"x\"\",1)\""),
            ("-1.5", "-1.5"),
            ("-1,5", "\"-1,5\""),
            ("+2", "+2"),
            ("a=b", "a=b"),
            ("a\r＝1", "\"a\r'＝1\""),
            ("\"\"", "\"\"\"\"\"\""),
        ] {
            let mut out = Vec::new();
            write_cell(&mut out, text);
            assert_eq!(String::from_utf8(out).unwrap(), format!("{cell},"));
        }
    }
}
