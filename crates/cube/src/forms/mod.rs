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

use crate::{Alphabet, Cube, Face, Palette, Size, State};

/// A form that a state can be written in. [`read`](crate::read) reads each of them back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// Face letters in URFDLB order.
    Facelets,
    /// Colour initials in URFDLB order.
    Colours,
    /// The unfolded cube.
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
        State::from(*cube).write(self, palette).expect("every format holds a 3x3x3")
    }
}

/// A format that cannot hold a cube of this size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {0} form is for the 3x3x3; a {1} can be written as facelets, colours, net, kpattern or cubies")]
pub struct Unwritable(pub Format, pub Size);

impl State {
    /// Like [`Format::write`], for any size. Pictures on the centres are kept: where the format has no place for them,
    /// they follow as `centres=010300`.
    pub fn write(&self, format: Format, palette: &Palette) -> Result<String, Unwritable> {
        let stickers = self.cube.stickers();
        let text = match format {
            Format::Facelets => self.to_string(),
            Format::Colours => self.faces().into_iter().map(|face| palette.colour(face).letter()).collect(),
            Format::Net => self.size.draw_net(1, |facelet| palette.net_symbol(stickers[facelet])),
            Format::KPattern => return Ok(json::write_kpattern(self)),
            Format::Cubies => return Ok(json::write_cubies(self)),
            _ if self.size != Size::Three => return Err(Unwritable(format, self.size)),
            Format::Reid => reid::write(&stickers),
            Format::Nissy => nissy::write(self.cube.pieces()),
            Format::Cycles => cycles::write(self.cube.pieces()),
        };
        Ok(match self.centres {
            Some(centres) => format!("{text} centres={centres}"),
            None => text,
        })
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
            Alphabet::Private => crate::words::printable(self.symbol(face)),
            _ => self.colour(face).letter(),
        }
    }
}
