//! The 54 colours that a sensor read.
//!
//! JSON and tables (`table`) both come down to one `entry` for each sticker. What the entries have beside red, green and
//! blue is then sorted out: labels that give their order here, and further numbers in `channels`.

mod channels;
mod entry;
mod table;

use std::str::FromStr;

use itertools::Itertools;
use quarterturn_cube::{Face, Layout};
use serde_json::{Map, Value};

use self::entry::Entry;
use super::colour::Rgb;
use super::{ScanError, json};

/// The red, green and blue of each sticker in URFDLB order, on any one scale. `None` is a sticker that was not read.
///
/// As JSON it is a list of 54 readings, which may be grouped by face or row; an object with a list of nine for each
/// face; or the object of rubiks-color-resolver, which numbers the stickers from 1 in ULFRBD order. A reading is
/// `[red, green, blue]`, the same with a clear channel, an object that names those three, or null. Text that is not JSON
/// is a table such as CSV, with or without a header, that has one reading to a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Readings(pub(super) [Option<Rgb>; 54]);

fn is_level(value: &f32) -> bool {
    (0.0..f32::MAX).contains(value)
}

impl Readings {
    /// These readings, if each value is finite and not negative.
    pub fn new(readings: [Option<[f32; 3]>; 54]) -> Result<Readings, ScanError> {
        let unfit = readings.iter().position(|reading| !reading.iter().flatten().all(is_level));
        unfit.map_or(Ok(Readings(readings)), |index| Err(ScanError::Reading(index + 1)))
    }

    /// The readings in a JSON value.
    pub fn from_json(value: &Value) -> Result<Readings, ScanError> {
        let values = match value {
            Value::Object(object) if object.keys().all(|key| key.parse::<usize>().is_ok()) => {
                return Readings::from_entries(&numbered(object)?);
            }
            Value::Object(object) => by_face(object).ok_or(ScanError::NotReadings)?,
            Value::Array(list) if !list.iter().any(Value::is_number) => list.iter().flat_map(json::leaves).collect(),
            _ => return Err(ScanError::NotReadings),
        };
        let entries = (1..).zip(values).map(|(number, value)| Entry::from_json(number, value));
        Readings::from_entries(&in_order(entries.try_collect()?)?)
    }

    /// `entries` are 54, in URFDLB order.
    fn from_entries(entries: &[Entry]) -> Result<Readings, ScanError> {
        let first = channels::place_of_red(entries)?;
        let mut readings = [None; 54];
        for (reading, entry) in readings.iter_mut().zip(entries).filter(|(_, entry)| !entry.numbers.is_empty()) {
            let colour = entry.numbers[first..].first_chunk().filter(|colour| colour.iter().all(is_level));
            *reading = Some(*colour.ok_or(ScanError::Reading(entry.number))?);
        }
        Ok(Readings(readings))
    }
}

/// The entries of rubiks-color-resolver's object, in URFDLB order.
fn numbered(object: &Map<String, Value>) -> Result<Vec<Entry>, ScanError> {
    let (facelets, mut entries) = (Layout::ULFRBD.facelets(), vec![Entry::default(); 54]);
    for (key, value) in object {
        let number: usize =
            key.parse().ok().filter(|number| (1..=54).contains(number)).ok_or(ScanError::NotReadings)?;
        entries[facelets[number - 1].index()] = Entry::from_json(number, value)?;
    }
    Ok(entries)
}

fn by_face(object: &Map<String, Value>) -> Option<Vec<&Value>> {
    let nine = |face| {
        let (_, list) = object.iter().find(|(key, _)| Face::from_name(key) == Some(face))?;
        Some(json::leaves(list)).filter(|readings| readings.len() == 9)
    };
    Some(Face::ALL.into_iter().map(nine).collect::<Option<Vec<_>>>()?.concat())
}

/// The entries in the order of their labels, or else as they were given.
fn in_order(mut entries: Vec<Entry>) -> Result<Vec<Entry>, ScanError> {
    if entries.len() != 54 {
        return Err(ScanError::ReadingCount(entries.len()));
    }
    if entries.iter().all(|entry| entry.label.face.is_some()) {
        for face in Face::ALL {
            let found = entries.iter().filter(|entry| entry.label.face == Some(face)).count();
            if found != 9 {
                return Err(ScanError::FaceCount { face, found });
            }
        }
        entries.sort_by_key(|entry| entry.label);
        // Labels that are alike within each face, such as a scan's number, say nothing of the order.
        let is_ordered = entries.iter().map(|entry| entry.label).dedup().count() > Face::ALL.len();
        let twins = entries.iter().tuple_windows().find(|(a, b)| a.label == b.label && a.label.names_a_sticker());
        if let Some((one, other)) = twins.filter(|_| is_ordered) {
            return Err(ScanError::SameSticker(one.number, other.number));
        }
    } else if entries.iter().filter_map(|entry| entry.label.sticker).unique().count() == 54 {
        entries.sort_by_key(|entry| entry.label.sticker);
    }
    Ok(entries)
}

impl FromStr for Readings {
    type Err = ScanError;

    fn from_str(text: &str) -> Result<Readings, ScanError> {
        let text = json::checked(text)?;
        let first_reading = text.lines().map(str::trim).find(|&line| !line.is_empty() && line != "null");
        if first_reading.is_some_and(|line| line.starts_with(['[', '{'])) {
            return Readings::from_json(&json::parse(text)?);
        }
        let readings = table::entries(text).and_then(in_order).and_then(|entries| Readings::from_entries(&entries));
        readings.map_err(|error| if let ScanError::Reading(line) = error { ScanError::Line(line) } else { error })
    }
}
