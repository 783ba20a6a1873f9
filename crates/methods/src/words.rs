//! Words for pieces and places.

use itertools::Itertools;
use quarterturn_cube::{Algorithm, Alphabet, Colour, Face, Palette, Symmetry, acts_on_terminal, listed};
use quarterturn_search::goal::{Piece, PieceSet};

/// A file's text on one line, with nothing in it that would act on a terminal or end a comment.
pub fn plain(text: &str) -> String {
    text.split(|letter: char| letter.is_whitespace() || acts_on_terminal(letter))
        .filter(|word| !word.is_empty())
        .join(" ")
}

/// "R U R' U' three times", if that is what `moves` are.
pub fn repeated(moves: &Algorithm) -> String {
    let counts = [(6, "six times"), (5, "five times"), (4, "four times"), (3, "three times"), (2, "twice")];
    let unit = |(count, words): (usize, &str)| {
        let is_repeat = moves.len().is_multiple_of(count) && moves.chunks(moves.len() / count).all_equal();
        is_repeat.then(|| format!("{} {words}", moves[..moves.len() / count].iter().format(" ")))
    };
    counts.into_iter().find_map(unit).unwrap_or_else(|| moves.to_string())
}

/// The pieces by their face letters, as a file would name them in this grip.
pub fn names(pieces: PieceSet, grip: Symmetry) -> String {
    listed(pieces.iter().map(|piece| piece.rotated(grip).name()))
}

/// The user's word for the colour of this face's centre.
pub fn colour(palette: &Palette, face: Face) -> String {
    let (symbol, colour) = (palette.symbol(face), palette.colour(face));
    match palette.alphabet() {
        Alphabet::Private if Colour::from_symbol(symbol) != Some(colour) => format!("`{}`", symbol.escape_debug()),
        _ => colour.name().into(),
    }
}

/// The sentence that gives a grip by the colours on top and in front, after these turns of the whole cube.
pub fn grip(top: &str, front: &str, rotation: &Algorithm) -> String {
    match rotation.is_empty() {
        true => format!("Keep the {top} centre on top and {front} in front."),
        false => format!("Hold the cube with the {top} centre on top and {front} in front ({rotation})."),
    }
}

/// "corner", "edge" or "centre".
pub fn noun(piece: Piece) -> &'static str {
    ["centre", "edge", "corner"][piece.sides() - 1]
}

/// "top", "right" and so on.
pub fn side(face: Face) -> &'static str {
    match face {
        Face::U => "top",
        Face::D => "bottom",
        _ => face.name(),
    }
}

/// "top front right".
pub fn place(slot: Piece) -> String {
    slot.faces().sorted_by_key(|face| [0, 2, 1][face.axis().index()]).map(side).join(" ")
}
