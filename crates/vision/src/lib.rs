//! Pictures in and out, as pixels and bytes in memory.

pub mod draw;
pub mod scan;
mod threads;
