//! An answer that is a list of named facts: a line for each as text, and a field for each as JSON or CSV.

use std::fmt::Display;

use super::{Answer, Value};

#[derive(Default)]
pub struct Facts {
    lines: Vec<String>,
    fields: Vec<(&'static str, serde_json::Value)>,
}

impl Facts {
    /// Adds a fact that is the same string in every format.
    pub fn text(&mut self, name: &'static str, text: impl Display) {
        let text = text.to_string();
        self.data(name, text.as_str().into(), if text.is_empty() { "none" } else { &text });
    }

    /// Adds a fact that is `value` for programs and `text` for people.
    pub fn data(&mut self, name: &'static str, value: serde_json::Value, text: impl Display) {
        let label = name.replace('_', " ");
        self.lines.push(format!("{label:<20}{}", text.to_string().replace('\n', &format!("\n{:20}", ""))));
        self.fields.push((name, value));
    }

    /// Hands the answer to `write`, with `ending` after its text.
    pub fn answer<T>(&self, ending: &str, write: impl FnOnce(Answer) -> T) -> T {
        let fields = self.fields.iter().map(|(name, value)| match value {
            serde_json::Value::String(text) => (*name, Value::Text(text)),
            _ => (*name, Value::Literal(value)),
        });
        write(Answer::new(&(self.lines.join("\n") + ending), &fields.collect::<Vec<_>>()))
    }
}
