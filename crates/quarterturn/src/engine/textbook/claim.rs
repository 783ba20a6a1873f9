//! Shares one limit on memory among the breadth-first searches that run at once, on an engine and on its
//! [`watched`](crate::Engine::watched) ones.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use quarterturn_search::Cancel;

use crate::SolveError;
use crate::engine::shelf::{Shelf, lock};

/// How often a search looks whether there is room for it.
const POLL: Duration = Duration::from_millis(2);

/// The owner and the bytes of each claim.
static CLAIMS: Mutex<Vec<(usize, u64)>> = Mutex::new(Vec::new());

/// Memory that one search may use, until this is dropped.
pub(super) struct Claim {
    /// The address of the store, which engines share when they share a limit. The child of a fork has a new one.
    owner: usize,
    bytes: u64,
}

impl Claim {
    /// Waits until `needed` bytes of `limit` are free. It takes most of what is free, so that a search seldom outgrows
    /// its claim, and never all unless it must, so that small searches go on beside a large one.
    pub fn wait_for(needed: u64, limit: u64, shelf: &Shelf, cancel: &Cancel) -> Result<Claim, SolveError> {
        let owner = Arc::as_ptr(&shelf.store).addr();
        // A search sees what the machine has free, but not what others are about to fill.
        let shared = limit.min(shelf.available_memory() / 10 * 9);
        loop {
            let mut claims = lock(&CLAIMS);
            let taken: u64 = claims.iter().filter(|claim| claim.0 == owner).map(|claim| claim.1).sum();
            let free = shared.saturating_sub(taken);
            if needed <= free || taken == 0 {
                let bytes = needed.max(free - free / 8);
                claims.push((owner, bytes));
                return Ok(Claim { owner, bytes });
            }
            drop(claims);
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

impl Drop for Claim {
    fn drop(&mut self) {
        let mut claims = lock(&CLAIMS);
        let place = claims.iter().position(|&claim| claim == (self.owner, self.bytes));
        claims.swap_remove(place.expect("it was listed when it was made"));
    }
}
