//! The optimal solver: IDA* from both ends of the solution. `docs/optimal.md` explains it and proves each rule.
//!
//! Its bound is the distance to the subgroup K = ⟨U2, D2, R2, L2, F2, B2, U D', R L', F B'⟩, looked up for a cube and
//! for its inverse. A cube's coset of K is described by `corners` and `edges`, `layout` says where that lies in the
//! table, `build` fills the table and `probes` reads it. `expand` searches the `jobs` that `search` hands out.

mod blocks;
mod build;
mod corners;
mod edges;
mod expand;
mod jobs;
mod layout;
mod neighbours;
mod node;
mod plan;
mod probes;
mod search;
#[cfg(test)]
mod tests;

pub use layout::{Layout, Tables};
pub use search::{Iteration, Search};
