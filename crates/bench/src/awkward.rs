//! Cubes in or near the subgroup <U2, D2, R2, L2, F2, B2, U D', R L', F B'>. The optimal solver's table holds
//! distances to that subgroup, so it says little about them.

use quarterturn::{Corner, Cube, Edge, Move, Pattern, Pieces, random_moves};

const SCRAMBLES_OF_EACH_KIND: usize = 4;
const SCRAMBLE_LENGTH: usize = 60;

const PATTERNS: [Pattern; 4] = [Pattern::Checkerboard, Pattern::FourSpots, Pattern::SixSpots, Pattern::CubeInACube];

const ALGORITHMS: [(&str, &str); 7] = [
    ("last layer: Sune", "R U R' U R U2 R'"),
    ("last layer: H perm", "M2 U M2 U2 M2 U M2"),
    ("last layer: Z perm", "M2 U M2 U M' U2 M2 U2 M' U2"),
    ("last layer: T perm", "R U R' U' R' F R2 U' R' U' R U R' F'"),
    ("last layer: Y perm", "F R U' R' U' R U R' F' R U R' U' R' F R F'"),
    ("last layer: E perm", "x' R U' R' D R U R' D' R U R' D R U' R' D' x"),
    ("last layer: N perm", "R' U R U' R' F' U' F R U R' F R' F' R U' R"),
];

pub fn cubes(seed: u64) -> Vec<(String, Cube)> {
    let mut cubes = Vec::from(PATTERNS.map(|pattern| (pattern.name().into(), pattern.cube())));
    cubes.extend(ALGORITHMS.map(|(name, moves)| (name.into(), moves.parse().expect("these are moves"))));
    for (kind, change) in [("half turns", half_turn as fn(Move) -> Vec<Move>), ("half and slice turns", slice_turn)] {
        for (number, moves) in (1..=SCRAMBLES_OF_EACH_KIND).zip(random_moves(SCRAMBLE_LENGTH, seed)) {
            let moves: Vec<_> = moves.iter().copied().flat_map(change).collect();
            cubes.push((format!("{kind} {number}"), Cube::SOLVED.after(&moves)));
        }
    }
    cubes.extend([
        flipped("two flipped edges, adjacent", &[Edge::UF, Edge::UR]),
        flipped("two flipped edges, opposite", &[Edge::UF, Edge::UB]),
        twisted("two twisted corners, adjacent", Corner::UFL),
        twisted("two twisted corners, across a face", Corner::ULB),
        twisted("two twisted corners, opposite", Corner::DBL),
    ]);
    cubes
}

pub fn superflip() -> (String, Cube) {
    flipped("superflip", &Edge::ALL)
}

fn half_turn(turn: Move) -> Vec<Move> {
    Vec::from_iter(Move::new(turn.face(), 2))
}

/// A half turn stays; a quarter turn is joined by the opposite face.
fn slice_turn(turn: Move) -> Vec<Move> {
    let partner = Move::new(turn.face().opposite(), turn.inverse().quarters().into());
    [turn].into_iter().chain(partner.filter(|_| !turn.is_half_turn())).collect()
}

fn flipped(name: &str, edges: &[Edge]) -> (String, Cube) {
    let flips = Edge::ALL.map(|edge| edges.contains(&edge).into());
    (name.into(), Cube::new(Pieces { flips, ..Pieces::SOLVED }).expect("an even number of edges is flipped"))
}

fn twisted(name: &str, other: Corner) -> (String, Cube) {
    let mut pieces = Pieces::SOLVED;
    (pieces.twists[Corner::URF.index()], pieces.twists[other.index()]) = (1, 2);
    (name.into(), Cube::new(pieces).expect("the twists cancel"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cubes_differ_and_last_layer_cases_keep_two_layers() {
        let cubes = cubes(1);
        for (place, (name, cube)) in cubes.iter().enumerate() {
            assert!(!cube.is_solved() && cubes[..place].iter().all(|(_, other)| other != cube), "{name}");
            let Pieces { corners, edges, .. } = cube.pieces();
            let keeps_two_layers = corners[4..] == Corner::ALL[4..] && edges[4..] == Edge::ALL[4..];
            assert!(keeps_two_layers || !name.starts_with("last layer"), "{name}");
        }
    }
}
