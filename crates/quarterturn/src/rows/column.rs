//! Which column of a table, or field of a JSON object, holds the cubes.

use quarterturn_cube::{Pattern, ReadError, State, read};

/// So many rows of a table, or items of a list, show where its cubes are.
pub(super) const SAMPLE: usize = 100;

/// Words that name a column of cubes.
const NAMES: [&str; 6] = ["scramble", "cube", "state", "facelet", "sticker", "kpattern"];
/// Words that do so if no other column has a better name.
const WEAK_NAMES: [&str; 8] = ["input", "position", "pattern", "setup", "moves", "sequence", "algorithm", "alg"];

/// How surely a name means the column of cubes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Naming {
    No,
    /// It has one of the words among others.
    Partly,
    Weakly,
    /// It is nothing but such words, as `Scramble` and `cube_state` are.
    Surely,
}

pub(super) fn naming(name: &str) -> Naming {
    let name = name.to_lowercase();
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let among = |names: &[&str], word: &str| names.contains(&word) || names.contains(&word.trim_end_matches('s'));
    if words.is_empty() {
        Naming::No
    } else if words.iter().all(|word| among(&NAMES, word)) {
        Naming::Surely
    } else if words.iter().all(|word| among(&WEAK_NAMES, word)) {
        Naming::Weakly
    } else if words.len() <= 4 && NAMES.iter().any(|word| name.contains(word)) {
        Naming::Partly
    } else {
        Naming::No
    }
}

/// Whether a name is that of a cube, as `start_state` is, and not of something about one, as `cube_brand` is.
pub(super) fn ends_in_cube_word(name: &str) -> bool {
    let name = name.to_lowercase();
    NAMES.iter().any(|word| name.trim_end_matches('s').ends_with(word))
}

/// Whether a list with this name has a cube in each item. One of `moves` or `stickers` is a single cube.
pub(super) fn names_several(name: &str) -> bool {
    let name = name.to_lowercase();
    ["scrambles", "cubes", "states", "setups", "algs", "algorithms"].iter().any(|word| name.ends_with(word))
}

/// Whether a text is meant as a cube, be it an impossible one. A pattern's name is as likely a heading or a label.
pub(super) fn is_cube(text: &str) -> bool {
    let meant = || matches!(read(text, None), Ok(_) | Err(ReadError::Impossible(_) | ReadError::Ambiguous(_)));
    text.contains(char::is_alphanumeric) && Pattern::from_name(text).is_none() && meant()
}

/// Whether a text that may have mistakes has a move in it, or is one long run of stickers.
pub(super) fn resembles_cube(text: &str) -> bool {
    text.split_whitespace()
        .any(|word| word.len() >= 30 || word.starts_with(char::is_uppercase) && word.len() <= 3 && is_cube(word))
}

/// Whether the user's `wanted` means this name.
pub(super) fn is_named(name: &str, wanted: &str) -> bool {
    name.trim().to_lowercase() == wanted.trim().to_lowercase()
}

/// The best-named of the columns that hold cubes in the sample, given as each column's cells; failing that, the best-named of
/// all. Equally good columns must agree, or else they are returned as the error.
pub(super) fn choose(names: &[&str], sample: &[Vec<&str>]) -> Result<Option<usize>, Vec<String>> {
    let cubes: Vec<usize> = sample.iter().map(|cells| cells.iter().filter(|cell| is_cube(cell)).count()).collect();
    let most = cubes.iter().copied().max().unwrap_or(0);
    // A comment that happens to read as moves does not make a column of cubes.
    let has_cubes = |column: usize| cubes[column] > most / 4;
    // A mistyped scramble must be reported, and not be passed over for the solution beside it.
    let is_filled = |column: usize| sample[column].iter().any(|cell| cell.len() >= 30 || resembles_cube(cell));
    let rank = |column: usize| {
        let naming = naming(names[column]);
        let named_and_filled =
            naming != Naming::No && has_cubes(column) || naming == Naming::Surely && is_filled(column);
        let is_candidate = has_cubes(column) || naming == Naming::Surely;
        (named_and_filled, is_candidate, naming, has_cubes(column))
    };
    let Some(best) = (0..names.len()).map(rank).max().filter(|&(_, _, naming, holds)| holds || naming != Naming::No)
    else {
        return Ok(None);
    };
    let candidates: Vec<usize> = (0..names.len()).filter(|&column| rank(column) == best).collect();
    let agree = |a: &&str, b: &&str| match (read(a, None), read(b, None)) {
        (Ok(first), Ok(second)) => {
            let size = first.size.min(second.size);
            State::new(size, &first.cube) == State::new(size, &second.cube) || a.is_empty() || b.is_empty()
        }
        _ => true,
    };
    if candidates[1..].iter().all(|&other| sample[candidates[0]].iter().zip(&sample[other]).all(|(a, b)| agree(a, b))) {
        // A 2×2×2's stickers tell its size, and its scramble does not.
        let size =
            |&column: &usize| sample[column].iter().find_map(|cell| read(cell, None).ok()).map(|first| first.size);
        Ok(candidates.iter().copied().min_by_key(|column| size(column).unwrap_or_default()))
    } else {
        Err(candidates.into_iter().map(|column| names[column].to_owned()).collect())
    }
}
