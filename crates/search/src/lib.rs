//! The solvers: [`two_phase`] finds a short solution at once, and [`optimal`] proves a shortest one.
//!
//! Both are bound by reads from tables that no cache holds, so both work on many nodes at a time: compute all their
//! addresses, prefetch them together, then read. Each is written once, generic over the [`SimdLevel`].
//!
//! [`pocket`] solves the 2×2×2 from one small table, and [`centres`] helps with those of a picture cube.
//! [`textbook`] has the classic searches, to learn from and to measure the others against.
//!
//! [`goal`] finds the shortest ways to a partial goal, or within a set of moves.
//!
//! This crate touches no files. A table's layout says how many bytes it needs and fills them; the caller keeps them.

mod ball;
pub mod centres;
mod control;
mod filter;
pub mod goal;
mod move_set;
pub mod optimal;
pub mod pocket;
mod simd;
mod steps;
#[cfg(test)]
mod testing;
pub mod textbook;
pub mod two_phase;

pub use control::{Cancel, Control, Crew, Stopped};
pub use move_set::bits;
pub use simd::SimdLevel;
