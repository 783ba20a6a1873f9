//! Which three of a reading's numbers are its colour, when they have no names.
//!
//! Logs count their lines, and many sensors have a clear channel, which some give after blue and others before red.

use itertools::Itertools;

use super::entry::Entry;
use crate::scan::ScanError;

/// A clear channel sees what the other three see together, so it reaches this share of their mean on any sticker. Red
/// and blue each fall far short of that on two colours of the six.
const CLEAR: f32 = 0.8;
/// So many readings may be ruined.
const EXCEPTIONS: usize = 3;

/// The place of red among the numbers of each entry. Green and blue follow it.
pub(super) fn place_of_red(entries: &[Entry]) -> Result<usize, ScanError> {
    let read = entries.iter().filter(|entry| !entry.numbers.is_empty()).collect_vec();
    let widths = read.iter().map(|entry| entry.numbers.len()).counts();
    let Some((usual, _)) = widths.into_iter().max_by_key(|&(width, count)| (count, width)) else { return Ok(0) };
    if let Some(odd) = read.iter().find(|entry| entry.numbers.len() != usual) {
        return Err(ScanError::Reading(odd.number));
    }
    let first = (0..usual - 3).take_while(|&place| counts(entries, place)).count();
    let is_clear = |place: usize| {
        let falls_short = |entry: &&&Entry| {
            let (own, all) = (entry.numbers[place], entry.numbers[first..].iter().sum::<f32>());
            own < CLEAR * (all - own) / 3.0
        };
        read.iter().filter(falls_short).count() <= EXCEPTIONS
    };
    match usual - first {
        3 => Ok(first),
        4 if is_clear(first) != is_clear(first + 3) => Ok(first + usize::from(is_clear(first))),
        _ => Err(ScanError::Channels(usual)),
    }
}

/// Whether the numbers at this place rise through the scan, or go the same way through every face.
fn counts(entries: &[Entry], place: usize) -> bool {
    let column = || entries.iter().map(|entry| entry.numbers.get(place));
    let repeats = || column().zip(column().skip(9)).all(|(one, next)| one.zip(next).is_none_or(|(a, b)| a == b));
    !column().flatten().all_equal() && (column().flatten().is_sorted() || repeats())
}
