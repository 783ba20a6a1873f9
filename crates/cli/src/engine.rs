//! The options that set the engine up, and the engine that they give.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use bytesize::ByteSize;
use quarterturn::{Cancel, ColouredCube, Engine, Options, Settings, Solution, SolveError};

use crate::exit::Failure;
use crate::interrupt;
use crate::news::News;

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct EngineArgs {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Settings::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Use the largest table within this size, such as 100MB or 4GiB, and build it if need be. For bfs and
    /// bidirectional, the most that their visited sets may take, in place of 2GB
    #[arg(long, value_name = "SIZE")]
    memory: Option<ByteSize>,
}

/// An engine that Ctrl-C cancels and that reports on standard error.
pub struct Running {
    pub engine: Engine,
    pub cancel: Cancel,
    news: Arc<Mutex<News>>,
}

impl EngineArgs {
    /// Call this after opening the output, whose own response to Ctrl-C it replaces.
    pub fn start(&self, shows_bounds: bool) -> Running {
        let (cancel, news) = (Cancel::default(), Arc::new(Mutex::new(News::new(shows_bounds))));
        let (for_interrupt, for_events) = (cancel.clone(), Arc::clone(&news));
        interrupt::respond(move || for_interrupt.cancel());
        let mut settings = Settings::default()
            .with_cancel(cancel.clone())
            .with_events(move |event| for_events.lock().expect("no holder panics").show(event));
        if let Some(threads) = self.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
            settings = settings.with_threads(threads);
        }
        if let Some(memory) = self.memory {
            settings = settings.with_memory(memory.as_u64());
        }
        Running { engine: Engine::new(settings), cancel, news }
    }
}

impl Running {
    /// Like [`Engine::solve_each_then`], until `sink` fails or Ctrl-C comes.
    pub fn solve_each<T: Send + 'static>(
        &self,
        items: impl Iterator<Item = (T, Option<impl Into<ColouredCube>>)> + Send + 'static,
        options: &Options,
        finish: impl Fn(&Options, &mut Solution) + Sync,
        mut sink: impl FnMut(T, Option<Result<Solution, SolveError>>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut outcome = Ok(());
        self.engine.solve_each_then(items, options, finish, |item, result| {
            outcome = sink(item, result);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome?;
        if self.cancel.is_cancelled() { Err(SolveError::Cancelled.into()) } else { Ok(()) }
    }

    /// Erases the best solution so far, before the final one is printed.
    pub fn end_search(&self) {
        self.news.lock().expect("no holder panics").end_search();
    }
}
