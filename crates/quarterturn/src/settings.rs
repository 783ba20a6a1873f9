//! What an [`Engine`](crate::Engine) may use, and whom it tells about its work.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::{env, fmt, thread};

use etcetera::BaseStrategy;
use quarterturn_search::{Cancel, SimdLevel};

use crate::Event;

pub(crate) type Events = Arc<dyn Fn(Event) + Send + Sync>;

/// The resources of an [`Engine`](crate::Engine).
///
/// By default it uses every core and the fastest vector instructions, chooses its own table sizes, and keeps tables
/// in the folder that `QUARTERTURN_CACHE` names or else in the user's cache folder.
#[derive(Clone)]
pub struct Settings {
    pub(crate) cache: Option<PathBuf>,
    /// Those of the machine, however many threads are used.
    pub(crate) cores: usize,
    pub(crate) threads: usize,
    pub(crate) memory: Option<u64>,
    pub(crate) simd: SimdLevel,
    pub(crate) cancel: Cancel,
    pub(crate) events: Events,
}

impl Default for Settings {
    fn default() -> Settings {
        let named = env::var_os("QUARTERTURN_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("quarterturn"));
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Settings {
            cache: named.or_else(usual),
            cores,
            threads: cores,
            memory: None,
            simd: SimdLevel::default(),
            cancel: Cancel::default(),
            events: Arc::new(|_| {}),
        }
    }
}

impl Settings {
    /// More threads than this are not used.
    pub const MAX_THREADS: usize = 1024;

    /// Keeps tables in this folder, or with `None` in memory only.
    pub fn with_cache(self, cache: Option<PathBuf>) -> Settings {
        Settings { cache, ..self }
    }

    /// Uses this many threads.
    pub fn with_threads(self, threads: NonZeroUsize) -> Settings {
        Settings { threads: threads.get().min(Settings::MAX_THREADS), ..self }
    }

    /// Uses the largest table of at most this many bytes, and builds it if need be. It also bounds a census, and the
    /// visited sets of a breadth-first search.
    pub fn with_memory(self, bytes: u64) -> Settings {
        Settings { memory: Some(bytes), ..self }
    }

    /// Uses these vector instructions. Every level gives the same answers.
    pub fn with_simd(self, simd: SimdLevel) -> Settings {
        Settings { simd, ..self }
    }

    /// Stops searches and table builds when `cancel` is switched.
    pub fn with_cancel(self, cancel: Cancel) -> Settings {
        Settings { cancel, ..self }
    }

    /// Calls `events` with news of work under way, from whichever thread does that work.
    pub fn with_events(self, events: impl Fn(Event) + Send + Sync + 'static) -> Settings {
        Settings { events: Arc::new(events), ..self }
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings")
            .field("cache", &self.cache)
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .field("simd", &self.simd.name())
            .finish_non_exhaustive()
    }
}
