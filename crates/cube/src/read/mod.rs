//! The one reader for every interface: text to a [`Cube`].
//!
//! Forms with a shape of their own (links, JSON, names, nissy, Reid, cycles) are recognised first. What is left is moves or
//! stickers: `symbols` splits it into stickers, and `order` finds their layout.

mod error;
mod hints;
mod order;
mod reading;
mod symbols;

use std::str::FromStr;

use itertools::Itertools;

pub use error::{Ambiguity, Malformed, ReadError};
pub use hints::{CentreHint, Hints};
pub use reading::{Form, Reading, Remark};

use crate::forms::json::{Held, Turns};
use crate::forms::{cycles, json, nissy, reid};
use crate::limits::MAX_TEXT_BYTES;
use crate::notation::link::Link;
use crate::notation::{Parsed, blank_comments, is_prime, parse};
use crate::validity::{Entry, diagnose};
use crate::{
    Algorithm, Centres, CentresError, Cube, Face, Layout, Palette, Parentheses, Pattern, Sequence, Size, State,
    Stickers, Symmetry,
};
use symbols::{Shape, Written};

/// Reads a scramble or a state, recognised by its content. [`Hints`] say what the text leaves open; `None` leaves all
/// to the text.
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
pub fn read(text: &str, hints: impl Into<Hints>) -> Result<Reading, ReadError> {
    read_hinted(text, hints.into())
}

fn read_hinted(text: &str, mut hints: Hints) -> Result<Reading, ReadError> {
    let may_be = |size| hints.centres.is_none() && hints.size.is_none_or(|wanted| wanted == size);
    if may_be(Size::Three)
        && let Some(reading) = order::read_plain(text, hints.layout)
    {
        return Ok(reading);
    }
    if may_be(Size::Two)
        && let Some(reading) = order::read_plain_pocket(text, hints.layout)
    {
        return Ok(reading);
    }
    let (text, asked) = (unquoted(text)?, hints.centres);
    let (held, mut turns) = json::read(text).transpose()?.unzip();
    let mut text = if let Some(Held::Text(inner)) = &held { inner } else { text };
    if !matches!(held, Some(Held::State(..)))
        && let Some((cube, centres)) = hints::split_centres(&blank_comments(text))
    {
        match centres.parse()? {
            CentreHint::Given(centres) => turns = Some(Some(Turns { centres, meant: true })),
            hint => hints.centres = asked.or(Some(hint)),
        }
        text = &text[..cube.len()];
    }
    let mut reading = match held {
        Some(Held::State(form, size, stickers)) => read_pieces(form, size, &stickers, hints)?,
        _ => read_text(text, hints)?,
    };
    match (hints.centres, turns.flatten()) {
        (Some(CentreHint::Given(centres)), _) | (Some(CentreHint::Auto), Some(Turns { centres, .. })) => {
            Ok(reading.with_centres(centres)?)
        }
        (Some(CentreHint::Auto), None) if reading.centres.is_none() && reading.size.has_middle() => {
            Err(CentresError::NotCarried.into())
        }
        (None, Some(Turns { centres, meant: true })) => {
            reading.remarks.extend((reading.form == Form::KPattern).then_some(Remark::PictureCube));
            Ok(reading.with_centres(centres)?)
        }
        _ => Ok(reading),
    }
}

/// Fails if a text of this form and size is not of the size that was asked for.
fn require(hints: Hints, form: Form, found: Size) -> Result<(), Malformed> {
    let other = hints.size.filter(|&wanted| wanted != found);
    other.map_or(Ok(()), |wanted| Err(Malformed::OtherSize { form, found, wanted }))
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

fn read_text(text: &str, hints: Hints) -> Result<Reading, ReadError> {
    if let Some(link) = Link::parse(text) {
        return read_link(&link?, hints);
    }
    let bare = blank_comments(text);
    if let Some(pattern) = Pattern::from_name(&bare) {
        return read_pattern(pattern, hints);
    }
    if let Some(stickers) = nissy::read(&bare) {
        return read_pieces(Form::Nissy, Size::Three, &stickers?, hints);
    }
    if let Some(stickers) = reid::read(&bare) {
        return read_pieces(Form::Reid, Size::Three, &stickers?, hints);
    }
    if let Some(stickers) = cycles::read(&bare) {
        return read_pieces(Form::Cycles, Size::Three, &stickers?, hints);
    }

    let moves = parse(text, Parentheses::Group);
    let as_stickers = |written: &Written| order::read_stickers(written, hints.layout);
    // Any six symbols may be stickers, even such as spell moves or start a comment. No scramble is legal by chance.
    let sizes = Size::ALL.iter().filter(|&&size| hints.size.is_none_or(|wanted| wanted == size));
    let verbatim = sizes.filter(|_| moves.is_ok() || bare != text).find_map(|&size| Written::verbatim(text, size));
    if let Some(Ok(reading)) = verbatim.as_ref().map(as_stickers) {
        return Ok(reading);
    }
    match moves {
        Ok(parsed) if are_stickers(&parsed, &bare) => as_stickers(&Written::new(&bare, hints.size)),
        Ok(mut parsed) => {
            if let Some(written) = nearly_pocket(&parsed, &bare).filter(|_| hints.size != Some(Size::Three)) {
                let is_surely = hints.size.is_some() || parsed.unspaced || matches!(written.shape, Shape::Fixed(_));
                match as_stickers(&written) {
                    Err(_) if !is_surely => parsed.remarks.push(Remark::NearlyStickers),
                    result => return result,
                }
            }
            scrambled(Form::Moves, &parsed.algorithm, parsed.remarks, hints)
        }
        Err(error) => {
            let written = Written::new(&bare, hints.size);
            let resembles = written.misfit() == 0 || written.resembles_stickers() && !error.problem.is_limit();
            if resembles && (written.entry.size == Size::Three || !has_turns(&bare)) {
                as_stickers(&written)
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
        1..=5 => parsed.letters >= 50 && parsed.unspaced && Written::new(text, None).misfit() <= 4,
        _ => false,
    }
}

/// The stickers of a 2×2×2, with at most one slip, that a text spells as well as moves.
fn nearly_pocket(parsed: &Parsed, text: &str) -> Option<Written> {
    let plausible = parsed.letters.abs_diff(24) <= 1 && parsed.suffixes <= if parsed.unspaced { 5 } else { 0 };
    plausible.then(|| Written::new(text, Some(Size::Two))).filter(|written| written.misfit() <= 2)
}

/// Whether several words are turns such as `R'` or `F2`. A scramble can have as many letters as a 2×2×2 has stickers.
fn has_turns(text: &str) -> bool {
    let is_turn = |word: &&str| {
        word.chars()
            .collect_array()
            .is_some_and(|[face, suffix]| Face::from_letter(face).is_some() && (is_prime(suffix) || suffix == '2'))
    };
    text.split_whitespace().filter(is_turn).count() >= 2
}

/// A solved cube, with pictures if their turns are to be followed.
fn solved(form: Form, hints: Hints) -> Reading {
    let size = hints.size.unwrap_or_default();
    let centres = (hints.centres == Some(CentreHint::Auto) && size.has_middle()).then_some(Centres::RIGHT);
    Reading::new(State { centres, ..State::solved(size) }, form, Palette::STANDARD)
}

fn scrambled(form: Form, algorithm: &Algorithm, remarks: Vec<Remark>, hints: Hints) -> Result<Reading, ReadError> {
    let mut reading = Reading { remarks, ..solved(form, hints).after(algorithm) };
    reading.size.admits(algorithm)?;
    reading.remarks.extend(match reading.palette {
        _ if algorithm.is_empty() => Some(Remark::NoMoves),
        _ if reading.size.has_middle() => {
            (reading.palette != Palette::STANDARD).then(|| Remark::grip(&reading.palette))
        }
        _ => (algorithm.face_turns().1 != Symmetry::IDENTITY).then_some(Remark::Rotated),
    });
    Ok(reading)
}

fn read_pattern(pattern: Pattern, hints: Hints) -> Result<Reading, ReadError> {
    let form = Form::Pattern(pattern);
    if pattern != Pattern::Solved {
        require(hints, form, Size::Three)?;
    }
    // Each pattern takes an even number of quarter turns, so it can have its centres right.
    Ok(Reading { cube: pattern.cube(), ..solved(form, hints) })
}

fn read_link(link: &Link, hints: Hints) -> Result<Reading, ReadError> {
    link.size.map_or(Ok(()), |size| require(hints, Form::Link, size))?;
    let moves = |text: &Option<String>| parse(text.as_deref().unwrap_or_default(), Parentheses::Group);
    let (algorithm, remark) = match link {
        Link { alg: Some(_), ends_on_setup: true, .. } => {
            let (setup, undone) = (moves(&link.setup)?.algorithm, moves(&link.alg)?.algorithm.inverse());
            (setup.iter().chain(undone.iter()).copied().collect(), Some(Remark::LinkCase))
        }
        Link { setup: Some(_), alg, .. } => (moves(&link.setup)?.algorithm, alg.as_ref().map(|_| Remark::LinkSetup)),
        Link { setup: None, .. } => (moves(&link.alg)?.algorithm, Some(Remark::LinkAlg)),
    };
    scrambled(Form::Link, &algorithm, Vec::from_iter(remark), Hints { size: link.size.or(hints.size), ..hints })
}

/// The reading of a form that lists pieces. Its centres may have moved.
fn read_pieces(form: Form, size: Size, stickers: &Stickers, hints: Hints) -> Result<Reading, ReadError> {
    require(hints, form, size)?;
    let entry = Entry::of_pieces(stickers, size);
    match entry.completions(Layout::URFDLB).pop() {
        Some(legal) => Ok(Reading::new(State::new(size, &legal.cube), form, entry.palette(&legal))),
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

impl Reading {
    /// Like [`read_moves`], for moves that are to be made on this cube, which must have their layers.
    pub fn read_moves(&self, text: &str, parentheses: Parentheses) -> Result<(Algorithm, Vec<Remark>), ReadError> {
        let (algorithm, remarks) = read_moves(text, parentheses)?;
        self.size.admits(&algorithm)?;
        Ok((algorithm, remarks))
    }
}

/// Takes a 3×3×3 only, and drops the turns of its centres. [`read`] takes every cube.
impl FromStr for Cube {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Cube, ReadError> {
        let reading = read(text, None)?;
        reading.require(Size::Three).map(|()| reading.cube)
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
