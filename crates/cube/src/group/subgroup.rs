//! All that some sequences of moves can reach.

use std::str::FromStr;

use super::chain::Chain;
use crate::{
    Algorithm, Corner, Cube, Edge, Face, Facelet, GeneratorError, Move, Permutation, Symmetry, read_generators,
};

/// The pieces that tell two positions apart. The centres always do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tracked {
    /// Corners and edges.
    #[default]
    All,
    /// The edges are ignored.
    Corners,
    /// The corners are ignored.
    Edges,
}

impl Tracked {
    /// The name that the command line and result files use.
    pub const fn name(self) -> &'static str {
        match self {
            Tracked::All => "all",
            Tracked::Corners => "corners",
            Tracked::Edges => "edges",
        }
    }

    fn includes(self, facelet: Facelet) -> bool {
        match self {
            Tracked::All => true,
            Tracked::Corners => Edge::holding(facelet).is_none(),
            Tracked::Edges => Corner::holding(facelet).is_none(),
        }
    }

    fn view(self, permutation: Permutation) -> Permutation {
        permutation.restricted(|facelet| self.includes(facelet))
    }
}

/// The group that some sequences generate. It parses from a list with commas.
///
/// ```
/// use quarterturn_cube::{Subgroup, Tracked};
///
/// let group: Subgroup = "R, U".parse()?;
/// assert_eq!(group.order(), 73_483_200);
/// assert!(group.contains(&"R U2 R'".parse()?));
/// assert!(!group.contains(&"F".parse()?));
/// assert_eq!(Subgroup::whole(Tracked::Corners).order(), 88_179_840);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Subgroup {
    generators: Vec<Permutation>,
    tracked: Tracked,
    chain: Chain,
}

impl Subgroup {
    /// What `generators` can do to the `tracked` pieces.
    pub fn new(generators: &[Algorithm], tracked: Tracked) -> Subgroup {
        Subgroup::of(generators.iter().map(Permutation::from), tracked)
    }

    /// What the six faces can do to the `tracked` pieces.
    pub fn whole(tracked: Tracked) -> Subgroup {
        let turns = Face::ALL.into_iter().filter_map(|face| Move::new(face, 1));
        Subgroup::of(turns.map(|turn| Permutation::from(&Cube::from(turn))), tracked)
    }

    /// What `generators` can do to a 2×2×2, which is its corners with the down-back-left one at rest. `None` if they move
    /// that one or a centre, since a rotation would then count as a new position.
    pub fn of_two_by_two(generators: &[Algorithm]) -> Option<Subgroup> {
        let group = Subgroup::new(generators, Tracked::Corners);
        let rests = |facelet| group.generators.iter().all(|generator| generator.image(facelet) == facelet);
        (rests(Corner::DBL.facelets()[0]) && Face::ALL.map(Face::centre).into_iter().all(rests)).then_some(group)
    }

    fn of(generators: impl Iterator<Item = Permutation>, tracked: Tracked) -> Subgroup {
        let generators: Vec<_> = generators.map(|generator| tracked.view(generator)).collect();
        Subgroup { chain: Chain::new(&generators), generators, tracked }
    }

    /// What each generator does to the tracked pieces.
    pub fn generators(&self) -> &[Permutation] {
        &self.generators
    }

    /// The number of its members. If the generators move centres, the same pattern in another grip is another member.
    pub fn order(&self) -> u128 {
        self.chain.order()
    }

    /// Whether the generators can solve the tracked pieces of `cube` as it is held, ending in any grip.
    pub fn contains(&self, cube: &Cube) -> bool {
        let state = Permutation::from(cube);
        Symmetry::rotations().any(|grip| self.chain.contains(self.tracked.view(Permutation::from(grip) * state)))
    }
}

impl FromStr for Subgroup {
    type Err = GeneratorError;

    fn from_str(text: &str) -> Result<Subgroup, GeneratorError> {
        Ok(Subgroup::new(&read_generators(text)?.0, Tracked::All))
    }
}
