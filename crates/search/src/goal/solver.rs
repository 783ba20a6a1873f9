//! All that is kept from one cube to the next for one goal and one set of operators.
//!
//! The goal may lie in several places, and turns of the centres let the cube end in several grips. Each such target is
//! renamed by the symmetry that brings it to a standard form. So a cross on any of six faces is one problem, with one
//! table.

use std::sync::atomic::AtomicU64;

use once_cell::sync::OnceCell;
use quarterturn_cube::{Cube, Face, Move, MoveTable, Permutation, Symmetry};

use super::bounds::Bounds;
use super::detour::Detour;
use super::plan::Plan;
use super::reach::Reach;
use super::{Fetch, Mask, Operator, TableSize};

/// Finds the cheapest ways to any one of some goals. Threads can share it.
pub struct Solver {
    pub(super) targets: Vec<Target>,
    problems: Vec<Problem>,
    /// Whether the operators can solve any cube and leave the centres alone.
    pub(super) reaches_all: bool,
    /// About how many times more nodes each further unit of cost brings.
    pub(super) branching: u64,
    /// The lookups of all its searches.
    pub(super) lookups: AtomicU64,
}

pub(super) struct Target {
    /// Which of the caller's masks it is.
    pub mask: usize,
    /// How the cube has turned in space by the end.
    pub grip: Symmetry,
    problem: usize,
    /// `before * state * after` is the state in the problem's terms.
    before: Permutation,
    after: Permutation,
    /// The caller's number for each of the problem's operators.
    pub operators: Vec<u16>,
}

impl Target {
    pub fn view(&self, state: &Permutation) -> Permutation {
        self.before * *state * self.after
    }
}

/// A goal and operators in their standard form, with what has been made for them so far. One thread makes each
/// part while the others wait, and if that fails the next one tries.
pub(super) struct Problem {
    mask: Mask,
    pub operators: Vec<Operator>,
    memory: usize,
    reach: OnceCell<Reach>,
    small: OnceCell<Bounds>,
    large: OnceCell<Bounds>,
    detour: OnceCell<Detour>,
}

impl Problem {
    pub fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| Reach::new(&self.mask, &self.operators))
    }

    /// The small tables get a quarter of the memory, as does the detour, and the large tables the rest.
    pub fn bounds<E>(&self, size: TableSize, fetch: Fetch<E>) -> Result<&Bounds, E> {
        let plan = |size, share| Plan::new(&self.mask, &self.operators, size, self.memory / share);
        let small = self.small.get_or_try_init(|| Bounds::new(plan(TableSize::Small, 4), None, fetch))?;
        if small.is_exact() || size == TableSize::Small {
            return Ok(self.large.get().unwrap_or(small));
        }
        self.large.get_or_try_init(|| Bounds::new(plan(TableSize::Large, 2), Some(small), fetch))
    }

    pub fn detour<E>(&self, fetch: Fetch<E>) -> Result<&Detour, E> {
        self.detour.get_or_try_init(|| Detour::new(&self.mask, &self.operators, self.memory / 4, fetch))
    }
}

impl Solver {
    /// The most operators: the turns of 15 sets of layers, and those of two opposite faces at once.
    pub const MAX_OPERATORS: usize = 72;

    /// No way that costs more is looked for.
    pub const MAX_COST: usize = 200;

    /// A solver for whichever of `masks` is nearest. The operators are turns, and the inverse of each is among them.
    /// Its tables stay within `memory` bytes, unless even the smallest need more.
    pub fn new(masks: &[Mask], operators: &[Operator], memory: u64) -> Solver {
        assert!((1..=Solver::MAX_OPERATORS).contains(&operators.len()));
        let effects = |renamed: &[(Operator, u16)]| renamed.iter().map(|it| (it.0.permutation, it.0.cost)).collect();
        let forms = Symmetry::ALL.map(|symmetry| renamed(operators, symmetry));
        let keys: [Vec<_>; 48] = forms.each_ref().map(|form| effects(form));
        let least = keys.iter().min();
        let standard: Vec<_> = Symmetry::ALL.into_iter().filter(|it| Some(&keys[it.index()]) == least).collect();

        let (grips, mut targets, mut problems) = (grips(operators), Vec::new(), Vec::<Problem>::new());
        for (index, (mask, &grip)) in
            masks.iter().enumerate().flat_map(|(index, mask)| grips.iter().map(move |grip| (index, (mask, grip))))
        {
            let images = standard.iter().map(|&symmetry| (mask.renamed(grip.then(symmetry)), symmetry));
            let (mask, symmetry) = images.min().expect("one form is the least");
            let (operators, numbers) = forms[symmetry.index()].iter().copied().unzip();
            let problem = problems.iter().position(|problem| problem.mask == mask).unwrap_or_else(|| {
                let (reach, small, large, detour) = Default::default();
                problems.push(Problem { mask, operators, memory: 0, reach, small, large, detour });
                problems.len() - 1
            });
            // Ending in another grip is the same as ending in this one with the colours renamed.
            let (before, after) = (Permutation::from(grip.then(symmetry).inverse()), Permutation::from(symmetry));
            targets.push(Target { mask: index, grip, problem, before, after, operators: numbers });
        }
        let share = usize::try_from(memory).unwrap_or(usize::MAX) / problems.len().max(1);
        problems.iter_mut().for_each(|problem| problem.memory = share);

        let is_free = |face: &Face| {
            let turn = Permutation::from(&Cube::from(Move::ALL[3 * face.index()]));
            operators.iter().any(|operator| operator.permutation == turn)
        };
        let reaches_all = grips.len() == 1 && Face::ALL.into_iter().filter(is_free).count() >= 5;
        let cheapest = operators.iter().map(|operator| operator.cost).min();
        let branching = operators.iter().filter(|operator| Some(operator.cost) == cheapest).count() as u64 * 3 / 4;
        Solver { targets, problems, reaches_all, branching: branching.max(2), lookups: AtomicU64::new(0) }
    }

    pub(super) fn problem(&self, target: &Target) -> &Problem {
        &self.problems[target.problem]
    }

    /// Fetches every table that a proof might come to use.
    pub fn load_all<E>(&self, fetch: Fetch<E>) -> Result<(), E> {
        self.problems.iter().try_for_each(|problem| problem.bounds(TableSize::Large, fetch).map(drop))
    }

    /// The lookups of all its searches so far.
    pub fn lookups(&self) -> u64 {
        self.lookups.load(std::sync::atomic::Ordering::Relaxed)
    }

    /// A state that the operators reach from `state`, on which this one of the masks holds in the first grip, if one is
    /// found quickly. States that look alike to the mask get the same operators. So a uniformly random member of the
    /// operators' group gives a uniformly random one of the members on which the mask holds.
    pub fn finish(&self, state: &Permutation, mask: usize) -> Option<Permutation> {
        let target = self.targets.iter().find(|target| target.mask == mask)?;
        let finished = self.problem(target).reach().finish(&target.view(state)).ok()??;
        Some(target.before.inverse() * finished * target.after.inverse())
    }
}

/// The operators under `symmetry`, sorted, each with its place in the list.
fn renamed(operators: &[Operator], symmetry: Symmetry) -> Vec<(Operator, u16)> {
    let rename = |operator: &Operator| Operator { permutation: operator.permutation.conjugate(symmetry), ..*operator };
    let mut renamed: Vec<_> = operators.iter().map(rename).zip(0..).collect();
    renamed.sort_unstable();
    renamed
}

/// The rotations that the operators can give the centres, the identity first.
fn grips(operators: &[Operator]) -> Vec<Symmetry> {
    let turns: Vec<_> = operators.iter().filter_map(|operator| operator.permutation.grip()).collect();
    let table = MoveTable::new(Symmetry::IDENTITY, &turns, |grip, &turn| grip.then(turn), Symmetry::ALL.len());
    table.expect("there are no more symmetries").values
}
