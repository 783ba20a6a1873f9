//! Values that are worked out at their first use and kept for the life of the process.

use std::ops::Deref;

pub use once_cell::race::OnceBox;

/// A `static` that is computed at its first use. [`OnceBox`] is the same for one that takes arguments.
///
/// No thread ever waits for another: those that come at once each compute the value, and the first to finish wins.
/// With the standard library's `LazyLock`, the child of a `fork` would wait for ever on a value that another of its
/// parent's threads had begun.
pub struct Constant<T>(OnceBox<T>, fn() -> T);

impl<T> Constant<T> {
    /// The value that `compute` gives, which must be the same each time.
    pub const fn new(compute: fn() -> T) -> Constant<T> {
        Constant(OnceBox::new(), compute)
    }
}

impl<T> Deref for Constant<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.get_or_init(|| Box::new(self.1()))
    }
}
