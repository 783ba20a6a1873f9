//! Takes whole lists of entries of one corner class through one move, for building the table.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use quarterturn_cube::{Cube, Move, Symmetry};

use super::corners::{self, Reduction};
use super::edges::{self, ARRANGEMENTS, FLIPS};
use crate::simd::planes::{MAX_LANES, Plane, load, store, transpose, unrolled};
use crate::simd::{SimdLevel, with_simd};

/// Entries are worked on in tiles of this many.
pub(super) const TILE: usize = 4 * MAX_LANES;

/// The edge planes of a tile.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Tile([[u8; TILE]; 12]);

/// One move from the representative of class `target` leads into class `source`. This is the way back: it maps each
/// entry of `source` to an entry of `target` that is one move away.
///
/// Every target has a link for each move, so a class that is symmetric gets all the images of an entry.
pub(super) struct Link {
    pub target: usize,
    pub source: usize,
    /// For each slot, the slot that its edge comes from and whether it flips.
    slots: [(u8, u8); 12],
    /// The colours of the source that become 0 and 1.
    colours: [u8; 2],
}

impl Link {
    /// The links into class `target`, whose representative is `cube`.
    pub fn all(level: SimdLevel, classes: &[u8], target: usize, cube: &Cube, moves: &[Move]) -> Vec<Link> {
        let turned: Vec<Cube> = moves.iter().map(|&turn| cube.after(&[turn])).collect();
        let link = |((turn, turned), offset): ((&Move, &Cube), u32)| {
            let reduction = Reduction::read(classes, offset);
            let symmetry = Symmetry::ALL[usize::from(reduction.symmetry())];
            let back = Cube::from(turn.inverse()).pieces().edges;
            let slots = std::array::from_fn(|slot| {
                let from = back[slot].index();
                (edges::slot_image(symmetry, from) as u8, u8::from(from != slot && !turn.is_half_turn()))
            });
            let [first, second] = [reduction.colours() & 3, reduction.colours() >> 2];
            let becomes = [first, second, 3 - first - second].map(|name| {
                corners::name_of(corners::colours_in_slot_0(turned.pieces())[usize::from(name)], cube.pieces())
            });
            let colours = [0, 1].map(|name| becomes.iter().position(|&to| to == name).expect("a permutation") as u8);
            Link { target, source: reduction.class() as usize, slots, colours }
        };
        moves.iter().zip(&turned).zip(corners::table_offsets(level, &turned)).map(link).collect()
    }

    /// The target's entries for a tile of the source's.
    #[inline(always)]
    pub fn follow<S: Simd>(&self, simd: S, tile: &Tile, entries: &mut [u32; TILE]) {
        let mut digits = [[0; TILE]; 4];
        let colours = [Plane::<S>::splat(simd, self.colours[0]), Plane::<S>::splat(simd, self.colours[1])];
        for first in (0..TILE).step_by(Plane::<S>::LEN) {
            let mut planes = [colours[0]; 12];
            unrolled!(SLOT in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] {
                let (from, flip) = self.slots[SLOT];
                planes[SLOT] = load(simd, &tile.0[usize::from(from)], first) ^ flip;
            });
            for (plane, digit) in edges::digits(simd, &planes, colours).into_iter().zip(&mut digits) {
                store::<S>(plane, digit, first);
            }
        }
        for (lane, entry) in entries.iter_mut().enumerate() {
            *entry = edges::entry([digits[0][lane], digits[1][lane], digits[2][lane], digits[3][lane]]);
        }
    }
}

/// Turns entries back into edges.
pub(super) struct Unpacker {
    /// For each arrangement and slot, `4 * c + n` where it holds the `n`th edge of colour `c`.
    arrangements: Vec<[u8; 16]>,
    flips: Vec<[u8; 16]>,
}

impl Unpacker {
    pub fn new(level: SimdLevel) -> Unpacker {
        let mut patterns = vec![([0u8; 16], [0u8; 3])];
        for slot in 0..12 {
            let extend = |(pattern, seen): ([u8; 16], [u8; 3])| {
                (0..3).filter(move |&colour| seen[colour] < 4).map(move |colour| {
                    let (mut pattern, mut seen) = (pattern, seen);
                    pattern[slot] = 4 * colour as u8 + seen[colour];
                    seen[colour] += 1;
                    (pattern, seen)
                })
            };
            patterns = patterns.into_iter().flat_map(extend).collect();
        }
        // Number the patterns anyhow, and ask the one ranking there is where each belongs.
        let flips = (0..FLIPS).map(edges::flipped_slices).collect();
        let unordered = Unpacker { arrangements: patterns.into_iter().map(|(pattern, _)| pattern).collect(), flips };
        let numbers: Vec<u32> = (0..ARRANGEMENTS).map(|number| (number * FLIPS) as u32).collect();
        let (mut arrangements, mut tile, mut entries) = (vec![[0; 16]; ARRANGEMENTS], Tile::EMPTY, [0; TILE]);
        for (numbers, patterns) in numbers.chunks(TILE).zip(unordered.arrangements.chunks(TILE)) {
            with_simd!(level, simd => {
                unordered.unpack(simd, numbers, &mut tile);
                Link::IDENTITY.follow(simd, &tile, &mut entries);
            });
            for (entry, pattern) in entries.iter().zip(patterns) {
                arrangements[*entry as usize / FLIPS] = *pattern;
            }
        }
        Unpacker { arrangements, ..unordered }
    }

    /// Fills the first lanes of `tile` with up to [`TILE`] entries.
    #[inline(always)]
    pub fn unpack<S: Simd>(&self, simd: S, entries: &[u32], tile: &mut Tile) {
        let mut records = [[0; 16]; TILE];
        for (record, &entry) in records.iter_mut().zip(entries) {
            let flips = u8x16::load_array_ref(simd, &self.flips[entry as usize % FLIPS]);
            *record =
                flips.swizzle_dyn(u8x16::load_array_ref(simd, &self.arrangements[entry as usize / FLIPS])).to_array();
        }
        for first in (0..TILE).step_by(Plane::<S>::LEN) {
            for (plane, row) in transpose(simd, &records, first).into_iter().zip(&mut tile.0) {
                store::<S>(plane, row, first);
            }
        }
    }
}

impl Tile {
    pub const EMPTY: Tile = Tile([[0; TILE]; 12]);
}

impl Link {
    const IDENTITY: Link = {
        let (mut slots, mut slot) = ([(0, 0); 12], 0);
        while slot < 12 {
            slots[slot].0 = slot as u8;
            slot += 1;
        }
        Link { target: 0, source: 0, slots, colours: [0, 1] }
    };
}
