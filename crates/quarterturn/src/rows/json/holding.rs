//! Whether a JSON object stands for one cube, or only holds others. Its own fields and its lists each have a claim, and
//! where neither is plainly the better the user must choose.

use quarterturn_cube::{Pattern, read};
use serde_json::{Map, Value};

use super::{exports, is_state, is_words, items, text};
use crate::rows::column::{
    Naming, SAMPLE, ends_in_cube_word, is_cube, is_named, names_several, naming, resembles_cube,
};

/// A word or two that are shorter than this may be a label, such as `B`, `F2L` or `RS3 M`, though they read as moves.
const LONGEST_LABEL: usize = 20;

/// What an object holds.
pub(super) enum Holding {
    /// One cube, or the attempt at one.
    Itself,
    CsTimer,
    Wcif,
    ScrambleSet,
    /// The cubes that these fields list, as in `{"scrambles": [...]}` and `{"wcif": {...}}`.
    Lists(Vec<String>),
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
    let own = if is_state(object) { Own::Sure } else { own.unwrap_or(Own::Label) };
    if let Some(export) = export.filter(|_| own < Own::Likely) {
        return export;
    }
    if let Some(wanted) = column {
        if fields.iter().any(|(name, _)| is_named(name, wanted)) {
            return Holding::Itself;
        }
        let has_it =
            |name: &str, list| is_named(name, wanted) || find_field(list, &|it, _| is_named(it, wanted)).is_some();
        let chosen: Vec<_> = lists.iter().filter(|(name, list)| has_it(name, list)).map(|it| it.0.clone()).collect();
        if !chosen.is_empty() {
            return Holding::Lists(chosen);
        }
    }
    if own == Own::Sure {
        return Holding::Itself;
    }
    let mut lists: Vec<_> = lists.into_iter().map(|(name, list)| (Listed::of(name, list), name)).collect();
    let listed = lists.iter().map(|((claim, _), _)| *claim).max().unwrap_or(Listed::No);
    lists.retain(|((claim, _), _)| *claim == listed);
    if listed == Listed::No {
        return Holding::Itself;
    }
    let own_name = own_name.filter(|_| own > Own::Label);
    let mut rivals: Vec<_> = lists.iter().map(|((_, field), _)| field.to_string()).collect();
    rivals.dedup();
    rivals.splice(..0, own_name.map(String::from));
    match rivals.len() {
        1 => Holding::Lists(lists.into_iter().map(|(_, name)| name.clone()).collect()),
        _ => Holding::Unclear(rivals),
    }
}

fn export(object: &Map<String, Value>) -> Option<Holding> {
    let is_set = || object.contains_key("extraScrambles") && object.contains_key("scrambles");
    (exports::is_cstimer(object).then_some(Holding::CsTimer))
        .or_else(|| exports::is_wcif(object).then_some(Holding::Wcif))
        .or_else(|| is_set().then_some(Holding::ScrambleSet))
}

/// Whether a field could be a list of cubes.
pub(super) fn is_list(name: &str, value: &Value) -> bool {
    match items(value).first() {
        Some(Value::Object(_)) => true,
        Some(Value::String(_)) => name == "scrambles" || names_several(name) && !is_words(items(value)),
        _ => name == "wcif",
    }
}

/// The name of the first such field of a list's objects, or of those that they list in turn.
fn find_field<'a>(list: &'a Value, is_wanted: &dyn Fn(&str, &Value) -> bool) -> Option<&'a str> {
    let mut fields = items(list).iter().take(SAMPLE).filter_map(Value::as_object).flatten();
    fields.find_map(|(name, value)| if is_wanted(name, value) { Some(&**name) } else { find_field(value, is_wanted) })
}

/// Whether it is a cube, or mostly like one.
fn is_attempt(text: &str) -> bool {
    let words = || text.split_whitespace();
    is_cube(text) || 2 * words().filter(|word| resembles_cube(word)).count() > words().count()
}

fn is_short(text: &str, most_words: usize) -> bool {
    text.len() < LONGEST_LABEL && text.split_whitespace().count() <= most_words
}

/// The claim of a field to be its object's cube.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Own {
    /// It has no cube, or one that more likely describes a list: a name, or the solved state as their goal.
    Label,
    /// It has a cube, under any name.
    Unnamed,
    /// Its name or its cube leaves a doubt.
    Likely,
    Sure,
}

impl Own {
    fn of(name: &str, value: &Value) -> Own {
        let (naming, text) = (naming(name), text(value));
        let is_named = naming > Naming::Partly || ends_in_cube_word(name);
        let is_pattern = is_named && Pattern::from_name(&text).is_some();
        match naming {
            Naming::Surely if is_pattern || is_cube(&text) => Own::Sure,
            // A `cube` or a `state` may be a brand or a status.
            Naming::Surely if name.to_lowercase().contains("scramble") || value == "" => Own::Likely,
            _ if read(&text, None).is_ok_and(|reading| reading.cube.is_solved()) => Own::Label,
            _ if is_pattern || is_named && is_attempt(&text) => Own::Likely,
            // A list such as `solutions` goes with the cubes, and is not one.
            _ if is_short(&text, 2) || value.is_array() && !is_words(items(value)) || !is_cube(&text) => Own::Label,
            Naming::No => Own::Unnamed,
            _ => Own::Likely,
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
    /// With the name that would choose those cubes. A list of single moves has none.
    fn of<'a>(name: &'a str, list: &'a Value) -> (Listed, &'a str) {
        let has_cube = |name: &str, value: &Value| match (naming(name), value) {
            (Naming::Weakly, Value::String(_)) => true,
            (_, Value::Array(values)) if values.iter().any(Value::is_object) => false,
            (naming, _) => is_attempt(&text(value)) && (naming != Naming::No || !is_short(&text(value), 1)),
        };
        if items(list).first().and_then(Value::as_object).is_none_or(is_state) {
            (Listed::Sure, name)
        } else if let Some(field) = find_field(list, &|field, _| naming(field) == Naming::Surely) {
            (Listed::Sure, field)
        } else {
            find_field(list, &has_cube).map_or((Listed::No, name), |field| (Listed::Unnamed, field))
        }
    }
}
