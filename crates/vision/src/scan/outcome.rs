//! What a scan gives.

use std::fmt::{self, Display};

use quarterturn_cube::{Colour, Cube, Face, Facelet, Palette, ReadError, Remark, listed};

/// The likeliest colours of the stickers, and whether they can be relied on. Arrays are in URFDLB order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scan {
    /// The cube, if it can be solved and is at least 99% likely. Otherwise, why there is none to give.
    pub verdict: Result<Cube, Doubt>,
    /// The likeliest colour of each sticker. Unusual colours get the nearest of the usual names.
    pub colours: [Colour; 54],
    /// For each sticker, the probability that this is its colour.
    pub confidence: [f32; 54],
    /// The stickers to look at. There are none when the verdict is a cube.
    pub doubtful: Vec<Facelet>,
    /// When the verdict is a doubt, the legal cubes that it may be, likeliest first.
    pub rivals: Vec<Rival>,
    /// For each sticker, the reading that shows it: nine for each face or photo, in the order given.
    pub sources: [usize; 54],
    /// What the user should be told. Each prints as one sentence.
    pub notes: Vec<Note>,
}

impl Scan {
    /// The colours of the centres.
    pub fn palette(&self) -> Palette {
        Palette::new(Face::ALL.map(|face| self.colours[face.centre().index()].letter()))
    }
}

/// A legal cube that a scan may show.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rival {
    /// The cube.
    pub cube: Cube,
    /// The colours of its centres.
    pub palette: Palette,
    /// How likely it is.
    pub probability: f32,
}

/// Why a scan gives no cube.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The message is the description.
pub enum Doubt {
    #[error("more than one cube fits this scan; look at {}", some_of(.0))]
    Stickers(Vec<Facelet>),
    #[error(
        "these faces make a legal cube in more than one way; scan them in the order up, right, front, down, left, back, \
         each the way up that it has in the net"
    )]
    Arrangement,
    #[error(
        "the centres were not seen, and without them twelve cubes fit; give the colours of the up and front centres"
    )]
    Centres,
    #[error(
        "{error}{}",
        if *blind { " The centres were not seen, so first check the up and front colours." } else { "" }
    )]
    Misassembled { error: ReadError, blind: bool },
    #[error("most stickers of the {} face match no colour of the cube; scan that face again", .0.name())]
    Face(Face),
    #[error(
        "no cube has these colours, however the faces are arranged; scan each of the six faces once, in even light"
    )]
    NoCube,
}

impl Doubt {
    /// The stable name of this kind of doubt, for scripts: `ambiguous-cube`, `impossible-cube` or `unreadable-cube`.
    pub fn code(&self) -> &'static str {
        match self {
            Doubt::Stickers(_) | Doubt::Arrangement | Doubt::Centres => "ambiguous-cube",
            Doubt::Misassembled { .. } | Doubt::NoCube => "impossible-cube",
            Doubt::Face(_) => "unreadable-cube",
        }
    }
}

/// A choice made in scanning.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The message is the description.
pub enum Note {
    #[error("the faces were not in the order URFDLB; put them together in the way that is legal")]
    Reordered,
    #[error("turned the faces that were scanned another way up: {}", listed(.0.iter().map(|face| face.name())))]
    Turned(Vec<Face>),
    #[error("hold the cube with the {} centre on top and the {} centre in front", up.name(), front.name())]
    Grip { up: Colour, front: Colour },
    #[error("the faces also make another legal cube; took the one nearest to the given order and the usual colours")]
    OtherArrangement,
    #[error("went by the rest of the cube for what did not show its colour plainly: {}", some_of(.0))]
    Overruled(Vec<Facelet>),
    #[error(transparent)]
    Colours(Remark),
}

/// The first few stickers by name, and how many more there are.
fn some_of(facelets: &[Facelet]) -> impl Display {
    const NAMED: usize = 6;
    fmt::from_fn(move |f| {
        let more = (facelets.len() > NAMED).then(|| format!("{} more", facelets.len() - NAMED));
        f.write_str(&listed(facelets.iter().take(NAMED).map(Facelet::to_string).chain(more)))
    })
}
