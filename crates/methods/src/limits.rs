//! Bounds on a method file. Beyond them it is refused.

/// The longest file, in bytes.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// The most stages.
pub const MAX_STAGES: usize = 32;

/// The most algorithms in a stage, counting each copy.
pub const MAX_ALGORITHMS: usize = 5000;

/// The most turns in an algorithm.
pub const MAX_ALGORITHM_TURNS: usize = 200;

/// The most parts in a stage that takes them in any order.
pub const MAX_UNORDERED_PARTS: usize = 6;

/// The most entries in a method's tables, each counted once for every turn or algorithm of its stage.
pub const MAX_TABLE_WORK: usize = 1 << 30;
