//! A solve as steps that a person can follow.

use std::borrow::Cow;

use quarterturn_cube::{Algorithm, Face, Facelet, Move, Palette, Sequence, Symmetry};
use quarterturn_search::goal::PieceSet;

use crate::explain::Scene;
use crate::operation::{Operation, turns_of};
use crate::plan::{Plan, each_turn};
use crate::stage::{Stage, Style};
use crate::words::{self, Names};
use crate::{HumanMethod, Script};

/// A cube solved by a human method. The words are only made when they are asked for.
#[derive(Clone, Debug, Eq)]
pub struct Lesson {
    method: HumanMethod,
    palette: Palette,
    plan: Plan,
    /// A last step that is no part of the method: its name, its words and its moves.
    sequel: Option<(String, String, Sequence)>,
    prepared: Option<(Grips, Script)>,
}

/// Whether its words have been made yet makes no difference.
impl PartialEq for Lesson {
    fn eq(&self, other: &Lesson) -> bool {
        let Lesson { method, palette, plan, sequel, prepared: _ } = self;
        (method, palette, plan, sequel) == (&other.method, &other.palette, &other.plan, &other.sequel)
    }
}

/// A longer script is not kept, so that a wordy method file cannot fill the memory with a batch's waiting lessons.
const MAX_PREPARED_BYTES: usize = 64 << 10;

/// How the moves of the steps are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grips {
    /// With the rotations, slices and wide turns that a person would make.
    #[default]
    AsTaught,
    /// As face turns of a cube that stays as it was given. Explanations then leave out grips and places.
    Fixed,
}

/// One thing to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The name of its stage.
    pub stage: String,
    /// A heading: the stage, and the piece or the algorithm.
    pub name: String,
    /// The moves, starting from the grip that the step before left.
    pub moves: Algorithm,
    /// How to hold the cube, what to look for, what to do, and what is finished afterwards. It is one line.
    pub explanation: String,
    /// The same words in their parts.
    pub wording: Wording,
    /// The stickers of the pieces in play, by their places on the cube as it was given.
    pub focus: Vec<Facelet>,
    /// Likewise those of every piece that matters so far: these, the finished ones and the centres.
    pub relevant: Vec<Facelet>,
}

/// The parts of a step's explanation, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wording {
    /// The method's opening words. Only the first step has them.
    pub introduction: String,
    /// The stage's opening words. Only its first step has them.
    pub about: String,
    /// One thing to do or to notice in each.
    pub instructions: Vec<String>,
}

impl Wording {
    fn joined(&self) -> String {
        let mut parts = Vec::with_capacity(2 + self.instructions.len());
        let all = [&self.introduction, &self.about].into_iter().chain(&self.instructions);
        parts.extend(all.map(String::as_str).filter(|part| !part.is_empty()));
        parts.join(" ")
    }
}

/// The operations of one step.
pub struct Action<'a> {
    /// The rotation from the method's own grip to the one that the step is made in.
    pub grip: Symmetry,
    pub set_up: &'a [&'a Operation],
    pub main: &'a [&'a Operation],
    /// Turns of the set-up faces after the last algorithm of a leg.
    pub finish: &'a [&'a Operation],
    /// The rest of the leg.
    pub later: &'a [&'a Operation],
}

impl<'a> Action<'a> {
    /// The first step of `operations`, which are the rest of a leg. `held` is the grip so far.
    fn first(stage: &Stage, operations: &'a [&'a Operation], held: Symmetry) -> Action<'a> {
        let is_algorithm = |operation: &&Operation| operation.algorithm.is_some();
        let whole = |grip| Action { grip, set_up: &[], main: operations, finish: &[], later: &[] };
        let top = |grip: Symmetry| grip.inverse().face(Face::U);
        match (stage.style, operations.iter().position(is_algorithm), operations.iter().rposition(is_algorithm)) {
            (Style::Algorithms, Some(first), Some(last)) => {
                let (set_up, main, rest) = (&operations[..first], &operations[first..=first], &operations[first + 1..]);
                let (finish, later) = rest.split_at(if first == last { rest.len() } else { 0 });
                Action { grip: main[0].grip, set_up, main, finish, later }
            }
            // The last building block is the one that inserts, so it sets the grip.
            (_, _, Some(last)) => whole(operations[last].grip),
            // Lining a layer up needs no new grip, as long as the top is the one that the stage's words mean.
            _ if stage.style != Style::Search && top(held) == top(stage.grip) => whole(held),
            _ => whole(stage.grip),
        }
    }

    pub fn operations(&self) -> impl Iterator<Item = &'a Operation> + use<'a> {
        self.set_up.iter().chain(self.main).chain(self.finish).copied()
    }

    /// The moves of some of its operations, for its grip.
    pub fn written(&self, stage: &Stage, operations: &[&Operation]) -> Algorithm {
        if stage.style != Style::Intuitive && operations.iter().all(|operation| operation.grip == self.grip) {
            return operations.iter().flat_map(|operation| operation.written.iter().copied()).collect();
        }
        // Only neighbours are merged, so that each building block can still be seen.
        let mut moves: Vec<Move> = Vec::new();
        for turn in operations.iter().flat_map(|operation| operation.face_turns.iter()) {
            let earlier = moves.pop_if(|last| last.face() == turn.face()).map_or(0, Move::quarters);
            moves.extend(Move::new(turn.face(), (earlier + turn.quarters()).into()));
        }
        moves.into_iter().map(|turn| self.grip.turn(turn)).collect()
    }
}

impl Lesson {
    pub(crate) fn new(method: HumanMethod, palette: Palette, plan: Plan) -> Lesson {
        Lesson { method, palette, plan, sequel: None, prepared: None }
    }

    /// This lesson with one more step at its end, unless `moves` is empty. They are for the cube as it was given.
    pub fn followed_by(mut self, name: &str, explanation: &str, moves: Sequence) -> Lesson {
        self.plan.moves = self.plan.moves.iter().chain(moves.iter()).copied().collect::<Sequence>().merged();
        Lesson { sequel: (!moves.is_empty()).then(|| (name.into(), explanation.into(), moves)), prepared: None, ..self }
    }

    /// The step after `steps`, which first takes the cube back to the grip that it was given in.
    fn sequel(&self, steps: &[Step], grips: Grips) -> Option<Step> {
        let (name, text, moves) = self.sequel.clone()?;
        let so_far: Algorithm = steps.iter().flat_map(|step| step.moves.iter().copied()).collect();
        let rotation = turns_of(so_far.face_turns().1.inverse());
        let [top, front] = [Face::U, Face::F].map(|face| words::colour(&self.palette, face));
        let instructions = match grips {
            Grips::Fixed => vec![text],
            Grips::AsTaught => vec![words::grip(&top, &front, rotation), text],
        };
        Some(Step {
            stage: name.clone(),
            name,
            moves: rotation.iter().chain(Algorithm::from_iter(moves.iter().copied()).iter()).copied().collect(),
            explanation: instructions.join(" "),
            wording: Wording { instructions, ..Wording::default() },
            focus: Vec::new(),
            relevant: Facelet::ALL.into(),
        })
    }

    /// The whole solve as face turns of the cube as it was given, with neighbouring turns merged.
    pub fn moves(&self) -> &Sequence {
        &self.plan.moves
    }

    /// Every stage of the method, with the merged face turns that it took. The names are the same for any colours.
    pub fn stages(&self) -> Vec<(String, Sequence)> {
        let mut turns = vec![Vec::new(); self.method.stages().len()];
        each_turn(&self.method, &self.plan.start, &self.plan.legs, |stage, turn| turns[stage].push(turn));
        let name = |stage: &Stage| words::fill_in(&stage.name, "first-layer", "last-layer");
        let merged = turns.into_iter().map(|turns| Sequence::from(turns).merged());
        let sequel = self.sequel.clone().map(|(name, _, moves)| (name, moves));
        self.method.stages().iter().map(name).zip(merged).chain(sequel).collect()
    }

    /// The steps as text.
    pub fn script(&self, grips: Grips) -> Cow<'_, Script> {
        match &self.prepared {
            Some((prepared, script)) if *prepared == grips => Cow::Borrowed(script),
            _ => Cow::Owned(Script::new(&self.steps(grips))),
        }
    }

    /// Does the work of [`Lesson::script`] now, to spare the thread that will call it.
    pub fn prepare_script(&mut self, grips: Grips) {
        let script = Script::new(&self.steps(grips));
        self.prepared = (script.text().len() <= MAX_PREPARED_BYTES).then_some((grips, script));
    }

    /// The steps, in order. A solved cube has none.
    pub fn steps(&self, grips: Grips) -> Vec<Step> {
        let Plan { start, legs, .. } = &self.plan;
        let (names, back) = (Names::new(&self.palette.rotated(start.frame)), start.frame.inverse());
        let (mut state, mut held, mut steps) = (start.state, start.grip.inverse(), Vec::with_capacity(2 * legs.len()));
        let given = held;
        let stickers = |pieces: PieceSet| {
            let mut places = Vec::with_capacity(3 * pieces.len());
            for piece in pieces.iter() {
                places.extend(start.state.slot(piece).facelets().iter().map(|&place| given.facelet(place)));
            }
            places
        };
        for (index, leg) in legs.iter().enumerate() {
            let stage = &self.method.stages()[leg.stage];
            let operations: Vec<_> = leg.way.iter().map(|&operation| stage.operation(operation)).collect();
            let (mut rest, leg_start) = (&operations[..], state);
            while !rest.is_empty() {
                let (action, before, mut face_turns) = (Action::first(stage, rest, held), state, Vec::new());
                for operation in action.operations() {
                    if grips == Grips::Fixed {
                        face_turns.extend(operation.turns_on(&state).map(|turn| back.turn(turn)));
                    }
                    state = state.after(&operation.permutation);
                }
                let moves = match grips {
                    Grips::Fixed => Sequence::from(face_turns).merged().iter().copied().collect(),
                    Grips::AsTaught => {
                        let rotation = turns_of(held.inverse().then(action.grip));
                        let [set_up, main, finish] =
                            [action.set_up, action.main, action.finish].map(|part| action.written(stage, part));
                        rotation.iter().chain(set_up.iter()).chain(main.iter()).chain(finish.iter()).copied().collect()
                    }
                };
                let scene = Scene {
                    stage,
                    goal: &stage.parts[leg.part],
                    action: &action,
                    names: &names,
                    first_face: self.method.first_face(),
                    leg_start,
                    before,
                    after: state,
                    introduction: if steps.is_empty() { self.method.about() } else { "" },
                    opens_stage: rest.len() == operations.len() && (index == 0 || legs[index - 1].stage != leg.stage),
                    rotation: held.inverse().then(action.grip),
                };
                let wording = scene.wording(grips);
                steps.push(Step {
                    stage: scene.fill_in(&stage.name),
                    name: scene.heading(),
                    moves,
                    explanation: wording.joined(),
                    wording,
                    focus: stickers(scene.focus()),
                    relevant: stickers(scene.relevant()),
                });
                (held, rest) = (action.grip, action.later);
            }
        }
        steps.extend(self.sequel(&steps, grips));
        steps
    }
}
