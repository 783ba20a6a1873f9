//! A permutation of the 48 facelets that move, in the numbering of GAP's manual.
//!
//! The faces come in the order ULFRBD, each row by row without its centre. `(1,3,8,6)` sends the sticker of place 1
//! to place 3.

use std::array;

use itertools::Itertools;

use crate::{Facelet, Malformed, Permutation, Pieces, Problem, ReadError, Stickers, SyntaxError};

pub(super) fn write(pieces: &Pieces) -> String {
    let cycles = Permutation::of_pieces(pieces).numbered_cycles();
    format!("({})", cycles.iter().map(|cycle| cycle.places.iter().join(",")).join(")("))
}

/// `None` unless `text` is numbers in parentheses, too few or too varied to be stickers.
pub(crate) fn read(text: &str) -> Option<Result<Stickers, ReadError>> {
    let allowed = |c: char| c.is_ascii_digit() || c.is_whitespace() || matches!(c, '(' | ')' | ',');
    let numbers = || text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
    let shaped = text.trim_start().starts_with('(') && text.chars().all(allowed);
    (shaped && (numbers().count() <= 48 && numbers().count() != 24 || numbers().any(|number| number.len() > 1)))
        .then(|| stickers(&images(text)?))
}

/// For each place, where its sticker goes.
fn images(text: &str) -> Result<[usize; 48], SyntaxError> {
    let fail = |problem, rest: &str| Err(SyntaxError::new(problem, text, text.len() - rest.len()));
    let (mut image, mut named) = (array::from_fn(|index| index), [false; 48]);
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let (opened, mut cycle) = (rest, Vec::new());
        let Some(inside) = rest.strip_prefix('(') else { return fail(Problem::Expected("`(` to start a cycle"), rest) };
        rest = inside;
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            match rest[..rest.len() - after.len()].parse::<usize>() {
                Ok(number @ 1..=48) if named[number - 1] => return fail(Problem::RepeatedFacelet(number), rest),
                Ok(number @ 1..=48) => {
                    named[number - 1] = true;
                    cycle.push(number - 1);
                }
                _ if rest.starts_with(')') => break,
                _ if rest == after => return fail(Problem::Unclosed('('), opened),
                _ => return fail(Problem::Expected("a facelet number from 1 to 48"), rest),
            }
            rest = after;
        }
        cycle.iter().circular_tuple_windows().for_each(|(&from, &to)| image[from] = to);
        rest = rest[1..].trim_start();
    }
    Ok(image)
}

fn stickers(image: &[usize; 48]) -> Result<Stickers, ReadError> {
    let (facelets, mut stickers) = (Facelet::numbered(), Stickers::SOLVED);
    // Colours alone would hide a permutation that parts the stickers of a piece within their own faces.
    for (a, b) in (0..48).tuple_combinations() {
        let together = |a: usize, b: usize| facelets[a].position() == facelets[b].position();
        if together(a, b) && !together(image[a], image[b]) {
            return Err(Malformed::PartedFacelets(a + 1, b + 1).into());
        }
    }
    (0..48).for_each(|from| stickers[facelets[image[from]]] = facelets[from].face());
    Ok(stickers)
}
