//! Phase 2: the shortest way to solve each ending of phase 1 within H, if it is short enough.

use fearless_simd::Simd;

use super::PHASE2_MOVES;
use super::node::Node;
use super::tables::Tables;
use crate::filter::{Marks, Place};
use crate::move_set::{MAY_FOLLOW, NO_MOVE, bits, same_face};
use crate::simd::{MOVES, Packed, Vector, prefetch};

/// Lookups in flight at once.
const BATCH: usize = 256;

/// Phase 2 goes this far beyond its table by trying every move. A longer one costs more than another phase 1.
const BLIND_MOVES: usize = 1;

/// For solutions of up to this length, phase 2 goes as far as it must, so that none is missed.
pub(super) const COMPLETE_UP_TO: usize = 14;

pub(super) struct Phase2<'a> {
    tables: Tables<'a>,
    turns: &'static [Packed; 19],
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
    pub fn reach(&self, round: u8) -> usize {
        COMPLETE_UP_TO.max(usize::from(round) + self.tables.layout.phase2.radius + BLIND_MOVES)
    }

    /// Tries a batch of nodes. Returns the one with the shortest solution of fewer than `bound` moves in all, and the
    /// moves that finish it. If `first_will_do`, it is the first such node instead.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, mut bound: usize, first_will_do: bool) -> Option<(Node, Vec<u8>)> {
        let radius = self.tables.layout.phase2.radius;
        self.batch.clear();
        self.batch.extend(self.stack.drain(self.stack.len().saturating_sub(BATCH)..));
        self.places.clear();
        for node in &self.batch {
            let left = bound.saturating_sub(usize::from(node.made) + 1);
            self.places.push(self.place(simd, node.cube.load(simd), left.min(radius)));
        }
        for place in &self.places {
            prefetch(self.tables.phase2, place.cell as usize);
        }
        self.lookups += self.batch.len() as u64;

        let mut best = None;
        for index in 0..self.batch.len() {
            let node = self.batch[index];
            let made = usize::from(node.made);
            if self.places[index].find(self.tables.phase2).is_some()
                && made < bound
                && let Some(finish) = self.shortest_finish(simd, &node.cube, (bound - made - 1).min(radius))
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

    #[inline(always)]
    fn place<S: Simd>(&self, simd: S, cube: Vector<S>, within: usize) -> Place {
        self.tables.layout.phase2.place(within, self.tables.keys.phase2(simd, cube), &Marks::WHOLE_CELL)
    }

    /// A shortest solution of `cube` within H, if it has at most `most` moves, which the table must cover.
    #[inline(always)]
    fn shortest_finish<S: Simd>(&mut self, simd: S, cube: &Packed, most: usize) -> Option<Vec<u8>> {
        let (regions, cells) = (&self.tables.layout.phase2, self.tables.phase2);
        let hash = self.tables.keys.phase2(simd, cube.load(simd));
        let mut least = most + 1;
        while least > 0 && regions.place(least - 1, hash, &Marks::WHOLE_CELL).find(cells).is_some() {
            least -= 1;
        }
        for length in least..most + 1 {
            let mut stack = vec![(*cube, 0u64, length, NO_MOVE)];
            while let Some((cube, path, left, last)) = stack.pop() {
                if left == 0 {
                    if cube.load(simd).is_solved() {
                        return Some((0..length).rev().map(|step| (path >> (5 * step)) as u8 & 31).collect());
                    }
                    continue;
                }
                let (moves, mut places) = (PHASE2_MOVES & MAY_FOLLOW[usize::from(last)], [Place::default(); 18]);
                for turn in bits(moves) {
                    places[turn] = self.place(simd, cube.load(simd) * &self.turns[turn], left - 1);
                    prefetch(cells, places[turn].cell as usize);
                    self.lookups += 1;
                }
                for turn in bits(moves) {
                    if places[turn].find(cells).is_some() {
                        let child = (cube.load(simd) * &self.turns[turn]).store();
                        stack.push((child, path << 5 | turn as u64, left - 1, turn as u8));
                    }
                }
            }
        }
        None
    }
}
