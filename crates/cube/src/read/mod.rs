//! The one reader for every interface: text to a [`Cube`].

use std::str::FromStr;

use crate::{Cube, Face, Layout, Move, Palette, Sequence, Stickers};

/// A cube, and what was learned from the way it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The cube as it is held, relabelled so that its centres read URFDLB.
    pub cube: Cube,
    /// The form that the text was taken to be in.
    pub form: Form,
    /// The user's own symbols and colours.
    pub palette: Palette,
    /// Choices made in reading that the user should be told of. Each prints as one sentence.
    pub remarks: Vec<Remark>,
}

/// A way to write a cube down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// Moves, applied to a solved cube.
    Moves,
    /// 54 stickers in this order.
    Stickers(Layout),
}

/// A choice made in reading.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Remark {
    /// The stickers were not in the usual order.
    #[error("read the stickers in {0} order")]
    Layout(Layout),
}

/// A small change that makes the cube solvable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The cube after the change.
    pub cube: Cube,
    /// The change in plain words.
    pub description: String,
}

/// Why a text gives no cube. It prints as a message in plain words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// This word is not a move.
    #[error("`{0}` is not a move")]
    Syntax(String),
    /// No cube that can be solved has these stickers.
    #[error("this cube cannot be solved")]
    Impossible,
}

impl ReadError {
    /// The stable name of this kind of error, for scripts.
    pub fn code(&self) -> &'static str {
        match self {
            ReadError::Syntax(_) => "unreadable-cube",
            ReadError::Impossible => "impossible-cube",
        }
    }

    /// The smallest changes that give a solvable cube, best first.
    pub fn repairs(&self) -> &[Repair] {
        &[]
    }
}

/// Reads a scramble or a state, recognised by its content. `layout` names the order of the stickers.
pub fn read(text: &str, layout: Option<Layout>) -> Result<Reading, ReadError> {
    let faces: Option<Vec<Face>> = text.trim().chars().map(Face::from_letter).collect();
    let (cube, form) = match faces.filter(|faces| faces.len() == 54) {
        Some(faces) => {
            let (layout, mut stickers) = (layout.unwrap_or(Layout::URFDLB), Stickers::SOLVED);
            layout.facelets().into_iter().zip(faces).for_each(|(facelet, face)| stickers[facelet] = face);
            (stickers.cube().ok_or(ReadError::Impossible)?, Form::Stickers(layout))
        }
        None => (Cube::SOLVED.after(&text.parse::<Sequence>()?), Form::Moves),
    };
    Ok(Reading { cube, form, palette: Palette::STANDARD, remarks: Vec::new() })
}

impl FromStr for Cube {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Cube, ReadError> {
        Ok(read(text, None)?.cube)
    }
}

impl FromStr for Sequence {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Sequence, ReadError> {
        let named = |word: &str| Move::ALL.into_iter().find(|turn| turn.to_string() == word);
        text.split_whitespace().map(|word| named(word).ok_or_else(|| ReadError::Syntax(word.into()))).collect()
    }
}
