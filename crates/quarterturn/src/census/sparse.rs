//! Breadth-first search with sorted lists of the positions at the last two distances.
//!
//! Every step can be undone, so a neighbour of a position at distance d is at d - 1, d or d + 1, and earlier lists can
//! be dropped. A symmetry that takes steps to steps keeps distances, so one position stands for its whole class: for
//! the six faces, that is 48 times fewer.

use std::cmp::Ordering;
use std::{array, mem};

use quarterturn_cube::{Axis, Corner, Edge, Face, Facelet, Permutation, Symmetry};

use super::{CensusError, Task};

/// Eight corners, twelve edges, and three pairs of opposite centres, which move as an edge's two stickers do.
const PARTS: usize = 23;
/// A part's first sticker can be in at most 24 places.
const PLACE_BITS: usize = 5;
const SIZE_BITS: usize = 6;
/// From a list this long, the growth of later ones can be foreseen.
const SAMPLE: usize = 5_000;
/// The classes that a thread takes at a time.
const BATCH: usize = 256;

/// Where the sticker from each facelet is.
type Position = [Facelet; 54];

/// A class of symmetric positions, as its least member and its size:
///
/// ```text
/// | place of part 0 | place of part 1 | ... | place of part 22 | size |
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Class(u128);

impl Class {
    fn new(places: [u8; PARTS], size: usize) -> Class {
        Class(places.iter().fold(0, |bits, &place| bits << PLACE_BITS | u128::from(place)) << SIZE_BITS | size as u128)
    }

    fn place(self, part: usize) -> usize {
        (self.0 >> (SIZE_BITS + PLACE_BITS * (PARTS - 1 - part))) as usize % (1 << PLACE_BITS)
    }

    fn size(self) -> u64 {
        self.0 as u64 % (1 << SIZE_BITS)
    }
}

/// Turns positions into classes and back.
struct Classes {
    /// The facelets of the corner slots, of the edge slots, and of the axes. A place is an index into one of these.
    kinds: [Vec<Vec<Facelet>>; 3],
    views: Vec<View>,
}

/// Reads off the places that the parts have in one symmetric image of a position.
struct View {
    /// The stickers that the symmetry makes the first of each part.
    firsts: [Facelet; PARTS],
    /// The place that it makes of each facelet.
    places: [u8; 54],
}

impl Classes {
    fn new(steps: &[Permutation]) -> Classes {
        let kinds = [
            Corner::ALL.map(|corner| corner.facelets().to_vec()).to_vec(),
            Edge::ALL.map(|edge| edge.facelets().to_vec()).to_vec(),
            Axis::ALL.map(|axis| axis.faces().map(Face::centre).to_vec()).to_vec(),
        ];
        let parts = kinds.concat();
        let place = |facelet| kinds.iter().find_map(|slots| slots.iter().flatten().position(|&other| other == facelet));
        let view = |symmetry: Symmetry| View {
            firsts: array::from_fn(|part| symmetry.inverse().facelet(parts[part][0])),
            places: Facelet::ALL.map(|facelet| place(symmetry.facelet(facelet)).expect("it is on a part") as u8),
        };
        let keeps_steps = |&by: &Symmetry| steps.iter().all(|step| steps.binary_search(&step.conjugate(by)).is_ok());
        let views = Symmetry::ALL.into_iter().filter(keeps_steps).map(view).collect();
        Classes { kinds, views }
    }

    fn of(&self, position: &Position) -> Class {
        let (mut least, mut ties) = ([u8::MAX; PARTS], 0);
        for view in &self.views {
            let place = |part: usize| view.places[position[view.firsts[part].index()].index()];
            // Most images lose within a few parts, so the rest are never looked up.
            match (0..PARTS).map(place).cmp(least) {
                Ordering::Less => (least, ties) = (array::from_fn(place), 1),
                Ordering::Equal => ties += 1,
                Ordering::Greater => {}
            }
        }
        // The orbit-stabiliser theorem: as many symmetries give each member of the class as give the least.
        Class::new(least, self.views.len() / ties)
    }

    fn member(&self, class: Class) -> Position {
        let mut position = Facelet::ALL;
        let parts = self.kinds.iter().flat_map(|slots| slots.iter().map(move |home| (home, slots)));
        for (part, (home, slots)) in parts.enumerate() {
            let (place, sides) = (class.place(part), home.len());
            for (side, facelet) in home.iter().enumerate() {
                position[facelet.index()] = slots[place / sides][(place + side) % sides];
            }
        }
        position
    }
}

pub(super) struct Sparse<'a> {
    task: &'a Task<'a>,
    classes: Classes,
    distance: usize,
    /// The classes at `distance`, sorted.
    frontier: Vec<Class>,
    /// Those at the distance before, sorted.
    behind: Vec<Class>,
}

impl<'a> Sparse<'a> {
    /// The search at distance 0.
    pub fn new(task: &'a Task) -> Sparse<'a> {
        let classes = Classes::new(&task.steps);
        Sparse { task, frontier: vec![classes.of(&Facelet::ALL)], behind: Vec::new(), classes, distance: 0 }
    }

    /// Moves on to the next distance, and counts its positions.
    pub fn advance(&mut self) -> Result<u64, CensusError> {
        self.check_memory()?;
        let mut next = self.neighbours();
        if self.task.is_cancelled() {
            return Ok(0);
        }
        next.sort_unstable();
        next.dedup();
        for known in [&self.behind, &self.frontier] {
            let mut known = known.iter().peekable();
            next.retain(|class| {
                while known.next_if(|&other| other < class).is_some() {}
                known.peek() != Some(&class)
            });
        }
        next.shrink_to_fit();
        self.behind = mem::replace(&mut self.frontier, next);
        self.distance += 1;
        Ok(self.frontier.iter().map(|class| class.size()).sum())
    }

    /// The class after each step from each class of the frontier.
    fn neighbours(&self) -> Vec<Class> {
        let steps = &self.task.steps;
        let mut neighbours = vec![Class::default(); self.frontier.len() * steps.len()];
        let batches = self.frontier.chunks(BATCH).zip(neighbours.chunks_mut(BATCH * steps.len()));
        self.task.share(batches, |(classes, neighbours)| {
            for (&class, neighbours) in classes.iter().zip(neighbours.chunks_mut(steps.len())) {
                let position = self.classes.member(class);
                for (step, neighbour) in steps.iter().zip(neighbours) {
                    *neighbour = self.classes.of(&position.map(|facelet| step.image(facelet)));
                }
            }
        });
        neighbours
    }

    /// Refuses if the next distance does not fit. To refuse early, it also supposes that the lists go on growing as
    /// they last did, until the depth is reached or they have held the whole group.
    fn check_memory(&self) -> Result<(), CensusError> {
        let Task { steps, order, depth, memory, .. } = self.task;
        let (mut behind, mut frontier) = (self.behind.len() as f64, self.frontier.len() as f64);
        let growth = frontier / behind;
        let can_foresee = self.frontier.len() >= SAMPLE && growth > 1.0;
        let mut unseen = *order as f64 / self.classes.views.len() as f64 - behind - frontier;
        for distance in self.distance..depth.unwrap_or(usize::MAX) {
            if (behind + frontier * (1 + steps.len()) as f64) * size_of::<Class>() as f64 > *memory as f64 {
                return Err(CensusError::Memory { allowed: *memory, depth: distance });
            }
            (behind, frontier) = (frontier, frontier * growth);
            unseen -= frontier;
            if !can_foresee || unseen <= 0.0 {
                break;
            }
        }
        Ok(())
    }
}
