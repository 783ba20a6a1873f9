//! All that the search knows of a [`Mode`]: which steps may come next, and how a table cell names a set of them.

use std::array;

use quarterturn_cube::constant::OnceBox;
use quarterturn_cube::{Axis, Face, Move};

use super::keys::SYMMETRIES;
use super::layout::{Mode, Tuning};
use crate::move_set::bits;
use crate::steps::{NO_STEP, SLOTS, StepSet, Steps, about_axis_of, step_of, steps_where, turns};

/// The part of a phase 1 cell that names steps.
pub(super) const CODE_BITS: u32 = 18;

pub(super) struct Rules {
    pub mode: Mode,
    pub tuning: &'static Tuning,
    pub steps: Steps,
    /// The steps that generate H.
    pub inside: Steps,
    /// The other steps.
    pub outside: StepSet,
    /// [`Steps::beside`] of each step.
    pub beside: [StepSet; SLOTS],
    pub inverses: [u8; SLOTS],
    /// For each step and symmetry, the bits of a cell that stand for the step's image.
    pub codes: [[u32; SYMMETRIES]; SLOTS],
    /// For each symmetry, six bits of a cell at a time, the steps whose codes need no other bit of those six.
    decoder: [[[StepSet; 64]; 3]; SYMMETRIES],
    /// See [`Rules::next`].
    next: [[[StepSet; SLOTS]; 3]; 2],
    /// By what the last pre-moves about one axis come to, the half turns that change them at no cost.
    twins: [Vec<u8>; SLOTS],
    /// What two steps in a row come to if they are about one axis, and otherwise the second.
    joined: [[u8; SLOTS]; SLOTS],
}

impl Mode {
    pub(super) fn rules(self) -> &'static Rules {
        static RULES: [OnceBox<Rules>; Mode::ALL.len()] = [const { OnceBox::new() }; _];
        RULES[self.index()].get_or_init(|| Box::new(Rules::new(self)))
    }
}

impl Rules {
    fn new(mode: Mode) -> Rules {
        let steps = Steps::new(mode.metric, mode.five_faces.then_some(Face::B));
        let stays = |turn: &Move| turn.axis() == Axis::UpDown || turn.is_half_turn();
        let outside = steps.all & !steps_where(|turns| turns.iter().all(stays));
        let join = |first: u8, second: u8| step_of(turns(first).iter().chain(turns(second)).copied());

        let twins: [Vec<u8>; SLOTS] = array::from_fn(|step| {
            let Some(turn) = turns(step as u8).first() else { return Vec::new() };
            let [near, far] = turn.axis().faces().map(|face| 3 * face as u8 + 1);
            let cost = |step| mode.metric.length(turns(step));
            let is_allowed = |half: u8| turns(half).iter().all(|turn| steps.all >> turn.index() & 1 == 1);
            let is_free = |&half: &u8| is_allowed(half) && cost(join(half, step as u8)) == cost(step as u8);
            [far, near, join(near, far)].into_iter().filter(is_free).collect()
        });
        // Phase 1 cannot tell twins apart. It searches the first of them and hands all to phase 2.
        let is_first_twin = |&step: &usize| twins[step].iter().all(|&half| usize::from(join(half, step as u8)) > step);
        let last_premoves = bits(outside).filter(is_first_twin).map(|step| 1 << step).sum();
        let next = [outside, last_premoves].map(|endings: StepSet| {
            [steps.within(1), steps.doubles, 0].map(|last| {
                array::from_fn(|before| {
                    // Any step of H beside phase 2 belongs to phase 2, even behind a turn of the opposite face.
                    let hidden = if endings >> before & 1 == 1 { 0 } else { about_axis_of(before as u8) };
                    let affordable = if last == steps.within(1) { last } else { steps.all };
                    steps.after(before as u8) & affordable & (!last | endings & !hidden)
                })
            })
        });

        let (plain, mut codes) = (plain_codes(steps.all), [[0; SYMMETRIES]; SLOTS]);
        let mut decoder = [[[steps.all; 64]; 3]; SYMMETRIES];
        for (index, symmetry) in mode.symmetries().iter().enumerate() {
            let mut users = [0; CODE_BITS as usize];
            for step in bits(steps.all) {
                let image = step_of(turns(step as u8).iter().map(|&turn| symmetry.turn(turn)));
                codes[step][index] = plain[usize::from(image)];
                bits(codes[step][index]).for_each(|bit| users[bit] |= 1 << step);
            }
            for (part, sets) in decoder[index].iter_mut().enumerate() {
                for cell in (0..63usize).rev() {
                    let missing = cell.trailing_ones() as usize;
                    sets[cell] = sets[cell | 1 << missing] & !users[6 * part + missing];
                }
            }
        }

        Rules {
            mode,
            tuning: mode.tuning(),
            inside: steps.among(!outside),
            outside,
            beside: array::from_fn(|step| steps.beside(step as u8)),
            inverses: array::from_fn(|step| step_of(turns(step as u8).iter().map(|turn| turn.inverse()))),
            codes,
            decoder,
            next,
            twins,
            joined: array::from_fn(|before| {
                let same_axis = about_axis_of(before as u8);
                array::from_fn(
                    |last| if same_axis >> last & 1 == 1 { join(before as u8, last as u8) } else { last as u8 },
                )
            }),
            steps,
        }
    }

    /// The steps that may follow `last` when the moves of phase 1, or its pre-moves, must cost `left` more.
    #[inline(always)]
    pub fn next(&self, premoves: bool, left: u8, last: u8) -> StepSet {
        self.next[usize::from(premoves)][usize::from(left.wrapping_sub(1).min(2))][usize::from(last) % SLOTS]
    }

    /// The half turns that merge at no cost into pre-moves that end with these two steps.
    #[inline(always)]
    pub fn twins(&self, before: u8, last: u8) -> &[u8] {
        &self.twins[usize::from(self.joined[usize::from(before) % SLOTS][usize::from(last) % SLOTS]) % SLOTS]
    }

    /// The steps on a cube that `cell`, which belongs to its image under `symmetry`, may hold.
    #[inline(always)]
    pub fn decode(&self, symmetry: usize, cell: u32) -> StepSet {
        let [low, middle, high] = &self.decoder[symmetry % SYMMETRIES];
        low[cell as usize & 63] & middle[cell as usize >> 6 & 63] & high[cell as usize >> 12 & 63]
    }
}

/// The bits that stand for each step. Face turns alone get one each. With pairs there are too many steps for that, so
/// each gets three bits, of which it shares at most one with any other. A cell with one or two steps then still names
/// exactly those, and a fuller one a few more.
fn plain_codes(steps: StepSet) -> Vec<u32> {
    if steps >> CODE_BITS == 0 {
        return (0..CODE_BITS).map(|bit| 1 << bit).collect();
    }
    // The differences within these triples are all distinct modulo 19, so their shifts are a Steiner triple system.
    let shifts = |shift: u32| {
        [[0, 1, 4], [0, 2, 9], [0, 5, 11]].map(|triple| triple.map(|bit: u32| 1u32 << ((bit + shift) % 19)))
    };
    let triples = (0..19).flat_map(shifts).map(|bits: [u32; 3]| bits.iter().sum());
    triples.filter(|code| code >> CODE_BITS == 0).take(NO_STEP.into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_with_two_steps_names_exactly_those() {
        for mode in Mode::ALL {
            let rules = mode.rules();
            for (first, second) in bits(rules.steps.all).flat_map(|a| bits(rules.steps.all).map(move |b| (a, b))) {
                for symmetry in 0..mode.symmetries().len() {
                    let cell = rules.codes[first][symmetry] | rules.codes[second][symmetry];
                    assert_eq!(rules.decode(symmetry, cell), 1 << first | 1 << second, "{mode:?}");
                }
            }
        }
    }
}
