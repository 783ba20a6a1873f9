//! The value of a field.

use std::fmt::{self, Display};

use quarterturn_methods::Script;

use crate::{Metric, Reading, Route, Sequence};

/// A name and its value.
pub type Field<'a> = (&'static str, Value<'a>);

/// The value of a field. It prints as it stands in a cell of a table.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// JSON leaves the field out, and a table leaves its cell empty.
    Absent,
    /// A string.
    Text(&'a dyn Display),
    /// What prints as JSON, such as a number, a truth value or a [`serde_json::Value`].
    Literal(&'a dyn Display),
    /// Several solutions, and the metric that they are written for.
    Sequences(&'a [Sequence], Metric),
    /// Several solutions with slices or wide turns.
    Routes(&'a [Route]),
    /// The steps of a lesson.
    Steps(&'a Script),
}

impl<'a> Value<'a> {
    /// The turns of a picture cube's centres.
    pub fn centres(reading: &Reading) -> Value<'_> {
        Value::optional_text(&reading.centres)
    }

    /// A [`Value::Literal`], if there is one.
    pub fn optional(literal: &'a Option<impl Display>) -> Value<'a> {
        literal.as_ref().map_or(Value::Absent, |literal| Value::Literal(literal))
    }

    /// A [`Value::Text`], if there is one.
    pub fn optional_text(text: &'a Option<impl Display>) -> Value<'a> {
        text.as_ref().map_or(Value::Absent, |text| Value::Text(text))
    }

    /// The value as JSON, unless it is absent.
    pub fn to_json(&self) -> Option<serde_json::Value> {
        Some(match self {
            Value::Absent => return None,
            Value::Text(text) => text.to_string().into(),
            Value::Literal(literal) => literal.to_string().parse().expect("a literal prints as JSON"),
            Value::Sequences(list, metric) => list.iter().map(|moves| metric.write(moves).to_string()).collect(),
            Value::Routes(list) => list.iter().map(|route| route.turns.to_string()).collect(),
            Value::Steps(script) => script.steps().map(serde_json::Value::from_iter).collect(),
        })
    }
}

impl Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Absent => Ok(()),
            Value::Text(value) | Value::Literal(value) => value.fmt(f),
            Value::Sequences(list, metric) => {
                f.write_str(&list.iter().map(|moves| metric.write(moves).to_string()).collect::<Vec<_>>().join("; "))
            }
            Value::Routes(list) => {
                f.write_str(&list.iter().map(|it| it.turns.to_string()).collect::<Vec<_>>().join("; "))
            }
            Value::Steps(script) => f.write_str(script.text().trim_end()),
        }
    }
}
