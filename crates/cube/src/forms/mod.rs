//! The written forms of a state. Each file holds one form's reader and writer, which share its tables.
//!
//! A reader gives the face that each sticker belongs to on a solved cube. Whether that is a possible cube is decided
//! afterwards, in one place for every form.

pub(crate) mod cycles;
pub(crate) mod json;
mod net;
pub(crate) mod nissy;
pub(crate) mod reid;

use std::fmt;

pub use net::draw_net;

use crate::{Alphabet, Cube, Face, Facelet, Palette};

/// A form that a state can be written in. [`read`](crate::read) reads each of them back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// 54 face letters in URFDLB order.
    Facelets,
    /// 54 colour initials in URFDLB order.
    Colours,
    /// The unfolded cube, on nine lines.
    Net,
    /// Reid's twenty words.
    Reid,
    /// The KPattern JSON of cubing.js.
    KPattern,
    /// Kociemba's permutations and orientations, as JSON.
    Cubies,
    /// The string of nissy-core.
    Nissy,
    /// Cycles of the 48 moving facelets.
    Cycles,
}

impl Format {
    /// Every format.
    pub const ALL: [Format; 8] = {
        use Format::*;
        [Facelets, Colours, Net, Reid, KPattern, Cubies, Nissy, Cycles]
    };

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        ["facelets", "colours", "net", "reid", "kpattern", "cubies", "nissy", "cycles"][self as usize]
    }

    /// `cube` in this format. Only `Colours` and `Net` use the palette.
    ///
    /// ```
    /// use quarterturn_cube::{Cube, Format, Palette};
    ///
    /// assert_eq!(Format::Nissy.write(&Cube::SOLVED, &Palette::STANDARD), "ABCDEFGH=ABCDEFGHIJKL=A");
    /// ```
    pub fn write(self, cube: &Cube, palette: &Palette) -> String {
        let stickers = cube.stickers();
        match self {
            Format::Facelets => stickers.to_string(),
            Format::Colours => stickers.0.iter().map(|&face| palette.colour(face).letter()).collect(),
            Format::Net => draw_net(1, |facelet: Facelet| palette.net_symbol(stickers[facelet])),
            Format::Reid => reid::write(&stickers),
            Format::KPattern => json::write_kpattern(&stickers),
            Format::Cubies => json::write_cubies(cube.pieces()),
            Format::Nissy => nissy::write(cube.pieces()),
            Format::Cycles => cycles::write(cube.pieces()),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Palette {
    /// What a net shows for this face's colour: its initial, or the user's symbol if that names no colour or face.
    pub fn net_symbol(&self, face: Face) -> char {
        match self.alphabet() {
            Alphabet::Private => crate::palette::printable(self.symbol(face)),
            _ => self.colour(face).letter(),
        }
    }
}
