//! A stage of a method, ready to run: its goal, its operations, and a table for each of its tasks.

use std::sync::Arc;

use itertools::Itertools;
use quarterturn_cube::{Algorithm, Face, Permutation, Symmetry};
use quarterturn_search::goal::{Distances, PieceSet};

use crate::error::StageProblem;
use crate::goal::Goal;
use crate::limits::{MAX_ALGORITHM_TURNS, MAX_ALGORITHMS};
use crate::lists::{parts, single_turns};
use crate::operation::{Operation, ROTATIONS, turns_of};
use crate::schema::{AlgorithmFile, Copies, Mode, StageFile};
use crate::state::State;
use crate::words::{names, plain};

/// What using an algorithm costs beyond its moves: enough that fewer algorithms always beat fewer moves.
const ALGORITHM_COST: u16 = 100;

/// What a borrowed algorithm costs on top of that: people want their own for a case, even if it is longer.
const SECOND_CHOICE_COST: u16 = 30;

/// How a stage finds its moves and shows them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// The fewest turns of a move set.
    Search,
    /// The fewest moves made of short building blocks, shown as one step.
    Intuitive,
    /// The fewest algorithms, with a step for each.
    Algorithms,
}

pub struct NamedAlgorithm {
    pub name: String,
    pub note: String,
}

/// One part of a stage, to be done while certain others are finished.
pub struct Task {
    pub part: usize,
    /// What is known to hold at its start.
    pub before: Goal,
    pub table: Arc<Distances>,
}

pub struct Stage {
    pub name: String,
    pub about: String,
    pub done: String,
    pub style: Style,
    /// The rotation from the method's own grip to this stage's.
    pub grip: Symmetry,
    /// What this stage adds, piece by piece or all at once.
    pub parts: Vec<Goal>,
    /// The goals of this stage and all before it.
    pub goal: Goal,
    /// The turns that the goal may be off by, apart from none.
    pub leeway: Vec<Permutation>,
    pub algorithms: Vec<NamedAlgorithm>,
    pub operations: Vec<Operation>,
    mode: Mode,
    /// Some of its algorithms break earlier stages until they are repeated.
    disturbs: bool,
    /// What can be done next. The index is the set of finished parts in mode `each`, and otherwise their number.
    pub tasks: Vec<Vec<Task>>,
}

impl Stage {
    pub fn new(file: StageFile, earlier: &[Stage], work: &mut usize) -> Result<Stage, StageProblem> {
        let file = file.completed()?;
        let half_turn = Symmetry::rotation(Face::R).then(Symmetry::rotation(Face::R));
        let grip = if file.upside_down == Some(true) { half_turn } else { Symmetry::IDENTITY };
        let (mode, before) = (file.mode.unwrap_or_default(), earlier.last().map(|last| last.goal.clone()));
        let before = before.unwrap_or_default();
        let parts = parts(&file, mode, grip)?;
        let leeway = single_turns("up-to", file.up_to.as_deref(), grip)?;
        let follows_leeway = earlier.last().is_some_and(|last| !last.leeway.is_empty());
        if mode != Mode::All && (file.oriented.is_some() || !leeway.is_empty() || follows_leeway) {
            return Err(StageProblem::NeedsModeAll);
        }
        let (style, operations) = match (&file.moves, &file.set_up, &file.algorithms[..]) {
            (Some(moves), None, []) => (Style::Search, single_turns("moves", Some(moves), grip)?),
            (None, set_up, [_, ..]) => {
                let style = if file.intuitive == Some(true) { Style::Intuitive } else { Style::Algorithms };
                (style, single_turns("set-up", set_up.as_deref(), grip)?)
            }
            _ => return Err(StageProblem::MovesOrAlgorithms),
        };
        let text = |text: &Option<String>| plain(text.as_deref().unwrap_or_default());
        let mut stage = Stage {
            name: plain(&file.name),
            about: text(&file.about),
            done: text(&file.done),
            style,
            grip,
            goal: parts.iter().fold(before.clone(), |goal, part| goal.and(part)),
            parts,
            leeway: leeway.into_iter().map(|turn| turn.permutation).collect(),
            algorithms: Vec::new(),
            operations,
            mode,
            disturbs: mode == Mode::All && file.algorithms.iter().any(|algorithm| algorithm.disturbs),
            tasks: Vec::new(),
        };
        let grips = stage.grips(file.copies.unwrap_or_default());
        if file.algorithms.len() * grips.len() > MAX_ALGORITHMS {
            return Err(StageProblem::TooManyAlgorithms);
        }
        let centres_are_loose = !(moved_centres(earlier) - before.solved).is_empty();
        for algorithm in &file.algorithms {
            stage.add_algorithm(algorithm, &grips, &before, centres_are_loose)?;
        }
        stage.build_tasks(&before, work)?;
        Ok(stage)
    }

    /// The grips in which its algorithms may be made.
    fn grips(&self, copies: Copies) -> Vec<Symmetry> {
        let allowed = |rotation: &Symmetry| match copies {
            Copies::None => *rotation == Symmetry::IDENTITY,
            Copies::Y => rotation.face(Face::U) == Face::U,
            Copies::All => true,
        };
        ROTATIONS.iter().map(|(rotation, _)| *rotation).filter(allowed).map(|copy| self.grip.then(copy)).collect()
    }

    fn add_algorithm(
        &mut self,
        file: &AlgorithmFile,
        grips: &[Symmetry],
        before: &Goal,
        centres_are_loose: bool,
    ) -> Result<(), StageProblem> {
        let name = plain(&file.name);
        let unreadable = |error| StageProblem::Unreadable { algorithm: name.clone(), error: Box::new(error) };
        let mut written: Algorithm = file.moves.parse().map_err(unreadable)?;
        let (moves, rotation) = written.face_turns();
        if moves.is_empty() || written.len() > MAX_ALGORITHM_TURNS {
            return Err(StageProblem::AlgorithmLength(name));
        }
        if !centres_are_loose {
            // People leave out the rotation that would bring the cube back to the grip that it started in.
            written = written.iter().chain(turns_of(rotation.inverse()).iter()).copied().collect();
        }
        let extra = ALGORITHM_COST + if file.is_second_choice { SECOND_CHOICE_COST } else { 0 };
        let cost = moves.merged().len().max(1) as u16 + if self.style == Style::Algorithms { extra } else { 0 };
        let algorithm = Some(self.algorithms.len());
        let copies = grips.iter().map(|&grip| Operation { algorithm, cost, ..Operation::new(written.clone(), grip) });
        let mut copies: Vec<_> = copies.collect();
        if !(file.disturbs && self.mode == Mode::All) {
            let broken = before.broken_by(&copies[0].permutation);
            // A layer that one set-up turn lines up again is not broken.
            let set_ups = self.operations.iter().filter(|turn| turn.algorithm.is_none() && self.mode == Mode::All);
            let mends = set_ups.map(|turn| &turn.permutation).chain([&Permutation::IDENTITY]);
            copies.retain(|copy| mends.clone().any(|turn| before.broken_by(&(copy.permutation * *turn)).is_empty()));
            if copies.is_empty() {
                return Err(StageProblem::Breaks { algorithm: name, pieces: names(broken, self.grip) });
            }
        }
        self.operations.append(&mut copies);
        self.algorithms.push(NamedAlgorithm { name, note: plain(&file.note) });
        Ok(())
    }

    fn build_tasks(&mut self, earlier: &Goal, work: &mut usize) -> Result<(), StageProblem> {
        let count = self.parts.len();
        let finished_sets: Vec<u32> = match self.mode {
            Mode::Each => (0..(1 << count) - 1).collect(),
            _ => (0..count).map(|finished| (1 << finished) - 1).collect(),
        };
        let ends = self.leeway.iter().map(|turn| State::SOLVED.after(turn)).chain([State::SOLVED]).collect_vec();
        // Algorithms for one piece at a time must leave finished pieces alone. Elsewhere the table tracks those too.
        let must_keep = self.style != Style::Search && self.mode != Mode::All;
        let mut shared: Vec<(Goal, Arc<Distances>)> = Vec::new();
        for finished in finished_sets {
            let (finished, open): (Vec<_>, Vec<_>) = (0..count).partition(|part| finished >> part & 1 == 1);
            let before = finished.iter().fold(earlier.clone(), |goal, &part| goal.and(&self.parts[part]));
            let allowed = |operation: &Operation| !must_keep || before.broken_by(&operation.permutation).is_empty();
            let mut tasks = Vec::new();
            for part in open.into_iter().take(if self.mode == Mode::Each { count } else { 1 }) {
                let goal = before.and(&self.parts[part]);
                let table = match shared.iter().find(|(known, _)| !must_keep && *known == goal) {
                    Some((_, table)) => Arc::clone(table),
                    None => {
                        let usable = self.operations.iter().enumerate().filter(|(_, operation)| allowed(operation));
                        let operators = usable.map(|(index, operation)| (index, operation.operator()));
                        let table = Distances::new(&goal.marks(), &ends, operators, work);
                        Arc::new(table.map_err(|_| StageProblem::TooLarge)?)
                    }
                };
                shared.push((goal, Arc::clone(&table)));
                tasks.push(Task { part, before: before.clone(), table });
            }
            self.tasks.push(tasks);
        }
        Ok(())
    }

    /// Whether this stage and all before it are finished.
    pub fn is_done(&self, state: &State) -> bool {
        self.goal.holds(state) || self.leeway.iter().any(|turn| self.goal.holds(&state.after(turn)))
    }

    /// Whether `state` lies between two of its algorithms, where earlier stages may look broken.
    pub fn is_under_way(&self, state: &State) -> bool {
        let table = &self.tasks[0][0].table;
        self.disturbs && table.solvable(state).is_some_and(|case| table.cost(case) > ALGORITHM_COST)
    }

    /// How many parts of this unfinished stage count as finished, and what can be done next.
    pub fn open_tasks(&self, state: &State) -> (usize, &[Task]) {
        let finished = self.parts.iter().map(|part| part.holds(state));
        let (count, index) = match self.mode {
            Mode::All => (0, 0),
            Mode::Order => [finished.take_while(|&finished| finished).count(); 2].into(),
            Mode::Each => {
                let set = finished.rev().fold(0, |set, finished| set << 1 | usize::from(finished));
                (set.count_ones() as usize, set)
            }
        };
        (count, &self.tasks[index])
    }

    pub fn operation(&self, index: u16) -> &Operation {
        &self.operations[usize::from(index)]
    }

    pub fn apply(&self, state: &State, way: &[u16]) -> State {
        way.iter().fold(*state, |state, &index| state.after(&self.operation(index).permutation))
    }
}

/// The centres that any of these stages can move.
pub fn moved_centres(stages: &[Stage]) -> PieceSet {
    let operations = stages.iter().flat_map(|stage| &stage.operations);
    let kept = operations.map(|operation| State::SOLVED.after(&operation.permutation).solved_pieces());
    PieceSet::CENTRES - kept.fold(PieceSet::ALL, |all, kept| all & kept)
}
