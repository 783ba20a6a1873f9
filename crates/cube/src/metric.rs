//! Ways to count the length of a sequence.

use std::fmt;

use crate::Move;

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Any turn of one face.
    #[default]
    Htm,
    /// A quarter turn of one face; a half turn counts twice.
    Qtm,
    /// Any turn of one layer, so `R L'`, which is a slice turn in another grip, counts once.
    Stm,
    /// Any turns of two opposite faces, made together.
    Axial,
    /// Quarter turns of two opposite faces, made together.
    AxialQtm,
}

impl Metric {
    /// Every metric.
    pub const ALL: [Metric; 5] = [Metric::Htm, Metric::Qtm, Metric::Stm, Metric::Axial, Metric::AxialQtm];

    /// The name that the command line and result files use.
    pub const fn name(self) -> &'static str {
        match self {
            Metric::Htm => "htm",
            Metric::Qtm => "qtm",
            Metric::Stm => "stm",
            Metric::Axial => "axial",
            Metric::AxialQtm => "axial-qtm",
        }
    }

    /// The length of `moves` as they stand, without merging.
    pub fn length(self, moves: &[Move]) -> usize {
        let quarters = |turn: &Move| 1 + usize::from(turn.is_half_turn());
        let (mut length, mut rest) = (0, moves);
        while let [first, tail @ ..] = rest {
            let partner = tail.first().filter(|second| second.face() == first.face().opposite());
            let (cost, taken) = match (self, partner) {
                (Metric::Stm, Some(second)) if first.quarters() + second.quarters() == 4 => (1, 2),
                (Metric::Axial, Some(_)) => (1, 2),
                (Metric::AxialQtm, Some(second)) => (quarters(first).max(quarters(second)), 2),
                (Metric::Qtm | Metric::AxialQtm, _) => (quarters(first), 1),
                _ => (1, 1),
            };
            length += cost;
            rest = &rest[taken..];
        }
        length
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
