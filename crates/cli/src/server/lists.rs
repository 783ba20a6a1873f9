//! Keeps lists of solutions to a length that many requests can have at once. The library's own limit of a million takes
//! over a gigabyte as JSON.

use std::num::NonZeroUsize;

use quarterturn::{Options, Size, Solutions};

pub const MAX_LISTED: NonZeroUsize = NonZeroUsize::new(10_000).unwrap();

/// Lowers the number of solutions that `options` ask for on a cube of this size, and says whether it had to.
pub fn limit(options: &mut Options, size: Size) -> bool {
    let is_too_long = match options.solutions {
        Some(Solutions::UpTo(count)) => count > MAX_LISTED,
        // Two-phase would accept a number, so the engine is left to refuse.
        Some(Solutions::All) => !options.runs_two_phase(size),
        None => false,
    };
    if is_too_long {
        options.solutions = Some(Solutions::UpTo(MAX_LISTED));
    }
    is_too_long
}
