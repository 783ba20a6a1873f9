//! The sizes of the optimal solver's table, and where a coset lies in it.
//!
//! ```text
//! | cells: for each corner class, one word for every 2^fold entries | ball | near | class table |
//! ```
//! A *cell* holds three filters. Each has a bit set for every coset that is within its threshold of K, and several
//! cosets share each bit, so a clear bit proves a distance above the threshold and a set bit proves nothing.
//!
//! ```text
//! bits 0..24  within `top`      24..30  within one step less      30..32  within two steps less
//! ```
//! *Near* refines the few that pass all three: a byte holds the least distance of the cosets that hash to it. *Ball*
//! is a [filter](crate::filter) of whole cubes by their distance from solved, which sees what K hides.

use quarterturn_cube::{Metric, Move};

use super::corners::{CLASS_TABLE_BYTES, CLASSES};
use super::edges::ENTRIES;
use crate::filter::{Regions, mix};

/// One size of the table, for one metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub(super) metric: Metric,
    /// A cell serves two to the power of this many entries.
    fold: u8,
    /// The threshold of the first filter.
    pub(super) top: u8,
    pub(super) ball_radius: u8,
}

/// The number of cubes at each distance, from cube20.org.
const HTM_POSITIONS: [u32; 8] = [1, 18, 243, 3240, 43_239, 574_908, 7_618_438, 100_803_036];
const QTM_POSITIONS: [u32; 9] = [1, 12, 114, 1068, 10_011, 93_840, 878_880, 8_221_632, 76_843_595];

impl Layout {
    /// Raise this whenever the bytes of a table would change.
    pub const VERSION: u32 = 1;

    /// The sizes for a metric, from about 65 MB to about 16 GB. Each is about twice the one before.
    ///
    /// # Panics
    /// If the metric is neither HTM nor QTM.
    pub fn all(metric: Metric) -> impl Iterator<Item = Layout> {
        let (tops, ball_radii) = match metric {
            Metric::Htm => ([9, 10, 10, 10, 10, 11, 11, 11, 11], [5, 5, 6, 6, 6, 6, 7, 7, 7]),
            Metric::Qtm => ([11, 11, 11, 12, 12, 12, 13, 13, 13], [6, 6, 7, 7, 7, 7, 8, 8, 8]),
            _ => panic!("the optimal solver has no table for {metric}"),
        };
        (0..9).map(move |size| Layout { metric, fold: 12 - size as u8, top: tops[size], ball_radius: ball_radii[size] })
    }

    /// The same size with shallower contents, which is quicker to build and prunes less. Tests use this to put every
    /// size through the same code, and to reach all its rules on cubes that are only a few moves from solved.
    #[cfg(test)]
    pub(super) fn shallow(self, top: u8, ball_radius: u8) -> Layout {
        Layout { top: top.clamp(3 * self.step(), self.top), ball_radius: ball_radius.min(self.ball_radius), ..self }
    }

    /// The metric of its distances.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// A name for the file.
    pub fn name(&self) -> String {
        format!("optimal-{}-{}mb", self.metric, self.bytes().div_ceil(1_000_000))
    }

    /// The size of the table.
    pub fn bytes(&self) -> u64 {
        4 * (self.cells_per_class() as u64 * CLASSES as u64 + self.ball().cells as u64)
            + (self.near_bytes() + CLASS_TABLE_BYTES) as u64
    }

    /// The moves that count as one.
    pub(super) fn moves(&self) -> impl Iterator<Item = Move> {
        Move::ALL.into_iter().filter(|&turn| self.metric.length(&[turn]) == 1)
    }

    /// The step between thresholds. In QTM a coset's distance has the parity of its corners, so two are as good as one.
    pub(super) fn step(&self) -> u8 {
        if self.metric == Metric::Qtm { 2 } else { 1 }
    }

    /// The greatest distance that few cosets are within. In QTM half of those of its parity are within the top.
    pub(super) fn sharp_top(&self) -> u8 {
        self.top + 1 - self.step()
    }

    /// The greatest distance that *near* holds.
    pub(super) fn near_radius(&self) -> u8 {
        self.top - 3 * self.step()
    }

    pub(super) fn cells_per_class(&self) -> usize {
        ENTRIES.div_ceil(1 << self.fold)
    }

    fn near_bytes(&self) -> usize {
        (self.cells_per_class() * CLASSES / 16).min(64 << 20)
    }

    pub(super) fn ball(&self) -> Regions {
        let positions: &[u32] = if self.metric == Metric::Qtm { &QTM_POSITIONS } else { &HTM_POSITIONS };
        let cells = |depth: usize| {
            let within: u32 = positions[..=depth].iter().sum();
            // Twelve bits a cube for the last region, which is nearly all of it, and 32 for the others.
            if depth == usize::from(self.ball_radius) { within / 8 * 3 + 1 } else { within }
        };
        Regions::new(&(0..=self.ball_radius.into()).map(cells).collect::<Vec<_>>())
    }

    /// Which of its class's cells an entry lies in.
    #[inline(always)]
    pub(super) fn cell(&self, entry: u32) -> u32 {
        entry >> self.fold
    }

    /// The bit of an entry in each filter. The first shares out a cell's entries evenly; the others hash them, so
    /// that entries that share a bit in one filter seldom do in the next.
    #[inline(always)]
    pub(super) fn marks(&self, entry: u32) -> [u32; 3] {
        let (place, hash) = (entry << (32 - self.fold) >> 16, entry.wrapping_mul(0x9e37_79b1));
        [1 << ((place * 24) >> 16), 1 << (24 + (((hash >> 16) * 6) >> 16)), 1 << (30 + (hash >> 15 & 1))]
    }

    /// Splits the bytes of a table into the offsets at which ball, near and the class table start.
    pub(super) fn starts(&self) -> [usize; 3] {
        let ball = 4 * self.cells_per_class() * CLASSES;
        let near = ball + 4 * self.ball().cells;
        [ball, near, near + self.near_bytes()]
    }
}

/// Which of `bytes` bytes of *near* a coset lies in. It holds how far inside the radius the closest coset is, plus 1.
#[inline(always)]
pub(super) fn near_index(class: u32, entry: u32, bytes: usize) -> usize {
    (((mix(u64::from(class) << 32 | u64::from(entry)) >> 32) * bytes as u64) >> 32) as usize
}

/// A table that has been built, ready to be searched.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub(super) layout: Layout,
    pub(super) cells: &'a [u32],
    pub(super) ball: &'a [u32],
    pub(super) ball_regions: Regions,
    pub(super) near: &'a [u8],
    pub(super) classes: &'a [u8],
}

impl<'a> Tables<'a> {
    /// The table in `bytes`, which [`Layout::build`] has filled.
    pub fn new(layout: Layout, bytes: &'a [u8]) -> Self {
        assert_eq!(bytes.len() as u64, layout.bytes());
        let [ball, near, classes] = layout.starts();
        Tables {
            layout,
            cells: bytemuck::cast_slice(&bytes[..ball]),
            ball: bytemuck::cast_slice(&bytes[ball..near]),
            ball_regions: layout.ball(),
            near: &bytes[near..classes],
            classes: &bytes[classes..],
        }
    }
}
