//! The tables that an engine has in memory, and how much memory and disk it may take for more.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use quarterturn_search::{Cancel, Control, Crew, Stopped};
use quarterturn_tables::{Notice, Spec, Store, Table, available_memory};

use super::aims::Aims;
use super::catalogue::Kind;
use crate::figures::size;
use crate::settings::Events;
use crate::{Event, Settings, SolveError};

/// No larger table is built unless the caller allows it.
const LARGEST_UNASKED: u64 = 4 << 30;

/// Building takes this much memory for each byte of table.
const BUILD_OVERHEAD: f64 = 1.3;

/// A smaller table stays in memory whatever else is needed.
const LEAST_DROPPED: u64 = 100_000_000;

/// A smaller table is built quicker than it is read from a file.
const LEAST_STORED: usize = 100_000;

/// How often a caller looks whether the table that another is fetching has come.
const WAIT_POLL: Duration = Duration::from_millis(2);

/// Clones share their tables, and each has the cancel switch and the events of its own `settings`.
#[derive(Clone)]
pub(super) struct Shelf {
    pub settings: Settings,
    pub store: Arc<Store>,
    slots: Arc<[Slot]>,
    pub aims: Arc<Aims>,
    /// The bytes that the breadth-first searches now running may fill.
    pub claimed: Arc<AtomicU64>,
    /// Measured once, before the engine's own large tables take their share.
    memory: Arc<OnceLock<u64>>,
    /// Stops the threads that fetch tables in the background.
    closing: Cancel,
    /// Hears of their work, which can outlast the call that began it.
    background_events: Events,
}

struct Slot {
    kind: Kind,
    /// With the time at which it came.
    table: Mutex<Option<(Arc<Table>, Instant)>>,
    /// Held while the table is loaded or built.
    fetching: Mutex<()>,
    /// While it is built: who is being told, and how far along it is.
    building: Mutex<Option<(Events, f64)>>,
    background: Mutex<Option<JoinHandle<()>>>,
    permission: OnceLock<Permission>,
    /// Set when the system refused its memory, or when a table that may only be loaded could not be.
    spoilt: AtomicBool,
    /// How often searches have read the table.
    lookups: AtomicU64,
    /// How many single cubes it would have been quicker for.
    calls: AtomicU64,
}

/// How the engine may come by a table.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Permission {
    None,
    Load,
    Build,
}

/// What these mutexes guard is whole at every moment, so a panic elsewhere does not spoil it.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shelf {
    pub fn new(settings: Settings) -> Shelf {
        let slot = |kind| Slot {
            kind,
            table: Mutex::default(),
            fetching: Mutex::default(),
            building: Mutex::default(),
            background: Mutex::default(),
            permission: OnceLock::new(),
            spoilt: AtomicBool::new(false),
            lookups: AtomicU64::new(0),
            calls: AtomicU64::new(0),
        };
        Shelf {
            store: Arc::new(Store::new(settings.cache.clone(), settings.threads)),
            closing: settings.cancel.child(),
            background_events: Arc::clone(&settings.events),
            settings,
            slots: Kind::all().map(slot).collect(),
            aims: Arc::default(),
            claimed: Arc::default(),
            memory: Arc::default(),
        }
    }

    /// The same tables for another caller.
    pub fn watched(&self, cancel: Cancel, events: Events) -> Shelf {
        Shelf { settings: Settings { cancel, events, ..self.settings.clone() }, ..self.clone() }
    }

    /// Takes over the tables that `parent` has in memory, without waiting for any lock of its.
    pub fn inherit(&self, parent: &Shelf) {
        // Measured now, it would leave no room for the very tables that fill it.
        parent.memory.get().inspect(|&&memory| _ = self.memory.set(memory));
        for (slot, old) in self.slots.iter().zip(parent.slots.iter()) {
            *lock(&slot.table) = old.table.try_lock().ok().and_then(|table| table.clone());
        }
    }

    fn slot(&self, kind: Kind) -> &Slot {
        self.slots.iter().find(|slot| slot.kind == kind).expect("every kind has a slot")
    }

    /// The tables of `ladder` that may be used. There is at least one.
    pub fn allowed(&self, mut ladder: Vec<Kind>) -> Result<Vec<Kind>, SolveError> {
        self.require(ladder[0])?;
        let smallest = ladder[0];
        ladder.retain(|&kind| kind == smallest || self.affords(kind));
        Ok(ladder)
    }

    /// Fails if the caller's limit rules out a table that the work cannot do without.
    pub fn require(&self, kind: Kind) -> Result<(), SolveError> {
        match self.settings.memory {
            Some(allowed) if allowed < kind.bytes() => {
                Err(SolveError::MemoryTooSmall { needed: kind.bytes(), allowed })
            }
            _ => Ok(()),
        }
    }

    /// Whether the caller's limit and the machine leave room for this table.
    pub fn affords(&self, kind: Kind) -> bool {
        self.permission(kind) != Permission::None && !self.slot(kind).spoilt.load(Relaxed)
    }

    fn permission(&self, kind: Kind) -> Permission {
        *self.slot(kind).permission.get_or_init(|| {
            let bytes = kind.bytes();
            if self.settings.memory.is_some_and(|allowed| bytes > allowed) {
                return Permission::None;
            }
            let (available, asked) = (self.available_memory(), self.settings.memory.is_some());
            let memory = if asked { available } else { available / 2 };
            let modest = || bytes <= LARGEST_UNASKED && self.store.free_disk().is_none_or(|free| bytes <= free / 2);
            if bytes as f64 * BUILD_OVERHEAD <= memory as f64 && (asked || modest()) {
                return Permission::Build;
            } else if bytes <= memory && self.is_stored(kind) {
                return Permission::Load;
            } else if asked {
                let (name, memory) = (kind.spec().name, size(memory));
                self.tell(Event::Remark(format!("not using {name}: the memory available is only {memory}")));
            }
            Permission::None
        })
    }

    pub fn available_memory(&self) -> u64 {
        *self.memory.get_or_init(available_memory)
    }

    pub fn is_stored(&self, kind: Kind) -> bool {
        self.store.contains(&kind.spec())
    }

    pub fn tell(&self, event: Event) {
        (self.settings.events)(event);
    }

    /// The table, if it is in memory.
    pub fn ready(&self, kind: Kind) -> Option<Arc<Table>> {
        lock(&self.slot(kind).table).as_ref().map(|(table, _)| Arc::clone(table))
    }

    /// Frees a table's memory once the searches that use it have ended.
    pub fn release(&self, kind: Kind) {
        lock(&self.slot(kind).table).take();
    }

    /// Releases the large tables of other modes, from the oldest, until all that are held and `kind` fit in half of the
    /// memory, or in the caller's limit if that is more.
    fn make_room_for(&self, kind: Kind) {
        if kind.bytes() < LEAST_DROPPED {
            return;
        }
        let available = self.available_memory();
        let room = self.settings.memory.unwrap_or(0).clamp(available / 2, available);
        let others = self.slots.iter().filter(|slot| slot.kind != kind && slot.kind.bytes() >= LEAST_DROPPED);
        let mut held: Vec<_> = others.filter_map(|slot| Some((lock(&slot.table).as_ref()?.1, slot))).collect();
        held.sort_by_key(|&(since, _)| since);
        let built = (kind.bytes() as f64 * BUILD_OVERHEAD) as u64;
        let mut needed = built + held.iter().map(|(_, slot)| slot.kind.bytes()).sum::<u64>();
        for (_, slot) in held {
            if needed > room && slot.kind.mode() != kind.mode() {
                self.release(slot.kind);
                needed -= slot.kind.bytes();
                // It may be prepared again.
                lock(&slot.background).take();
            }
        }
    }

    /// Counts a single cube that the table would be quicker for, and returns how many came before it.
    pub fn count_call(&self, kind: Kind) -> u64 {
        self.slot(kind).calls.fetch_add(1, Relaxed)
    }

    /// Whether the machine would have room for the table if a process on each of its cores took one, as in a pool.
    pub fn affords_on_every_core(&self, kind: Kind) -> bool {
        self.affords(kind) && kind.bytes() * self.settings.cores as u64 <= self.available_memory() / 2
    }

    pub fn lookups(&self, kind: Kind) -> u64 {
        self.slot(kind).lookups.load(Relaxed)
    }

    pub fn count_lookups(&self, kind: Kind, lookups: u64) {
        self.slot(kind).lookups.fetch_add(lookups, Relaxed);
    }

    /// The table, loaded or built if need be.
    pub fn get(&self, kind: Kind, cancel: &Cancel) -> Result<Arc<Table>, SolveError> {
        self.ready(kind).map_or_else(|| self.fetch(kind, cancel), Ok)
    }

    /// Starts to load or build the table on another thread, once.
    pub fn prepare(&self, kind: Kind) {
        let mut background = lock(&self.slot(kind).background);
        if background.is_none() {
            let shelf = self.watched(self.closing.clone(), Arc::clone(&self.background_events));
            // If this fails, searches go on with the table that they have, and `get` meets the error again.
            *background = thread::Builder::new().spawn(move || drop(shelf.fetch(kind, &shelf.closing))).ok();
        }
    }

    /// Stops the background threads and waits for them, so that they leave no half-written file.
    pub fn close(&self) {
        self.closing.cancel();
        for thread in self.slots.iter().filter_map(|slot| lock(&slot.background).take()) {
            let _ = thread.join();
        }
    }

    fn tell_build_started(&self, spec: &Spec) {
        self.tell(Event::BuildStarted {
            path: self.store.path(spec),
            name: spec.name.clone(),
            bytes: spec.bytes as u64,
        });
    }

    /// Waits for the right to fetch a table, and meanwhile passes on how another caller's build of it goes.
    fn await_turn(&self, kind: Kind, cancel: &Cancel) -> Result<MutexGuard<'_, ()>, SolveError> {
        let (slot, mut told) = (self.slot(kind), None);
        let turn = loop {
            match slot.fetching.try_lock() {
                Ok(turn) => break Ok(turn),
                Err(TryLockError::Poisoned(turn)) => break Ok(turn.into_inner()),
                Err(TryLockError::WouldBlock) if cancel.is_cancelled() => break Err(SolveError::Cancelled),
                Err(TryLockError::WouldBlock) => thread::sleep(WAIT_POLL),
            }
            let building = lock(&slot.building).clone();
            if let Some((events, share)) = building
                && !Arc::ptr_eq(&events, &self.settings.events)
                && told != Some(share)
            {
                if told.replace(share).is_none() {
                    self.tell_build_started(&kind.spec());
                }
                self.tell(Event::BuildProgress(share));
            }
        };
        if told.is_some() {
            self.tell(Event::BuildFinished);
        }
        turn
    }

    fn fetch(&self, kind: Kind, cancel: &Cancel) -> Result<Arc<Table>, SolveError> {
        let slot = self.slot(kind);
        let _fetching = self.await_turn(kind, cancel)?;
        if let Some(table) = self.ready(kind) {
            return Ok(table);
        }
        self.make_room_for(kind);
        // The smallest tables, which no work can do without, are fetched with no permission asked.
        let only_load = slot.permission.get() == Some(&Permission::Load);
        let table = self.obtain(&kind.spec(), only_load, cancel, |table, control, progress| {
            let built = kind.build(table, control, &|share| {
                *lock(&slot.building) = Some((Arc::clone(&self.settings.events), share));
                progress(share);
            });
            lock(&slot.building).take();
            built
        });
        if matches!(&table, Err(SolveError::System(error)) if only_load || error.kind() == io::ErrorKind::OutOfMemory) {
            slot.spoilt.store(true, Relaxed);
        }
        let table = table?;
        *lock(&slot.table) = Some((Arc::clone(&table), Instant::now()));
        Ok(table)
    }

    /// Loads a table from its file. Failing that, and unless it is `only_load`, builds and saves it, and tells of that.
    pub fn obtain(
        &self,
        spec: &Spec,
        only_load: bool,
        cancel: &Cancel,
        build: impl FnOnce(&mut Table, &Control, &(dyn Fn(f64) + Sync)) -> Result<(), Stopped>,
    ) -> Result<Arc<Table>, SolveError> {
        let crew = Crew::new(self.settings.threads - 1);
        let control = Control { cancel, deadline: None, crew: &crew, simd: self.settings.simd };
        let interrupted = |_| io::Error::from(io::ErrorKind::Interrupted);
        let notice = |notice| match notice {
            Notice::Rebuilding { path, cause } if only_load => {
                self.tell(Event::Remark(format!("not using {}: {cause}", path.display())))
            }
            notice => self.tell(Event::Remark(notice.to_string())),
        };
        let table = if spec.bytes < LEAST_STORED {
            Table::zeroed(spec.bytes)
                .and_then(|mut table| build(&mut table, &control, &|_| {}).map(|()| table).map_err(interrupted))
        } else {
            self.store.obtain(spec, &|| cancel.is_cancelled(), &notice, |table| {
                if only_load {
                    return Err(io::Error::other(format!("the table {} could not be loaded", spec.name)));
                }
                self.tell_build_started(spec);
                let built = build(table, &control, &|share| self.tell(Event::BuildProgress(share)));
                self.tell(Event::BuildFinished);
                built.map_err(interrupted)
            })
        };
        table.map(Arc::new).map_err(|error| if cancel.is_cancelled() { SolveError::Cancelled } else { error.into() })
    }
}

#[cfg(test)]
mod tests {
    use quarterturn_search::two_phase::Mode;

    use super::*;
    use crate::{Method, Metric};

    fn large(metric: Metric) -> Kind {
        Kind::TwoPhase(Mode { metric, five_faces: false }.large())
    }

    /// Which of `held` are left when a machine with this much memory has made room for `kind`.
    fn left(settings: Settings, available: u64, held: &[Kind], kind: Kind) -> Vec<Kind> {
        let (shelf, start) = (Shelf::new(settings.with_cache(None)), Instant::now());
        shelf.memory.set(available).unwrap();
        for (&kind, age) in held.iter().zip(0..) {
            let stand_in = Arc::new(Table::zeroed(1).unwrap());
            *lock(&shelf.slot(kind).table) = Some((stand_in, start + Duration::from_secs(age)));
        }
        shelf.make_room_for(kind);
        held.iter().copied().filter(|&kind| shelf.ready(kind).is_some()).collect()
    }

    #[test]
    fn the_oldest_large_tables_of_other_modes_make_room() {
        let [htm, qtm, stm] = [Metric::Htm, Metric::Qtm, Metric::Stm].map(large);
        let (small, unasked) = (Kind::TwoPhase(Mode::PLAIN.small()), Settings::default);
        let for_two = 2 * (qtm.bytes() + 3 * htm.bytes() / 2);
        assert_eq!(left(unasked(), 2 * for_two, &[small, stm, qtm], htm), [small, stm, qtm]);
        assert_eq!(left(unasked(), for_two, &[small, stm, qtm], htm), [small, qtm]);
        assert_eq!(left(unasked(), for_two, &[qtm, stm, small], htm), [stm, small]);
        assert_eq!(left(unasked().with_memory(for_two), for_two, &[stm, qtm], htm), [stm, qtm]);
        assert_eq!(left(unasked(), 0, &[qtm], small), [qtm]);

        let optimal = Kind::ladder(Method::Optimal, Mode::PLAIN)[3];
        assert_eq!(left(unasked(), 0, &[htm, qtm], optimal), [htm]);
    }
}
