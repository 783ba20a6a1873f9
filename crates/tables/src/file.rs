//! The format of a table's file, and reading and writing it.
//!
//! A file is a header of eight 64-bit words and then the table's bytes:
//!
//! ```text
//! magic | file format | table version | table bytes | checksum | 0 | 0 | 0
//! ```
//!
//! The words are in the machine's byte order, as tables' contents are, so a file from a machine with the other order is
//! stale. The checksum is the sum of the XXH3 hashes of the table's name and of each 256 KiB piece, seeded with the piece's
//! offset. A piece is hashed while it is still in the processor's cache, and threads can take pieces in any order.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use twox_hash::XxHash3_64;

use crate::table::{HUGE_PAGE, Table};

const MAGIC: u64 = u64::from_ne_bytes(*b"QTRTABLE");
const FORMAT: u64 = 1;
const PIECE: usize = 256 << 10;
/// A thread that would read less than this costs about as much as it saves.
const BYTES_PER_THREAD: usize = 2 * HUGE_PAGE;

type Header = [u64; 8];
pub(crate) const HEADER_BYTES: u64 = size_of::<Header>() as u64;

/// What identifies a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    /// Its name, which is also the stem of its file.
    pub name: String,
    /// Raise this whenever the contents change meaning, so that older files are rebuilt.
    pub version: u32,
    /// Its size in memory.
    pub bytes: usize,
}

/// Why a stored table cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// It has no file.
    #[error("there is no such table in the cache folder")]
    Missing,
    /// The file is in another format, or holds another version or size of the table.
    #[error("the file was written by another version of this program")]
    Stale,
    /// The file is not as it was written.
    #[error("the file is damaged")]
    Damaged,
    /// The system refused the file or the memory.
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for LoadError {
    fn from(error: io::Error) -> LoadError {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => LoadError::Missing,
            io::ErrorKind::UnexpectedEof => LoadError::Damaged,
            _ => LoadError::Io(error),
        }
    }
}

/// An open file whose length agrees with its header.
pub(crate) struct TableFile {
    file: File,
    pub(crate) spec: Spec,
    checksum: u64,
}

impl TableFile {
    /// Opens the file of the table called `name`, whatever its version and size.
    pub(crate) fn open(path: &Path, name: &str) -> Result<TableFile, LoadError> {
        let mut file = File::open(path)?;
        let mut header = Header::default();
        file.read_exact(bytemuck::bytes_of_mut(&mut header))?;
        let stored_bytes = file.metadata()?.len().saturating_sub(HEADER_BYTES);
        match header {
            [MAGIC, FORMAT, version, bytes, checksum, 0, 0, 0] if bytes == stored_bytes => {
                let (Ok(version), Ok(bytes)) = (version.try_into(), bytes.try_into()) else {
                    return Err(LoadError::Damaged);
                };
                Ok(TableFile { file, spec: Spec { name: name.into(), version, bytes }, checksum })
            }
            [MAGIC, format, ..] if format != FORMAT => Err(LoadError::Stale),
            _ => Err(LoadError::Damaged),
        }
    }

    /// Copies the table into memory.
    pub(crate) fn load(&self, threads: usize, cancelled: &dyn Fn() -> bool) -> Result<Table, LoadError> {
        let mut table = Table::zeroed(self.spec.bytes)?;
        // A thread takes a whole huge page at a time, so no two of them clear the same one.
        let pages = table.chunks_mut(HUGE_PAGE).zip((0..).step_by(HUGE_PAGE));
        self.check(pages, threads, cancelled, |(page, start)| {
            let mut pieces = page.chunks_mut(PIECE).zip((start..).step_by(PIECE));
            pieces.try_fold(0u64, |sum, (piece, offset)| Ok(sum.wrapping_add(self.read_piece(piece, offset)?)))
        })?;
        Ok(table)
    }

    /// Reads the whole file without keeping it.
    pub(crate) fn verify(&self, threads: usize) -> Result<(), LoadError> {
        self.check((0..self.spec.bytes).step_by(PIECE), threads, &|| false, |offset| {
            self.read_piece(&mut vec![0; PIECE.min(self.spec.bytes - offset)], offset)
        })
    }

    /// Hashes all parts on several threads, and compares the sum with the header's.
    fn check<Part>(
        &self,
        parts: impl Iterator<Item = Part> + Send,
        threads: usize,
        cancelled: &dyn Fn() -> bool,
        hash: impl Fn(Part) -> io::Result<u64> + Sync,
    ) -> Result<(), LoadError> {
        let (parts, abandoned) = (Mutex::new(parts), AtomicBool::new(false));
        let next = || parts.lock().expect("taking a part cannot panic").next().filter(|_| !abandoned.load(Relaxed));
        let work = |cancelled: &dyn Fn() -> bool| {
            std::iter::from_fn(next)
                .try_fold(0u64, |sum, part| match cancelled() {
                    true => Err(io::ErrorKind::Interrupted.into()),
                    false => hash(part).map(|hash| sum.wrapping_add(hash)),
                })
                .inspect_err(|_| abandoned.store(true, Relaxed))
        };
        let sum = thread::scope(|scope| {
            let helpers: Vec<_> = (1..threads.min(self.spec.bytes / BYTES_PER_THREAD))
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, || work(&|| false)).ok())
                .collect();
            helpers.into_iter().try_fold(work(cancelled)?, |sum, helper| {
                helper.join().expect("reading cannot panic").map(|part| sum.wrapping_add(part))
            })
        })?;
        if sum.wrapping_add(hash_name(&self.spec)) == self.checksum { Ok(()) } else { Err(LoadError::Damaged) }
    }

    /// Fills `piece` from this offset in the table, and returns its hash.
    fn read_piece(&self, piece: &mut [u8], offset: usize) -> io::Result<u64> {
        read_exact_at(&self.file, piece, HEADER_BYTES + offset as u64)?;
        Ok(hash_piece(piece, offset))
    }
}

/// Writes a table to an empty file.
pub(crate) fn write(file: &mut File, spec: &Spec, table: &[u8]) -> io::Result<()> {
    let mut checksum = hash_name(spec);
    file.seek(io::SeekFrom::Start(HEADER_BYTES))?;
    for (piece, offset) in table.chunks(PIECE).zip((0..).step_by(PIECE)) {
        checksum = checksum.wrapping_add(hash_piece(piece, offset));
        file.write_all(piece)?;
    }
    let header: Header = [MAGIC, FORMAT, spec.version.into(), spec.bytes as u64, checksum, 0, 0, 0];
    file.rewind()?;
    file.write_all(bytemuck::bytes_of(&header))
}

#[cfg(unix)]
fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

/// Windows reads less than was asked for only at the end of a file.
#[cfg(windows)]
fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    let read = std::os::windows::fs::FileExt::seek_read(file, buffer, offset)?;
    if read == buffer.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

fn hash_name(spec: &Spec) -> u64 {
    XxHash3_64::oneshot_with_seed(spec.version.into(), spec.name.as_bytes())
}

fn hash_piece(piece: &[u8], offset: usize) -> u64 {
    XxHash3_64::oneshot_with_seed(offset as u64, piece)
}
