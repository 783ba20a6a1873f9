//! The memory that holds a table.

use std::ops::{Deref, DerefMut, Range};
use std::{fmt, io};

use memmap2::MmapMut;

pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// Bytes in anonymous memory that starts on a 2 MiB boundary.
///
/// Random reads of a large table mostly wait for address translation, so Linux is asked for huge pages. A table is never
/// a view of its file: damage to the file cannot change a search that is running.
pub struct Table {
    map: MmapMut,
    used: Range<usize>,
}

impl Table {
    /// A table of zeros. Its pages take up memory only once they are touched.
    pub fn zeroed(bytes: usize) -> io::Result<Table> {
        let refused = || io::Error::new(io::ErrorKind::OutOfMemory, format!("no memory for a table of {bytes} bytes"));
        // One page of slack to reach the boundary, and one so that the tail fills a whole page too.
        let mapped = bytes.checked_add(2 * HUGE_PAGE).ok_or_else(refused)?;
        let map = MmapMut::map_anon(mapped).map_err(|_| refused())?;
        // Clearing a huge page costs more than a small table would gain from it.
        #[cfg(target_os = "linux")]
        if bytes >= HUGE_PAGE / 8 {
            // A kernel without huge pages refuses, and the table works all the same.
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        Ok(Table { map, used: start..start + bytes })
    }
}

impl Deref for Table {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.map[self.used.clone()]
    }
}

impl DerefMut for Table {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.map[self.used.clone()]
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({} bytes)", self.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_are_aligned_and_zero() {
        for bytes in [0, 1, HUGE_PAGE - 1, 3 * HUGE_PAGE + 5] {
            let table = Table::zeroed(bytes).unwrap();
            assert_eq!((table.len(), table.as_ptr().addr() % HUGE_PAGE), (bytes, 0));
            assert!(table.iter().all(|&byte| byte == 0));
        }
    }

    #[test]
    fn too_much_memory_is_an_error() {
        for bytes in [usize::MAX, usize::MAX - 2 * HUGE_PAGE] {
            assert_eq!(Table::zeroed(bytes).unwrap_err().kind(), io::ErrorKind::OutOfMemory);
        }
    }
}
