//! Reid's notation: for each of twenty slots, the stickers in it, in the order of the slot's own letters.

use itertools::Itertools;

use crate::piece::facelet_between;
use crate::{Face, Facelet, Problem, Stickers, SyntaxError};

pub(super) const EDGES: [&str; 12] = ["UF", "UR", "UB", "UL", "DF", "DR", "DB", "DL", "FR", "FL", "BR", "BL"];
pub(super) const CORNERS: [&str; 8] = ["UFR", "URB", "UBL", "ULF", "DRF", "DFL", "DLB", "DBR"];

pub(super) fn faces(word: &str) -> Vec<Face> {
    word.chars().filter_map(|letter| Face::from_letter(letter.to_ascii_uppercase())).collect()
}

/// The facelets of a slot, in the order of its letters.
pub(super) fn facelets(slot: &str) -> Vec<Facelet> {
    let faces = faces(slot);
    faces.iter().map(|&face| facelet_between(&faces, face)).collect()
}

/// The word for the stickers in `slot`.
pub(super) fn word(stickers: &Stickers, slot: &str) -> String {
    facelets(slot).into_iter().map(|facelet| stickers[facelet].letter()).collect()
}

pub(super) fn write(stickers: &Stickers) -> String {
    EDGES.iter().chain(&CORNERS).map(|slot| word(stickers, slot)).join(" ")
}

/// `None` unless `text` is about twenty short words, pairs of face letters at first and triples at the end.
pub(crate) fn read(text: &str) -> Option<Result<Stickers, SyntaxError>> {
    let words = || text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let shaped = |length| words().take(24).filter(|word| word.len() == length && faces(word).len() == length).count();
    if !(17..=23).contains(&words().take(24).count()) || shaped(2) < 9 || shaped(3) < 5 {
        return None;
    }
    let (mut stickers, mut words) = (Stickers::SOLVED, words());
    let fail = |expected, word: Option<&str>| {
        let offset = word.map_or(text.trim_end().len(), |word| word.as_ptr().addr() - text.as_ptr().addr());
        Some(Err(SyntaxError::new(Problem::Expected(expected), text, offset)))
    };
    for slot in EDGES.iter().chain(&CORNERS) {
        let word = words.next();
        match word.filter(|word| word.len() == slot.len()).map(faces) {
            Some(faces) if faces.len() == slot.len() => {
                facelets(slot).into_iter().zip(faces).for_each(|(facelet, face)| stickers[facelet] = face);
            }
            _ if slot.len() == 2 => return fail("two face letters: Reid's notation starts with 12 edges", word),
            _ => return fail("three face letters: Reid's notation ends with 8 corners", word),
        }
    }
    words.next().map_or(Some(Ok(stickers)), |word| fail("the end: Reid's notation has 20 words", Some(word)))
}
