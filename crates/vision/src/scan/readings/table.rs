//! Readings as a spreadsheet or a sensor's log has them: one to a line.

use itertools::Itertools;
use serde_json::Value;

use super::entry::{Entry, channels};
use crate::scan::ScanError;

/// The ways to write that there is no value.
const MISSING: [&str; 6] = ["", "-", "null", "none", "nan", "na"];

/// An entry for each line that is not blank, a comment or a header.
pub(super) fn entries(text: &str) -> Result<Vec<Entry>, ScanError> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim_matches([' ', '\r']).is_empty());
    let is_comment = |line: &str| line.trim_start().starts_with('#');
    let rows = lines.clone().map(|(_, line)| line).filter(|line| !is_comment(line));
    // Where one of the first two parts the cells, a comma is a decimal point.
    let separator = ['\t', ';', ','].into_iter().find(|&mark| rows.clone().any(|line| line.trim().contains(mark)));
    let width = rows.map(|line| cells(line, separator).len()).max();

    let (mut header, mut entries, mut surplus) = (None, Vec::new(), 0);
    for (number, line) in lines {
        let cells = cells(line.trim_start_matches(['#', ' ']), separator);
        let mut values = cells.iter().map(|cell| value(cell)).collect_vec();
        // A separator may end the line, unless it has a counter and no reading.
        let least = if header.is_none() && values[1.min(values.len())..].iter().all(Value::is_null) { 4 } else { 3 };
        while values.len() > least && cells[values.len() - 1].is_empty() {
            values.pop();
        }
        let is_words = !values.iter().any(Value::is_number) && values.iter().filter(|it| it.is_string()).count() >= 3;
        if is_comment(line) {
            // NumPy writes its header as a comment.
            if Some(cells.len()) == width && channels(&cells).is_ok() {
                header = Some(cells);
            }
        } else if is_words {
            channels(&cells)?;
            header = Some(cells);
        } else if entries.len() == 54 {
            surplus += 1;
        } else {
            entries.push(match &header {
                Some(names) if values.len() > names.len() => Err(ScanError::Reading(number)),
                Some(names) => Entry::named(number, names, &values),
                None => Entry::unnamed(number, &values),
            }?);
        }
    }
    if surplus > 0 { Err(ScanError::ReadingCount(54 + surplus)) } else { Ok(entries) }
}

fn cells(line: &str, separator: Option<char>) -> Vec<&str> {
    let cells = separator.map_or_else(|| line.split_whitespace().collect_vec(), |mark| line.split(mark).collect());
    cells.into_iter().map(|cell| cell.trim_matches(|it: char| it.is_whitespace() || "\"(),".contains(it))).collect()
}

fn value(cell: &str) -> Value {
    if MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word)) {
        return Value::Null;
    }
    let number = cell.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite());
    number.map_or_else(|| cell.into(), Value::from)
}
