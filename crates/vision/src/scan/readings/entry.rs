//! One sticker's reading as it was written: a list of values, or values with names.

use itertools::Itertools;
use quarterturn_cube::Face;
use serde_json::Value;

use crate::scan::{ScanError, json};

const CHANNELS: [&str; 3] = ["red", "green", "blue"];
/// The names of a value that says which sticker this is.
const STICKER: [&str; 7] = ["sticker", "facelet", "index", "position", "number", "label", "id"];

#[derive(Clone, Default)]
pub(super) struct Entry {
    /// What the user knows it by: its place in a list, its key or its line.
    pub number: usize,
    pub label: Label,
    /// None if the reading is missing, and otherwise at least three.
    pub numbers: Vec<f32>,
}

/// What an entry says of its place. Labels sort into URFDLB order, whether they count from 0 or from 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    pub face: Option<Face>,
    row: Option<u32>,
    column: Option<u32>,
    pub sticker: Option<u32>,
}

fn whole(value: &Value) -> Option<u32> {
    value.as_f64().map(|number| number as u32)
}

impl Label {
    /// Whether it says more than a face and a row.
    pub fn names_a_sticker(self) -> bool {
        self.sticker.is_some() || self.row.is_some() && self.column.is_some()
    }

    /// From a face's name, a sticker's number, or both as in `U1`.
    fn new(value: &Value) -> Label {
        let text = value.as_str().unwrap_or_default();
        let (face, digits) = text.split_at(text.find(|it: char| it.is_ascii_digit()).unwrap_or(text.len()));
        let face = Face::from_name(face.trim_end_matches([' ', '-', '_']));
        Label { face, sticker: digits.parse().ok().or(whole(value)), ..Label::default() }
    }
}

/// The places among `names` of red, green and blue: each has that word or its initial, as `R` and `red_raw` do.
pub(super) fn channels(names: &[&str]) -> Result<[usize; 3], ScanError> {
    let [red, green, blue] = CHANNELS.map(|channel| {
        let is_channel = |word: &str| word.eq_ignore_ascii_case(channel) || word.eq_ignore_ascii_case(&channel[..1]);
        let mut places = names.iter().positions(|name| name.split(|it: char| !it.is_alphabetic()).any(is_channel));
        match (places.next(), places.next()) {
            (Some(place), None) => Ok(place),
            (Some(one), Some(other)) => {
                Err(ScanError::NamedTwice { channel, names: [one, other].map(|at| names[at].into()) })
            }
            (None, _) => Err(ScanError::Unnamed { channel }),
        }
    });
    Ok([red?, green?, blue?])
}

impl Entry {
    pub fn from_json(number: usize, value: &Value) -> Result<Entry, ScanError> {
        match value {
            Value::Null => Ok(Entry { number, ..Entry::default() }),
            Value::Array(values) => Entry::unnamed(number, values),
            Value::Object(object) => {
                let (names, values): (Vec<_>, Vec<_>) = object.iter().map(|(name, it)| (&**name, it.clone())).unzip();
                Entry::named(number, &names, &values)
            }
            _ => Err(ScanError::Reading(number)),
        }
    }

    /// Numbers, which may follow a label.
    pub fn unnamed(number: usize, values: &[Value]) -> Result<Entry, ScanError> {
        match values {
            [label @ Value::String(_), rest @ ..] => Entry::new(number, Label::new(label), rest),
            _ => Entry::new(number, Label::default(), values),
        }
    }

    /// A value for each name. Those that are neither a channel nor a label are left out.
    pub fn named(number: usize, names: &[&str], values: &[Value]) -> Result<Entry, ScanError> {
        let value = |place: usize| values.get(place).unwrap_or(&Value::Null);
        let field = |wanted: &[&str]| {
            let place = |wanted: &&str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
            wanted.iter().find_map(place).map_or(&Value::Null, value)
        };
        let [face, sticker] = [&["face", "side"][..], &STICKER].map(|wanted| Label::new(field(wanted)));
        let [row, column] = [&["row"][..], &["column", "col"]].map(|wanted| whole(field(wanted)));
        let label = Label { face: face.face.or(sticker.face), row, column, sticker: sticker.sticker };
        Entry::new(number, label, &channels(names)?.map(|place| value(place).clone()))
    }

    fn new(number: usize, label: Label, values: &[Value]) -> Result<Entry, ScanError> {
        let numbers = match values {
            [_, ..] if values.iter().all(Value::is_null) => Some(Vec::new()),
            // A log goes on counting.
            [_, Value::Null, Value::Null, Value::Null, rest @ ..] if rest.iter().all(Value::is_null) => {
                Some(Vec::new())
            }
            _ => json::numbers(values).filter(|numbers| numbers.len() >= 3),
        };
        Ok(Entry { number, label, numbers: numbers.ok_or(ScanError::Reading(number))? })
    }
}
