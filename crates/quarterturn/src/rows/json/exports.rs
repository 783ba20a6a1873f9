//! The exports of other programs: a csTimer backup, and a competition's WCIF.

use std::collections::VecDeque;

use quarterturn_cube::Size;
use serde_json::{Map, Value};

use super::{Reader, items, text};
use crate::rows::Note;

/// csTimer's kinds of scramble for the 3×3×3 cube, besides those that start with `333`.
const CSTIMER_SUBSETS: [&str; 39] = [
    "input", "edges", "corners", "ll", "zbll", "coll", "cll", "ell", "2gll", "zzll", "ttll", "pll", "oll", "zbls",
    "eols", "wvls", "vls", "f2l", "lsll", "lsll2", "eoline", "eocross", "easyc", "easyxc", "sbrx", "cmll", "lse",
    "lsemu", "roux", "mt3qb", "mteole", "mttdr", "mt6cp", "mtcdrll", "mtl5ep", "2gen", "2genl", "half", "RrU",
];

impl Reader {
    /// Whether csTimer's kind of scramble, or a competition's event, is for cubes of the size that is read.
    fn takes(&self, kind: &str) -> bool {
        let is_subset = kind.starts_with("3gen") || CSTIMER_SUBSETS.contains(&kind);
        kind.starts_with(&self.size.layers().to_string().repeat(3)) || self.size == Size::Three && is_subset
    }

    /// A solve is `[[penalty, milliseconds, ...], scramble, comment, date, ...]`.
    pub(super) fn push_cstimer(&mut self, mut backup: Map<String, Value>, notes: &mut VecDeque<Note>) {
        let properties = unpacked(backup.shift_remove("properties").unwrap_or_default());
        let settings = unpacked(properties["sessionData"].clone());
        for (key, solves) in backup {
            let Some(settings) = session_number(&key).map(|number| &settings[number]) else { continue };
            let name = Some(text(&settings["name"])).filter(|name| !name.is_empty()).unwrap_or(key);
            let kind = settings["opt"]["scrType"].as_str().or(settings["scr"].as_str()).unwrap_or("333");
            let Value::Array(solves) = unpacked(solves) else { continue };
            if !self.takes(kind) {
                notes.extend((!solves.is_empty()).then(|| Note::OtherPuzzle(format!("the session `{name}` ({kind})"))));
                continue;
            }
            for (solve, number) in solves.into_iter().zip(1..) {
                let entry = serde_json::json!({
                    "session": name, "number": number, "milliseconds": solve[0][1], "penalty": solve[0][0],
                    "scramble": solve[1], "comment": solve[2], "date": solve[3],
                });
                self.push_entry(entry, None);
            }
        }
    }

    pub(super) fn push_wcif(&mut self, competition: &Value, notes: &mut VecDeque<Note>) {
        for event in items(&competition["events"]) {
            let rounds = items(&event["rounds"]).iter();
            let mut sets = rounds.flat_map(|round| items(&round["scrambleSets"]).iter().map(|set| (set, &round["id"])));
            let id = text(&event["id"]);
            if self.takes(&id) {
                sets.for_each(|(set, round)| self.push_scramble_set(set, round));
            } else if sets.next().is_some() {
                notes.push_back(Note::OtherPuzzle(format!("the event `{id}`")));
            }
        }
    }

    pub(super) fn push_scramble_set(&mut self, set: &Value, round: &Value) {
        for (list, prefix) in [("scrambles", ""), ("extraScrambles", "E")] {
            for (attempt, number) in items(&set[list]).iter().zip(1..) {
                // An attempt at several cubes blindfolded has a line for each.
                for scramble in text(attempt).lines() {
                    let attempt = format!("{prefix}{number}");
                    let entry =
                        serde_json::json!({"round": round, "set": set["id"], "attempt": attempt, "scramble": scramble});
                    self.push_entry(entry, None);
                }
            }
        }
    }
}

/// Whether the object has a session of solves, or an empty one beside the program's settings.
pub(super) fn is_cstimer(object: &Map<String, Value>) -> bool {
    let is_session = |value: &Value| match value {
        Value::Array(solves) => solves.first().map_or(object.contains_key("properties"), Value::is_array),
        _ => false,
    };
    let mut sessions = object.iter().filter(|(key, _)| session_number(key).is_some());
    sessions.any(|(_, value)| is_session(value) || value.is_string() && is_session(&unpacked(value.clone())))
}

pub(super) fn is_wcif(object: &Map<String, Value>) -> bool {
    object.get("events").and_then(Value::as_array).is_some_and(|events| {
        object.contains_key("formatVersion") || events.iter().any(|event| event["rounds"].is_array())
    })
}

fn session_number(key: &str) -> Option<&str> {
    key.strip_prefix("session").filter(|number| number.parse::<u32>().is_ok())
}

/// csTimer stores some of its JSON inside strings.
fn unpacked(value: Value) -> Value {
    value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or(value)
}
