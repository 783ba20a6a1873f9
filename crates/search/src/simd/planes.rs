//! Many cubes side by side: a *plane* is a vector that holds the same byte of each of them.
//!
//! In this form a step of a calculation costs one instruction for 16 to 64 cubes, and needs nothing but byte
//! arithmetic, selection and lookups in tables of 16 entries, which every SIMD level has.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

/// The most cubes that a plane holds at any level. Buffers come in multiples of this.
pub(crate) const MAX_LANES: usize = 64;

pub(crate) type Plane<S> = <S as Simd>::u8s;

/// A table for [`look_up`], from an expression of the index.
macro_rules! byte_table {
    (|$index:ident| $entry:expr) => {{
        let (mut table, mut $index) = ([0u8; 16], 0usize);
        while $index < 16 {
            table[$index] = $entry as u8;
            $index += 1;
        }
        table
    }};
}
pub(crate) use byte_table;

/// Repeats the body for each listed value as a constant, so that arrays of planes can stay in registers.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),+] $body:block) => {
        $({
            const $name: usize = $value;
            $body
        })+
    };
}
pub(crate) use unrolled;

/// `table[index]` in each lane. A lane whose index is 16 or more gets an unspecified value.
#[inline(always)]
pub(crate) fn look_up<S: Simd>(simd: S, table: &[u8; 16], index: Plane<S>) -> Plane<S> {
    Plane::<S>::block_splat(u8x16::load_array_ref(simd, table)).swizzle_dyn_within_blocks(index)
}

/// A bit for each of the first `count` lanes, of which there is at least one.
#[inline(always)]
pub(crate) fn lanes_below(count: usize) -> u64 {
    u64::MAX >> MAX_LANES.saturating_sub(count)
}

/// The plane whose first lane is `bytes[first]`.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, bytes: &[u8], first: usize) -> Plane<S> {
    Plane::<S>::from_slice(simd, &bytes[first..][..Plane::<S>::LEN])
}

#[inline(always)]
pub(crate) fn store<S: Simd>(plane: Plane<S>, bytes: &mut [u8], first: usize) {
    plane.store_slice(&mut bytes[first..][..Plane::<S>::LEN]);
}

/// The planes of the records from `first` on. `N` is 8 or 16.
#[inline(always)]
pub(crate) fn transpose<S: Simd, const N: usize>(simd: S, records: &[[u8; N]], first: usize) -> [Plane<S>; N] {
    let bytes = records[first..][..Plane::<S>::LEN].as_flattened();
    let mut planes = [Plane::<S>::splat(simd, 0); N];
    for (index, plane) in planes.iter_mut().enumerate() {
        *plane = load(simd, bytes, index * Plane::<S>::LEN);
    }
    // Sorting the even bytes before the odd ones moves one bit of a byte's place in its record to the top.
    unrolled!(ROUND in [0, 1, 2, 3] {
        if 1 << ROUND < N {
            let before = planes;
            unrolled!(PAIR in [0, 1, 2, 3, 4, 5, 6, 7] {
                if PAIR < N / 2 {
                    (planes[PAIR % N], planes[(PAIR + N / 2) % N]) = before[2 * PAIR % N].deinterleave(before[(2 * PAIR + 1) % N]);
                }
            });
        }
    });
    planes
}
