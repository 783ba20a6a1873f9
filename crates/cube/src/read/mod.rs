//! The one reader for every interface: text to a [`Cube`].
//!
//! Forms with a shape of their own (links, JSON, nissy, Reid, cycles) are recognised first. What is left is moves or
//! stickers: `symbols` splits it into stickers, and `order` finds their layout.

mod error;
mod order;
mod reading;
mod symbols;

use std::str::FromStr;

pub use error::{Ambiguity, Malformed, ReadError};
pub use reading::{Form, Reading, Remark};

use crate::forms::json::Held;
use crate::forms::{cycles, json, nissy, reid};
use crate::limits::MAX_TEXT_BYTES;
use crate::notation::link::Link;
use crate::notation::{Parsed, blank_comments, parse};
use crate::validity::{Entry, diagnose};
use crate::{Algorithm, Cube, Layout, Palette, Parentheses, Sequence, Stickers, Symmetry};
use symbols::Written;

/// Reads a scramble or a state, recognised by its content. `layout` names the order of the stickers, if it has any.
///
/// Moves are made on a solved cube with white on top and green in front, and the result is the cube in the grip that
/// they end in.
///
/// ```
/// use quarterturn_cube::read;
///
/// let scrambled = read("R U F' D2 L B", None)?;
/// let typed = read("BRGBWWORR BBYYROOOW WYYWGGWBB RYYRYYYRR WOGWOGGGG RWOGBOBBO", None)?;
/// assert_eq!(scrambled.cube, typed.cube);
///
/// let mistyped = read("BRGBWWORR BBYYROOOW WYYWGGWBB RYYRYYYRR WOGWOGGGG RWOGBOBBW", None).unwrap_err();
/// assert_eq!(mistyped.repairs()[0].cube, typed.cube);
/// # Ok::<(), quarterturn_cube::ReadError>(())
/// ```
pub fn read(text: &str, layout: Option<Layout>) -> Result<Reading, ReadError> {
    if let Some(reading) = order::read_plain(text, layout) {
        return Ok(reading);
    }
    let text = unquoted(text)?;
    match json::read(text).transpose()? {
        Some(Held::State(form, stickers)) => read_pieces(form, &stickers),
        Some(Held::Text(inner)) => read_text(&inner, layout),
        None => read_text(text, layout),
    }
}

/// `text` without a byte-order mark, or the quotes that a copy from source code or a Windows prompt leaves around it.
pub(crate) fn unquoted(text: &str) -> Result<&str, ReadError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(ReadError::TooLong);
    }
    let text = text.trim_start_matches('\u{feff}');
    let inside = |&(open, close): &(char, char)| text.trim().strip_prefix(open)?.strip_suffix(close);
    Ok([('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('`', '`')].iter().find_map(inside).unwrap_or(text))
}

fn read_text(text: &str, layout: Option<Layout>) -> Result<Reading, ReadError> {
    if let Some(link) = Link::parse(text) {
        return read_link(&link?);
    }
    let bare = blank_comments(text);
    if let Some(stickers) = nissy::read(&bare) {
        return read_pieces(Form::Nissy, &stickers?);
    }
    if let Some(stickers) = reid::read(&bare) {
        return read_pieces(Form::Reid, &stickers?);
    }
    if let Some(stickers) = cycles::read(&bare) {
        return read_pieces(Form::Cycles, &stickers?);
    }

    let moves = parse(text, Parentheses::Group);
    // Any six symbols may be stickers, even such as spell moves or start a comment. No scramble is legal by chance.
    let verbatim = Written::verbatim(text).filter(|_| moves.is_ok() || bare != text);
    if let Some(Ok(reading)) = verbatim.map(|written| order::read_stickers(&written, layout)) {
        return Ok(reading);
    }
    match moves {
        Ok(parsed) if !are_stickers(&parsed, &bare) => Ok(scrambled(Form::Moves, &parsed.algorithm, parsed.remarks)),
        Ok(_) => order::read_stickers(&Written::new(&bare), layout),
        Err(error) => {
            let written = Written::new(&bare);
            if written.misfit() == 0 || written.resembles_stickers() && !error.problem.is_limit() {
                order::read_stickers(&written, layout)
            } else {
                Err(error.into())
            }
        }
    }
}

/// Whether a text that spells moves is stickers all the same, so that one left out is an error and not another cube.
fn are_stickers(parsed: &Parsed, text: &str) -> bool {
    match parsed.suffixes {
        0 => parsed.letters >= 50 || parsed.letters >= 20 && parsed.unspaced,
        // A digit typed by mistake, or signs between the faces.
        1..=5 => parsed.letters >= 50 && parsed.unspaced && Written::new(text).misfit() <= 4,
        _ => false,
    }
}

fn scrambled(form: Form, algorithm: &Algorithm, mut remarks: Vec<Remark>) -> Reading {
    if algorithm.is_empty() {
        remarks.push(Remark::NoMoves);
    }
    let solved = Reading { cube: Cube::SOLVED, form, palette: Palette::STANDARD, remarks };
    let mut reading = solved.after(algorithm);
    if reading.palette != Palette::STANDARD {
        reading.remarks.push(Remark::grip(&reading.palette));
    }
    reading
}

fn read_link(link: &Link) -> Result<Reading, ReadError> {
    let moves = |text: &Option<String>| parse(text.as_deref().unwrap_or_default(), Parentheses::Group);
    let (algorithm, remark) = match link {
        Link { alg: Some(_), ends_on_setup: true, .. } => {
            let (setup, undone) = (moves(&link.setup)?.algorithm, moves(&link.alg)?.algorithm.inverse());
            (setup.iter().chain(undone.iter()).copied().collect(), Some(Remark::LinkCase))
        }
        Link { setup: Some(_), alg, .. } => (moves(&link.setup)?.algorithm, alg.as_ref().map(|_| Remark::LinkSetup)),
        Link { setup: None, .. } => (moves(&link.alg)?.algorithm, Some(Remark::LinkAlg)),
    };
    Ok(scrambled(Form::Link, &algorithm, Vec::from_iter(remark)))
}

/// The reading of a form that lists pieces. Its centres may have moved.
fn read_pieces(form: Form, stickers: &Stickers) -> Result<Reading, ReadError> {
    let entry = Entry::of_pieces(stickers);
    match entry.completions(Layout::URFDLB).pop() {
        Some(legal) => Ok(Reading { cube: legal.cube, form, palette: entry.palette(&legal), remarks: Vec::new() }),
        None => Err(diagnose(&entry, &[Layout::URFDLB]).into()),
    }
}

/// Reads moves in any notation, with the remarks that the user should see. Of a link it takes the `alg`.
pub fn read_moves(text: &str, parentheses: Parentheses) -> Result<(Algorithm, Vec<Remark>), ReadError> {
    let text = unquoted(text)?;
    let linked = Link::parse(text).transpose()?.and_then(|link| link.alg.or(link.setup));
    let parsed = parse(linked.as_deref().unwrap_or(text), parentheses)?;
    Ok((parsed.algorithm, parsed.remarks))
}

impl FromStr for Cube {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Cube, ReadError> {
        Ok(read(text, None)?.cube)
    }
}

impl FromStr for Algorithm {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Algorithm, ReadError> {
        Ok(read_moves(text, Parentheses::Group)?.0)
    }
}

/// Takes any notation, if the moves end in the grip that they began in. [`Algorithm`] takes the rest.
impl FromStr for Sequence {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Sequence, ReadError> {
        match text.parse::<Algorithm>()?.face_turns() {
            (moves, Symmetry::IDENTITY) => Ok(moves),
            _ => Err(Malformed::ChangesGrip.into()),
        }
    }
}
