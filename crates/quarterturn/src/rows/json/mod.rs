//! JSON: a value on each line, or one document such as a list or one of the `exports`.

mod exports;
mod holding;
mod source;

use std::collections::VecDeque;

use quarterturn_cube::{Hints, Size};
use serde_json::{Map, Value};

use self::holding::{Holding, holding, is_list};
use self::source::Source;
pub(super) use self::source::Verbatim;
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
    verbatim: Verbatim,
    /// The fields that the user must choose between, if it may as well be a list of cubes.
    rivals: Option<Vec<String>>,
}

/// Turns JSON values into rows.
#[derive(Default)]
pub(super) struct Reader {
    /// The size whose sessions and events are taken from an export that has several.
    size: Size,
    /// The field of the cubes, if the user has named it.
    column: Option<String>,
    pending: VecDeque<Entry>,
    /// How many cubes the lists have given so far.
    listed: u64,
    /// The field that held the last object's cube.
    field: Option<String>,
}

impl Reader {
    pub(super) fn new(options: &RowOptions) -> Reader {
        Reader { size: options.size.unwrap_or_default(), column: options.column.clone(), ..Reader::default() }
    }

    pub(super) fn pending(&self) -> usize {
        self.pending.len()
    }

    /// Queues the cubes of one line, or returns the bad row that it is.
    pub(super) fn push_line(&mut self, line: Line, notes: &mut VecDeque<Note>) -> Option<Row> {
        match serde_json::from_str(&line.text) {
            Ok(value) => {
                let source = Source::new(&line.text, &value);
                self.push(value, source, Some(line.number), notes);
            }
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
        let (mut values, mut start) = (serde_json::Deserializer::from_str(&text).into_iter(), 0);
        while let Some(value) = values.next().transpose()? {
            let source = Source::new(&text[start..values.byte_offset()], &value);
            self.push(value, source, None, notes);
            start = values.byte_offset();
        }
        Ok(())
    }

    pub(super) fn next_row(&mut self, options: &RowOptions) -> Option<Row> {
        let Entry { line, value, verbatim, rivals } = self.pending.pop_front()?;
        let object = match value {
            Value::Object(object) if !is_state(&object) => object,
            Value::String(_) | Value::Array(_) | Value::Object(_) => {
                return Some(row(line, "this value", &value, options.hints()));
            }
            _ => return Some(Row::bad(line, value.to_string(), RowError::NoField)),
        };
        let chosen = rivals.map_or_else(|| self.field_of(&object), |names| Err(RowError::AmbiguousFields(names)));
        let chosen = chosen.map_err(|error| (Value::Object(object.clone()), error));
        let fields: Vec<Field> = object.into_iter().map(|(name, value)| (name.into(), value)).collect();
        let row = match chosen {
            Ok(name) => {
                let value = fields.iter().find(|(key, _)| **key == *name).map_or(&Value::Null, |(_, value)| value);
                row(line, &name, value, hints_for(&fields, options.hints()))
            }
            Err((object, error)) => Row::bad(line, object.to_string(), error),
        };
        Some(Row { verbatim, ..row.with_fields(fields) })
    }

    fn field_of(&mut self, object: &Map<String, Value>) -> Result<String, RowError> {
        if let Some(wanted) = &self.column {
            return Ok(object.keys().find(|name| column::is_named(name, wanted)).unwrap_or(wanted).clone());
        }
        if let Some(field) = self.field.as_ref().filter(|field| object.contains_key(*field)) {
            return Ok(field.clone());
        }
        let (names, texts): (Vec<_>, Vec<_>) = object
            .iter()
            .filter(|(name, value)| !is_list(name, value))
            .map(|(name, value)| (name.as_str(), text(value)))
            .unzip();
        let cells: Vec<_> = texts.iter().map(|text| vec![text.as_str()]).collect();
        let name =
            names[column::choose(&names, &cells).map_err(RowError::AmbiguousFields)?.ok_or(RowError::NoField)?];
        // Only a field that is named for it may stand in for the later objects' own choice.
        self.field = (naming(name) == Naming::Surely).then(|| name.into());
        Ok(name.into())
    }

    /// Queues a value that is one cube, or all the cubes that it lists.
    fn push(&mut self, value: Value, source: Source, line: Option<u64>, notes: &mut VecDeque<Note>) {
        match value {
            Value::Array(ref values) if !is_words(values) => self.push_list(value, source, notes),
            Value::Object(mut object) => match holding(&object, self.column.as_deref()) {
                Holding::Itself => _ = self.push_object(object, source, line),
                Holding::CsTimer => self.push_cstimer(object, notes),
                Holding::Wcif => self.push_wcif(&object.into(), notes),
                Holding::ScrambleSet => self.push_scramble_set(&object.into(), &Value::Null),
                Holding::Lists(keys) => {
                    for (key, source) in keys.iter().zip(source.named(&keys)) {
                        self.push_list(object[key].take(), source, notes);
                    }
                }
                Holding::Unclear(names) => self.push_object(object, source, line).rivals = Some(names),
            },
            value => _ = self.push_entry(value, line),
        }
    }

    /// Queues each item of a list, or a wrapped object.
    fn push_list(&mut self, list: Value, source: Source, notes: &mut VecDeque<Note>) {
        let Value::Array(values) = list else { return self.push(list, source, None, notes) };
        values.into_iter().zip(source.items()).for_each(|(value, source)| self.push(value, source, None, notes));
    }

    fn push_object(&mut self, object: Map<String, Value>, source: Source, line: Option<u64>) -> &mut Entry {
        let verbatim = source.verbatim(&object);
        let entry = self.push_entry(object.into(), line);
        entry.verbatim = verbatim;
        entry
    }

    fn push_entry(&mut self, value: Value, line: Option<u64>) -> &mut Entry {
        self.listed += 1;
        self.pending.push_back_mut(Entry {
            line: line.unwrap_or(self.listed),
            value,
            verbatim: Vec::new(),
            rivals: None,
        })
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
