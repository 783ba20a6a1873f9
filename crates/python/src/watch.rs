//! Ctrl-C and progress during a search.
//!
//! Python runs signal handlers on its main thread only, and handing a search to another thread would cost more than
//! the rest of the call. So the search runs on the caller's thread without the interpreter lock, and its cancel switch
//! is a question: now and then, answering it takes the lock, runs the handlers and passes on the news.

use std::cell::Cell;
use std::mem;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use quarterturn::record::Told;
use quarterturn::{Cancel, Engine, Event, figures};
use serde_json::{Value, json};

use crate::objects;

/// Taking the lock from a busy Python thread means a wait of 5 ms, so it is not taken much more often than this.
const LOOK_EVERY: Duration = Duration::from_millis(100);

thread_local! {
    /// Whether this thread is running Python code in the middle of a search.
    static IS_LOOKING: Cell<bool> = const { Cell::new(false) };
}

/// What one call hears while it runs.
pub struct Watch {
    caller: ThreadId,
    progress: Option<Py<PyAny>>,
    has_failed: AtomicBool,
    state: Mutex<State>,
}

struct State {
    last_look: Instant,
    news: Vec<Event>,
    told: Told,
    /// Of a batch: how many cubes were done when that was last told, how many are now, and how many there are.
    batch: Option<(usize, usize, usize)>,
    failure: Option<PyErr>,
}

impl Watch {
    /// Runs `work` without the interpreter lock. An exception from a signal handler or from `progress` cancels it, and
    /// is the result.
    pub fn run<T: Send>(
        py: Python,
        engine: &Engine,
        progress: Option<Py<PyAny>>,
        work: impl FnOnce(Engine, &Watch) -> T + Send,
    ) -> PyResult<T> {
        if IS_LOOKING.get() {
            // It could wait for a table that the search which is held up here is building.
            return Err(PyRuntimeError::new_err("a progress function or signal handler cannot start another search"));
        }
        let state =
            State { last_look: Instant::now(), news: Vec::new(), told: Told::default(), batch: None, failure: None };
        let watch =
            Arc::new(Watch { caller: thread::current().id(), progress, has_failed: false.into(), state: state.into() });
        let (asked, told) = (Arc::clone(&watch), Arc::clone(&watch));
        let engine = engine.watched(Cancel::asking(move || asked.should_stop()), move |event| told.hear(event));
        let result = py.detach(|| work(engine, &watch));
        let failure = watch.state().failure.take();
        failure.map_or_else(|| watch.tell(py), Err).map(|()| result)
    }

    /// Notes how far a batch is.
    pub fn count(&self, done: usize, total: usize) {
        let batch = &mut self.state().batch;
        *batch = Some((batch.map_or(0, |(told, ..)| told), done, total));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn hear(&self, event: Event) {
        if self.progress.is_none() && !matches!(event, Event::Remark(_) | Event::BuildStarted { .. }) {
            return;
        }
        let mut state = self.state();
        // In a batch they could be of any cube.
        if !(state.batch.is_some() && matches!(event, Event::Bounds { .. } | Event::Searching { .. })) {
            state.news.push(event);
        }
    }

    fn should_stop(&self) -> bool {
        if thread::current().id() == self.caller
            && !self.has_failed.load(Relaxed)
            && self.state().last_look.elapsed() >= LOOK_EVERY
        {
            IS_LOOKING.set(true);
            // An interpreter that is shutting down has nothing more to say.
            let failure = Python::try_attach(|py| self.tell(py).and_then(|()| py.check_signals()).err()).flatten();
            IS_LOOKING.set(false);
            self.has_failed.store(failure.is_some(), Relaxed);
            let mut state = self.state();
            (state.failure, state.last_look) = (failure, Instant::now());
        }
        self.has_failed.load(Relaxed)
    }

    /// Hands the news to the caller's function, or else logs what nobody should miss.
    fn tell(&self, py: Python) -> PyResult<()> {
        let Some(progress) = &self.progress else {
            let news = mem::take(&mut self.state().news);
            return news.into_iter().filter_map(warning).try_for_each(|warning| {
                let logger = py.import("logging")?.call_method1("getLogger", ("quarterturn",))?;
                logger.call_method1("warning", ("%s", warning)).map(drop)
            });
        };
        let news = self.state().take_news();
        news.iter().try_for_each(|event| progress.call1(py, (objects::of_json(py, event)?,)).map(drop))
    }
}

impl State {
    fn take_news(&mut self) -> Vec<Value> {
        let mut news: Vec<_> = self.news.drain(..).filter_map(|event| self.told.line(&event)).collect();
        if let Some((told, done, total)) = &mut self.batch
            && mem::replace(told, *done) != *done
        {
            news.push(json!({"event": "progress", "done": done, "total": total}));
        }
        news
    }
}

fn warning(event: Event) -> Option<String> {
    match event {
        Event::Remark(remark) => Some(remark),
        Event::BuildStarted { name, bytes, path } if bytes >= Event::SMALL_TABLE_BYTES => {
            let place = path.map_or("in memory".into(), |path| format!("as {}", path.display()));
            Some(format!("Quarterturn is building the table {name} ({}) {place}", figures::size(bytes)))
        }
        _ => None,
    }
}
