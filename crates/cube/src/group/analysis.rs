//! What one element of the cube group does.

use crate::{Algorithm, Corner, Cube, Cycle, Edge, Face, Permutation, Symmetry};

/// The structure of some moves, or of a state.
///
/// Places are fixed in space. So `M` cycles four edges and four centres, and leaves the corners alone.
///
/// ```
/// use quarterturn_cube::Analysis;
///
/// let analysis = Analysis::of_moves(&"R U R' U'".parse()?);
/// assert_eq!(analysis.order, 6);
/// assert_eq!(analysis.edges[0].to_string(), "(UR UB FR)");
/// # Ok::<(), quarterturn_cube::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// How many repeats bring every sticker back to its place, so that the cube is solved and held as at first.
    pub order: usize,
    /// The cycles of the corners.
    pub corners: Vec<Cycle<Corner>>,
    /// The cycles of the edges.
    pub edges: Vec<Cycle<Edge>>,
    /// The cycles of the centres, which face turns leave in place.
    pub centres: Vec<Cycle<Face>>,
    /// The cycles of the other 48 facelets, numbered from 1 row by row on the faces ULFRBD, as Kushiyama and GAP do.
    pub facelets: Vec<Cycle<usize>>,
    /// The twist of the piece that arrives in each corner slot, in clockwise thirds of a turn.
    pub twists: [u8; 8],
    /// The flip of the piece that arrives in each edge slot.
    pub flips: [u8; 12],
    /// The symmetries that leave it as it is. The identity is always one.
    pub symmetries: Vec<Symmetry>,
    /// The symmetries that turn it into its inverse.
    pub antisymmetries: Vec<Symmetry>,
}

impl Analysis {
    /// Of what these moves do.
    pub fn of_moves(moves: &Algorithm) -> Analysis {
        Analysis::of(&moves.into())
    }

    /// Of what any face turns that lead to this state do.
    pub fn of_state(cube: &Cube) -> Analysis {
        Analysis::of(&cube.into())
    }

    fn of(permutation: &Permutation) -> Analysis {
        // A piece is followed by its reference sticker: the side on which that lands is the twist or flip.
        let corner = |from: Corner| Corner::holding(permutation.image(from.facelets()[0])).expect("a corner");
        let edge = |from: Edge| Edge::holding(permutation.image(from.facelets()[0])).expect("an edge");
        let centre = |from: Face| (permutation.image(from.centre()).face(), 0);
        let (mut twists, mut flips) = ([0; 8], [0; 12]);
        for (slot, twist) in Corner::ALL.map(corner) {
            twists[slot.index()] = twist;
        }
        for (slot, flip) in Edge::ALL.map(edge) {
            flips[slot.index()] = flip;
        }
        let giving = |image| Symmetry::ALL.into_iter().filter(|&by| permutation.conjugate(by) == image).collect();
        Analysis {
            order: permutation.order(),
            corners: Cycle::all(Corner::ALL, 3, corner),
            edges: Cycle::all(Edge::ALL, 2, edge),
            centres: Cycle::all(Face::ALL, 1, centre),
            facelets: permutation.numbered_cycles(),
            twists,
            flips,
            symmetries: giving(*permutation),
            antisymmetries: giving(permutation.inverse()),
        }
    }
}
