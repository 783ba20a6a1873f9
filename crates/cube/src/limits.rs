//! Bounds on what is read. Beyond them a text is refused at once.

/// The longest text for one cube or one algorithm, in bytes.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// The deepest nesting of brackets.
pub const MAX_NESTING: usize = 64;

/// The most moves that a text may expand to.
pub const MAX_MOVES: usize = 1_000_000;

/// The most generators in one list.
pub const MAX_GENERATORS: usize = 256;
