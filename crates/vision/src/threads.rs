//! Shares a few long tasks among threads.

use std::{panic, thread};

/// The result of each task, in order. This thread takes the first, and any for which the system has no thread to give.
pub(crate) fn on_threads<T: Copy + Send, R: Send>(
    mut tasks: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let (own, work) = (tasks.next(), &work);
    thread::scope(|scope| {
        let hire = |task| thread::Builder::new().spawn_scoped(scope, move || work(task)).map_err(|_| task);
        let helpers: Vec<_> = tasks.map(hire).collect();
        let finish = |helper: Result<thread::ScopedJoinHandle<R>, T>| match helper {
            Ok(thread) => thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
            Err(task) => work(task),
        };
        own.map(Err).into_iter().chain(helpers).map(finish).collect()
    })
}
