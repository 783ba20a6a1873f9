//! The cube group and its symmetries.

use std::collections::HashSet;

use quarterturn_cube::{Cube, Move, Symmetry};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

#[test]
fn positions_by_distance_match_the_published_counts() {
    let (mut seen, mut level) = (HashSet::from([Cube::SOLVED]), vec![Cube::SOLVED]);
    for count in [18, 243, 3240, 43239, 574908] {
        let next = level.iter().flat_map(|cube| Move::ALL.map(|turn| cube.after(&[turn])));
        level = next.filter(|&cube| seen.insert(cube)).collect();
        assert_eq!(level.len(), count);
    }
}

#[test]
fn symmetries_respect_moves_inverses_and_each_other() {
    let cube = Cube::random(&mut ChaCha8Rng::seed_from_u64(1));
    assert!((cube * cube.inverse()).is_solved());
    for first in Symmetry::ALL {
        let image = first.cube(&cube);
        assert_eq!(Cube::new(*image.pieces()), Some(image));
        assert_eq!(first.inverse().cube(&image), cube);
        assert_eq!(first.cube(&cube.inverse()), image.inverse());
        for turn in Move::ALL {
            assert_eq!(first.cube(&cube.after(&[turn])), image.after(&[first.turn(turn)]));
        }
        for second in Symmetry::ALL {
            assert_eq!(first.then(second).cube(&cube), second.cube(&image));
        }
    }
    assert_eq!(Symmetry::ALL.map(|symmetry| symmetry.cube(&cube)).into_iter().collect::<HashSet<_>>().len(), 48);
}
