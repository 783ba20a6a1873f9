//! Whether a JSON object stands for one cube, or only holds others.

use serde_json::{Map, Value};

use super::{exports, is_state, items, text};
use crate::rows::column::{Naming, is_cube, is_named, naming};

/// What an object holds.
pub(super) enum Holding {
    /// One cube, or the attempt at one.
    Itself,
    CsTimer,
    Wcif,
    ScrambleSet,
    /// The cubes that this field lists, as in `{"scrambles": [...]}` and `{"wcif": {...}}`.
    List(String),
    /// Either a cube in the first of these fields, or those in the second of each object that it lists.
    Unclear(Vec<String>),
}

/// `column` is the field of the cubes, if the user has named it.
pub(super) fn holding(object: &Map<String, Value>, column: Option<&str>) -> Holding {
    let holding = if exports::is_cstimer(object) {
        Holding::CsTimer
    } else if exports::is_wcif(object) {
        Holding::Wcif
    } else if object.contains_key("extraScrambles") {
        Holding::ScrambleSet
    } else if let Some(name) = only_list(object) {
        return list_or_itself(object, name, column);
    } else {
        return Holding::Itself;
    };
    if names_own_cube(object) { Holding::Itself } else { holding }
}

/// The one field that could be a list of cubes.
fn only_list(object: &Map<String, Value>) -> Option<&str> {
    let is_list = |name: &str, value: &Value| match items(value).first() {
        Some(Value::Object(_)) => true,
        Some(Value::String(_)) => ["scrambles", "cubes", "states"].contains(&name),
        _ => name == "wcif",
    };
    let mut lists = object.iter().filter(|(name, value)| is_list(name, value));
    lists.next().filter(|_| lists.next().is_none()).map(|(name, _)| name.as_str())
}

fn list_or_itself(object: &Map<String, Value>, list: &str, column: Option<&str>) -> Holding {
    let first = items(&object[list]).first().and_then(Value::as_object);
    let mut others = object.iter().filter(|(name, _)| *name != list);
    if let Some(wanted) = column {
        let is_inside = first.is_none_or(|first| first.keys().any(|name| is_named(name, wanted)));
        let is_own = others.any(|(name, _)| is_named(name, wanted));
        return if is_inside && !is_own { Holding::List(list.into()) } else { Holding::Itself };
    } else if is_state(object) || names_own_cube(object) {
        return Holding::Itself;
    }
    // A label such as `B` reads as a cube too, so only names can tell which is meant.
    let is_vague = |first: &&Map<String, Value>| {
        let mut names = first.keys().map(String::as_str).chain([list]);
        !is_state(first) && names.all(|name| naming(name) != Naming::Surely)
    };
    let has_cube = |(_, value): &(&String, &Value)| is_cube(&text(value));
    let vague = first.filter(is_vague);
    match vague.and_then(|first| Some((others.find(has_cube)?, first.iter().find(has_cube)))) {
        None => Holding::List(list.into()),
        Some((_, None)) => Holding::Itself,
        Some(((own, _), Some((listed, _)))) => Holding::Unclear(vec![own.clone(), listed.clone()]),
    }
}

/// Whether a field that is no list of cubes is named for one. If its name has other words too, as `start_state` and
/// `cube_brand` do, it must also start like one.
fn names_own_cube(object: &Map<String, Value>) -> bool {
    let starts_like_cube = |value: &Value| {
        let text = text(value);
        is_cube(&text) || text.split_whitespace().next().is_some_and(is_cube)
    };
    object.iter().any(|(name, value)| match (naming(name), value) {
        (Naming::No, _) => false,
        (Naming::Weakly | Naming::Surely, Value::String(_)) | (Naming::Surely, Value::Null) => true,
        (_, Value::Array(values)) if name.to_lowercase().ends_with('s') || values.iter().any(Value::is_object) => false,
        _ => starts_like_cube(value),
    })
}
