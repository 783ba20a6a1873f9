//! Vector instructions, chosen at run time, and the other things that the processor must be told directly.
//!
//! A function that is generic over [`fearless_simd::Simd`] gets the level's instructions only where it is inlined into
//! [`with_simd!`], so such functions are `#[inline(always)]` and use loops where closures might stay out of line.

mod cube;
mod memory;
pub(crate) mod planes;

use fearless_simd::Level;

pub(crate) use cube::{Packed, Vector};
pub(crate) use memory::{as_atomic, as_atomic_wide, prefetch, prefetch_once};

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel {
    name: &'static str,
    pub(crate) level: Level,
}

impl SimdLevel {
    /// The levels that this processor has, fastest first. The last is `portable`: 128-bit vectors, as on ARM.
    pub fn available() -> Vec<SimdLevel> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", best.as_avx512().map(fearless_simd::Simd::level)),
            ("avx2", best.as_avx2().map(fearless_simd::Simd::level)),
            ("portable", Some(best.as_sse4_2().map_or(best, fearless_simd::Simd::level))),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [("portable", Some(best))];
        levels.into_iter().filter_map(|(name, level)| Some(SimdLevel { name, level: level? })).collect()
    }

    /// `avx512`, `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl Default for SimdLevel {
    /// The fastest level that this processor has.
    fn default() -> SimdLevel {
        SimdLevel::available()[0]
    }
}

/// Evaluates the body, compiled for the given [`SimdLevel`], with the level's token bound to the given name.
macro_rules! with_simd {
    ($level:expr, $simd:ident => $body:expr) => {
        fearless_simd::dispatch!($level.level, $simd => $body)
    };
}
pub(crate) use with_simd;
