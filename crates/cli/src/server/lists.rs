//! Keeps lists of solutions to a length that many requests can have at once. The library's own limit of a million takes
//! over a gigabyte as JSON.

use std::num::NonZeroUsize;

use quarterturn::{Method, Options, Size, Solutions};

pub const MAX_LISTED: NonZeroUsize = NonZeroUsize::new(10_000).unwrap();

/// Lowers the number of solutions that `options` ask for on a cube of this size, and says whether it had to.
pub fn limit(options: &mut Options, size: Size) -> bool {
    let is_too_long = match options.solutions {
        Some(Solutions::UpTo(count)) => count > MAX_LISTED,
        Some(Solutions::All) => !refuses_all(options, size),
        None => false,
    };
    if is_too_long {
        options.solutions = Some(Solutions::UpTo(MAX_LISTED));
    }
    is_too_long
}

/// Whether the two-phase search itself takes the cube. It would accept a number, so the engine is left to refuse.
fn refuses_all(options: &Options, size: Size) -> bool {
    options.method == Method::TwoPhase && size == Size::Three && !options.needs_goal_search()
}
