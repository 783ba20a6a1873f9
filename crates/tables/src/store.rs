//! A folder of tables that several processes share.
//!
//! | File | What it is |
//! | --- | --- |
//! | `NAME.qt-table` | A table. It appears by a rename, so readers need no lock. |
//! | `NAME.qt-lock` | Empty, and locked by the table's builder. The system unlocks it when a builder dies. |
//! | `NAME.RANDOM.qt-partial` | A table being written. One whose lock is free was left by a dead builder. |
//!
//! Nothing is synced to the disk: a file torn by a power cut fails its checksum and is rebuilt.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, io, thread};

use crate::file::{self, HEADER_BYTES, TableFile};
use crate::{LoadError, Spec, Table};

const TABLE: &str = ".qt-table";
const LOCK: &str = ".qt-lock";
const PARTIAL: &str = ".qt-partial";
const LOCK_POLL: Duration = Duration::from_millis(10);

/// Something that happened while obtaining a table, and that its user may want to know.
#[derive(Debug)]
pub enum Notice {
    /// Another process or thread is building the table.
    Waiting {
        /// The file that it will write.
        path: PathBuf,
    },
    /// The table's file is damaged or cannot be read, so the table is built again.
    Rebuilding {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: LoadError,
    },
    /// The table was built, but will have to be built again next time.
    NotSaved {
        /// The file that could not be written.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Notice::Waiting { path } => write!(f, "waiting for another process to build {}", path.display()),
            Notice::Rebuilding { path, cause } => write!(f, "building {} again: {cause}", path.display()),
            Notice::NotSaved { path, cause } => {
                write!(f, "could not save {}, so it will be built again next time: {cause}", path.display())
            }
        }
    }
}

/// A table's file, as [`Store::list`] finds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The table's name.
    pub name: String,
    /// Where the file is.
    pub path: PathBuf,
    /// The file's size.
    pub bytes: u64,
}

/// A cache folder of tables.
#[derive(Clone, Debug)]
pub struct Store {
    folder: Option<PathBuf>,
    threads: usize,
}

impl Store {
    /// A store that reads on up to `threads` threads. The folder is created when a table is first built; without one,
    /// nothing is kept.
    pub fn new(folder: Option<PathBuf>, threads: usize) -> Store {
        Store { folder, threads }
    }

    /// The folder, which need not exist yet.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Where this table is kept.
    pub fn path(&self, spec: &Spec) -> Option<PathBuf> {
        self.file(&spec.name, TABLE)
    }

    /// Whether this table has a file with the right header and length. Its contents are not read.
    pub fn contains(&self, spec: &Spec) -> bool {
        self.open(spec).is_ok()
    }

    /// Reads a table and checks it.
    pub fn load(&self, spec: &Spec) -> Result<Table, LoadError> {
        self.open(spec)?.load(self.threads, &|| false)
    }

    /// Loads a table, or else has `build` fill a zeroed one and saves that. Of several callers at once, one builds and the
    /// others wait for it.
    ///
    /// No trouble with the folder is an error: it goes to `notice`, and the table is returned all the same. The errors are
    /// those of `build`, lack of memory, and [`io::ErrorKind::Interrupted`] if `cancelled` turns true while loading or waiting.
    pub fn obtain<E: From<io::Error>>(
        &self,
        spec: &Spec,
        cancelled: &dyn Fn() -> bool,
        notice: &dyn Fn(Notice),
        build: impl FnOnce(&mut Table) -> Result<(), E>,
    ) -> Result<Table, E> {
        let build = || {
            let mut table = Table::zeroed(spec.bytes)?;
            build(&mut table).map(|()| table)
        };
        let Some(path) = self.path(spec) else { return build() };
        let load = || self.open(spec)?.load(self.threads, cancelled);
        if let Ok(table) = load() {
            return Ok(table);
        }
        let _lock = self.lock(&spec.name, cancelled, &|| notice(Notice::Waiting { path: path.clone() }))?;
        let mut useless = false;
        match load() {
            Ok(table) => return Ok(table),
            Err(LoadError::Io(error))
                if matches!(error.kind(), io::ErrorKind::Interrupted | io::ErrorKind::OutOfMemory) =>
            {
                return Err(error.into());
            }
            Err(LoadError::Missing) => {}
            Err(LoadError::Stale) => useless = true,
            Err(cause) => {
                useless = matches!(cause, LoadError::Damaged);
                notice(Notice::Rebuilding { path: path.clone(), cause });
            }
        }
        if useless {
            // Its space may be needed. If it cannot be removed, saving will report why.
            let _ = fs::remove_file(&path);
        }
        self.remove_leftovers(Some(&spec.name));
        let table = build()?;
        if let Err(cause) = save(&path, spec, &table, self.free_disk()) {
            notice(Notice::NotSaved { path, cause });
        }
        Ok(table)
    }

    /// The files of tables in the folder, sound or not, by name.
    pub fn list(&self) -> io::Result<Vec<Entry>> {
        let mut entries = self.files(TABLE)?;
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(entries)
    }

    /// Checks a table's file against its own header, without holding the table in memory.
    pub fn verify(&self, name: &str) -> Result<(), LoadError> {
        TableFile::open(&self.find(name)?, name)?.verify(self.threads)
    }

    /// Deletes a table's file, and whatever dead builders left behind. Searches that have loaded the table go on.
    pub fn remove(&self, name: &str) -> io::Result<()> {
        self.remove_leftovers(None);
        fs::remove_file(self.find(name)?)
    }

    /// Deletes tables whose names start with `prefix`, from the oldest, until they and `bytes` more would take at most
    /// `limit`, and at most half of the space that they and the disk have.
    pub fn make_room(&self, prefix: &str, bytes: u64, limit: u64) {
        let mut family = self.list().unwrap_or_default();
        family.retain(|entry| entry.name.starts_with(prefix));
        family.sort_by_cached_key(|entry| fs::metadata(&entry.path).and_then(|file| file.modified()).ok());
        let mut taken: u64 = family.iter().map(|entry| entry.bytes).sum();
        let room = self.free_disk().map_or(limit, |free| limit.min((free + taken) / 2));
        for entry in family {
            if taken + bytes > room && fs::remove_file(entry.path).is_ok() {
                taken -= entry.bytes;
            }
        }
    }

    /// The bytes that this user may still write to the disk of the folder, if that can be told.
    pub fn free_disk(&self) -> Option<u64> {
        std::path::absolute(self.folder()?).ok()?.ancestors().find_map(|folder| fs4::available_space(folder).ok())
    }

    fn file(&self, name: &str, suffix: &str) -> Option<PathBuf> {
        Some(self.folder()?.join(format!("{name}{suffix}")))
    }

    fn open(&self, spec: &Spec) -> Result<TableFile, LoadError> {
        let file = TableFile::open(&self.path(spec).ok_or(LoadError::Missing)?, &spec.name)?;
        if file.spec == *spec { Ok(file) } else { Err(LoadError::Stale) }
    }

    /// Looks a user's name up in the listing, so that no name can lead out of the folder.
    fn find(&self, name: &str) -> io::Result<PathBuf> {
        let entry = self.files(TABLE)?.into_iter().find(|entry| entry.name == name);
        entry.map(|entry| entry.path).ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, LoadError::Missing))
    }

    /// The folder's files whose names end in `suffix`, named without it.
    fn files(&self, suffix: &str) -> io::Result<Vec<Entry>> {
        let listing = match self.folder().map(fs::read_dir) {
            Some(Ok(listing)) => listing.collect::<io::Result<Vec<_>>>()?,
            Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => Vec::new(),
        };
        let entry = |file: fs::DirEntry| {
            let name = file.file_name().to_str()?.strip_suffix(suffix)?.to_owned();
            let metadata = fs::metadata(file.path()).ok().filter(fs::Metadata::is_file)?;
            Some(Entry { name, path: file.path(), bytes: metadata.len() })
        };
        Ok(listing.into_iter().filter_map(entry).collect())
    }

    fn lock_file(&self, name: &str) -> Option<File> {
        fs::create_dir_all(self.folder()?).ok()?;
        File::options().write(true).create(true).truncate(false).open(self.file(name, LOCK)?).ok()
    }

    /// Waits for the right to build. The lock only saves work, so where none can be had the build goes ahead without.
    fn lock(&self, name: &str, cancelled: &dyn Fn() -> bool, waiting: &dyn Fn()) -> io::Result<Option<Held>> {
        let file = self.lock_file(name);
        let mut waited = false;
        while !cancelled() {
            if !matches!(file.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock))) {
                return Ok(file.map(Held));
            }
            if !std::mem::replace(&mut waited, true) {
                waiting();
            }
            thread::sleep(LOCK_POLL);
        }
        Err(io::ErrorKind::Interrupted.into())
    }

    /// Deletes the partial files of dead builders. `held` names a table whose lock the caller has.
    fn remove_leftovers(&self, held: Option<&str>) {
        for partial in self.files(PARTIAL).unwrap_or_default() {
            let Some((name, _random)) = partial.name.rsplit_once('.') else { continue };
            let lock = self.lock_file(name);
            if held == Some(name) || lock.as_ref().is_some_and(|lock| lock.try_lock().is_ok()) {
                // A leftover that cannot be removed does no harm beyond its space.
                let _ = fs::remove_file(partial.path);
            }
        }
    }
}

/// A locked file. Closing it is not enough to unlock it: a process that was forked meanwhile has it open too.
struct Held(File);

impl Drop for Held {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// Writes a table beside `path` and renames it. On any failure the partial file is deleted.
fn save(path: &Path, spec: &Spec, table: &[u8], free_disk: Option<u64>) -> io::Result<()> {
    let needed = HEADER_BYTES + table.len() as u64;
    if let Some(free) = free_disk.filter(|&free| free < needed) {
        let message = format!("it needs {needed} bytes and the disk has {free} free");
        return Err(io::Error::new(io::ErrorKind::StorageFull, message));
    }
    let folder = path.parent().expect("a table's path is inside the folder");
    fs::create_dir_all(folder)?;
    let prefix = format!("{}.", spec.name);
    // Created with the usual permissions, not a temporary file's, so that users can share a cache.
    let mut partial =
        tempfile::Builder::new().prefix(&prefix).suffix(PARTIAL).make_in(folder, |path| File::create_new(path))?;
    file::write(partial.as_file_mut(), spec, table)?;
    partial.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_tables_of_a_family_make_room_and_no_other_file_does() {
        let folder = tempfile::tempdir().unwrap();
        for (name, seconds) in
            ["a-0.txt", "b-1.qt-table", "a-3.qt-table", "a-1.qt-table", "a-2.qt-table"].iter().zip(1..)
        {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_len(100).unwrap();
            file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(10 * seconds)).unwrap();
        }
        let store = Store::new(Some(folder.path().into()), 1);
        for (limit, left) in [(350, "a-1 a-2 a-3 b-1"), (349, "a-1 a-2 b-1"), (0, "b-1")] {
            store.make_room("a-", 50, limit);
            assert_eq!(store.list().unwrap().into_iter().map(|entry| entry.name).collect::<Vec<_>>().join(" "), left);
        }
        assert!(folder.path().join("a-0.txt").exists());
    }

    #[test]
    fn a_table_larger_than_the_free_space_is_not_started() {
        let folder = tempfile::tempdir().unwrap();
        let (path, spec) = (folder.path().join("a"), Spec { name: "a".into(), version: 1, bytes: 100 });
        assert_eq!(save(&path, &spec, &[0; 100], Some(163)).unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
        save(&path, &spec, &[0; 100], Some(164)).unwrap();
        assert_eq!(fs::metadata(path).unwrap().len(), 164);
    }
}
