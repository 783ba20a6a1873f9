//! What the user calls the six colours, and whether a real cube has them arranged that way.

use std::{array, fmt};

use crate::words::printable;
use crate::{Corner, Face, Symmetry};

/// A sticker colour, listed in URFDLB order for the usual cube held with white on top and green in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Colour {
    White,
    Red,
    Green,
    Yellow,
    Orange,
    Blue,
}

impl Colour {
    /// Every colour, in the order of the faces that carry them on the usual cube.
    pub const ALL: [Colour; 6] =
        [Colour::White, Colour::Red, Colour::Green, Colour::Yellow, Colour::Orange, Colour::Blue];

    /// Its English name, in lower case.
    pub const fn name(self) -> &'static str {
        ["white", "red", "green", "yellow", "orange", "blue"][self as usize]
    }

    /// The upper-case initial of its name.
    pub const fn letter(self) -> char {
        b"WRGYOB"[self as usize] as char
    }

    /// The colour that an initial, in either case, or a coloured square stands for.
    pub const fn from_symbol(symbol: char) -> Option<Colour> {
        match symbol {
            'W' | 'w' | '⬜' => Some(Colour::White),
            'R' | 'r' | '🟥' => Some(Colour::Red),
            'G' | 'g' | '🟩' => Some(Colour::Green),
            'Y' | 'y' | '🟨' => Some(Colour::Yellow),
            'O' | 'o' | '🟧' => Some(Colour::Orange),
            'B' | 'b' | '🟦' => Some(Colour::Blue),
            _ => None,
        }
    }

    const fn home(self) -> Face {
        Face::ALL[self as usize]
    }
}

/// What six symbols stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Alphabet {
    /// The letters URFDLB.
    Faces,
    /// The colours WRGYOB.
    Colours,
    /// Any other six symbols.
    Private,
}

/// How the colours lie on the cube, from the least to the most credible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scheme {
    /// Opposite faces that no usual cube has.
    Unreal,
    /// The symbols do not say.
    Unknown,
    /// The mirror image of the usual scheme.
    Mirrored,
    /// White opposite blue and yellow opposite green, in either hand.
    Japanese,
    /// The usual scheme, in any grip.
    Usual,
}

/// One symbol of the user's text. It prints as a colour's name if it is known to stand for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol {
    /// The character itself.
    pub letter: char,
    /// The colour that it names.
    pub colour: Option<Colour>,
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.colour {
            Some(colour) => f.write_str(colour.name()),
            None if self.letter.is_alphabetic() => write!(f, "{}", self.letter),
            None => write!(f, "`{}`", printable(self.letter)),
        }
    }
}

/// The symbol and colour of each face's centre, as the user gave them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Palette {
    symbols: [char; 6],
    colours: [Colour; 6],
    alphabet: Alphabet,
}

impl Palette {
    /// The letters URFDLB, on a cube with white on top and green in front.
    pub const STANDARD: Palette =
        Palette { symbols: ['U', 'R', 'F', 'D', 'L', 'B'], colours: Colour::ALL, alphabet: Alphabet::Faces };

    /// The palette of a cube whose centres, in URFDLB order, have these six different symbols.
    pub fn new(symbols: [char; 6]) -> Palette {
        let as_face =
            |symbol: char| Face::from_letter(symbol.to_ascii_uppercase()).map(|face| Colour::ALL[face.index()]);
        let (as_faces, as_colours) = (symbols.map(as_face), symbols.map(Colour::from_symbol));
        let different = |hints: [Option<Colour>; 6]| {
            hints.iter().flatten().fold(0u8, |seen, &colour| seen | 1 << colour as u8).count_ones()
        };
        let (hints, alphabet) = match (different(as_faces), different(as_colours)) {
            (6, _) => (as_faces, Alphabet::Faces),
            (_, 6) => (as_colours, Alphabet::Colours),
            // A cube with black in place of white, say, keeps its other five colours.
            (_, 5) if as_colours.contains(&None) => (as_colours, Alphabet::Private),
            _ => ([None; 6], Alphabet::Private),
        };
        let mut spare = Colour::ALL.into_iter().filter(|&colour| !hints.contains(&Some(colour)));
        let colours = hints.map(|hint| hint.or_else(|| spare.next()).expect("a colour is left for each gap"));
        Palette { symbols, colours, alphabet }
    }

    /// The user's symbol for the colour of this face's centre.
    pub fn symbol(&self, face: Face) -> char {
        self.symbols[face.index()]
    }

    /// The colour of this face's centre. Symbols that name no colour get those of the usual cube.
    pub fn colour(&self, face: Face) -> Colour {
        self.colours[face.index()]
    }

    /// What the symbols stand for.
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// The palette after the whole cube is rotated.
    pub fn rotated(&self, rotation: Symmetry) -> Palette {
        let back = rotation.inverse();
        let from = Face::ALL.map(|face| back.face(face));
        Palette { symbols: from.map(|face| self.symbol(face)), colours: from.map(|face| self.colour(face)), ..*self }
    }

    /// How messages refer to `letter`, which need not be one of the six.
    pub(crate) fn name(&self, letter: char) -> Symbol {
        Symbol { letter, colour: Colour::from_symbol(letter).filter(|_| self.alphabet == Alphabet::Colours) }
    }

    pub(crate) fn scheme(&self) -> Scheme {
        let paired = |homes: [Face; 6]| (0..3).all(|axis| homes[axis].opposite() == homes[axis + 3]);
        let homes = self.colours.map(Colour::home);
        let blue_and_yellow_swapped = || {
            homes.map(|home| match home {
                Face::D => Face::B,
                Face::B => Face::D,
                other => other,
            })
        };
        match self.alphabet {
            Alphabet::Private => Scheme::Unknown,
            _ if paired(homes) => match Corner::showing(array::from_fn(|side| homes[side])) {
                Some(_) => Scheme::Usual,
                None => Scheme::Mirrored,
            },
            Alphabet::Colours if paired(blue_and_yellow_swapped()) => Scheme::Japanese,
            _ => Scheme::Unreal,
        }
    }
}
