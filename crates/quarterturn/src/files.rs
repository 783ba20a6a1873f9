//! Files that are read whole, within a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The bytes of `source`. Of one that has more than `limit`, only enough to show that: one more.
pub fn read_capped(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// Like [`read_capped`], for the file at `path`.
pub fn read_file_capped(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    read_capped(File::open(path)?, limit)
}
