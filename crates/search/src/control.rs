//! What every search and table build is handed: when to stop, which threads it may use, and the SIMD level.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use crate::SimdLevel;

/// A switch that stops work from another thread. Clones share it.
#[derive(Clone, Default)]
pub struct Cancel {
    switched: Arc<AtomicBool>,
    /// Something else that can stop the work.
    question: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Cancel {
    /// A switch that is also on whenever `question` says so. Work asks it many times a millisecond, on the caller's
    /// thread and on others, so a caller can attend to signals without a thread of its own. Once true it must stay so.
    ///
    /// ```
    /// use quarterturn_search::Cancel;
    ///
    /// assert!(Cancel::asking(|| true).child().is_cancelled());
    /// assert!(!Cancel::asking(|| false).is_cancelled());
    /// ```
    pub fn asking(question: impl Fn() -> bool + Send + Sync + 'static) -> Cancel {
        Cancel { switched: Arc::default(), question: Some(Arc::new(question)) }
    }

    /// Makes running searches and table builds return soon, and later ones at once.
    pub fn cancel(&self) {
        self.switched.store(true, Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.switched.load(Relaxed) || self.question.as_ref().is_some_and(|question| question())
    }

    /// A switch for part of the work: it follows this one, and can also be switched alone.
    pub fn child(&self) -> Cancel {
        let parent = self.clone();
        Cancel::asking(move || parent.is_cancelled())
    }
}

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cancel").field("switched", &self.switched).finish_non_exhaustive()
    }
}

/// A count of threads that have nothing to do, which a search may take on while it runs.
///
/// One cube starts with all but one thread spare. In a batch none is spare until a worker runs out of cubes.
#[derive(Debug)]
pub struct Crew {
    spare: AtomicIsize,
}

impl Crew {
    /// A crew with this many threads to spare, beside the caller's own.
    pub fn new(spare: usize) -> Crew {
        Crew { spare: AtomicIsize::new(spare as isize) }
    }

    /// Lends the calling thread's share of the machine while it waits in `idle`.
    pub fn lend<T>(&self, idle: impl FnOnce() -> T) -> T {
        self.release();
        let result = idle();
        self.spare.fetch_sub(1, Relaxed);
        result
    }

    /// Gives up the calling thread's share of the machine for good.
    pub fn release(&self) {
        self.spare.fetch_add(1, Relaxed);
    }

    fn hire(&self) -> bool {
        self.spare.fetch_update(Relaxed, Relaxed, |spare| (spare > 0).then_some(spare - 1)).is_ok()
    }

    fn is_overdrawn(&self) -> bool {
        self.spare.load(Relaxed) < 0
    }
}

/// Why work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    /// A deadline or another limit was reached.
    Limit,
    /// It was cancelled.
    Cancelled,
}

/// The conditions that a search or a table build runs under.
#[derive(Clone, Copy, Debug)]
pub struct Control<'a> {
    /// Stops the work when it is switched.
    pub cancel: &'a Cancel,
    /// Stops the work when it has passed.
    pub deadline: Option<Instant>,
    /// Threads that may help.
    pub crew: &'a Crew,
    /// The vector instructions to use.
    pub simd: SimdLevel,
}

impl Control<'_> {
    /// Whether the work may go on.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.cancel.is_cancelled() {
            Err(Stopped::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::Limit)
        } else {
            Ok(())
        }
    }

    /// Calls `step` until it returns false, on this thread and on those that the crew can spare, each with a worker
    /// of its own. Starting a thread costs more than most cubes do, so none is started within the time `alone`.
    pub(crate) fn share<W>(
        &self,
        alone: Duration,
        worker: impl Fn() -> W + Sync,
        step: impl Fn(&mut W) -> bool + Sync,
    ) {
        let (start, done) = (Instant::now(), AtomicBool::new(false));
        let step = |worker: &mut W| {
            let more = step(worker);
            if !more {
                done.store(true, Relaxed);
            }
            more
        };
        let help = || {
            let mut worker = worker();
            while !self.crew.is_overdrawn() && step(&mut worker) {}
            self.crew.release();
        };
        thread::scope(|scope| {
            let mut worker = worker();
            loop {
                // Helpers that find no work are spare again at once, and must not be hired over and over.
                while !done.load(Relaxed) && start.elapsed() >= alone && self.crew.hire() {
                    // If the system has no thread to give, the work goes on with one fewer.
                    let _ = thread::Builder::new().spawn_scoped(scope, help);
                }
                if !step(&mut worker) {
                    break;
                }
            }
        });
    }

    /// Calls `task` once for each number below `count`, on all the threads there are.
    pub fn for_each<W>(
        &self,
        count: usize,
        worker: impl Fn() -> W + Sync,
        task: impl Fn(&mut W, usize) + Sync,
    ) -> Result<(), Stopped> {
        let next = AtomicUsize::new(0);
        self.share(Duration::ZERO, worker, |worker| {
            let index = next.fetch_add(1, Relaxed);
            let go_on = index < count && self.check().is_ok();
            if go_on {
                task(worker, index);
            }
            go_on
        });
        self.check()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::with_control;

    #[test]
    fn each_task_runs_once_and_no_thread_is_hired_twice() {
        for (threads, tasks) in [(1, 10), (4, 1000), (256, 1)] {
            let (workers, sum) = (AtomicUsize::new(0), AtomicUsize::new(0));
            let task = |_: &mut usize, index| _ = sum.fetch_add(index + 1, Relaxed);
            with_control(threads, SimdLevel::default(), |control| {
                control.for_each(tasks, || workers.fetch_add(1, Relaxed), task)
            })
            .unwrap();
            assert_eq!(sum.into_inner(), tasks * (tasks + 1) / 2);
            assert!(workers.into_inner() <= threads + 1);
        }
    }
}
