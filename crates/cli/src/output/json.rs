//! An answer as one line of JSON.

use std::io::Write;

use quarterturn::record::Value;
use quarterturn::rows::{Field, Row};
use serde::Serialize;

use super::answer::{Answer, spelt};

pub(super) fn write(out: &mut Vec<u8>, row: Option<&Row>, answer: &Answer, scratch: &mut String) {
    let mut object = Object { out, opening: b'{' };
    if let Some(row) = row {
        object.field("line", &row.line);
        if answer.problem.is_some() {
            object.field("input", &row.text);
        }
    }
    for &(name, value) in answer.fields {
        match value {
            Value::Absent => {}
            Value::Text(text) => object.field(name, spelt(text, scratch)),
            Value::Literal(literal) => write!(object.key(name), "{literal}").expect("memory takes any write"),
            _ => object.field(name, &value.to_json()),
        }
    }
    if let Some(problem) = &answer.problem {
        object.field("error", &problem.to_json());
    }
    if let Some(reading) = row.and_then(|row| row.reading.as_ref().ok()).filter(|reading| !reading.remarks.is_empty()) {
        object.field("remarks", &reading.remarks.iter().map(ToString::to_string).collect::<Vec<_>>());
    }
    if let Some(row) = row.filter(|row| !row.fields.is_empty()) {
        write_carried(object.key("columns"), row, &row.fields);
    }
    out.extend(b"}\n");
}

/// Writes these of the row's fields as an object.
pub(super) fn write_carried<'a>(out: &mut Vec<u8>, row: &Row, fields: impl IntoIterator<Item = &'a Field>) {
    let fields = fields
        .into_iter()
        .map(|(name, value)| (&**name, row.verbatim(name).map_or(Carried::Value(value), Carried::Verbatim)));
    serde::Serializer::collect_map(&mut serde_json::Serializer::new(out), fields).expect("the keys are strings");
}

#[derive(Serialize)]
#[serde(untagged)]
enum Carried<'a> {
    Value(&'a serde_json::Value),
    Verbatim(&'a serde_json::value::RawValue),
}

/// An object being written field by field, which spares building it in memory for each of millions of rows.
struct Object<'a> {
    out: &'a mut Vec<u8>,
    opening: u8,
}

impl Object<'_> {
    fn key(&mut self, name: &'static str) -> &mut Vec<u8> {
        self.out.extend([std::mem::replace(&mut self.opening, b','), b'"']);
        self.out.extend(name.as_bytes());
        self.out.extend(b"\":");
        self.out
    }

    fn field(&mut self, name: &'static str, value: &(impl Serialize + ?Sized)) {
        serde_json::to_writer(self.key(name), value).expect("the values are plain data");
    }
}
