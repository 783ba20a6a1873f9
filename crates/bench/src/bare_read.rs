//! The floor under the time of a lookup: random reads of a large array, prefetched, with no other work.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use quarterturn_tables::Table;

/// Prefetches overlap best when they are issued together, with their addresses already computed.
const BURST: usize = 64;
const BURSTS_PER_ROUND: usize = 1 << 16;
const ROUNDS: usize = 5;

/// The seconds per read in each of a few rounds, over `bytes` of the same kind of memory that tables use.
pub fn seconds(bytes: u64) -> Result<Vec<f64>> {
    let mut array = Table::zeroed(bytes.try_into()?)?;
    // Pages that were never written all share one page of zeros, which stays in the cache.
    array.fill(1);
    let (array, mut state) = (black_box(&*array), 0);
    Ok((0..ROUNDS).map(|_| round(array, &mut state)).collect())
}

/// Each burst is read after the next one has been asked for.
fn round(array: &[u8], state: &mut u64) -> f64 {
    let (started, mut sum, mut asked) = (Instant::now(), 0u8, [0; BURST]);
    for _ in 0..BURSTS_PER_ROUND {
        let places: [usize; BURST] = std::array::from_fn(|_| {
            // Knuth's linear congruential generator, whose high bits are scaled to the array.
            *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            ((u128::from(*state) * array.len() as u128) >> 64) as usize
        });
        for &place in black_box(&places) {
            prefetch(array.as_ptr().wrapping_add(place));
        }
        sum = asked.iter().fold(sum, |sum, &place| sum.wrapping_add(array[place]));
        asked = places;
    }
    black_box(sum);
    started.elapsed().as_secs_f64() / (BURSTS_PER_ROUND * BURST) as f64
}

#[allow(unsafe_code)]
#[inline(always)]
fn prefetch(address: *const u8) {
    // SAFETY: a prefetch is only a hint. It never faults and changes nothing that a program can see, for any address.
    unsafe {
        cfg_select! {
            target_arch = "x86_64" => std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0),
            target_arch = "aarch64" => std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack)),
            _ => drop(address),
        }
    }
}
