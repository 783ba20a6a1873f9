//! What the cosets of K keep of the corners: 153,090 values in 3,614 symmetry classes.
//!
//! Multiplying by K on the left renames pieces. Think of opposite faces as having one colour, numbered by axis. The
//! half turns then change no corner's look, and the slice turns permute the three colours. So a coset keeps:
//!
//! - which corners are in the same *tetrad* as the one in slot 0 (35 ways);
//! - the colour that each shows to U or D, once the colours are renamed to make slot 0 look solved (3⁶ ways);
//! - how the order of one tetrad relates to that of the other, which half turns cannot change (6 ways).

use fearless_simd::prelude::*;
use quarterturn_cube::{Corner, Cube, Move, Pieces, Symmetry};

use crate::simd::planes::{MAX_LANES, Plane, byte_table, look_up, store, transpose, unrolled};
use crate::simd::{Packed, SimdLevel, with_simd};

const VALUES: usize = 153_090;
pub(super) const CLASSES: usize = 3614;

/// Three bytes for each value, and room to read four.
pub(super) const CLASS_TABLE_BYTES: usize = 3 * VALUES + 1;

/// Whether a corner's faces, clockwise, run through the axes backwards. This splits the corners into two tetrads.
const fn is_backward(piece: usize) -> bool {
    Corner::ALL[piece % 8].faces()[1].axis().index() == 2
}

/// Which of the four diagonals of the cube a corner lies on.
const fn diagonal(piece: usize) -> usize {
    let [first, second, third] = Corner::ALL[piece % 8].faces();
    let sides = (first.index() / 3) << first.axis().index()
        | (second.index() / 3) << second.axis().index()
        | (third.index() / 3) << third.axis().index();
    ((if sides % 2 == 1 { !sides } else { sides }) >> 1) & 3
}

pub(super) const fn choose(n: usize, k: usize) -> usize {
    match k {
        0 => 1,
        _ if k > n => 0,
        _ => choose(n - 1, k - 1) * n / k,
    }
}

/// A permutation of three things is x ↦ ±x + offset, modulo 3. Adding its *key* to a value gives an index into
/// [`undo`], which applies the inverse permutation.
const fn key(offset: usize, negates: bool) -> usize {
    3 - offset + if negates { 8 } else { 0 }
}

const fn undo(weight: usize) -> [u8; 16] {
    byte_table!(|index| index % 8 * (1 + index / 8) % 3 * weight)
}

/// The corner coordinates of a plane of cubes.
struct Coordinates<S: Simd> {
    /// Below 210, 27 and 27.
    digits: [Plane<S>; 3],
    /// The renaming of colours that makes slot 0 look solved, as a [`key`].
    renaming: Plane<S>,
}

#[inline(always)]
fn coordinates<S: Simd>(simd: S, corners: &[Plane<S>; 8]) -> Coordinates<S> {
    const TETRAD: [u8; 16] = byte_table!(|piece| 4 * is_backward(piece) as u8);
    const DIAGONAL: [u8; 16] = byte_table!(|piece| diagonal(piece));
    // These two go by tetrad and twist.
    const UP_COLOUR: [u8; 16] = byte_table!(|index| index % 4 * (2 - index / 4 % 2) % 3);
    const RENAMING: [u8; 16] = byte_table!(|index| key(UP_COLOUR[index] as usize, index >= 4));
    // By place within the tetrad and diagonal. Summed by XOR, it gives the second and third diagonals relative to
    // the first: two different values from 1 to 3, which fix a permutation of those three values.
    const ORDER: [u8; 16] = byte_table!(|index| index % 4 * [5, 1, 4, 0][index / 4]);
    const ORDER_OFFSET: [u8; 16] = byte_table!(|pair| pair % 4 % 3);
    const ORDER_KEY: [u8; 16] = byte_table!(|pair| key(pair % 4 % 3, (pair / 4 + 3 - pair % 4) % 3 == 2));

    let zero = Plane::<S>::splat(simd, 0);
    let first_tetrad = look_up(simd, &TETRAD, corners[0] & 7);
    let renaming = look_up(simd, &RENAMING, first_tetrad | corners[0] >> 4);
    let mut own_order = look_up(simd, &ORDER, look_up(simd, &DIAGONAL, corners[0] & 7));
    let (mut other_order, mut places, mut colours) = (zero, zero, [zero; 2]);
    // Four times the number of corners so far in the tetrad of slot 0.
    let mut seen = zero + 4;
    unrolled!(SLOT in [1, 2, 3, 4, 5, 6, 7] {
        let piece = corners[SLOT] & 7;
        let tetrad = look_up(simd, &TETRAD, piece);
        let same = tetrad.simd_eq(first_tetrad);
        places += same.select(look_up(simd, &const { byte_table!(|seen| choose(SLOT - 1, seen / 4)) }, seen), zero);
        // The last corner is the last of its tetrad, and its twist follows from the others.
        if SLOT < 7 {
            let place = same.select(seen, zero + 4 * SLOT as u8 - seen);
            let order = look_up(simd, &ORDER, place | look_up(simd, &DIAGONAL, piece));
            own_order ^= same.select(order, zero);
            other_order ^= same.select(zero, order);
            seen += same.select(zero + 4, zero);
            let colour = look_up(simd, &UP_COLOUR, tetrad | corners[SLOT] >> 4);
            colours[(SLOT - 1) / 3 % 2] += look_up(simd, &const { undo([9, 1, 3][SLOT % 3]) }, colour + renaming);
        }
    });
    let own_key = look_up(simd, &ORDER_KEY, own_order);
    let offset = look_up(simd, &const { undo(35) }, own_key + look_up(simd, &ORDER_OFFSET, other_order));
    let alike = ((own_key ^ look_up(simd, &ORDER_KEY, other_order)) & 8).simd_eq(0);
    Coordinates { digits: [places + offset + alike.select(zero, zero + 105), colours[1], colours[0]], renaming }
}

/// The colour that `renaming` gives this name, in each lane.
#[inline(always)]
pub(super) fn colour_named<S: Simd>(simd: S, name: Plane<S>, renaming: Plane<S>) -> Plane<S> {
    const OFFSET: [u8; 16] = byte_table!(|key| (9 - key % 8) % 3);
    const REMAINDER: [u8; 16] = byte_table!(|sum| sum % 3);
    // Minus one is two, modulo 3.
    let signed = (renaming & 8).simd_eq(0).select(name, name + name);
    look_up(simd, &REMAINDER, signed + look_up(simd, &OFFSET, renaming))
}

/// Where the class table's entry for these digits starts.
#[inline(always)]
fn table_offset(digits: [u8; 3]) -> u32 {
    let high = u16::from(digits[0]) * 27 + u16::from(digits[1]);
    u32::from(high) * 81 + u32::from(digits[2]) * 3
}

/// How to reach the representative of a corner class: an entry of the class table.
///
/// ```text
/// bits 0..12 class    12..14, 14..16 the colours that become 0 and 1    16..22 symmetry
/// ```
#[derive(Clone, Copy)]
pub(super) struct Reduction(pub u32);

impl Reduction {
    #[inline(always)]
    pub fn read(table: &[u8], offset: u32) -> Reduction {
        Reduction(u32::from_le_bytes(table[offset as usize..offset as usize + 4].try_into().expect("four bytes")))
    }

    #[inline(always)]
    pub fn class(self) -> u32 {
        self.0 & 0xfff
    }

    /// Two colours of two bits each, in the names that make slot 0 look solved.
    #[inline(always)]
    pub fn colours(self) -> u8 {
        (self.0 >> 12) as u8 & 15
    }

    #[inline(always)]
    pub fn symmetry(self) -> u8 {
        (self.0 >> 16) as u8
    }
}

/// The colour that the corner in slot 0 shows to each axis.
pub(super) fn colours_in_slot_0(pieces: &Pieces) -> [u8; 3] {
    [0, 1, 2].map(|axis| pieces.corners[0].faces()[(axis + 3 - usize::from(pieces.twists[0])) % 3].axis() as u8)
}

/// The name that `colour` gets when slot 0 is made to look solved.
pub(super) fn name_of(colour: u8, pieces: &Pieces) -> u8 {
    colours_in_slot_0(pieces).iter().position(|&other| other == colour).expect("a corner has all three") as u8
}

/// The [`table_offset`] and the renaming of each of the first [`MAX_LANES`] records of corner bytes.
#[inline(always)]
pub(super) fn describe_tile<S: Simd>(simd: S, records: &[[u8; 8]], offsets: &mut [u32], renamings: &mut [u8]) {
    let mut digits = [[0; MAX_LANES]; 3];
    for first in (0..MAX_LANES).step_by(Plane::<S>::LEN) {
        let found = coordinates(simd, &transpose(simd, records, first));
        for (plane, digit) in found.digits.into_iter().zip(&mut digits) {
            store::<S>(plane, digit, first);
        }
        store::<S>(found.renaming, renamings, first);
    }
    for (lane, offset) in offsets[..MAX_LANES].iter_mut().enumerate() {
        *offset = table_offset([digits[0][lane], digits[1][lane], digits[2][lane]]);
    }
}

/// The [`table_offset`] of each of up to [`MAX_LANES`] cubes.
pub(super) fn table_offsets(level: SimdLevel, cubes: &[Cube]) -> Vec<u32> {
    let (mut records, mut offsets) = ([[0; 8]; MAX_LANES], [0; MAX_LANES]);
    for (record, cube) in records.iter_mut().zip(cubes) {
        record.copy_from_slice(&Packed::new(cube.pieces()).0[16..24]);
    }
    with_simd!(level, simd => describe_tile(simd, &records, &mut offsets, &mut [0; MAX_LANES]));
    offsets[..cubes.len()].to_vec()
}

/// Fills the class table, and returns a cube of each class. The solved cube's class is the first.
pub(super) fn classify(level: SimdLevel, table: &mut [u8]) -> Vec<Cube> {
    let (mut representatives, mut known) = (Vec::new(), vec![false; VALUES]);
    let inverses = Symmetry::ALL.map(Symmetry::inverse);
    let mut candidates = vec![Cube::SOLVED];
    for expanded in 0.. {
        for (cube, offset) in candidates.iter().zip(table_offsets(level, &candidates)) {
            if known[offset as usize / 3] {
                continue;
            }
            let images = Symmetry::ALL.map(|symmetry| symmetry.cube(cube));
            for (index, offset) in table_offsets(level, &images).into_iter().enumerate() {
                if !std::mem::replace(&mut known[offset as usize / 3], true) {
                    let colour = |name: usize| {
                        let face = quarterturn_cube::Face::ALL[usize::from(colours_in_slot_0(cube.pieces())[name])];
                        u32::from(name_of(Symmetry::ALL[index].face(face).axis() as u8, images[index].pieces()))
                    };
                    let (class, back) = (representatives.len() as u32, inverses[index].index() as u32);
                    let entry = class | colour(0) << 12 | colour(1) << 14 | back << 16;
                    table[offset as usize..][..3].copy_from_slice(&entry.to_le_bytes()[..3]);
                }
            }
            representatives.push(*cube);
        }
        let Some(cube) = representatives.get(expanded) else { break };
        candidates = Move::ALL.map(|turn| cube.after(&[turn])).to_vec();
    }
    assert_eq!(representatives.len(), CLASSES);
    representatives
}
