//! JSON: a value on each line, or one document such as a list or one of the `exports`.

mod exports;

use std::collections::VecDeque;

use quarterturn_cube::{Hints, Size};
use serde_json::{Map, Value};

use self::exports::session_number;
use super::column::{self, Naming, naming};
use super::lines::{Line, Lines, Wait};
use super::{Field, FileError, MAX_JSON_BYTES, Note, Row, RowError, RowOptions, hints_for, list};

/// Whether a line starts like JSON, and not like the commutator `[R, U]`.
pub(super) fn starts(line: &str) -> bool {
    let line = line.trim();
    match line.as_bytes().first() {
        Some(b'{') => true,
        Some(b'"') => serde_json::from_str::<String>(line).is_ok(),
        Some(b'[') => line[1..].trim_start().chars().next().is_none_or(|next| "\"{]".contains(next)),
        _ => false,
    }
}

/// Whether a line that [`starts`] like JSON is meant to go on in the next.
pub(super) fn starts_document(line: &str) -> bool {
    line.trim_end().ends_with(['{', '[', ',']) && serde_json::from_str::<Value>(line).is_err_and(|error| error.is_eof())
}

/// A value that stands for one cube.
struct Entry {
    line: u64,
    value: Value,
}

/// Turns JSON values into rows.
#[derive(Default)]
pub(super) struct Reader {
    /// The size whose sessions and events are taken from an export that has several.
    size: Size,
    pending: VecDeque<Entry>,
    /// How many cubes the lists have given so far.
    listed: u64,
    /// The field that held the last object's cube.
    field: Option<String>,
}

impl Reader {
    pub(super) fn new(size: Size) -> Reader {
        Reader { size, ..Reader::default() }
    }

    pub(super) fn pending(&self) -> usize {
        self.pending.len()
    }

    /// Queues the cubes of one line, or returns the bad row that it is.
    pub(super) fn push_line(&mut self, line: Line, notes: &mut VecDeque<Note>) -> Option<Row> {
        match serde_json::from_str(&line.text) {
            Ok(value) => self.push(value, Some(line.number), notes),
            Err(error) => return Some(Row::bad(line.number, line.text, RowError::Json(error.column()))),
        }
        None
    }

    /// Queues the cubes of all the remaining lines.
    pub(super) fn push_document(&mut self, lines: &mut Lines, notes: &mut VecDeque<Note>) -> Result<(), FileError> {
        // Padded, so that an error has the file's own line number.
        let mut text = "\n".repeat(lines.peeked(0).number as usize - 1);
        while lines.peek(0, Wait::Forever)?.is_some() {
            let line = lines.pop();
            if line.too_long || text.len() + line.text.len() > MAX_JSON_BYTES {
                return Err(FileError::TooLarge);
            }
            text.extend([if list::is_comment(&line.text) { "" } else { &line.text }, "\n"]);
        }
        for value in serde_json::Deserializer::from_str(&text).into_iter() {
            self.push(value?, None, notes);
        }
        Ok(())
    }

    pub(super) fn next_row(&mut self, options: &RowOptions) -> Option<Row> {
        let Entry { line, value } = self.pending.pop_front()?;
        let object = match value {
            Value::Object(object) if !is_state(&object) => object,
            Value::String(_) | Value::Array(_) | Value::Object(_) => {
                return Some(row(line, "this value", &value, options.hints()));
            }
            _ => return Some(Row::bad(line, value.to_string(), RowError::NoField)),
        };
        let chosen = self.field_of(&object, options).map_err(|error| (Value::Object(object.clone()), error));
        let fields: Vec<Field> = object.into_iter().map(|(name, value)| (name.into(), value)).collect();
        let row = match chosen {
            Ok(name) => {
                let value = fields.iter().find(|(key, _)| **key == *name).map_or(&Value::Null, |(_, value)| value);
                row(line, &name, value, hints_for(&fields, options.hints()))
            }
            Err((object, error)) => Row::bad(line, object.to_string(), error),
        };
        Some(row.with_fields(fields))
    }

    fn field_of(&mut self, object: &Map<String, Value>, options: &RowOptions) -> Result<String, RowError> {
        if let Some(wanted) = &options.column {
            return Ok(object.keys().find(|name| column::is_named(name, wanted)).unwrap_or(wanted).clone());
        }
        if let Some(field) = self.field.as_ref().filter(|field| object.contains_key(*field)) {
            return Ok(field.clone());
        }
        let (names, texts): (Vec<_>, Vec<_>) = object.iter().map(|(name, value)| (name.as_str(), text(value))).unzip();
        let cells: Vec<_> = texts.iter().map(|text| vec![text.as_str()]).collect();
        let name =
            names[column::choose(&names, &cells).map_err(RowError::AmbiguousFields)?.ok_or(RowError::NoField)?];
        // Only a field that is named for it may stand in for the later objects' own choice.
        self.field = (naming(name) == Naming::Surely).then(|| name.into());
        Ok(name.into())
    }

    /// Queues a value that is one cube, or all the cubes that it lists.
    fn push(&mut self, value: Value, line: Option<u64>, notes: &mut VecDeque<Note>) {
        match value {
            Value::Array(values) if !is_words(&values) => {
                values.into_iter().for_each(|value| self.push(value, None, notes))
            }
            Value::Object(backup) if backup.keys().any(|key| session_number(key).is_some()) => {
                self.push_cstimer(backup, notes);
            }
            Value::Object(ref competition) if competition.get("events").is_some_and(Value::is_array) => {
                self.push_wcif(&value, notes);
            }
            Value::Object(ref set) if set.contains_key("extraScrambles") => {
                self.push_scramble_set(&value, &Value::Null)
            }
            Value::Object(mut object) if let Some(key) = wrapped_list(&object) => {
                self.push(object[&key].take(), None, notes);
            }
            value => self.push_entry(value, line),
        }
    }

    fn push_entry(&mut self, value: Value, line: Option<u64>) {
        self.listed += 1;
        self.pending.push_back(Entry { line: line.unwrap_or(self.listed), value });
    }
}

fn row(line: u64, name: &str, value: &Value, hints: Hints) -> Row {
    match text(value) {
        text if text.trim().is_empty() => Row::bad(line, text, RowError::Empty(name.into())),
        text => Row::new(line, text, hints),
    }
}

/// A value as the reader of cubes wants it. A list of words is a list of moves or stickers.
fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(words) if !words.iter().any(Value::is_object) => {
            words.iter().map(text).collect::<Vec<_>>().join(" ")
        }
        _ => value.to_string(),
    }
}

/// Whether a list is the moves or stickers of one cube, and not a list of cubes.
fn is_words(values: &[Value]) -> bool {
    !values.is_empty()
        && values.iter().all(|value| value.as_str().is_some_and(|word| word.len() <= 3 && !word.contains(' ')))
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Whether the object is itself a cube, as a KPattern or cubies.
fn is_state(object: &Map<String, Value>) -> bool {
    ["EDGES", "CORNERS", "patternData", "cp"].iter().any(|key| object.contains_key(*key))
}

/// The field of an object that only wraps a list of cubes, as `{"scrambles": [...]}` and `{"wcif": {...}}` do.
fn wrapped_list(object: &Map<String, Value>) -> Option<String> {
    let is_list = |name: &str, value: &Value| match items(value).first() {
        Some(Value::Object(_)) => true,
        Some(Value::String(_)) => ["scrambles", "cubes", "states"].contains(&name),
        _ => name == "wcif",
    };
    let has_own_cube = object.iter().any(|(name, value)| value.is_string() && naming(name) > Naming::Partly);
    let mut lists = object.iter().filter(|(name, value)| !has_own_cube && is_list(name, value));
    lists.next().filter(|_| lists.next().is_none()).map(|(name, _)| name.clone())
}
