//! Every table that a solver can use.

use quarterturn_cube::Metric;
use quarterturn_search::textbook::Databases;
use quarterturn_search::two_phase::Mode;
use quarterturn_search::{Control, Stopped, optimal, pocket, two_phase};
use quarterturn_tables::Spec;

use crate::{Method, Textbook};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    TwoPhase(two_phase::Layout),
    Optimal(optimal::Layout),
    Pocket(pocket::Layout),
    Korf(Metric),
}

impl Kind {
    /// The tables for one method and mode, smallest first.
    pub fn ladder(method: Method, mode @ Mode { metric, .. }: Mode) -> Vec<Kind> {
        match method {
            Method::TwoPhase => vec![Kind::TwoPhase(mode.small()), Kind::TwoPhase(mode.large())],
            Method::Optimal => optimal::Layout::all(metric).map(Kind::Optimal).collect(),
            Method::Textbook(Textbook::Korf) => vec![Kind::Korf(metric)],
            Method::Textbook(_) | Method::Human(_) | Method::Custom => Vec::new(),
        }
    }

    pub fn optimal_layout(self) -> optimal::Layout {
        match self {
            Kind::Optimal(layout) => layout,
            _ => unreachable!("{self:?} is not on the optimal method's ladder"),
        }
    }

    pub fn all() -> impl Iterator<Item = Kind> {
        let ladders = |&method: &Method| {
            let has = move |mode: &Mode| {
                method.metrics().contains(&mode.metric) && (method == Method::TwoPhase || !mode.five_faces)
            };
            Mode::ALL.into_iter().filter(has).flat_map(move |mode| Kind::ladder(method, mode))
        };
        let pocket = [Metric::Htm, Metric::Qtm].into_iter().filter_map(pocket::Layout::new).map(Kind::Pocket);
        Method::ALL.iter().flat_map(ladders).chain(pocket)
    }

    /// The mode that it serves, if it is one of the two solvers'. One search may need tables of both.
    pub fn mode(self) -> Option<Mode> {
        match self {
            Kind::TwoPhase(layout) => Some(layout.mode),
            Kind::Optimal(layout) => Some(Mode { metric: layout.metric(), five_faces: false }),
            Kind::Pocket(_) | Kind::Korf(_) => None,
        }
    }

    pub fn bytes(self) -> u64 {
        match self {
            Kind::TwoPhase(layout) => layout.bytes() as u64,
            Kind::Optimal(layout) => layout.bytes(),
            Kind::Pocket(_) => pocket::Layout::BYTES as u64,
            Kind::Korf(_) => Databases::BYTES as u64,
        }
    }

    pub fn spec(self) -> Spec {
        let (name, version) = match self {
            Kind::TwoPhase(layout) => (layout.name(), two_phase::Layout::VERSION),
            Kind::Optimal(layout) => (layout.name(), optimal::Layout::VERSION),
            Kind::Pocket(layout) => (format!("2x2x2-{}", layout.metric()), pocket::Layout::VERSION),
            Kind::Korf(metric) => (format!("korf-{metric}"), Databases::VERSION),
        };
        Spec { name, version, bytes: self.bytes() as usize }
    }

    pub fn description(self) -> String {
        match self {
            Kind::TwoPhase(two_phase::Layout { mode, large }) => format!(
                "short solutions in {}{}, for {}",
                mode.metric.name().to_uppercase(),
                if mode.five_faces { " with five faces" } else { "" },
                if large { "batches and long searches" } else { "a quick start" }
            ),
            Kind::Optimal(layout) => format!("shortest solutions in {}", layout.metric().name().to_uppercase()),
            Kind::Pocket(layout) => format!("the 2x2x2 in {}", layout.metric().name().to_uppercase()),
            Kind::Korf(metric) => format!("Korf's pattern databases in {}", metric.name().to_uppercase()),
        }
    }

    pub fn build(self, bytes: &mut [u8], control: &Control, progress: &(dyn Fn(f64) + Sync)) -> Result<(), Stopped> {
        match self {
            Kind::TwoPhase(layout) => layout.build(bytes, control, progress),
            Kind::Optimal(layout) => layout.build(bytes, control, progress).map(drop),
            Kind::Pocket(layout) => layout.build(bytes, control),
            Kind::Korf(metric) => Databases::build(metric, bytes, control, progress),
        }
    }
}
