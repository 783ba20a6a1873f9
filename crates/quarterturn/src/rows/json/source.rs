//! The text that a JSON value was read from. A number with a fraction or of over 64 bits is exact only there.

use std::collections::BTreeMap;
use std::iter;
use std::sync::Arc;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

/// Fields as they were written, each on one line.
pub(in crate::rows) type Verbatim = Vec<(Arc<str>, Box<RawValue>)>;

/// The text of a value, if it has any such number.
#[derive(Clone, Copy)]
pub(super) struct Source<'a>(Option<&'a str>);

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str, value: &Value) -> Source<'a> {
        Source(has_float(value).then_some(text))
    }

    /// That of each item of a list. They never end.
    pub(super) fn items(self) -> impl Iterator<Item = Source<'a>> {
        let items: Vec<&RawValue> = self.0.map_or_else(Vec::new, parse);
        items.into_iter().map(|item| Source(Some(item.get()))).chain(iter::repeat(Source(None)))
    }

    /// That of each of these fields of an object.
    pub(super) fn named(self, names: &[String]) -> impl Iterator<Item = Source<'a>> {
        let fields = self.fields();
        names.iter().map(move |name| Source(fields.get(name).map(|field| field.get())))
    }

    /// Those of an object's fields that have such a number.
    pub(super) fn verbatim(self, object: &Map<String, Value>) -> Verbatim {
        let inexact = self.fields().into_iter().filter(|(name, _)| object.get(name).is_some_and(has_float));
        // No string has a line break in it, so only spaces between values are lost.
        let joined = |field: &RawValue| RawValue::from_string(field.get().split('\n').map(str::trim).collect());
        inexact.map(|(name, field)| (name.into(), joined(field).expect("it is the same value"))).collect()
    }

    fn fields(self) -> BTreeMap<String, &'a RawValue> {
        self.0.map_or_else(BTreeMap::new, parse)
    }
}

fn parse<'a, T: serde::Deserialize<'a> + Default>(text: &'a str) -> T {
    serde_json::from_str(text).unwrap_or_default()
}

fn has_float(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_float),
        Value::Object(fields) => fields.values().any(has_float),
        _ => value.is_f64(),
    }
}
