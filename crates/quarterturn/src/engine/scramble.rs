//! Scrambles: uniformly random states, also with a goal already done or within a set of moves, and random moves.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow::{self, Break};
use std::time::SystemTime;
use std::{iter, process};

use quarterturn_cube::{
    Algorithm, Cube, Face, Metric, Palette, Permutation, Size, State, Symmetry, random_choices, random_members,
};
use quarterturn_search::goal::Solver;

use super::Engine;
use crate::record::{Field, Record, Value};
use crate::{FirstColour, Mismatch, MoveSet, Options, OptionsError, SolveError};

/// Which scrambles to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scrambles {
    /// How many.
    pub count: usize,
    /// The same seed gives the same cubes on every machine.
    pub seed: u64,
    /// The size of the cube.
    pub size: Size,
    /// This many random moves, in place of a uniformly random state.
    pub length: Option<usize>,
    /// Only those of [`Scrambles::OPTIONS`] count: the goal that is done already, its colour, and the moves to stay in.
    pub options: Options,
}

impl Scrambles {
    /// The names of the options that bear on a scramble.
    pub const OPTIONS: [&str; 3] = ["goal", "moves", "first-colour"];

    /// The greatest [`Scrambles::length`].
    pub const MAX_LENGTH: usize = 100_000;

    /// Uniformly random states of the 3×3×3.
    pub fn new(count: usize, seed: u64) -> Scrambles {
        Scrambles { count, seed, size: Size::Three, length: None, options: Options::default() }
    }

    /// Another seed at each call, also in the children of a `fork`. It is no secret.
    pub fn fresh_seed() -> u64 {
        // A forked child goes on with its parent's keys.
        RandomState::new().hash_one((process::id(), SystemTime::now()))
    }

    /// Checks that the choices go together. Making the scrambles does this too.
    pub fn validate(&self) -> Result<(), SolveError> {
        self.options.validate()?;
        if self.size != Size::Three && !self.is_unrestricted() {
            Err(Mismatch::Option { size: self.size, option: "a goal or a set of moves".into() }.into())
        } else if self.length.is_some_and(|length| length > Scrambles::MAX_LENGTH) {
            Err(OptionsError::LongScramble.into())
        } else if self.length.is_some() && self.options.goal.is_some() {
            Err(OptionsError::ScrambleLength.into())
        } else if let Some((length, most)) =
            self.length.zip(self.most_unmerged()).filter(|(length, most)| length > most)
        {
            let reason = format!(
                "make a scramble of {length} moves: they turn about one axis, so any more than {most} would merge"
            );
            Err(SolveError::OutOfReach { moves: self.options.moves, reason })
        } else {
            Ok(())
        }
    }

    /// If all the moves turn about one axis, the most of them in a row of which no two merge.
    fn most_unmerged(&self) -> Option<usize> {
        let operators = self.options.moves.operators(Metric::Htm).1;
        let layers: BTreeSet<_> = operators.iter().filter_map(|operator| operator.layers).collect();
        (layers.first()?.0 == layers.last()?.0).then_some(layers.len())
    }

    fn is_unrestricted(&self) -> bool {
        self.options.goal.is_none() && self.options.moves == MoveSet::ALL_FACES
    }

    fn random_moves(&self, length: usize) -> Box<dyn Iterator<Item = Scramble>> {
        let size = self.size;
        if self.is_unrestricted() {
            return Box::new(size.random_moves(length, self.seed).map(move |moves| Scramble {
                state: State::solved(size).after(&moves),
                moves: moves.iter().copied().collect(),
            }));
        }
        let (turns, operators) = self.options.moves.operators(Metric::Htm);
        let layers = operators.iter().filter_map(|operator| operator.layers).collect();
        Box::new(random_choices(layers, length, self.seed).map(move |choices| {
            let moves: Algorithm = choices.into_iter().map(|choice| turns[choice][0]).collect();
            Scramble { state: State::new(size, &moves.apply(&Cube::SOLVED)), moves }
        }))
    }
}

/// Moves, and the state that they make of a solved cube.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scramble {
    /// The moves.
    pub moves: Algorithm,
    /// The state, in the grip that they end in.
    pub state: State,
}

impl Record for Scramble {
    fn with_fields<T>(&self, read: impl FnOnce(&[Field]) -> T) -> T {
        read(&[("scramble", Value::Text(&self.moves)), ("cube", Value::Text(&self.state))])
    }
}

impl Engine {
    /// Makes scrambles and hands them to `sink`, until it breaks.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use quarterturn::{Engine, Goal, Scrambles, Settings};
    ///
    /// // Last layers that R and U can solve.
    /// let (mut request, two_layers) = (Scrambles::new(3, 7), "f2l".parse::<Goal>()?);
    /// request.options = request.options.with_goal(two_layers.clone()).with_moves("R,U".parse()?);
    /// Engine::new(Settings::default().with_cache(None)).scramble(&request, |scramble| {
    ///     assert!(two_layers.holds(scramble.state.cube()));
    ///     ControlFlow::Continue(())
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scramble(
        &self,
        request: &Scrambles,
        mut sink: impl FnMut(Scramble) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        request.validate()?;
        let (cancel, mut outcome) = (&self.shelf.settings.cancel, Ok(()));
        if let Some(length) = request.length {
            _ = request
                .random_moves(length)
                .take(request.count)
                .take_while(|_| !cancel.is_cancelled())
                .try_for_each(sink);
        } else {
            let mut options = Options::default().with_moves(request.options.moves);
            // A scramble need not be proven the shortest.
            options.max_length = options.needs_goal_search().then_some(Solver::MAX_COST);
            // Zipped with a range, so that the batch learns the count.
            let states = (0..request.count).zip(self.random_states(request)).map(|(_, state)| (state, Some(state)));
            self.solve_each(states, &options, |state, solution| match solution.expect("every cube is searched") {
                Ok(solution) => sink(Scramble { moves: solution.turns().inverse(), state }),
                Err(error) => {
                    outcome = Err(error);
                    Break(())
                }
            });
        }
        if cancel.is_cancelled() { Err(SolveError::Cancelled) } else { outcome }
    }

    fn random_states(&self, request: &Scrambles) -> Box<dyn Iterator<Item = State> + Send> {
        let Scrambles { seed, size, options, .. } = request;
        if request.is_unrestricted() {
            return Box::new(size.random_states(*seed));
        }
        let generators: Vec<_> = options.moves.operators(Metric::Htm).1.iter().map(|it| it.permutation).collect();
        let mut members = random_members(&generators, *seed);
        let state = |member: Permutation| State::new(Size::Three, &member.cube().expect("moves make it"));
        if options.goal.is_none() {
            return Box::new(members.map(state));
        }
        let aim = self.shelf.aim(options, &Palette::STANDARD);
        let places = if options.first_colour == FirstColour::Any { aim.placements.len() } else { 1 };
        let quarters = [Face::U, Face::R].map(|face| Permutation::from(Symmetry::rotation(face)));
        // The number of places divides the number of rotations.
        let picks = random_members(&quarters, !*seed)
            .map(move |pick| Symmetry::rotations().position(|it| Some(it) == pick.grip()));
        let mut picks = picks.flatten();
        Box::new(iter::repeat_with(move || {
            let place = picks.next().expect("they never end") % places;
            state(members.find_map(|member| aim.solver.finish(&member, place)).expect("they never end"))
        }))
    }
}
