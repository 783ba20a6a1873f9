//! Words for pieces and places.

use std::array;

use itertools::Itertools;
use quarterturn_cube::constant::Constant;
use quarterturn_cube::{Algorithm, Alphabet, Colour, Face, Palette, Symmetry, acts_on_terminal, listed};
use quarterturn_search::goal::{Piece, PieceSet};

/// Like `format!`, with room for a sentence from the start. Growing a string costs more than filling it.
macro_rules! phrase {
    ($($arguments:tt)+) => {{
        let mut text = String::with_capacity(160);
        std::fmt::Write::write_fmt(&mut text, format_args!($($arguments)+)).expect("a string takes any text");
        text
    }};
}
pub(crate) use phrase;

/// What the colours and pieces of one cube are called.
pub struct Names {
    colours: [String; 6],
    pieces: [String; Piece::COUNT],
}

impl Names {
    pub fn new(palette: &Palette) -> Names {
        let colours = Face::ALL.map(|face| colour(palette, face));
        let pieces = array::from_fn(|index| {
            let (piece, mut name) = (Piece::numbered(index), String::with_capacity(32));
            name.extend(piece.faces().flat_map(|face| ["-", &*colours[face.index()]]).skip(1));
            name + " " + noun(piece)
        });
        Names { colours, pieces }
    }

    pub fn colour(&self, face: Face) -> &str {
        &self.colours[face.index()]
    }

    /// "white-green edge".
    pub fn piece(&self, piece: Piece) -> &str {
        &self.pieces[piece.index()]
    }
}

/// A file's text, with these words for `{first}` and `{last}`.
pub fn fill_in(text: &str, first: &str, last: &str) -> String {
    let mut parts = text.split('{');
    let mut filled = String::with_capacity(if text.is_empty() { 0 } else { text.len() + 8 });
    filled.extend(parts.next());
    for part in parts {
        filled.extend(match (part.strip_prefix("first}"), part.strip_prefix("last}")) {
            (Some(rest), _) => [first, rest],
            (_, Some(rest)) => [last, rest],
            _ => ["{", part],
        });
    }
    filled
}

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
        is_repeat.then(|| phrase!("{} {words}", moves[..moves.len() / count].iter().format(" ")))
    };
    counts.into_iter().find_map(unit).unwrap_or_else(|| phrase!("{moves}"))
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
        true => phrase!("Keep the {top} centre on top and {front} in front."),
        false => phrase!("Hold the cube with the {top} centre on top and {front} in front ({rotation})."),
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
pub fn place(slot: Piece) -> &'static str {
    static PLACES: Constant<Vec<String>> = Constant::new(|| {
        let name = |slot: Piece| slot.faces().sorted_by_key(|face| [0, 2, 1][face.axis().index()]).map(side).join(" ");
        PieceSet::ALL.iter().map(name).collect()
    });
    &PLACES[slot.index()]
}
