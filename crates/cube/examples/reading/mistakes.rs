//! Seeded mistakes in entering a cube, and how well each should be repaired.

use quarterturn_cube::{Cube, Layout, random_cubes, read};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub struct Mistake {
    pub name: &'static str,
    /// The true cube is among the first `within` repairs for at least `percent` of cubes.
    pub within: usize,
    pub percent: usize,
    make: fn(&mut Vec<u8>, &mut ChaCha8Rng),
}

const fn mistake(
    name: &'static str,
    within: usize,
    percent: usize,
    make: fn(&mut Vec<u8>, &mut ChaCha8Rng),
) -> Mistake {
    Mistake { name, within, percent, make }
}

fn mistype(text: &mut [u8], rng: &mut ChaCha8Rng) {
    text[rng.random_range(0..54)] = text[rng.random_range(0..54)];
}

/// Mirrors `faces` of the six if asked, and gives each a random turn.
fn turn(text: &mut [u8], rng: &mut ChaCha8Rng, faces: usize, mirror: bool) {
    let mut all = Vec::from_iter(text.chunks_mut(9));
    all.shuffle(rng);
    for face in all.into_iter().take(faces) {
        if mirror {
            face.chunks_mut(3).for_each(<[u8]>::reverse);
        }
        for _ in 0..rng.random_range(usize::from(!mirror)..4) {
            let turned = [6, 3, 0, 7, 4, 1, 8, 5, 2].map(|place| face[place]);
            face.copy_from_slice(&turned);
        }
    }
}

pub const MISTAKES: [Mistake; 10] = [
    mistake("one sticker mistyped", 1, 99, |text, rng| mistype(text, rng)),
    mistake("two stickers mistyped", 5, 90, |text, rng| (0..2).for_each(|_| mistype(text, rng))),
    mistake("one sticker missing", 1, 95, |text, rng| _ = text.remove(rng.random_range(0..54))),
    mistake("one sticker doubled", 1, 95, |text, rng| {
        let place = rng.random_range(0..54);
        text.insert(place, text[place]);
    }),
    mistake("two stickers exchanged", 5, 90, |text, rng| text.swap(rng.random_range(0..54), rng.random_range(0..54))),
    mistake("one face rotated", 1, 99, |text, rng| turn(text, rng, 1, false)),
    mistake("two to six faces rotated", 1, 99, |text, rng| {
        let faces = rng.random_range(2..=6);
        turn(text, rng, faces, false);
    }),
    mistake("one face mirrored", 5, 95, |text, rng| turn(text, rng, 1, true)),
    mistake("all faces mirrored", 1, 95, |text, _| text.chunks_mut(3).for_each(<[u8]>::reverse)),
    mistake("two faces exchanged", 1, 95, |text, rng| {
        text.as_chunks_mut::<9>().0.swap(rng.random_range(0..6), rng.random_range(0..6));
    }),
];

/// The stickers of `cube` in this order, with `symbols` for URFDLB.
pub fn spell(cube: &Cube, symbols: &str, layout: Layout) -> String {
    let stickers = cube.stickers();
    layout.facelets().iter().map(|&facelet| char::from(symbols.as_bytes()[stickers[facelet].index()])).collect()
}

/// Random cubes, in face letters and in colours by turns, each with a text in which the mistake was made.
///
/// A mistake that leaves the text a legal cube, as retyping a sticker in its own colour does, is drawn again.
pub fn trials(mistake: &Mistake, seed: u64) -> impl Iterator<Item = (Cube, String)> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    random_cubes(seed).zip(["URFDLB", "ygrwbo"].into_iter().cycle()).filter_map(move |(cube, symbols)| {
        let mut text = spell(&cube, symbols, Layout::URFDLB).into_bytes();
        (mistake.make)(&mut text, &mut rng);
        let text = String::from_utf8(text).expect("the symbols are ASCII");
        read(&text, Some(Layout::URFDLB)).is_err().then_some((cube, text))
    })
}
