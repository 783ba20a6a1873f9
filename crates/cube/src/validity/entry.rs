//! Stickers as they were entered, before the centres give their symbols a meaning.

use std::array;
use std::cmp::Reverse;

use itertools::Itertools;

use super::complete::completions;
use crate::{Colour, Cube, Face, Facelet, Layout, Palette, Pieces, Size, State, Stickers, Symbol};

/// A sticker's symbol as a number: 0 to 5 for the six commonest, then [`UNKNOWN`] and [`STRAY`].
pub(super) type Id = u8;
/// `?`.
pub(super) const UNKNOWN: Id = 6;
/// Any seventh symbol.
pub(super) const STRAY: Id = 7;

/// How far from four each of six symbols a text may be, and still be taken for a 2×2×2 unasked. The first 24 stickers
/// of a 3×3×3 are nearly always further off.
const MOST_POCKET_MISFIT: usize = 4;

/// A symbol for each facelet, in URFDLB order. A 2×2×2 has those of its corners, and as centres a [scheme](super::scheme).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Draft(pub(super) [Id; 54], pub(super) Size);

impl Draft {
    /// Lays out a whole cube's symbols in the order of `facelets`.
    pub(super) fn new(ids: &[Id], facelets: &[Facelet], size: Size) -> Draft {
        let mut draft = [UNKNOWN; 54];
        facelets.iter().zip(ids).for_each(|(facelet, &id)| draft[facelet.index()] = id);
        Draft(draft, size)
    }

    /// The same stickers around these centres. A size without edges gets solved ones, which pass every test.
    pub(super) fn centred(mut self, centres: [Id; 6]) -> Draft {
        for (stickers, centre) in self.0.as_chunks_mut::<9>().0.iter_mut().zip(centres) {
            let places: &[usize] = if self.1.has_middle() { &[4] } else { &[1, 3, 4, 5, 7] };
            places.iter().for_each(|&place| stickers[place] = centre);
        }
        self
    }

    /// The faces that have a centre, and `?` on it.
    pub(super) fn hidden_centres(&self) -> Vec<Face> {
        Face::ALL.into_iter().filter(|face| self.1.has_middle() && self.at(face.centre()) == UNKNOWN).collect()
    }

    pub(super) fn at(&self, facelet: Facelet) -> Id {
        self.0[facelet.index()]
    }

    pub(super) fn centres(&self) -> [Id; 6] {
        Face::ALL.map(|face| self.at(face.centre()))
    }

    /// The face that each symbol stands for, if the centres are the six symbols.
    pub(super) fn faces(&self) -> Option<[Option<Face>; 8]> {
        let mut faces = [None; 8];
        Face::ALL.into_iter().zip(self.centres()).for_each(|(face, id)| faces[usize::from(id)] = Some(face));
        faces[..6].iter().all(Option::is_some).then_some(faces)
    }

    /// The stickers named by their centres, if each has one.
    pub(super) fn stickers(&self) -> Option<Stickers> {
        let (faces, mut stickers) = (self.faces()?, Stickers::SOLVED);
        for (sticker, id) in stickers.0.iter_mut().zip(self.0) {
            *sticker = faces[usize::from(id)]?;
        }
        Some(stickers)
    }

    pub(super) fn legal(&self) -> Option<Legal> {
        let draft = if self.1.has_middle() { *self } else { self.in_fitting_schemes().next()? };
        draft.with(draft.stickers()?.pieces()?)
    }

    /// `pieces` with these centres, if they can be solved.
    pub(super) fn with(&self, pieces: Pieces) -> Option<Legal> {
        let (State { size, cube, .. }, renaming) = State::named(self.1, &self.1.cube(pieces)?);
        let mut centres = [UNKNOWN; 6];
        Face::ALL.into_iter().for_each(|face| centres[renaming.face(face).index()] = self.at(face.centre()));
        Some(Legal { cube, size, centres })
    }

    /// The pieces, if each is real and there once.
    pub(super) fn assembly(&self) -> Option<Pieces> {
        self.stickers()?.pieces().filter(Pieces::has_each_piece_once)
    }
}

/// A cube that can be solved, and the symbols of its centres.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Legal {
    pub cube: Cube,
    pub size: Size,
    pub(super) centres: [Id; 6],
}

impl Legal {
    /// The 2×2×2 that these ids, each below six, make when they are on these facelets.
    pub fn pocket(ids: &[Id; 24], facelets: &[Facelet]) -> Option<Legal> {
        Draft::new(ids, facelets, Size::Two).legal()
    }

    /// Its palette, if the ids stand for these letters.
    pub fn palette(&self, letters: [char; 6]) -> Palette {
        palette(self.centres, letters)
    }

    pub fn draft(&self) -> Draft {
        Draft(self.cube.stickers().0.map(|face| self.centres[face.index()]), self.size)
    }

    /// The facelets that `other` has differently.
    pub fn differences(&self, other: &Draft) -> impl Iterator<Item = Facelet> + use<> {
        let (own, other) = (self.draft(), *other);
        self.size.facelets().iter().copied().filter(move |&facelet| own.at(facelet) != other.at(facelet))
    }
}

/// Any number of symbols, in the order of the text.
pub(crate) struct Entry {
    symbols: Vec<char>,
    pub(super) ids: Vec<Id>,
    /// How often each id occurs.
    pub(super) counts: [usize; 8],
    /// The six commonest symbols by id. Where fewer occur, the rest are made up.
    letters: [char; 6],
    /// Whether a person wrote the stickers one by one, as opposed to a list of pieces.
    pub(super) typed: bool,
    /// The size that they are meant to be.
    pub size: Size,
}

impl Entry {
    /// Without a size, they are a 2×2×2 if they are nearly four each of six symbols.
    pub fn typed(symbols: Vec<char>, size: Option<Size>) -> Entry {
        let tally = symbols.iter().copied().filter(|&symbol| symbol != '?').sorted_unstable().dedup_with_count();
        let found = tally.sorted_by_key(|&(count, _)| Reverse(count)).take(6).map(|(_, symbol)| symbol).collect_vec();
        let letters = found.iter().copied().chain(spare_symbols(&found)).next_array().expect("six are to be had");
        let mut entry = Entry::new(symbols, letters, true, size.unwrap_or(Size::Two));
        if size.is_none() && (entry.len().abs_diff(Size::Two.stickers()) > 2 || entry.misfit() > MOST_POCKET_MISFIT) {
            entry.size = Size::Three;
        }
        entry
    }

    pub fn of_pieces(stickers: &Stickers, size: Size) -> Entry {
        let symbols = size.facelets().iter().map(|&facelet| stickers[facelet].letter()).collect();
        Entry::new(symbols, Face::ALL.map(Face::letter), false, size)
    }

    /// Each colour's id is its place in [`Colour::ALL`].
    pub(super) fn of_colours(stickers: &[Option<Colour>], size: Size) -> Entry {
        let symbols = stickers.iter().map(|colour| colour.map_or('?', Colour::letter)).collect();
        Entry::new(symbols, Colour::ALL.map(Colour::letter), true, size)
    }

    fn new(symbols: Vec<char>, letters: [char; 6], typed: bool, size: Size) -> Entry {
        let other = |symbol| if symbol == '?' { UNKNOWN } else { STRAY };
        let id =
            |&symbol: &char| letters.iter().position(|&letter| letter == symbol).map_or(other(symbol), |id| id as Id);
        let ids = symbols.iter().map(id).collect_vec();
        let mut counts = [0; 8];
        ids.iter().for_each(|&id| counts[usize::from(id)] += 1);
        Entry { symbols, ids, counts, letters, typed, size }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn unknowns(&self) -> usize {
        self.counts[usize::from(UNKNOWN)]
    }

    pub fn strays(&self) -> usize {
        self.counts[usize::from(STRAY)]
    }

    /// Those of the six commonest symbols that occur.
    pub fn commonest(&self) -> Vec<char> {
        self.letters.iter().zip(self.counts).filter(|&(_, count)| count > 0).map(|(&letter, _)| letter).collect()
    }

    /// How many stickers would have to be added or dropped to make a face of each of six symbols.
    pub fn misfit(&self) -> usize {
        let (surplus, shortfall) = imbalance(&self.counts, self.size);
        surplus + shortfall
    }

    /// The symbol at `place` in the text.
    pub fn symbol(&self, place: usize) -> Option<char> {
        self.symbols.get(place).copied()
    }

    /// How messages refer to the symbol at `place` in the text.
    pub(super) fn name_at(&self, place: usize) -> Symbol {
        self.key().name(self.symbols[place])
    }

    /// How messages refer to one of the six symbols, or to `?`.
    pub(super) fn name(&self, id: Id) -> Symbol {
        self.key().name(self.letters.get(usize::from(id)).copied().unwrap_or('?'))
    }

    /// The six symbols as a palette, in the order of their ids.
    pub(super) fn key(&self) -> Palette {
        Palette::new(self.letters)
    }

    pub fn palette(&self, legal: &Legal) -> Palette {
        legal.palette(self.letters)
    }

    pub(super) fn draft(&self, layout: Layout) -> Option<Draft> {
        let credit = |centres| palette(centres, self.letters).scheme();
        self.laid_out(layout).map(|draft| if self.size.has_middle() { draft } else { draft.in_best_scheme(credit) })
    }

    /// The draft, without a scheme if it has no centres.
    fn laid_out(&self, layout: Layout) -> Option<Draft> {
        (self.len() == self.size.stickers()).then(|| Draft::new(&self.ids, &layout.facelets_of(self.size), self.size))
    }

    /// The legal cubes that the stickers can be in this order: none, one, or two of the many that `?` allows.
    pub fn completions(&self, layout: Layout) -> Vec<Legal> {
        self.laid_out(layout).filter(|_| self.misfit() == 0).map_or_else(Vec::new, |draft| completions(&draft))
    }

    /// An unknown centre, if at most one is known. Half a turn of the centres about that one would be legal too.
    pub fn undecidable_centre(&self, layout: Layout) -> Option<Facelet> {
        let unknown = (self.unknowns() > 0).then(|| self.laid_out(layout))??.hidden_centres();
        (unknown.len() >= 5).then(|| unknown[0].centre())
    }
}

fn palette(centres: [Id; 6], letters: [char; 6]) -> Palette {
    Palette::new(centres.map(|id| letters[usize::from(id)]))
}

/// How many stickers are too many and how many are lacking, when unknown ones stand in for any that lack.
pub(super) fn imbalance(counts: &[usize; 8], size: Size) -> (usize, usize) {
    let [known @ .., unknown, stray] = *counts;
    let lacking: usize = known.iter().map(|&count| size.per_face().saturating_sub(count)).sum();
    let excess: usize = known.iter().map(|count| count.saturating_sub(size.per_face())).sum();
    (excess + stray + unknown.saturating_sub(lacking), lacking.saturating_sub(unknown))
}

/// Symbols for colours that do not occur: the rest of the alphabet that `found` belongs to, or else digits.
fn spare_symbols(found: &[char]) -> impl Iterator<Item = char> {
    let lower = found.iter().all(char::is_ascii_lowercase);
    let cased = |letters: [char; 6]| letters.map(|letter| if lower { letter.to_ascii_lowercase() } else { letter });
    let alphabets = [cased(Face::ALL.map(Face::letter)), cased(Colour::ALL.map(Colour::letter))];
    let alphabet = alphabets.into_iter().find(|alphabet| found.iter().all(|symbol| alphabet.contains(symbol)));
    let digits = || array::from_fn(|digit| char::from(b'0' + digit as u8));
    alphabet.unwrap_or_else(digits).into_iter().filter(|symbol| !found.contains(symbol))
}
