//! The engine: it chooses tables and threads for a request, runs a solver, and replays the answer.

mod aim;
mod aims;
mod batch;
mod catalogue;
mod ladder;
mod picture;
mod pocket;
mod present;
mod prove;
mod quick;
mod scramble;
mod shelf;
mod teach;
mod textbook;

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use quarterturn_cube::{Centres, Cube, Palette, Sequence, Size, State, Subgroup};
use quarterturn_search::{Cancel, Control, Crew, Stopped};
use quarterturn_tables::{LoadError, Table};

use self::catalogue::Kind;
pub use self::scramble::{Scramble, Scrambles};
use self::shelf::Shelf;
use crate::compare::{self, Comparison, Entrant, Sample};
use crate::{
    Census, CensusError, CensusOptions, ColouredCube, Event, Lesson, Method, Options, Route, Settings, Solution,
    Solutions, SolveError, Stop, Work, census,
};

/// Solves cubes. Tables are loaded or built when they are first needed and stay until the engine is dropped or needs
/// their memory for others, so keep one engine for many cubes. Threads can share it.
///
/// ```
/// use quarterturn::{Cube, Engine, Options, Settings};
///
/// let engine = Engine::new(Settings::default().with_cache(None));
/// let cube: Cube = "R U F' D2 L B".parse()?;
/// let solution = engine.solve(&cube, &Options::default())?;
/// assert_eq!(solution.moves.to_string(), "B' L' D2 F U' R'");
/// assert!(solution.optimal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    shelf: Shelf,
    closer: Arc<Closer>,
}

/// Ends the background work when the last of the engines that share tables is dropped.
struct Closer(Shelf);

/// A table in the cache folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableInfo {
    /// Its name.
    pub name: String,
    /// The size of its file.
    pub bytes: u64,
    /// Its file.
    pub path: PathBuf,
    /// What it is for.
    pub description: String,
    /// Whether this version of Quarterturn can use it.
    pub current: bool,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new(Settings::default())
    }
}

impl Drop for Closer {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl Engine {
    /// An engine that has loaded nothing yet.
    pub fn new(settings: Settings) -> Engine {
        let shelf = Shelf::new(settings);
        Engine { closer: Arc::new(Closer(shelf.clone())), shelf }
    }

    /// An engine that shares this one's tables and limits, with `cancel` and `events` in place of those in its
    /// [`Settings`]. It costs next to nothing, so each call can have one.
    ///
    /// Calls that need the same table all hear of its build. If the one that builds it is cancelled, another starts
    /// over.
    ///
    /// ```
    /// use quarterturn::{Cancel, Cube, Engine, Options, Settings, SolveError};
    ///
    /// let engine = Engine::new(Settings::default().with_cache(None));
    /// let (cube, cancel): (Cube, _) = ("R U F' D2 L B".parse()?, Cancel::default());
    /// let call = engine.watched(cancel.clone(), |event| eprintln!("{event:?}"));
    /// cancel.cancel();
    /// assert!(matches!(call.solve(&cube, &Options::default()), Err(SolveError::Cancelled)));
    /// assert_eq!(engine.solve(&cube, &Options::default())?.length, 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn watched(&self, cancel: Cancel, events: impl Fn(Event) + Send + Sync + 'static) -> Engine {
        Engine { shelf: self.shelf.watched(cancel, Arc::new(events)), closer: Arc::clone(&self.closer) }
    }

    /// This engine with another number of threads. Those that share its tables keep theirs.
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Engine {
        self.shelf.settings = self.shelf.settings.with_threads(threads);
        self
    }

    /// An engine for the child of a `fork`, with the tables that this one has in memory.
    ///
    /// The child has none of its parent's other threads, which may have held this engine's locks. So it must neither
    /// use this engine nor drop it, but [`forget`](std::mem::forget) it.
    pub fn forked(&self) -> Engine {
        let engine = Engine::new(self.shelf.settings.clone());
        engine.shelf.inherit(&self.shelf);
        engine
    }

    /// Solves one cube, with all threads on it. It is a [`Cube`], a [`State`] of any size, or a
    /// [`Reading`](crate::Reading) with its colours.
    pub fn solve<'a, C>(&self, cube: &'a C, options: &Options) -> Result<Solution, SolveError>
    where
        &'a C: Into<ColouredCube>,
    {
        let settings = &self.shelf.settings;
        self.solve_at(&cube.into(), options, &Crew::new(settings.threads - 1), &settings.cancel, Position::CALL)
    }

    fn solve_at(
        &self,
        coloured @ ColouredCube { state: start, palette }: &ColouredCube,
        options: &Options,
        crew: &Crew,
        cancel: &Cancel,
        position: Position,
    ) -> Result<Solution, SolveError> {
        options.validate()?;
        let (target, regripped) = options.to.as_ref().map(|to| to.for_cube(coloured)).transpose()?.unzip();
        if regripped == Some(true) && position.is_alone() {
            self.shelf
                .tell(Event::Remark("the target is held another way: the moves make it in the cube's grip".into()));
        }
        let task = remaining(start, target);
        let centres = task.centres();
        centres.map_or(Ok(()), |_| picture::admit(options))?;
        let (shelf, cube, started) = (&self.shelf, task.cube(), Instant::now());
        let mut job = Job { shelf, start: *start, target, cube, centres, options, crew, cancel, position, started };
        let findings = match options.method {
            _ if start.size() == Size::Two => pocket::solve(&mut job)?,
            _ if options.needs_goal_search() => aim::solve(&mut job, palette)?,
            Method::TwoPhase => quick::solve(&mut job)?,
            Method::Optimal => prove::solve(&mut job)?,
            Method::Textbook(search) => textbook::solve(&mut job, search)?,
            Method::Human(_) | Method::Custom => teach::solve(&mut job, palette)?,
        };
        job.conclude(findings)
    }

    /// Counts the positions of `group` at each distance from solved, on all threads. What will not fit in
    /// [`Census::DEFAULT_MEMORY`], or in the memory of the [`Settings`], is refused early.
    ///
    /// ```
    /// use quarterturn::{CensusOptions, Engine, Subgroup, Tracked};
    ///
    /// let mut options = CensusOptions::default();
    /// options.depth = Some(3);
    /// let census = Engine::default().census(&Subgroup::whole(Tracked::All), &options)?;
    /// assert_eq!(census.counts, [1, 18, 243, 3240]);
    /// # Ok::<(), quarterturn::CensusError>(())
    /// ```
    pub fn census(&self, group: &Subgroup, options: &CensusOptions) -> Result<Census, CensusError> {
        census::take(group, options, &self.shelf.settings)
    }

    /// Lets one entrant after another solve all the cubes, as [`Engine::solve_each`] would. See [`compare`].
    pub fn compare(&self, sample: &Sample, entrants: &[Entrant]) -> Result<Comparison, SolveError> {
        compare::run(self, sample, entrants, |event| self.shelf.tell(event))
    }

    /// Builds and saves the largest tables that [`Engine::solve`] would use with these options, unless they are there.
    pub fn build_tables(&self, options: &Options) -> Result<(), SolveError> {
        options.validate()?;
        if options.needs_goal_search() {
            let (aim, cancel) = (self.shelf.aim(options, &Palette::STANDARD), &self.shelf.settings.cancel);
            return aim.solver.load_all(&|space| self.shelf.goal_table(&aim, space, cancel));
        }
        let ladder = Kind::ladder(options.method, options.mode());
        if ladder.is_empty() {
            return Ok(());
        }
        let (largest, is_textbook) = (self.shelf.allowed(ladder)?.pop(), matches!(options.method, Method::Textbook(_)));
        for kind in (!is_textbook).then_some(Kind::TwoPhase(options.mode().small())).into_iter().chain(largest) {
            self.shelf.get(kind, &self.shelf.settings.cancel)?;
            if !self.shelf.is_stored(kind) {
                return Err(io::Error::other(format!("the table {} could not be saved", kind.spec().name)).into());
            }
        }
        Ok(())
    }

    /// The folder that holds the tables.
    pub fn cache_folder(&self) -> Option<&Path> {
        self.shelf.store.folder()
    }

    /// The tables in the cache folder.
    pub fn tables(&self) -> io::Result<Vec<TableInfo>> {
        let describe = |entry: quarterturn_tables::Entry| {
            let kind = Kind::all().find(|kind| kind.spec().name == entry.name);
            let is_goal = entry.name.starts_with(&aims::table_prefix());
            let other = if is_goal { "a goal or a set of moves" } else { "from another version of Quarterturn" };
            TableInfo {
                description: kind.map_or(other.into(), Kind::description),
                current: is_goal || kind.is_some_and(|kind| self.shelf.is_stored(kind)),
                name: entry.name,
                bytes: entry.bytes,
                path: entry.path,
            }
        };
        Ok(self.shelf.store.list()?.into_iter().map(describe).collect())
    }

    /// Reads the file of a table and compares it with its checksum.
    pub fn verify_table(&self, name: &str) -> Result<(), LoadError> {
        self.shelf.store.verify(name)
    }

    /// Deletes the file of a table.
    pub fn remove_table(&self, name: &str) -> io::Result<()> {
        self.shelf.store.remove(name)
    }
}

/// The state whose solutions lead from `state` to `target`: each piece is named after its place in the target.
fn remaining(state: &State, target: Option<State>) -> State {
    target.map_or(*state, |target| target.inverse() * *state)
}

/// Where a cube stands in its batch, which decides whether a large table will pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Position {
    /// How many rows came before it.
    index: u64,
    /// The batch is thought to have at least this many rows.
    expected: u64,
    /// Whether it is in no batch, but a call of its own.
    is_call: bool,
}

impl Position {
    const CALL: Position = Position { index: 0, expected: 1, is_call: true };

    /// Whether it is the only cube, so that news of the work can only be of it.
    fn is_alone(self) -> bool {
        (self.index, self.expected) == (0, 1)
    }
}

/// One cube being solved.
struct Job<'a> {
    shelf: &'a Shelf,
    /// The cube as it was given, and the state to bring it to if that is not the solved one.
    start: State,
    target: Option<State>,
    /// What the solver is to solve. Its solutions lead from the start to the target.
    cube: &'a Cube,
    /// The turns of its centres, if they matter.
    centres: Option<Centres>,
    options: &'a Options,
    crew: &'a Crew,
    cancel: &'a Cancel,
    position: Position,
    /// When it would have started if it had never waited for a table.
    started: Instant,
}

/// What a solver came back with, before it is checked.
#[derive(Default)]
struct Findings {
    best: Option<Sequence>,
    listed: Vec<Sequence>,
    routes: Vec<Route>,
    lesson: Option<Box<Lesson>>,
    work: Option<Box<Work>>,
    lower_bound: usize,
    lookups: u64,
    stopped: Option<Stopped>,
}

impl<'a> Job<'a> {
    /// Gets a table, with the clock stopped.
    fn table(&mut self, kind: Kind) -> Result<Arc<Table>, SolveError> {
        let before = Instant::now();
        let result = self.shelf.get(kind, self.cancel);
        self.started += before.elapsed();
        result
    }

    /// The conditions for a search that ends at this time on the job's clock.
    fn control(&self, until: Option<Duration>) -> Control<'a> {
        let deadline = until.and_then(|until| self.started.checked_add(until));
        Control { cancel: self.cancel, deadline, crew: self.crew, simd: self.shelf.settings.simd }
    }

    /// How many solutions to look for. One beyond the limit shows that a list has been cut short.
    fn solutions_wanted(&self) -> usize {
        match self.options.solutions {
            None => 1,
            Some(Solutions::UpTo(count)) => count.get().min(Solutions::LIMIT + 1),
            Some(Solutions::All) => Solutions::LIMIT + 1,
        }
    }

    /// Cuts the solutions that were found down to the list that the caller gets.
    fn trim_list(&self, findings: &mut Findings) {
        if findings.listed.len() > Solutions::LIMIT {
            findings.stopped = Some(Stopped::Limit);
        }
        findings.listed.truncate(if self.options.solutions.is_some() { Solutions::LIMIT } else { 0 });
    }

    /// No moves leave the engine without passing this.
    fn replay(&self, moves: &Sequence) {
        let end = self.start.after(moves);
        let arrives = self.target.map_or_else(|| end.is_solved(), |target| end.looks_like(&target));
        assert!(arrives, "{moves} does not solve {}", self.start);
    }

    fn conclude(&self, findings: Findings) -> Result<Solution, SolveError> {
        let Findings { mut best, mut listed, routes, lesson, work, lower_bound, lookups, stopped } = findings;
        match &self.options.goal {
            Some(goal) => routes.iter().for_each(|route| {
                assert!(goal.is_reached(self.cube, route), "{} does not reach {goal} from {}", route.turns, self.start)
            }),
            None => best.iter().chain(&listed).for_each(|moves| self.replay(moves)),
        }
        let (metric, max_length) = (self.options.metric, self.options.max_length.unwrap_or(usize::MAX));
        let execution = |moves: &Sequence| self.options.costs.map(|costs| costs.time(moves, metric));
        if self.options.costs.is_some() {
            listed.sort_by_cached_key(execution);
            best = listed.first().cloned().or(best);
            listed.retain(|_| self.options.solutions.is_some());
        }
        let measure = |best: &Sequence| routes.first().map_or_else(|| metric.length(best), |route| route.length);
        let Some(moves) = best.filter(|best| measure(best) <= max_length) else {
            return Err(match stopped {
                _ if lower_bound > max_length => SolveError::NoneWithinLength { max_length, work },
                Some(Stopped::Cancelled) => SolveError::Cancelled,
                _ => SolveError::LimitReached { lower_bound },
            });
        };
        let length = measure(&moves);
        assert!(lower_bound <= length, "{moves} beats the bound of {lower_bound} for {}", self.cube);
        Ok(Solution {
            execution: execution(&moves),
            moves,
            length,
            optimal: lower_bound == length,
            lower_bound,
            solutions: listed,
            routes,
            lesson,
            work,
            stopped: stopped.map(|stopped| match stopped {
                Stopped::Limit => Stop::LimitReached,
                Stopped::Cancelled => Stop::Cancelled,
            }),
            elapsed: self.started.elapsed(),
            lookups,
        })
    }
}
