//! Puts a step into words. Whatever is said about a piece is read off the cube, so it is true for any method file.

use itertools::Itertools;
use quarterturn_cube::{Face, Permutation, Symmetry, listed};
use quarterturn_search::goal::{Piece, PieceSet};

use crate::goal::Goal;
use crate::lesson::Action;
use crate::operation::{Operation, turns_of};
use crate::stage::{Stage, Style};
use crate::state::State;
use crate::words::{self, Names, noun, phrase, side};
use crate::{Grips, Wording};

/// More pieces than this are not worth naming one by one.
const FEW: usize = 4;

/// A step, and the cube around it, in the method's own grip.
pub struct Scene<'a> {
    pub stage: &'a Stage,
    /// The part of the stage that the step works on.
    pub goal: &'a Goal,
    pub action: &'a Action<'a>,
    pub names: &'a Names,
    pub first_face: Face,
    pub leg_start: State,
    pub before: State,
    pub after: State,
    /// The method's opening words, if this is the first step.
    pub introduction: &'a str,
    pub opens_stage: bool,
    /// The change of grip that the step begins with.
    pub rotation: Symmetry,
}

impl Scene<'_> {
    pub fn heading(&self) -> String {
        let stage = self.fill_in(&self.stage.name);
        match self.algorithm_name() {
            _ if self.is_piecewise() => phrase!("{stage}, {}", listed(self.subjects().map(|piece| self.piece(piece)))),
            Some(name) if name.to_lowercase().contains(&stage.to_lowercase()) => name,
            Some(name) => phrase!("{stage}, {name}"),
            None => stage,
        }
    }

    pub fn wording(&self, grips: Grips) -> Wording {
        let done = if self.stage.is_done(&self.after) { self.stage_end() } else { String::new() };
        let mut wording = match grips {
            Grips::AsTaught => Wording {
                introduction: self.fill_in(self.introduction),
                about: self.fill_in(if self.opens_stage { &self.stage.about } else { "" }),
                instructions: vec![self.hold(), self.look(), self.moves(), self.progress(), self.result(), done],
            },
            Grips::Fixed => {
                let algorithm = self.algorithm_name().map(|name| phrase!("Algorithm: {name}."));
                Wording { instructions: vec![algorithm.unwrap_or_default(), self.result(), done], ..Wording::default() }
            }
        };
        wording.instructions.retain(|sentence| !sentence.is_empty());
        wording
    }

    /// The pieces to watch: the one being put in, or those of the stage that are still wrong.
    pub fn focus(&self) -> PieceSet {
        if self.is_piecewise() { self.subjects().collect() } else { self.goal.unmet(&self.before) - PieceSet::CENTRES }
    }

    /// The pieces of this part, of the stage's finished parts and of the stages before, and the centres.
    pub fn relevant(&self) -> PieceSet {
        let waiting = self.stage.parts.iter().fold(PieceSet::NONE, |all, part| all | part.unmet(&self.leg_start));
        (self.stage.goal.pieces() - waiting) | self.goal.pieces() | PieceSet::CENTRES
    }

    /// A file's text, with the colours that it leaves open.
    pub fn fill_in(&self, text: &str) -> String {
        words::fill_in(text, self.colour(self.first_face), self.colour(self.first_face.opposite()))
    }

    fn is_piecewise(&self) -> bool {
        self.stage.parts.len() > 1
    }

    /// The pieces that the leg has to put somewhere. Those that another part has put there already are left out.
    fn subjects(&self) -> impl Iterator<Item = Piece> + Clone {
        let shared = self.stage.parts.iter().fold(PieceSet::ALL, |shared, part| shared & part.pieces());
        let finished = if self.is_piecewise() { shared - self.goal.unmet(&self.leg_start) } else { PieceSet::NONE };
        ((self.goal.solved | self.goal.placed) - finished - PieceSet::CENTRES).iter()
    }

    fn algorithm(&self) -> Option<usize> {
        self.action.main[0].algorithm.filter(|_| self.stage.style == Style::Algorithms)
    }

    fn algorithm_name(&self) -> Option<String> {
        self.algorithm().map(|index| self.fill_in(&self.stage.algorithms[index].name))
    }

    fn hold(&self) -> String {
        let (centres, back) = (self.before.centres(), self.action.grip.inverse());
        let [top, front, left] = [Face::U, Face::F, Face::L].map(|face| self.colour(centres[back.face(face).index()]));
        match self.rotation {
            // Slice turns have carried the centres off, so those on top and in front say little.
            Symmetry::IDENTITY if centres != Face::ALL => {
                phrase!("Keep your grip, with the {left} centre on the left.")
            }
            rotation => words::grip(top, front, turns_of(rotation)),
        }
    }

    fn look(&self) -> String {
        let ready = self.before.after(&effect(self.action.set_up.iter()));
        let set_up = Some(self.action.set_up).filter(|set_up| !set_up.is_empty()).map(|set_up| self.layer_turn(set_up));
        if self.is_piecewise() || self.stage.style != Style::Algorithms {
            let found = self.find();
            let Some(set_up) = set_up else { return found };
            let moved = self.subjects().filter(|&piece| ready.place(piece) != self.before.place(piece));
            return match self.whereabouts(moved, &ready) {
                Some(places) => phrase!("{found} Turn {set_up} to bring {places}."),
                None => phrase!("{found} Turn {set_up}."),
            };
        }
        match (set_up, self.case(&ready)) {
            _ if self.algorithm().is_none() => String::new(),
            (Some(set_up), Some(case)) => phrase!("Turn {set_up} and look for {case}."),
            (Some(set_up), None) => phrase!("Turn {set_up}."),
            (None, case) => case.map(|case| phrase!("Look for {case}.")).unwrap_or_default(),
        }
    }

    /// Where the pieces to be solved are, and which are the wrong way round.
    fn find(&self) -> String {
        let (state, unmet) = (&self.before, self.goal.unmet(&self.before));
        let spot = |piece: Piece| {
            let (name, place) = (self.piece(piece), self.place(state.slot(piece)));
            let (sticker, facing) = (piece.home().face(), self.action.grip.face(state.place(piece).face()).name());
            match self.goal.solved.contains(piece) {
                true => phrase!("the {name} at the {place} ({} facing {facing})", self.colour(sticker)),
                false => phrase!("the {name} at the {place}"),
            }
        };
        let wants_all = self.is_piecewise() || !self.stage.leeway.is_empty();
        let wanted = self.subjects().filter(|&piece| wants_all || unmet.contains(piece));
        let mut things = wanted.map(spot).collect_vec();
        for &set in &self.goal.oriented {
            let bad = (set - PieceSet::CENTRES).filter(|&piece| !state.is_oriented(piece));
            let places = listed(bad.iter().map(|piece| self.place(state.slot(piece))));
            things.extend(bad.iter().next().map(|piece| phrase!("the bad {}s ({places})", noun(piece))));
        }
        if things.is_empty() { String::new() } else { phrase!("Find {}.", listed(things)) }
    }

    /// What is still wrong with the stage's pieces once the set-up has made the cube `ready`.
    fn case(&self, ready: &State) -> Option<String> {
        // A layer that is only waiting for its set-up turns is not wrong.
        let rest = self.action.finish.iter().chain(self.action.later);
        let mut pending = effect(rest.filter(|operation| operation.algorithm.is_none()));
        let main = effect(self.action.main.iter());
        let lines_up = |turn: &&Permutation| self.stage.goal.holds(&self.after.after(turn));
        pending = self.stage.leeway.iter().find(lines_up).map_or(pending, |&turn| pending * turn);
        let (aligned, undo) = (ready.after(&pending), pending.inverse());
        let mut wrong = self.goal.unmet(&aligned) - PieceSet::CENTRES;
        if self.goal.oriented.is_empty() && self.goal.pieces().len() > FEW {
            wrong = wrong.filter(|&piece| main.image(ready.place(piece)) != ready.place(piece));
        }
        let must_move =
            wrong.filter(|&piece| !self.goal.oriented_pieces().contains(piece) && aligned.slot(piece) != piece);
        let can_turn = self.goal.solved | self.goal.oriented_pieces();
        let must_turn = (wrong & can_turn).filter(|&piece| !must_move.contains(piece) || !ready.is_oriented(piece));

        let facing = |piece: &Piece| (piece.home().face(), self.action.grip.face(ready.place(*piece).face()));
        let groups = must_turn.iter().sorted_by_key(facing).chunk_by(facing);
        let turned = groups.into_iter().map(|((colour, facing), pieces)| {
            let slots = listed(pieces.map(|piece| phrase!("{} {}", self.place(ready.slot(piece)), noun(piece))));
            phrase!("{} facing {} on the {slots}", self.colour(colour), facing.name())
        });
        let home = |slot: Piece| {
            let piece = must_move.iter().find(|&piece| ready.slot(piece) == slot)?;
            Some(Piece::holding(undo.image(piece.home())))
        };
        let (mut clauses, mut told) = (turned.collect_vec(), PieceSet::NONE);
        for piece in must_move.iter() {
            let first = ready.slot(piece);
            if told.contains(first) {
                continue;
            }
            let next = |&slot: &Piece| home(slot).filter(|&next| next != first);
            let cycle = std::iter::successors(Some(first), next).collect_vec();
            let (kind, places) = (noun(first), cycle.iter().map(|&slot| self.place(slot)).collect_vec());
            let is_closed = cycle.iter().all(|&slot| home(slot).is_some());
            told = told | if is_closed { cycle.iter().copied().collect() } else { first.into() };
            clauses.push(match places.len() {
                _ if !is_closed => {
                    phrase!("the {} at the {}, which belongs at the {}", self.piece(piece), places[0], places[1])
                }
                2 => phrase!("the {} {kind}s needing to swap", listed(places)),
                _ => phrase!("{kind}s needing to go round from {}", places.join(" to ")),
            });
        }
        (!clauses.is_empty()).then(|| clauses.join("; "))
    }

    fn moves(&self) -> String {
        let moves = self.action.written(self.stage, self.action.main);
        let Some(index) = self.algorithm() else {
            return match self.stage.style {
                Style::Algorithms => phrase!("Turn {} to line it up.", self.layer_turn(self.action.main)),
                _ => phrase!("Do {moves}."),
            };
        };
        let algorithm = &self.stage.algorithms[index];
        let mut text =
            self.fill_in(phrase!("Do {} ({}). {}", words::repeated(&moves), algorithm.name, algorithm.note).trim_end());
        if !self.action.finish.is_empty() {
            text += &phrase!(" Then turn {} to line it up.", self.layer_turn(self.action.finish));
        }
        text
    }

    /// What a step has achieved when its leg goes on.
    fn progress(&self) -> String {
        match self.whereabouts(self.subjects(), &self.after) {
            _ if self.action.later.is_empty() => String::new(),
            Some(places) if self.is_piecewise() => phrase!("That brings {places}, ready for the next step."),
            _ => "That leads to the next case.".into(),
        }
    }

    /// The pieces that a leg has put at home.
    fn result(&self) -> String {
        let unmet = self.goal.unmet(&self.leg_start);
        let pieces = self.subjects().filter(|&piece| self.is_piecewise() || unmet.contains(piece)).collect_vec();
        if !self.action.later.is_empty() || !self.stage.leeway.is_empty() || !(1..=FEW).contains(&pieces.len()) {
            return String::new();
        }
        let verb = if pieces.iter().all(|&piece| self.goal.solved.contains(piece)) { "solves" } else { "places" };
        phrase!("That {verb} {}.", listed(pieces.into_iter().map(|piece| phrase!("the {}", self.piece(piece)))))
    }

    fn stage_end(&self) -> String {
        match &*self.stage.done {
            _ if self.after == State::SOLVED => "The cube is solved.".into(),
            "" => phrase!("The stage \"{}\" is finished.", self.fill_in(&self.stage.name)),
            done => self.fill_in(done),
        }
    }

    /// "it to the top front", or "the corner to the top front right and the edge to the top left".
    fn whereabouts(&self, pieces: impl Iterator<Item = Piece>, state: &State) -> Option<String> {
        let is_alone = self.subjects().count() == 1;
        let name = |piece| if is_alone { "it".into() } else { phrase!("the {}", self.piece(piece)) };
        let places = listed(pieces.map(|piece| phrase!("{} to the {}", name(piece), self.place(state.slot(piece)))));
        (!places.is_empty()).then_some(places)
    }

    /// "the top layer (U2)".
    fn layer_turn(&self, turns: &[&Operation]) -> String {
        let faces = turns.iter().map(|turn| side(self.action.grip.face(turn.face_turns[0].face())));
        let is_new = |&(index, face): &(usize, &'static str)| !faces.clone().take(index).contains(&face);
        phrase!(
            "the {} layer ({})",
            listed(faces.clone().enumerate().filter(is_new).map(|(_, face)| face)),
            self.action.written(self.stage, turns)
        )
    }

    fn colour(&self, face: Face) -> &str {
        self.names.colour(face)
    }

    fn piece(&self, piece: Piece) -> &str {
        self.names.piece(piece)
    }

    fn place(&self, slot: Piece) -> &'static str {
        words::place(slot.rotated(self.action.grip))
    }
}

fn effect<'a>(operations: impl Iterator<Item = &'a &'a Operation>) -> Permutation {
    operations.fold(Permutation::IDENTITY, |all, operation| all * operation.permutation)
}
