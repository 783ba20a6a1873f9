//! The fields of a comparison, and of each method in it.

use serde_json::{Value as Json, json};

use super::{Field, Record, Value};
use crate::compare::{Comparison, Origin, Summary};

impl Record for Comparison {
    fn with_fields<T>(&self, read: impl FnOnce(&[Field]) -> T) -> T {
        let (seed, length) = match self.origin {
            Origin::Given => (None, None),
            Origin::Seeded { seed, length } => (Some(seed), length),
        };
        let methods: Json = self.methods.iter().map(|method| Json::from(method.to_json())).collect();
        read(&[
            ("cubes", Value::Literal(&self.cubes)),
            ("seed", Value::optional(&seed)),
            ("length", Value::optional(&length)),
            ("complete", Value::Literal(&self.complete)),
            ("methods", Value::Literal(&methods)),
        ])
    }
}

impl Summary {
    /// The names of its fields.
    pub const COLUMNS: [&str; 19] = [
        "method",
        "metric",
        "solved",
        "failed",
        "optimal",
        "mean",
        "median",
        "best",
        "worst",
        "mean_seconds",
        "median_seconds",
        "worst_seconds",
        "nodes",
        "lookups",
        "bytes",
        "histogram",
        "stages",
        "unsuited",
        "execution_ms",
    ];
}

impl Record for Summary {
    fn with_fields<T>(&self, read: impl FnOnce(&[Field]) -> T) -> T {
        let [mean, median, best, worst] = match self.length {
            Some(length) => [length.mean, length.median, length.best, length.worst].map(Some),
            None => [None; 4],
        };
        let [mean_seconds, median_seconds, worst_seconds] = match self.seconds {
            Some(time) => [time.mean, time.median, time.worst].map(|seconds| Some((seconds * 1e9).round() / 1e9)),
            None => [None; 3],
        };
        let bins = self.histogram.iter().map(|(length, count)| json!({"length": length, "count": count}));
        let stages = self.stages.iter().map(|(name, mean)| json!({"name": name, "mean": mean}));
        let values = [
            Value::Text(&self.method),
            Value::Text(&self.metric),
            Value::Literal(&self.solved),
            Value::Literal(&self.failed),
            Value::Literal(&self.optimal),
            Value::optional(&mean),
            Value::optional(&median),
            Value::optional(&best),
            Value::optional(&worst),
            Value::optional(&mean_seconds),
            Value::optional(&median_seconds),
            Value::optional(&worst_seconds),
            Value::optional(&self.nodes),
            Value::optional(&self.lookups),
            Value::optional(&self.bytes),
            Value::Literal(&bins.collect::<Json>()),
            Value::Literal(&stages.collect::<Json>()),
            Value::Literal(&self.unsuited),
            Value::optional(&self.execution_ms),
        ];
        read(&Summary::COLUMNS.into_iter().zip(values).collect::<Vec<_>>())
    }
}
