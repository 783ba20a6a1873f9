//! What the cosets of K keep of the edges: 34,650 × 512 values, numbered as *entries*.
//!
//! With opposite faces in one colour, all that shows of an edge is the colour that it lacks, which names its slice,
//! and its flip. Here the flip is counted so that every quarter turn flips its four edges; a symmetry then moves
//! flips about without changing any. K can flip all eight edges of two slices, so such flips are ignored.
//!
//! An edge is held as a byte: twice the colour that it lacks, plus its flip.

use fearless_simd::prelude::*;
use quarterturn_cube::{Edge, Symmetry};

use super::corners::choose;
use crate::simd::planes::{Plane, byte_table, look_up, unrolled};

pub(super) const ARRANGEMENTS: usize = 34_650;
pub(super) const FLIPS: usize = 512;
pub(super) const ENTRIES: usize = ARRANGEMENTS * FLIPS;

pub(super) type Edges<S> = [Plane<S>; 12];

/// The byte for an edge that is at home, plus 1 where the two ways to count flips disagree about its reference side.
const fn signature(edge: usize) -> u8 {
    let [first, second] = Edge::ALL[edge % 12].faces();
    let (first, second) = (first.axis() as u8, second.axis() as u8);
    2 * (3 - first - second) + ((first + 1) % 3 != second) as u8
}

/// The edge bytes of cubes, from the edge planes of their [`Packed`](crate::simd::Packed) form.
#[inline(always)]
pub(super) fn from_pieces<S: Simd>(simd: S, planes: &[Plane<S>; 16]) -> Edges<S> {
    const SIGNATURE: [u8; 16] = byte_table!(|edge| signature(edge));
    let mut edges = [planes[0]; 12];
    unrolled!(SLOT in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] {
        edges[SLOT] = look_up(simd, &SIGNATURE, planes[SLOT] & 15) ^ planes[SLOT] >> 4 ^ (SIGNATURE[SLOT] & 1);
    });
    edges
}

/// The slot that `symmetry` carries `slot` to.
pub(super) const fn slot_image(symmetry: Symmetry, slot: usize) -> usize {
    const fn face_set(symmetry: Symmetry, slot: usize) -> u8 {
        let [first, second] = Edge::ALL[slot].faces();
        1 << symmetry.face(first).index() | 1 << symmetry.face(second).index()
    }
    let mut image = 0;
    while face_set(Symmetry::IDENTITY, image) != face_set(symmetry, slot) {
        image += 1;
    }
    image
}

/// Moves each lane's edges by its own symmetry, and leaves their colours alone.
///
/// Symmetry number `n` is the product, lowest first, of those whose numbers are the bits of `n`.
#[inline(always)]
pub(super) fn carry<S: Simd>(edges: &mut Edges<S>, symmetry: Plane<S>) {
    unrolled!(FACTOR in [1, 2, 4, 8, 16, 32] {
        let (applies, before) = ((symmetry & FACTOR as u8).simd_eq(FACTOR as u8), *edges);
        unrolled!(SLOT in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] {
            const IMAGE: usize = slot_image(Symmetry::ALL[FACTOR], SLOT);
            edges[IMAGE] = applies.select(before[SLOT], before[IMAGE]);
        });
    });
}

/// The digits of each lane's [`entry`], where the two colours given are taken as 0 and 1.
#[inline(always)]
pub(super) fn digits<S: Simd>(simd: S, edges: &Edges<S>, colours: [Plane<S>; 2]) -> [Plane<S>; 4] {
    // By edges of colour 1 so far, plus four times one less than those of colour 2.
    const AMONG_THE_REST: [u8; 16] = byte_table!(|seen| choose(seen % 4 + seen / 4 + 1, seen % 4 + 1));
    let zero = Plane::<S>::splat(simd, 0);
    let doubled = [colours[0] + colours[0], colours[1] + colours[1]];
    // The places of the four edges of colour 0 rank below 495, so that sum is kept in two bytes.
    let (mut places, mut seen) = ([zero; 2], zero);
    let (mut rest, mut rest_seen) = (zero, zero);
    let mut flips = [zero; 3];
    unrolled!(SLOT in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] {
        let (colour, flip) = (edges[SLOT] & 6, edges[SLOT] & 1);
        let (is_0, is_1) = (colour.simd_eq(doubled[0]), colour.simd_eq(doubled[1]));
        let is_2 = !(is_0 | is_1);
        if SLOT < 11 {
            const TERMS: [u8; 16] = byte_table!(|seen| choose(SLOT, seen % 4 + 1));
            places[SLOT / 10] += is_0.select(look_up(simd, &TERMS, seen), zero);
        } else {
            // The last slot's term is always 330, and the others then add up to less than 165.
            places = [is_0.select(places[0] + places[1] + 90, places[0]), is_0.select(zero + 240, places[1])];
        }
        seen += is_0.select(zero + 1, zero);
        rest += (is_1 & rest_seen.simd_ge(4)).select(look_up(simd, &AMONG_THE_REST, rest_seen - 4), zero);
        rest_seen += is_1.select(zero + 1, zero) + is_2.select(zero + 4, zero);
        flips[0] += is_0.select(flips[0] + flip, zero);
        flips[1] += is_1.select(flips[1] + flip, zero);
        flips[2] += is_2.select(flips[2] + flip, zero);
    });
    // Of each slice's four flips, three are taken relative to the first. The last of all follows from parity, and
    // of the three firsts only the sum counts.
    const fn relative(four: usize) -> usize {
        (if four >= 8 { !four } else { four }) & 7
    }
    let low = look_up(simd, &const { byte_table!(|four| relative(four)) }, flips[0])
        | look_up(simd, &const { byte_table!(|four| relative(four) << 3) }, flips[1])
        | look_up(simd, &const { byte_table!(|four| (relative(four) & 3) << 6) }, flips[2]);
    let firsts = (flips[0] ^ flips[1] ^ flips[2]) >> 3;
    [places[0], places[1], rest + rest + firsts, low]
}

/// The arrangement of the slices times [`FLIPS`], plus the flips.
#[inline(always)]
pub(super) fn entry(digits: [u8; 4]) -> u32 {
    let places = u16::from(digits[0]) + u16::from(digits[1]);
    (u32::from(places) * 140 + u32::from(digits[2])) << 8 | u32::from(digits[3])
}

/// For the flips part of an entry, the byte of the `n`th edge of colour `c` at index `4 * c + n`.
pub(super) fn flipped_slices(flips: usize) -> [u8; 16] {
    let mut fours = [flips & 7, flips >> 3 & 7, flips >> 6 & 3];
    fours[2] |= (flips & 0xff).count_ones() as usize % 2 * 4;
    fours[2] ^= flips / 256 * 15;
    byte_table!(|index| index / 4 * 2 + (fours[index / 4 % 3] >> (3 - index % 4) & 1))
}
