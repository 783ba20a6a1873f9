//! Plain words for the parts of a cube, for messages.

use std::fmt::{self, Display, Write};

use itertools::Itertools;

use crate::{Corner, Edge, Face, Facelet};

/// "1 move", "2 moves".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let (mut items, mut text) = (items.into_iter().enumerate().peekable(), String::with_capacity(96));
    while let Some((index, item)) = items.next() {
        text += match index {
            0 => "",
            _ if items.peek().is_some() => ", ",
            _ => " and ",
        };
        write!(text, "{item}").expect("a string takes any text");
    }
    text
}

/// Whether `character` would steer a terminal, or the direction of the text, instead of showing.
pub fn acts_on_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with spaces for its line breaks and other controls, so that words from a file cannot steer a terminal.
///
/// ```
/// assert_eq!(quarterturn_cube::one_line("é\n\u{1b}[2J\u{202e}R\u{2066}U"), "é  [2J R U");
/// ```
pub fn one_line(text: &str) -> String {
    text.replace(acts_on_terminal, " ")
}

/// `character`, or what stands for it if it would not show.
pub(crate) fn printable(character: char) -> char {
    match character {
        '\t' | '\r' | '\n' => ' ',
        _ if acts_on_terminal(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

impl Face {
    /// The word for this face: "up", "right" and so on.
    pub const fn name(self) -> &'static str {
        ["up", "right", "front", "down", "left", "back"][self.index()]
    }

    /// The face that a word or its initial names, in either case. "top" and "bottom" count too.
    pub fn from_name(word: &str) -> Option<Face> {
        match &*word.to_ascii_lowercase() {
            "top" => Some(Face::U),
            "bottom" => Some(Face::D),
            word => Face::ALL.into_iter().find(|face| word == face.name() || word == &face.name()[..1]),
        }
    }
}

/// "the top left sticker of the front face", with the face as it lies in the net.
impl Display for Facelet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = [
            ["top left", "top middle", "top right"],
            ["middle left", "centre", "middle right"],
            ["bottom left", "bottom middle", "bottom right"],
        ];
        write!(f, "the {} sticker of the {} face", rows.as_flattened()[self.index() % 9], self.face().name())
    }
}

/// A corner or an edge, as a piece or as a slot. It prints as "up-front edge (UF)".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Slot {
    Corner(Corner),
    Edge(Edge),
}

impl Slot {
    /// The corners and then the edges.
    pub fn all() -> impl Iterator<Item = Slot> + Clone {
        Corner::ALL.map(Slot::Corner).into_iter().chain(Edge::ALL.map(Slot::Edge))
    }

    /// Its facelets, in the order of its name.
    pub fn facelets(self) -> Vec<Facelet> {
        match self {
            Slot::Corner(corner) => corner.facelets().into(),
            Slot::Edge(edge) => edge.facelets().into(),
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Slot::Corner(_) => "corner",
            Slot::Edge(_) => "edge",
        }
    }
}

impl Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces = || self.facelets().into_iter().map(Facelet::face);
        write!(f, "{} {} ({})", faces().map(Face::name).format("-"), self.noun(), faces().format(""))
    }
}
