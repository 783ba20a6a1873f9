//! From a cube to its key in each phase's table, reduced by the 16 symmetries that keep the U-D axis, or by the
//! four of them that also keep B in place.
//!
//! The corners choose the symmetry: their twists in phase 1, their order in phase 2. Where the corners are symmetric
//! themselves, several symmetries would do. A lookup takes the first, so a table holds the key of each.

use std::array;

use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;
use quarterturn_cube::constant::Constant;
use quarterturn_cube::{Corner, Edge, Pieces, Symmetry};

use crate::ball::Forms;
use crate::move_set::bits;
use crate::simd::{Packed, Vector};

pub(super) const SYMMETRIES: usize = 16;

/// The edges between U and D are pieces 8 to 11, so one bit tells them from the rest.
const SLICE_BIT: u8 = 0x08;

pub(super) struct Symmetries {
    conjugators: [[Packed; 2]; SYMMETRIES],
    /// For each symmetry, six bits at a time, what slice bits and flips add by XOR to the key of the image.
    edge_images: [[[u32; 64]; 4]; SYMMETRIES],
}

pub(super) static UP_DOWN_SYMMETRIES: Constant<Symmetries> = Constant::new(|| Symmetries {
    conjugators: array::from_fn(|index| Packed::conjugators(Symmetry::ALL[index])),
    edge_images: array::from_fn(|index| {
        let image = |edges: u64| {
            let mut pieces = Pieces::SOLVED;
            for slot in 0..12 {
                pieces.edges[slot] = Edge::ALL[(edges >> slot & 1) as usize * usize::from(SLICE_BIT)];
                pieces.flips[slot] = (edges >> (12 + slot) & 1) as u8;
            }
            let Pieces { edges, flips, .. } = Symmetry::ALL[index].pieces(&pieces);
            let bits = |slot: usize| u32::from(edges[slot] as u8 / SLICE_BIT) | u32::from(flips[slot]) << 12;
            (0..12).map(|slot| bits(slot) << slot).sum::<u32>()
        };
        // The map is affine, and its constant goes with the first part.
        let constant = image(0);
        let columns: [u32; 24] = array::from_fn(|bit| image(1 << bit) ^ constant);
        array::from_fn(|part| {
            let start = if part == 0 { constant } else { 0 };
            array::from_fn(|set| bits(set as u64).fold(start, |sum, bit| sum ^ columns[6 * part + bit]))
        })
    }),
});

impl Symmetries {
    #[inline(always)]
    fn image<S: Simd>(&self, simd: S, cube: Vector<S>, symmetry: usize) -> Vector<S> {
        let [left, right] = &self.conjugators[symmetry % SYMMETRIES];
        left.load(simd) * cube * right
    }
}

/// Which symmetries take the corners of a cube to the least of their images, as a set of bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct CornerClasses {
    /// By [`twist_index`]: the index of the least image, and the symmetries.
    twists: [[u16; 2]; 1 << 14],
    /// By the first four corners, and by the order of the last four among themselves: the symmetries.
    permutations: [[u16; 32]; 1 << 12],
    /// By four corners: a number below 24 for their order among themselves.
    orders: [u8; 1 << 12],
}

/// The low bits of the first seven twists, and then their high bits.
fn twist_index(twists: &[u8; 8]) -> usize {
    (0..7).map(|slot| usize::from(twists[slot] & 1) << slot | usize::from(twists[slot] >> 1) << (7 + slot)).sum()
}

fn twists_at(index: usize) -> [u8; 8] {
    let mut twists = array::from_fn(|slot| (index >> slot & 1 | (index >> (7 + slot) & 1) << 1) as u8);
    twists[7] = (3 - twists[..7].iter().sum::<u8>() % 3) % 3;
    twists
}

/// Eight corner bytes without twists as two numbers of twelve bits.
#[inline(always)]
fn split_corners(bytes: u64) -> (usize, usize) {
    let pairs = (bytes | bytes >> 5) & 0x003f_003f_003f_003f;
    let fours = pairs | pairs >> 10;
    (fours as usize & 0xfff, (fours >> 32) as usize & 0xfff)
}

impl CornerClasses {
    /// Fills in a zeroed value, for a group of symmetries among the first 16.
    pub fn fill(&mut self, group: &[Symmetry]) {
        let symmetries: Vec<_> = group.iter().map(|symmetry| (symmetry, 1 << symmetry.inverse().index())).collect();
        for least in (0..1 << 14).filter(|index| index & index >> 7 == 0) {
            if self.twists[least][1] == 0 {
                let pieces = Pieces { twists: twists_at(least), ..Pieces::SOLVED };
                for &(symmetry, undo) in &symmetries {
                    let entry = &mut self.twists[twist_index(&symmetry.pieces(&pieces).twists)];
                    *entry = [least as u16, entry[1] | undo];
                }
            }
        }
        for (four, order) in self.orders.iter_mut().enumerate() {
            let corner = |slot: usize| four >> (3 * slot) & 7;
            let smaller_after = |slot| (slot + 1..4).filter(|&later| corner(later) < corner(slot)).count() as u8;
            *order = 6 * smaller_after(0) + 2 * smaller_after(1) + smaller_after(2);
        }
        for mut rank in 0..40320 {
            let mut corners = Corner::ALL;
            for slot in 0..8 {
                corners.swap(slot, slot + rank % (8 - slot));
                rank /= 8 - slot;
            }
            if *self.permutation_entry(corners) == 0 {
                for &(symmetry, undo) in &symmetries {
                    *self.permutation_entry(symmetry.pieces(&Pieces { corners, ..Pieces::SOLVED }).corners) |= undo;
                }
            }
        }
    }

    fn permutation_entry(&mut self, corners: [Corner; 8]) -> &mut u16 {
        let (first, last) = split_corners(u64::from_le_bytes(corners.map(|corner| corner as u8)));
        &mut self.permutations[first][usize::from(self.orders[last])]
    }
}

/// What phase 1 sees of a cube, one bit for each of its bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Glance {
    /// The flips, and the low bits of the twists.
    orientations: u32,
    /// Which edges belong between U and D, and the high bits of the twists.
    rest: u32,
}

impl Glance {
    #[inline(always)]
    pub fn new<S: Simd>(cube: Vector<S>) -> Glance {
        Glance { orientations: cube.bits(0x10, 0x10), rest: cube.bits(SLICE_BIT, 0x20) }
    }

    #[inline(always)]
    pub fn is_in_subgroup(self) -> bool {
        self.orientations == 0 && u64::from(self.rest & !0xf000) == PHASE1_GOAL
    }
}

/// All that is needed to make keys.
#[derive(Clone, Copy)]
pub(super) struct Keys<'a> {
    pub classes: &'a CornerClasses,
    pub symmetries: &'a Symmetries,
}

impl Keys<'_> {
    /// The least image of a cube's twists, and the symmetries that lead to it.
    #[inline(always)]
    pub fn twist_class(&self, glance: Glance) -> [u16; 2] {
        self.classes.twists[((glance.orientations >> 16) & 0x7f | (glance.rest >> 9) & 0x3f80) as usize]
    }

    /// What phase 1 sees of a cube's image under `symmetry`: 14 bits of twists, 12 flips and 12 slice bits.
    #[inline(always)]
    pub fn phase1(&self, glance: Glance, twists: u16, symmetry: usize) -> u64 {
        let images = &self.symmetries.edge_images[symmetry % SYMMETRIES];
        let (flips, slice) = (glance.orientations as usize, glance.rest as usize);
        let edges =
            images[0][slice % 64] ^ images[1][slice / 64 % 64] ^ images[2][flips % 64] ^ images[3][flips / 64 % 64];
        u64::from(twists) << 24 | u64::from(edges)
    }

    #[inline(always)]
    fn phase2_symmetries<S: Simd>(&self, cube: Vector<S>) -> u16 {
        let (first, last) = split_corners(cube.corners());
        self.classes.permutations[first][usize::from(self.classes.orders[last] % 32)]
    }
}

impl Forms for Keys<'_> {
    #[inline(always)]
    fn list<S: Simd>(&self, simd: S, cube: Vector<S>, forms: &mut Vec<Packed>) {
        forms.clear();
        for symmetry in bits(self.phase2_symmetries(cube)) {
            forms.push(self.symmetries.image(simd, cube, symmetry).store());
        }
    }

    #[inline(always)]
    fn first<S: Simd>(&self, simd: S, cube: Vector<S>) -> Vector<S> {
        self.symmetries.image(simd, cube, self.phase2_symmetries(cube).trailing_zeros() as usize)
    }
}

/// The phase 1 key of the cubes in H.
pub(super) const PHASE1_GOAL: u64 = 0xf00;

/// Pieces that phase 1 cannot tell from a cube with this key.
pub(super) fn phase1_example(key: u64) -> Packed {
    let mut packed = Packed::new(&Pieces { twists: twists_at((key >> 24) as usize), ..Pieces::SOLVED });
    for slot in 0..12 {
        packed.0[slot] = (key >> slot & 1) as u8 * SLICE_BIT + (key >> (12 + slot) & 1) as u8 * 0x10;
    }
    packed
}
