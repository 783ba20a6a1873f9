//! Runs each request's work on a thread of its own, within limits.
//!
//! Nobody can tell beforehand how long a search will take, so every job starts at once, and the system shares the
//! cores among them. One that is still running after [`QUICK`] is long, and needs one of a few turns to go on. If none
//! is free it is stopped, and starts over when its turn comes. So quick jobs never wait for long ones.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use hyper::StatusCode;
use quarterturn::{Cancel, Engine, Event, Method, Options, figures};
use tokio::sync::Semaphore;
use tokio::task::{self, JoinHandle};
use tokio::time::{Instant, timeout, timeout_at};

use super::LONGEST_WAIT;
use super::reply::{Outcome, Refusal};
use super::request::Request;
use super::routes::Route;
use super::stream::News;
use crate::terminal;

const QUICK: Duration = Duration::from_secs(2);

/// How many long jobs run at once, and how many more may wait.
const LONG_TURNS: usize = 4;
const QUEUE: usize = 8;

/// Threads for jobs that are sure to be brief, and for the others. A flood of the second kind leaves the first alone.
const BRIEF_THREADS: usize = 32;
const OPEN_ENDED_THREADS: usize = 16;

/// A search whose own time is the server's limit gets this much more, so that it ends by itself.
const MARGIN: Duration = Duration::from_millis(200);

/// A request, and the route that answers it.
#[derive(Clone)]
pub struct Job {
    route: &'static Route,
    request: Arc<Request>,
}

/// What a handler works with.
pub struct Call<'a> {
    pub request: &'a Request,
    /// It is cancelled when the client leaves or the time is up.
    pub engine: &'a Engine,
    /// The same tables with no way to cancel, for a moment's work that has to follow a search however it ended.
    pub steady: &'a Engine,
    pub max_time: Duration,
}

impl Job {
    pub fn new(route: &'static Route, request: Request) -> Job {
        Job { route, request: Arc::new(request) }
    }

    /// Whether it checks a line of stickers or moves, with no brackets that could repeat them. That takes less time
    /// than waking a thread, or a few milliseconds for a diagnosis.
    fn is_instant(&self) -> bool {
        let is_plain = |text: &str| {
            text.len() <= 128 && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" '".contains(&byte))
        };
        self.route.name == "check" && self.request.text("cube").ok().flatten().is_some_and(is_plain)
    }

    /// Whether it asks for no more than a first short solution or a lesson.
    fn is_brief(&self) -> bool {
        let is_plain = |options: &Options| {
            let mut plain = Options::new(options.method).with_metric(options.metric);
            (plain.first_colour, plain.grips) = (options.first_colour, options.grips);
            plain == *options && (options.method == Method::TwoPhase || options.method.is_human())
        };
        !self.route.is_open_ended && self.request.options.as_ref().is_none_or(is_plain)
    }
}

pub struct Jobs {
    engine: Arc<Engine>,
    max_time: Duration,
    brief_threads: Arc<Semaphore>,
    open_ended_threads: Arc<Semaphore>,
    long_turns: Semaphore,
    queue: Semaphore,
}

/// A job on its thread. Dropping this cancels it.
struct Attempt {
    thread: JoinHandle<Outcome>,
    cancel: Cancel,
    /// When it began, or when its last table build ended. `None` during a build, whose time is not its own.
    clock: Arc<Mutex<Option<Instant>>>,
}

impl Attempt {
    async fn outcome(&mut self) -> Outcome {
        let failed = |_| {
            Refusal::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                "internal",
                "the server has a fault; its terminal says more",
            )
        };
        (&mut self.thread).await.map_err(failed)?
    }
}

impl Drop for Attempt {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

fn too_many_searches() -> Refusal {
    let message = "this server has too many long searches to do; cancel one, or try again later";
    Refusal::new(StatusCode::TOO_MANY_REQUESTS, "too-many-searches", message)
}

impl Jobs {
    pub fn new(engine: Engine, max_time: Duration) -> Jobs {
        Jobs {
            engine: Arc::new(engine),
            max_time,
            brief_threads: Arc::new(Semaphore::new(BRIEF_THREADS)),
            open_ended_threads: Arc::new(Semaphore::new(OPEN_ENDED_THREADS)),
            long_turns: Semaphore::new(LONG_TURNS),
            queue: Semaphore::new(QUEUE),
        }
    }

    /// Dropping the future cancels the job.
    pub async fn run(&self, job: Job, news: Option<&News>) -> Outcome {
        if job.request.options.as_ref().and_then(|options| options.time).is_some_and(|time| time > self.max_time) {
            let limit = humantime::format_duration(self.max_time);
            return Err(Refusal::bad_request(format!("`time` may be {limit} at most on this server")));
        }
        if job.is_instant() {
            let (request, engine) = (&job.request, &self.engine);
            return (job.route.handler)(&Call { request, engine, steady: engine, max_time: self.max_time });
        }
        let mut attempt = self.start(&job, news).await?;
        if let Ok(outcome) = timeout(QUICK.min(self.max_time), attempt.outcome()).await {
            return outcome;
        }
        let (_turn, mut attempt) = match self.long_turns.try_acquire() {
            Ok(turn) => (turn, attempt),
            Err(_) => {
                drop(attempt);
                let _place = self.queue.try_acquire().map_err(|_| too_many_searches())?;
                news.inspect(|news| news.queued());
                (self.long_turns.acquire().await.expect("it is never closed"), self.start(&job, news).await?)
            }
        };
        loop {
            let started = *attempt.clock.lock().expect("no holder panics");
            let deadline = started.unwrap_or_else(Instant::now) + self.max_time + MARGIN;
            if deadline <= Instant::now() {
                attempt.cancel.cancel();
                return attempt.outcome().await;
            } else if let Ok(outcome) = timeout_at(deadline, attempt.outcome()).await {
                return outcome;
            }
        }
    }

    async fn start(&self, job: &Job, news: Option<&News>) -> Result<Attempt, Refusal> {
        let threads = if job.is_brief() { &self.brief_threads } else { &self.open_ended_threads };
        let Ok(Ok(place)) = timeout(LONGEST_WAIT, Arc::clone(threads).acquire_owned()).await else {
            return Err(if job.is_brief() { Refusal::busy() } else { too_many_searches() });
        };
        let (cancel, clock) = (Cancel::default(), Arc::new(Mutex::new(Some(Instant::now()))));
        let (tell, restarted) = (news.map(News::teller), Arc::clone(&clock));
        let engine = self.engine.watched(cancel.clone(), move |event| {
            if matches!(event, Event::BuildStarted { .. } | Event::BuildFinished) {
                *restarted.lock().expect("no holder panics") = matches!(event, Event::BuildFinished).then(Instant::now);
            }
            if let Event::BuildStarted { name, bytes, .. } = &event {
                terminal::say(format!("a request waits for the table {name} ({}) to be built", figures::size(*bytes)));
            }
            tell.iter().for_each(|tell| tell(&event));
        });
        let (Job { route, request }, steady, max_time) = (job.clone(), Arc::clone(&self.engine), self.max_time);
        let thread = task::spawn_blocking(move || {
            let _place = place;
            (route.handler)(&Call { request: &request, engine: &engine, steady: &steady, max_time })
        });
        Ok(Attempt { thread, cancel, clock })
    }
}

#[cfg(test)]
mod tests {
    use quarterturn::Settings;

    use super::*;
    use crate::server::body::Body;
    use crate::server::routes::ROUTES;

    #[test]
    fn without_a_free_thread_a_brief_job_is_refused_as_unavailable() {
        let jobs = Jobs::new(Engine::new(Settings::default().with_cache(None)), QUICK);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let refusal = || {
            let route = ROUTES.iter().find(|route| route.name == "methods").unwrap();
            let request = Request::read(route, Body { bytes: Vec::new(), place: None }).ok().unwrap();
            runtime.block_on(jobs.run(Job::new(route, request), None)).err().map(|refusal| refusal.status)
        };
        let all = jobs.brief_threads.try_acquire_many(BRIEF_THREADS as u32).unwrap();
        assert_eq!(refusal(), Some(StatusCode::SERVICE_UNAVAILABLE));
        drop(all);
        assert_eq!(refusal(), None);
    }
}
