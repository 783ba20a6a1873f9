//! Whether some operators can reach a goal at all, found by group theory and not by search.
//!
//! A stabiliser chain fills the slots one by one, and never disturbs those that it has filled. Where the goal wants one
//! particular piece there is no choice, so for a whole cube this is plain sifting. Where several pieces would do, each
//! is tried in turn.

use quarterturn_cube::{Chain, Facelet, Permutation};

use super::{Marks, Mask, Operator, Piece, PieceSet};
use crate::move_set::bits;

/// The most choices that are tried. Only many interchangeable pieces that fail at the last of them need more.
const MAX_TRIES: usize = 5000;

/// Too many choices had to be tried.
pub(super) struct Undecided;

pub(super) struct Reach {
    mask: Mask,
    chain: Chain,
    /// How many links it takes to fill every corner slot.
    corners_done: usize,
}

impl Reach {
    pub fn new(mask: &Mask, operators: &[Operator]) -> Reach {
        // The slots that leave the least choice come first.
        let mut slots: Vec<Piece> = PieceSet::ALL.iter().collect();
        slots.sort_by_key(|&slot| (slot.sides() > 1, mask.alike(slot).len()));
        let corners_done = slots.iter().rposition(|slot| slot.sides() == 3).map_or(0, |last| last + 1);
        let generators: Vec<_> = operators.iter().map(|operator| operator.permutation).collect();
        Reach { mask: *mask, chain: Chain::with_base(&generators, slots.into_iter().map(Piece::home)), corners_done }
    }

    /// The state after some operators that reach the goal. Which ones depends only on what the goal can see of `state`.
    pub fn finish(&self, state: &Permutation) -> Result<Option<Permutation>, Undecided> {
        self.fill_from(0, state, &mut { MAX_TRIES })
    }

    fn fill_from(&self, link: usize, state: &Permutation, tries: &mut usize) -> Result<Option<Permutation>, Undecided> {
        if link == self.corners_done && self.mask.corner_planes && !Marks::CornerPlanes.are_home(state) {
            return Ok(None);
        }
        let Some((home, ways_home)) = self.chain.link(link) else { return Ok(Some(*state)) };
        let suitable = Facelet::ALL.into_iter().filter(|&sticker| self.mask.class(sticker) == self.mask.class(home));
        let places = suitable.fold(0u64, |places, sticker| places | 1 << state.image(sticker).index());
        for way in bits(places).filter_map(|place| ways_home[place].as_ref()) {
            *tries = tries.checked_sub(1).ok_or(Undecided)?;
            if let Some(finished) = self.fill_from(link + 1, &(*state * *way), tries)? {
                return Ok(Some(finished));
            }
        }
        Ok(None)
    }
}
