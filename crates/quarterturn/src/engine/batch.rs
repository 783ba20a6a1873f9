//! Solves a stream of cubes on all threads, in input order and in bounded memory.
//!
//! One thread reads rows into a window, workers solve them, and the caller's thread takes answers off its front.
//! Waking a thread costs nearly as much as solving a cube, so the reader and the caller are woken for many rows at
//! once, or as soon as the workers have nothing left to do. And while rows come faster than that, a worker that runs out
//! of them looks again after a nap, and is not woken for each.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use quarterturn_cube::Cube;
use quarterturn_search::Crew;

use super::{Engine, Position};
use crate::{ColouredCube, Method, Options, Solution, SolveError};

/// Rows in memory at once, for each thread. Others go on while one works on a cube that is a thousand times harder.
const WINDOW_PER_THREAD: usize = 1024;

/// The caller's thread looks for answers and for cancellation at least this often.
const POLL: Duration = Duration::from_millis(10);

/// Rows are coming fast if this many have come since the workers last ran out. A caller that waits for each answer
/// before it sends the next row is therefore never kept waiting by a nap.
const RUSH: u64 = 16;
const NAP: Duration = Duration::from_micros(200);

type Answer = Option<Result<Solution, SolveError>>;

struct Row<T> {
    item: T,
    cube: Option<ColouredCube>,
    answer: Option<Answer>,
}

struct Window<T> {
    rows: VecDeque<Row<T>>,
    /// The numbers of the front row, and of the first that no worker has taken.
    front: u64,
    untaken: u64,
    /// The number of the first row that came after the workers last ran out.
    fresh: u64,
    idle_workers: usize,
    /// Whether an idle worker is about to look for rows, because it has been woken or only naps.
    worker_is_due: bool,
    input_ended: bool,
    closed: bool,
}

impl<T> Window<T> {
    fn new() -> Window<T> {
        let rows = VecDeque::new();
        Window {
            rows,
            front: 0,
            untaken: 0,
            fresh: 0,
            idle_workers: 0,
            worker_is_due: false,
            input_ended: false,
            closed: false,
        }
    }

    /// How many rows no worker has taken.
    fn backlog(&self) -> usize {
        self.rows.len() - (self.untaken - self.front) as usize
    }

    fn is_exhausted(&self) -> bool {
        self.backlog() == 0
    }

    /// Whether the caller is to wake a worker. They are woken one at a time, and each wakes the next if rows are left.
    fn calls_worker(&mut self) -> bool {
        // Where timers are coarse, a nap may outlast the room in the window.
        let calls = self.idle_workers > 0
            && if self.worker_is_due { self.backlog() == WINDOW_PER_THREAD / 2 } else { !self.is_exhausted() };
        self.worker_is_due |= calls;
        calls
    }
}

struct Shared<T> {
    window: Mutex<Window<T>>,
    capacity: usize,
    has_room: Condvar,
    has_work: Condvar,
    has_answers: Condvar,
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, Window<T>> {
        self.window.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut Window<T>)) {
        change(&mut self.lock());
        [&self.has_room, &self.has_work, &self.has_answers].into_iter().for_each(Condvar::notify_all);
    }

    fn read(&self, items: impl Iterator<Item = (T, Option<impl Into<ColouredCube>>)>) {
        let _end = OnDrop(|| self.update(|window| window.input_ended = true));
        for (item, cube) in items {
            let mut window = self.lock();
            window.rows.push_back(Row { item, cube: cube.map(Into::into), answer: None });
            if window.calls_worker() {
                self.has_work.notify_one();
            }
            if window.rows.len() >= self.capacity {
                let full = |window: &mut Window<T>| window.rows.len() > self.capacity * 3 / 4 && !window.closed;
                window = self.has_room.wait_while(window, full).unwrap_or_else(PoisonError::into_inner);
            }
            if window.closed {
                return;
            }
        }
    }

    fn work(&self, crew: &Crew, solve: impl Fn(&ColouredCube, u64) -> Result<Solution, SolveError>) {
        let _panic = OnDrop(|| self.update(|window| window.closed |= thread::panicking()));
        let mut window = self.lock();
        while !window.closed {
            let index = window.untaken;
            if let Some(cube) = window.rows.get((index - window.front) as usize).map(|row| row.cube) {
                window.untaken += 1;
                let calls = window.calls_worker();
                drop(window);
                if calls {
                    self.has_work.notify_one();
                }
                let answer = cube.map(|cube| solve(&cube, index));
                window = self.lock();
                let place = index - window.front;
                window.rows[place as usize].answer = Some(answer);
                if window.is_exhausted() || place == self.capacity as u64 / 4 {
                    self.has_answers.notify_one();
                }
            } else if window.input_ended {
                break;
            } else {
                window = crew.lend(|| self.idle(window));
            }
        }
        crew.release();
    }

    /// Waits until there may be rows again.
    fn idle<'a>(&self, mut window: MutexGuard<'a, Window<T>>) -> MutexGuard<'a, Window<T>> {
        let naps = window.untaken - window.fresh >= RUSH;
        window.fresh = window.untaken;
        window.worker_is_due |= naps;
        window.idle_workers += 1;
        window = match naps {
            true => self.has_work.wait_timeout(window, NAP).unwrap_or_else(PoisonError::into_inner).0,
            false => self.has_work.wait(window).unwrap_or_else(PoisonError::into_inner),
        };
        window.idle_workers -= 1;
        window.worker_is_due = false;
        window
    }

    /// Waits a little for answers at the front, and moves them to `answered`. Returns whether more may come.
    fn take(&self, answered: &mut Vec<(T, Answer)>) -> bool {
        let mut window = self.lock();
        let finished = |window: &Window<T>| window.closed || window.input_ended && window.rows.is_empty();
        // While the workers are busy, answers are left to gather.
        let enough = if window.is_exhausted() { 0 } else { self.capacity / 4 };
        let plenty = window.rows.get(enough).is_some_and(|row| row.answer.is_some());
        if !(finished(&window) || plenty && window.rows[0].answer.is_some()) {
            window = self.has_answers.wait_timeout(window, POLL).unwrap_or_else(PoisonError::into_inner).0;
        }
        while let Some(row) = window.rows.pop_front_if(|row| row.answer.is_some()) {
            answered.push((row.item, row.answer.flatten()));
        }
        window.front += answered.len() as u64;
        self.has_room.notify_one();
        !finished(&window)
    }
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl Engine {
    /// How many threads it works on.
    pub fn threads(&self) -> NonZeroUsize {
        NonZeroUsize::new(self.shelf.settings.threads).expect("the settings take no fewer than one")
    }

    /// Solves many cubes, and returns the results in their order.
    pub fn solve_all(
        &self,
        cubes: impl IntoIterator<Item = Cube>,
        options: &Options,
    ) -> Vec<Result<Solution, SolveError>> {
        let rows: Vec<_> = cubes.into_iter().map(|cube| ((), Some(cube))).collect();
        let (count, mut results) = (rows.len(), Vec::new());
        self.solve_each(rows.into_iter(), options, |(), answer| {
            results.extend(answer);
            ControlFlow::Continue(())
        });
        results.resize_with(count, || Err(SolveError::Cancelled));
        results
    }

    /// Solves a stream of cubes, each with an item of the caller's, and hands `sink` the results in the same order.
    ///
    /// A row with no cube passes through with no result. Each cube gets one thread, and threads that run out of cubes
    /// help with the rest; with a time limit or a visited set, a search takes the cubes one by one on all threads. The
    /// lower bound of the iterator's `size_hint` tells the engine whether a large table will pay.
    ///
    /// `items` is read on a thread of its own, so answers flow while it blocks. This returns when all are done, when
    /// `sink` breaks, or soon after the engine is cancelled; it does not wait for a blocked iterator.
    pub fn solve_each<T: Send + 'static>(
        &self,
        items: impl Iterator<Item = (T, Option<impl Into<ColouredCube>>)> + Send + 'static,
        options: &Options,
        sink: impl FnMut(T, Option<Result<Solution, SolveError>>) -> ControlFlow<()>,
    ) {
        self.solve_each_then(items, options, |_, _| (), sink);
    }

    /// Like [`Engine::solve_each`], and the thread that finds a solution calls `finish` on it. That is the place for
    /// work that would hold up `sink`, such as [`Solved::prepare`](crate::record::Solved::prepare).
    pub fn solve_each_then<T: Send + 'static>(
        &self,
        items: impl Iterator<Item = (T, Option<impl Into<ColouredCube>>)> + Send + 'static,
        options: &Options,
        finish: impl Fn(&Options, &mut Solution) + Sync,
        mut sink: impl FnMut(T, Option<Result<Solution, SolveError>>) -> ControlFlow<()>,
    ) {
        let settings = &self.shelf.settings;
        // Each breadth-first search may take all the memory that is allowed, so there must not be two.
        let needs_room = matches!(options.method, Method::Textbook(search) if search.is_breadth_first());
        let workers =
            if needs_room || options.time.is_some() && !options.method.is_human() { 1 } else { settings.threads };
        let (crew, expected) = (Crew::new(settings.threads - workers), items.size_hint().0 as u64);
        let shared = Arc::new(Shared {
            window: Mutex::new(Window::new()),
            capacity: WINDOW_PER_THREAD * workers,
            has_room: Condvar::new(),
            has_work: Condvar::new(),
            has_answers: Condvar::new(),
        });
        // Cubes that are under way when the sink has had enough are abandoned.
        let cancel = settings.cancel.child();
        let solve = |cube: &ColouredCube, index| {
            let position = Position { index, expected, is_call: false };
            let mut solution = self.solve_at(cube, options, &crew, &cancel, position)?;
            finish(options, &mut solution);
            Ok(solution)
        };
        // The items are kept within reach, in case the system has no thread to give.
        let items = Arc::new(Mutex::new(items));
        let unread = || items.lock().unwrap_or_else(PoisonError::into_inner);
        let read = {
            let (shared, items) = (Arc::clone(&shared), Arc::clone(&items));
            move || shared.read(&mut *items.lock().unwrap_or_else(PoisonError::into_inner))
        };
        if let Method::Human(built_in) = options.method {
            // Or else each worker would build its tables.
            built_in.load();
        }
        let reader = thread::scope(|scope| {
            let _close = OnDrop(|| {
                shared.update(|window| window.closed = true);
                cancel.cancel();
            });
            // The batch goes on with as many workers as the system gives, so the reader comes after the first.
            let hire = || thread::Builder::new().spawn_scoped(scope, || shared.work(&crew, solve));
            let Ok(reader) = hire().and_then(|_| thread::Builder::new().spawn(read)) else {
                let mut items = unread();
                let mut rows = items.by_ref().zip(0..).take_while(|_| !cancel.is_cancelled());
                let _ =
                    rows.try_for_each(|((item, cube), index)| sink(item, cube.map(|cube| solve(&cube.into(), index))));
                return None;
            };
            let _ = (1..workers).try_for_each(|_| hire().map(drop));
            let (mut answered, mut more) = (Vec::new(), true);
            while more {
                more = shared.take(&mut answered) && !cancel.is_cancelled();
                more &= answered.drain(..).try_for_each(|(item, answer)| sink(item, answer)).is_continue();
            }
            Some(reader)
        });
        if shared.lock().input_ended
            && let Some(Err(panic)) = reader.map(thread::JoinHandle::join)
        {
            panic::resume_unwind(panic);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::{BuiltIn, Settings};

    /// Each burst is sent when the one before has been answered, so a row that woke no worker would stall the stream.
    #[test]
    fn bursts_and_lone_rows_are_all_answered_and_finished() {
        let engine = Engine::new(Settings::default().with_cache(None).with_threads(NonZeroUsize::new(4).unwrap()));
        let (options, cube) = (Options::new(Method::Human(BuiltIn::ALL[0])), "R U".parse::<Cube>().unwrap());
        let ((rows, input), mut bursts) = (mpsc::channel(), [300, 1, 1, 17, 2, 6000, 1].into_iter());
        let send = |count: u64| (0..count).rev().for_each(|left| rows.send((left, Some(cube))).unwrap());
        let mut answered = 0;
        send(1);
        let finish = |_: &Options, solution: &mut Solution| solution.lesson = None;
        engine.solve_each_then(input.into_iter(), &options, finish, |left, answer| {
            assert_eq!(answer.unwrap().unwrap().lesson, None);
            answered += 1;
            if left > 0 { Some(()) } else { bursts.next().map(send) }
                .map_or(ControlFlow::Break(()), ControlFlow::Continue)
        });
        assert_eq!(answered, 6323);
    }
}
