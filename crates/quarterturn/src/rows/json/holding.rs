//! Whether a JSON object stands for one cube, or only holds others. Its own fields and its lists each have a claim, and
//! where neither is plainly the better the user must choose.

use serde_json::{Map, Value};

use super::{exports, is_state, is_words, items, text};
use crate::rows::column::{Naming, ends_in_cube_word, is_cube, is_named, names_several, naming, resembles_cube};

/// So many items of a list show what it is.
const SAMPLE: usize = 100;

/// One word that is shorter than this is more likely a label, such as `B` or `F2L`, than a cube.
const LONGEST_LABEL: usize = 20;

/// What an object holds.
pub(super) enum Holding {
    /// One cube, or the attempt at one.
    Itself,
    CsTimer,
    Wcif,
    ScrambleSet,
    /// The cubes that this field lists, as in `{"scrambles": [...]}` and `{"wcif": {...}}`.
    List(String),
    /// The cubes that either of these names would give as the column.
    Unclear(Vec<String>),
}

/// `column` is the field of the cubes, if the user has named it.
pub(super) fn holding(object: &Map<String, Value>, column: Option<&str>) -> Holding {
    let export = export(object);
    if export.is_none() && !object.iter().any(|(name, value)| is_list(name, value)) {
        return Holding::Itself;
    }
    let (lists, fields): (Vec<_>, Vec<_>) = object.iter().partition(|(name, value)| is_list(name, value));
    let (own, own_name) = fields.iter().map(|(name, value)| (Own::of(name, value), name.as_str())).max().unzip();
    let own = if is_state(object) { Own::Sure } else { own.unwrap_or(Own::No) };
    if let Some(export) = export.filter(|_| own < Own::Likely) {
        return export;
    }
    if let Some(wanted) = column {
        if fields.iter().any(|(name, _)| is_named(name, wanted)) {
            return Holding::Itself;
        }
        let has_it = |list: &Value| item_fields(list).any(|(name, _)| is_named(name, wanted));
        if let Some((name, _)) = lists.iter().find(|(name, list)| is_named(name, wanted) || has_it(list)) {
            return Holding::List(name.to_string());
        }
    }
    let mut lists: Vec<_> = lists.into_iter().map(|(name, list)| (Listed::of(name, list), name)).collect();
    lists.sort();
    let Some(((listed, field), list)) = lists.pop() else { return Holding::Itself };
    let unclear = |rival: &str| Holding::Unclear(vec![rival.into(), field.into()]);
    match (own, listed) {
        (Own::Likely, Listed::Sure) | (Own::Unnamed, Listed::Unnamed) => unclear(own_name.unwrap_or_default()),
        (Own::No, _) | (Own::OnlyNamed | Own::Unnamed, Listed::Sure) => match lists.last() {
            Some(((next, _), _)) if *next == listed && listed == Listed::No => Holding::Itself,
            Some(((next, _), rival)) if *next == listed => Holding::Unclear(vec![rival.to_string(), list.clone()]),
            _ => Holding::List(list.clone()),
        },
        _ => Holding::Itself,
    }
}

fn export(object: &Map<String, Value>) -> Option<Holding> {
    let is_set = || object.contains_key("extraScrambles") && object.contains_key("scrambles");
    (exports::is_cstimer(object).then_some(Holding::CsTimer))
        .or_else(|| exports::is_wcif(object).then_some(Holding::Wcif))
        .or_else(|| is_set().then_some(Holding::ScrambleSet))
}

/// Whether a field could be a list of cubes.
fn is_list(name: &str, value: &Value) -> bool {
    match items(value).first() {
        Some(Value::Object(_)) => true,
        Some(Value::String(_)) => names_several(name) && !is_words(items(value)),
        _ => name == "wcif",
    }
}

fn item_fields(list: &Value) -> impl Iterator<Item = (&String, &Value)> {
    items(list).iter().take(SAMPLE).filter_map(Value::as_object).flatten()
}

/// Whether it is a cube, or one with a mistake.
fn is_attempt(text: &str) -> bool {
    is_cube(text) || resembles_cube(text)
}

/// The claim of a field to be its object's cube.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Own {
    No,
    /// It has a cube, under any name.
    Unnamed,
    /// It has such a name and no cube, as in `"cube": "3x3"`.
    OnlyNamed,
    /// Its name or its cube leaves a doubt.
    Likely,
    Sure,
}

impl Own {
    fn of(name: &str, value: &Value) -> Own {
        let (naming, text) = (naming(name), text(value));
        let is_label = text.len() < LONGEST_LABEL && !text.contains(' ');
        match naming {
            Naming::Surely if is_cube(&text) => Own::Sure,
            _ if (naming > Naming::Partly || ends_in_cube_word(name)) && is_attempt(&text) => Own::Likely,
            Naming::Surely | Naming::Weakly if value.is_string() => Own::OnlyNamed,
            Naming::Surely if value.is_null() => Own::OnlyNamed,
            _ if !is_label && is_cube(&text) => Own::Unnamed,
            _ => Own::No,
        }
    }
}

/// The claim of a list to hold the cubes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Listed {
    No,
    /// Its objects have cubes, under no sure name.
    Unnamed,
    Sure,
}

impl Listed {
    /// With the name that would choose those cubes.
    fn of<'a>(name: &'a str, list: &'a Value) -> (Listed, &'a str) {
        let is_of_cubes = items(list).first().and_then(Value::as_object).is_none_or(is_state);
        let named = item_fields(list).find(|(field, _)| naming(field) == Naming::Surely);
        let filled = || item_fields(list).find(|(field, value)| is_list(field, value) || is_attempt(&text(value)));
        match named {
            _ if is_of_cubes => (Listed::Sure, name),
            Some((field, _)) => (Listed::Sure, field),
            None => {
                let (claim, field) = filled().map_or((Listed::No, name), |(field, _)| (Listed::Unnamed, field));
                (if naming(name) == Naming::Surely { Listed::Sure } else { claim }, field)
            }
        }
    }
}
