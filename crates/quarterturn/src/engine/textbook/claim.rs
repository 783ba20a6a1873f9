//! Shares one limit on memory among the breadth-first searches that run at once, on an engine and on its
//! [`watched`](crate::Engine::watched) ones.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use quarterturn_search::Cancel;

use crate::SolveError;
use crate::engine::shelf::Shelf;

/// How often a search looks whether there is room for it.
const POLL: Duration = Duration::from_millis(2);

/// Memory that one search may use, until this is dropped.
pub(super) struct Claim<'a> {
    shelf_total: &'a AtomicU64,
    bytes: u64,
}

impl<'a> Claim<'a> {
    /// Waits until `needed` bytes of `limit` are free. It takes most of what is free, so that a search seldom outgrows
    /// its claim, and never all unless it must, so that small searches go on beside a large one.
    pub fn wait_for(needed: u64, limit: u64, shelf: &'a Shelf, cancel: &Cancel) -> Result<Claim<'a>, SolveError> {
        // A search sees what the machine has free, but not what others are about to fill.
        let shared = limit.min(shelf.available_memory() / 10 * 9);
        let share = |taken: u64| {
            let free = shared.saturating_sub(taken);
            (needed <= free || taken == 0).then(|| needed.max(free - free / 8))
        };
        loop {
            let before = shelf.claimed.fetch_update(Relaxed, Relaxed, |taken| Some(taken + share(taken)?));
            if let Some(bytes) = before.ok().and_then(share) {
                return Ok(Claim { shelf_total: &shelf.claimed, bytes });
            }
            if cancel.is_cancelled() {
                return Err(SolveError::Cancelled);
            }
            thread::sleep(POLL);
        }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.shelf_total.fetch_sub(self.bytes, Relaxed);
    }
}
