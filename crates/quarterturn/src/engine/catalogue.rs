//! Every table that a solver can use.

use quarterturn_cube::Metric;
use quarterturn_search::{Control, Stopped, two_phase};
use quarterturn_tables::Spec;

use crate::Method;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    TwoPhase(&'static two_phase::Layout),
}

impl Kind {
    pub const SMALL: Kind = Kind::TwoPhase(&two_phase::Layout::SMALL);
    pub const LARGE: Kind = Kind::TwoPhase(&two_phase::Layout::LARGE);

    /// The tables for one method and metric, smallest first.
    pub fn ladder(_: Method, _: Metric) -> Vec<Kind> {
        vec![Kind::SMALL, Kind::LARGE]
    }

    pub fn all() -> impl Iterator<Item = Kind> {
        let ladders = |&method: &Method| method.metrics().iter().flat_map(move |&metric| Kind::ladder(method, metric));
        Method::ALL.iter().flat_map(ladders)
    }

    pub fn bytes(self) -> u64 {
        match self {
            Kind::TwoPhase(layout) => layout.bytes() as u64,
        }
    }

    pub fn spec(self) -> Spec {
        let (name, version) = match self {
            Kind::TwoPhase(layout) => (layout.name().to_owned(), two_phase::Layout::VERSION),
        };
        Spec { name, version, bytes: self.bytes() as usize }
    }

    pub fn description(self) -> String {
        match self {
            Kind::TwoPhase(_) if self == Kind::SMALL => "short solutions, for a quick start".into(),
            Kind::TwoPhase(_) => "short solutions, for batches and long searches".into(),
        }
    }

    pub fn build(self, bytes: &mut [u8], control: &Control, progress: &(dyn Fn(f64) + Sync)) -> Result<(), Stopped> {
        match self {
            Kind::TwoPhase(layout) => layout.build(bytes, control, progress),
        }
    }
}
