//! Phase 2: the shortest way to solve each ending of phase 1 within H, if it is short enough.

use fearless_simd::Simd;

use super::PHASE2_MOVES;
use super::node::Node;
use super::tables::Tables;
use crate::filter::Place;
use crate::move_set::{MAY_FOLLOW, bits, same_face};
use crate::simd::{MOVES, Packed, prefetch};

/// Lookups in flight at once.
const BATCH: usize = 256;

/// Phase 2 goes this far, past the end of its table if need be. A longer one costs more than another phase 1.
const LONGEST: usize = 11;

/// For solutions of up to this length, phase 2 goes as far as it must, so that none is missed.
pub(super) const COMPLETE_UP_TO: usize = 14;

pub(super) struct Phase2<'a> {
    tables: Tables<'a>,
    turns: &'static [Packed; 18],
    /// Nodes in H that are still to be tried.
    pub stack: Vec<Node>,
    batch: Vec<Node>,
    places: Vec<Place>,
    pub lookups: u64,
}

impl<'a> Phase2<'a> {
    pub fn new(tables: Tables<'a>) -> Self {
        let (stack, batch) = (Vec::with_capacity(BATCH), Vec::with_capacity(BATCH));
        Phase2 { tables, turns: &MOVES, stack, batch, places: Vec::with_capacity(BATCH), lookups: 0 }
    }

    pub fn has_full_batch(&self) -> bool {
        self.stack.len() >= BATCH
    }

    /// The greatest length of a whole solution that is sought after a phase 1 of `round` moves.
    pub fn reach(round: u8) -> usize {
        COMPLETE_UP_TO.max(usize::from(round) + LONGEST)
    }

    /// Tries a batch of nodes. Returns the one with the shortest solution of fewer than `bound` moves in all, and the
    /// moves that finish it. If `first_will_do`, it is the first such node instead.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, mut bound: usize, first_will_do: bool) -> Option<(Node, Vec<u8>)> {
        let (ball, cells) = (self.tables.layout.phase2_ball(&self.tables.keys), self.tables.phase2);
        let radius = ball.regions.radius;
        self.batch.clear();
        self.batch.extend(self.stack.drain(self.stack.len().saturating_sub(BATCH)..));
        self.places.clear();
        for node in &self.batch {
            let left = bound.saturating_sub(usize::from(node.made) + 1);
            self.places.push(ball.place(simd, node.cube.load(simd), left.min(radius)));
        }
        for place in &self.places {
            prefetch(cells, place.cell as usize);
        }
        self.lookups += self.batch.len() as u64;

        let mut best = None;
        for index in 0..self.batch.len() {
            let node = self.batch[index];
            let made = usize::from(node.made);
            if self.places[index].find(cells).is_some()
                && made < bound
                && let Some(finish) =
                    ball.solve(simd, cells, &node.cube, (bound - made - 1).min(radius), &mut self.lookups)
            {
                bound = made + finish.len();
                best = Some((node, finish));
                if first_will_do {
                    break;
                }
            }
            if bound > made + radius + 1 {
                // Phase 1 ends with a move from outside H, which the opposite face may follow in either order.
                let last = node.last_move();
                let allowed =
                    if PHASE2_MOVES >> last & 1 == 1 { MAY_FOLLOW[usize::from(last)] } else { !same_face(last) };
                for turn in bits(PHASE2_MOVES & allowed) {
                    self.stack.push(node.child(turn as u8, (node.cube.load(simd) * &self.turns[turn]).store()));
                }
            }
        }
        best
    }
}
