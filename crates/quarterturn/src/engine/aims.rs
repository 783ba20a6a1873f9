//! The goal searches that an engine keeps ready, and their tables, which are made on demand.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use quarterturn_cube::{Algorithm, Colour, Face, Metric, Palette, Symmetry};
use quarterturn_search::Cancel;
use quarterturn_search::goal::{Bytes, Mask, PieceSet, Solver, Space, Way};
use quarterturn_tables::{Spec, Table};

use super::shelf::{Shelf, lock};
use crate::goal::Place;
use crate::{FirstColour, MoveSet, Options, Route, SolveError};

/// How many searches are kept. The one that was used longest ago makes room.
const KEPT: usize = 8;

/// The most memory for the tables of all the kept searches together, unless the caller says otherwise.
const DEFAULT_MEMORY: u64 = 1_000_000_000;

/// The most disk for their files, which any new mask or set of moves adds to.
const DISK: u64 = 4 << 30;

/// The searches, from the one that was used last.
#[derive(Default)]
pub(super) struct Aims(Mutex<Vec<Arc<Aim>>>);

/// All that decides a search.
#[derive(Clone, Copy, PartialEq)]
struct Key {
    goal: Option<Mask>,
    place: Place,
    moves: MoveSet,
    metric: Metric,
}

/// A goal in all its allowed places, with a set of moves.
pub(super) struct Aim {
    key: Key,
    pub solver: Solver,
    /// The rotation that gave each of the solver's masks.
    pub placements: Vec<Symmetry>,
    /// The turns of each of its operators.
    turns: Vec<Algorithm>,
    /// Its tables so far, by their fingerprints. Searches that need the same table share it.
    tables: Mutex<BTreeMap<u64, Arc<Table>>>,
}

impl Aim {
    pub fn route(&self, way: &Way, options: &Options, palette: &Palette) -> Route {
        let turns: Algorithm =
            way.operators.iter().flat_map(|&it| self.turns[usize::from(it)].iter().copied()).collect();
        let placement = self.placements[way.mask];
        let goal = options.goal.as_ref().filter(|_| self.key.place != Place::AsWritten);
        let (colour, slot) = goal.map(|goal| goal.locate(placement, palette)).unwrap_or_default();
        Route { moves: turns.face_turns().0.merged(), turns, length: way.cost, colour, slot, placement, grip: way.grip }
    }
}

/// The memory that the tables of these searches take, with each table counted once.
fn bytes_of<'a>(aims: impl IntoIterator<Item = &'a Aim>) -> u64 {
    let mut sizes = BTreeMap::new();
    for aim in aims {
        sizes.extend(lock(&aim.tables).iter().map(|(&fingerprint, table)| (fingerprint, table.len() as u64)));
    }
    sizes.values().sum()
}

/// What the names of a goal's tables start with: those of any version, and those of this one.
const FAMILY: &str = "goal-";

pub(super) fn table_prefix() -> String {
    format!("{FAMILY}{}-", Space::VERSION)
}

impl Shelf {
    /// The search for these options, on a cube with these colours.
    pub fn aim(&self, options: &Options, palette: &Palette) -> Arc<Aim> {
        let face = |colour| Face::ALL.into_iter().find(|&face| palette.colour(face) == colour).expect("it has all six");
        let place = match (&options.goal, options.first_colour) {
            (None, _) => Place::AsWritten,
            (Some(goal), FirstColour::Usual) => goal.usual_place(options.moves, face(Colour::White)),
            (Some(_), FirstColour::Given(colour)) => Place::On(face(colour)),
            (Some(_), FirstColour::Any) => Place::Anywhere,
        };
        let Options { goal, moves, metric, .. } = options;
        let key = Key { goal: goal.as_ref().map(|goal| goal.mask), place, moves: *moves, metric: *metric };
        let mut kept = lock(&self.aims.0);
        let index = kept.iter().position(|aim| aim.key == key).unwrap_or_else(|| {
            let whole = || (vec![Symmetry::IDENTITY], vec![Mask::of_pieces(PieceSet::ALL)]);
            let (placements, masks) = goal.as_ref().map_or_else(whole, |goal| goal.placements(place));
            let (turns, operators) = moves.operators(*metric);
            let solver = Solver::new(&masks, &operators, self.goal_memory());
            kept.truncate(KEPT - 1);
            kept.push(Arc::new(Aim { key, solver, placements, turns, tables: Mutex::default() }));
            kept.len() - 1
        });
        kept[..=index].rotate_right(1);
        Arc::clone(&kept[0])
    }

    /// One of the tables of `aim`: another search's, or else loaded or built.
    pub fn goal_table(&self, aim: &Aim, space: &Space, cancel: &Cancel) -> Result<Bytes, SolveError> {
        let (fingerprint, bytes) = (space.fingerprint(), space.entries());
        let held_by = |aim: &Aim| lock(&aim.tables).get(&fingerprint).cloned();
        if let Some(table) = held_by(aim) {
            return Ok(table);
        }
        let needed = bytes_of([aim]) + bytes as u64;
        if let Some(allowed) = self.settings.memory.filter(|&allowed| allowed < needed) {
            return Err(SolveError::MemoryTooSmall { needed, allowed });
        }
        let shared = lock(&self.aims.0).iter().find_map(|other| held_by(other));
        let table = match shared {
            Some(table) => table,
            None => {
                self.make_room(aim, bytes as u64);
                let spec =
                    Spec { name: format!("{}{fingerprint:016x}", table_prefix()), version: Space::VERSION, bytes };
                self.obtain(&spec, false, cancel, |table, control, progress| {
                    self.store.make_room(FAMILY, bytes as u64, DISK.max(self.goal_memory()));
                    space.build(table, control, progress)
                })?
            }
        };
        lock(&aim.tables).insert(fingerprint, Arc::clone(&table));
        // Other threads may have taken the room meanwhile.
        self.make_room(aim, 0);
        Ok(table)
    }

    fn goal_memory(&self) -> u64 {
        self.settings.memory.unwrap_or(DEFAULT_MEMORY).min(self.available_memory() / 2)
    }

    /// Drops other searches, from the one that was used longest ago, until `aim` can have `bytes` more. One that is
    /// running frees its tables when it ends.
    fn make_room(&self, aim: &Aim, bytes: u64) {
        let mut kept = lock(&self.aims.0);
        while bytes_of(kept.iter().map(Arc::as_ref).chain([aim])) + bytes > self.goal_memory()
            && let Some(oldest) = kept.iter().rposition(|other| !std::ptr::eq(other.as_ref(), aim))
        {
            kept.remove(oldest);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;
    use crate::{Cube, Engine, Event, Settings};

    #[test]
    fn goals_share_tables_and_one_limit_and_the_oldest_makes_room() {
        /// Enough for two tables of the cross, and not for three.
        const LIMIT: u64 = 600_000;
        static BUILDS: AtomicUsize = AtomicUsize::new(0);
        let count = |event| _ = BUILDS.fetch_add(matches!(event, Event::BuildStarted { .. }).into(), Relaxed);
        let engine = Engine::new(Settings::default().with_cache(None).with_memory(LIMIT).with_events(count));
        let cube: Cube = "R U F' D2 L B".parse().unwrap();
        for (metric, colour, builds) in [
            (Metric::Htm, Colour::White, 1),
            (Metric::Htm, Colour::Red, 1),
            (Metric::Qtm, Colour::White, 2),
            (Metric::Htm, Colour::White, 2),
            (Metric::Stm, Colour::White, 3),
            (Metric::Htm, Colour::White, 3),
            (Metric::Qtm, Colour::White, 4),
        ] {
            let cross = Options::default().with_goal("cross".parse().unwrap());
            engine.solve(&cube, &cross.with_metric(metric).with_first_colour(FirstColour::Given(colour))).unwrap();
            assert_eq!(BUILDS.load(Relaxed), builds, "{metric} on {colour:?}");
            assert!(bytes_of(lock(&engine.shelf.aims.0).iter().map(Arc::as_ref)) <= LIMIT);
        }
    }
}
