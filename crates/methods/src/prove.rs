//! Proves that a stage solves every one of its cases, by listing them all.
//!
//! The cubes on which a goal holds form a group. Starting from a solved cube, its generators therefore lead to every
//! case that the next task can meet, and the task's table says whether that case can be solved.

use itertools::Itertools;
use quarterturn_cube::{Face, Facelet, MoveTable, Permutation};
use quarterturn_search::goal::{Piece, PieceSet};

use crate::error::StageProblem;
use crate::goal::Goal;
use crate::operation::Operation;
use crate::stage::{Stage, Task};
use crate::state::State;

/// What the proof of one stage found. For a stage with several parts, the figures are those of its hardest part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The stage's name.
    pub stage: String,
    /// How many cases it has, counting the finished one.
    pub cases: usize,
    /// The most algorithms that a case needs; for a search, the most turns.
    pub worst: usize,
}

/// Proves the last of `stages`.
pub fn prove(stages: &[Stage]) -> Result<Coverage, StageProblem> {
    let (stage, earlier) = stages.split_last().expect("there is a stage to prove");
    let leeway = earlier.last().map_or(&[][..], |last| &last.leeway);
    let mut coverage = Coverage { stage: stage.name.clone(), cases: 0, worst: 0 };
    for (index, tasks) in stage.tasks.iter().enumerate() {
        // Once a part is finished, the stage's own turns may have moved the centres.
        let centres = centre_arrangements(if index == 0 { earlier } else { stages });
        for task in tasks {
            let (cases, worst) = prove_task(stage, task, &generators(&task.before, &centres), leeway)?;
            (coverage.cases, coverage.worst) = (coverage.cases.max(cases), coverage.worst.max(worst));
        }
    }
    Ok(coverage)
}

fn prove_task(
    stage: &Stage,
    task: &Task,
    generators: &[Permutation],
    leeway: &[Permutation],
) -> Result<(usize, usize), StageProblem> {
    let table = &task.table;
    let mut hardest = table.position(&State::SOLVED).expect("the goal is in its table");
    let mut solve = |case: &State| {
        let position = table.solvable(case).ok_or_else(|| uncovered(stage, task, case))?;
        hardest = std::cmp::max_by_key(hardest, position, |&position| table.cost(position));
        Ok(table.entry(position))
    };
    let (mut seen, mut open, mut cases) = (vec![false; table.entries()], vec![State::SOLVED], 0);
    seen[solve(&State::SOLVED)?] = true;
    while let Some(case) = open.pop() {
        cases += 1;
        leeway.iter().try_for_each(|turn| solve(&case.after(turn)).map(drop))?;
        for next in generators.iter().map(|generator| case.after(generator)) {
            if !std::mem::replace(&mut seen[solve(&next)?], true) {
                open.push(next);
            }
        }
    }
    let counts = |&index: &u16| stage.algorithms.is_empty() || stage.operation(index).algorithm.is_some();
    Ok((cases, table.cheapest(hardest).into_iter().filter(counts).count()))
}

fn uncovered(stage: &Stage, task: &Task, case: &State) -> StageProblem {
    let moved = case.permutation();
    let letters = |piece: Piece, permutation: &Permutation| -> String {
        piece.facelets().iter().map(|&facelet| stage.grip.face(permutation.image(facelet).face()).letter()).collect()
    };
    let unmet = task.before.and(&stage.parts[task.part]).unmet(case).iter();
    let case = unmet.map(|piece| format!("{} at {}", letters(piece, &Permutation::IDENTITY), letters(piece, &moved)));
    let origin = moved.inverse();
    let stickers = Facelet::ALL.iter().map(|&facelet| origin.image(facelet).face().letter()).collect();
    StageProblem::Uncovered { case: { case }.join(", "), stickers }
}

/// Every way that the operations of these stages can leave the centres, as a state with all other pieces solved.
pub fn centre_arrangements(stages: &[Stage]) -> Vec<State> {
    let centres_of =
        |state: State| PieceSet::CENTRES.iter().fold(State::SOLVED, |all, at| all.with(at, state.place(at)));
    let operations = stages.iter().flat_map(|stage| &stage.operations).collect_vec();
    let apply = |from: State, operation: &&Operation| centres_of(from.after(&operation.permutation));
    MoveTable::new(State::SOLVED, &operations, apply, 24).expect("the centres turn as one").values
}

/// Generators of the real cubes on which `goal` holds and whose centres are in one of these arrangements.
fn generators(goal: &Goal, centres: &[State]) -> Vec<Permutation> {
    let (mut even, mut odd) = (Vec::new(), Vec::new());
    for kind in [PieceSet::CORNERS, PieceSet::EDGES] {
        // Twists and flips must cancel, so they come in pairs.
        for (first, second) in (kind - goal.solved - goal.oriented_pieces()).iter().tuple_windows() {
            let (forwards, backwards) = (first.facelets()[1], second.facelets()[second.sides() - 1]);
            even.push(State::SOLVED.with(first, forwards).with(second, backwards));
        }
        let movable = kind - goal.solved - goal.placed;
        for (index, first) in movable.iter().enumerate() {
            let alike = |&other: &Piece| goal.oriented.iter().all(|set| set.contains(first) == set.contains(other));
            let second = movable.iter().skip(index + 1).find(alike);
            odd.extend(second.map(|second| State::SOLVED.with(first, second.home()).with(second, first.home())));
        }
    }
    for &state in centres.iter().skip(1).filter(|state| goal.holds(state)) {
        let order: [Face; 6] = state.centres();
        let inversions = order.iter().tuple_combinations().filter(|(first, second)| first > second).count();
        if inversions % 2 == 1 { &mut odd } else { &mut even }.push(state);
    }
    // The 26 pieces are always in an even permutation. By Schreier's lemma these products generate all that are.
    let mut generators = even.iter().map(State::permutation).collect_vec();
    if let Some(first) = odd.first().map(State::permutation) {
        let products = odd.iter().map(State::permutation).map(|other| other * first);
        generators.extend(products.filter(|product| *product != Permutation::IDENTITY));
    }
    generators
}
