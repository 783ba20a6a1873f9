//! Splits a text into stickers, whatever its symbols, spacing and borders.
//!
//! Several ways of splitting are tried, and the one that comes nearest to nine each of six symbols is kept.

use itertools::Itertools;

use crate::notation::is_prime;
use crate::validity::Entry;
use crate::{Colour, Face, Layout};

/// What the spacing says about the order of the stickers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// A drawn net, or faces with their names beside them.
    Fixed(Layout),
    /// Six groups of nine.
    FaceByFace,
    /// Nothing.
    Open,
}

pub(super) struct Written {
    pub entry: Entry,
    pub shape: Shape,
    /// Whether each sticker stands alone, as moves do.
    spaced: bool,
}

type Splitter = fn(&str) -> Vec<char>;

fn characters(text: &str) -> Vec<char> {
    text.chars().filter(|c| !c.is_whitespace()).collect()
}

/// The characters, less borders, brackets and separators.
fn undecorated(text: &str) -> Vec<char> {
    let decoration = |c: char| c.is_ascii_punctuation() && c != '?' || ('─'..='╿').contains(&c);
    text.chars().filter(|&c| !c.is_whitespace() && !decoration(c)).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic() && c != '?').filter(|word| !word.is_empty())
}

fn initials(text: &str) -> Vec<char> {
    words(text).filter_map(|word| word.chars().next()).map(|initial| initial.to_ascii_uppercase()).collect()
}

/// Whether `word` is a colour or a face, in full or as `Wh`, `Rd` or `Bu`.
fn names_a_sticker(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let mut names = Colour::ALL.map(Colour::name).into_iter().chain(Face::ALL.map(Face::name)).chain(["rd", "bu"]);
    word.len() > 1 && names.any(|name| name.starts_with(&word))
}

/// For faces that each follow a label such as `U:` or `"front":`, their order and the text without the labels.
fn unlabelled(text: &str) -> Option<(Layout, String)> {
    let [parts @ .., last]: [&str; 7] = text.split([':', '=']).collect_array()?;
    let (mut faces, mut rest) = (Face::ALL, String::new());
    for (face, part) in faces.iter_mut().zip(parts) {
        let part = part.trim_end_matches([' ', '"', '\'']);
        let before = part.trim_end_matches(char::is_alphabetic);
        *face = Face::from_name(&part[before.len()..])?;
        rest += before;
    }
    Some((Layout::of_faces(faces)?, rest + last))
}

impl Written {
    pub fn new(text: &str) -> Written {
        if let Some((layout, text)) = unlabelled(text) {
            return Written { shape: Shape::Fixed(layout), ..Written::new(&text) };
        }
        if words(text).filter(|word| names_a_sticker(word)).count() >= 27 {
            return Written::split(text, initials);
        }
        let (plain, verbatim) = (Written::split(text, undecorated), Written::split(text, characters));
        if plain.misfit() <= verbatim.misfit() && !verbatim.has_suffixes() || plain.misfit() <= 4 {
            plain
        } else {
            verbatim
        }
    }

    /// Every character but white space, if that makes nine each of six symbols.
    pub fn verbatim(text: &str) -> Option<Written> {
        let fits = text.chars().filter(|c| !c.is_whitespace()).count() == 54;
        fits.then(|| Written::split(text, characters)).filter(|written| written.misfit() == 0)
    }

    fn split(text: &str, splitter: Splitter) -> Written {
        let sizes = |part: &str| Some(splitter(part).len()).filter(|&size| size > 0);
        let lines = text.lines().filter_map(sizes).collect_vec();
        let groups = text.split_whitespace().filter_map(sizes).collect_vec();
        // Three rows of twelve after nine stickers, give or take a slip in typing.
        let drawn = |sizes: &[usize]| {
            let start = sizes.iter().position(|&size| size > 10).unwrap_or(0);
            let wide = sizes[start..].iter().take_while(|size| (11..=13).contains(*size)).count();
            wide == 3 && (8..=10).contains(&sizes[..start].iter().sum::<usize>())
        };
        let shape = match () {
            () if drawn(&lines) || drawn(&groups) => Shape::Fixed(Layout::NET),
            () if lines == [9; 6] || groups == [9; 6] => Shape::FaceByFace,
            () => Shape::Open,
        };
        // `d` and `D` are one colour, unless that leaves too few.
        let symbols = splitter(text);
        let folded = Entry::typed(symbols.iter().map(char::to_ascii_uppercase).collect());
        let exact = Entry::typed(symbols);
        let entry = if folded.misfit() < exact.misfit() { folded } else { exact };
        Written { entry, shape, spaced: groups.iter().all(|&size| size <= 2) }
    }

    /// How many stickers would have to be added or dropped to make nine each of six symbols.
    pub fn misfit(&self) -> usize {
        self.entry.misfit()
    }

    /// Whether the commonest symbols are those of a scramble: letters together with primes or counts.
    fn has_suffixes(&self) -> bool {
        let symbols = self.entry.commonest();
        let has = |test: fn(char) -> bool| symbols.iter().any(|&symbol| test(symbol));
        has(|c| Face::from_letter(c).is_some()) && has(|c| is_prime(c) || matches!(c, '2' | '3'))
    }

    /// For a text that is not moves: whether it is nearer to stickers, so that it is their faults that matter.
    pub fn resembles_stickers(&self) -> bool {
        let count = self.entry.len();
        let enough = count >= if self.spaced { 45 } else { 20 };
        enough && 5 * self.entry.strays() <= count && !self.has_suffixes()
    }
}
