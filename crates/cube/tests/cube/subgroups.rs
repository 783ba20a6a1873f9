//! The order and the members of a subgroup.

use quarterturn_cube::{GeneratorError, Subgroup, Tracked, random_cubes, random_moves, read_generators};

use crate::cube;

fn group(text: &str) -> Subgroup {
    text.parse().unwrap()
}

#[test]
fn orders_are_the_published_ones() {
    for (generators, order) in [
        ("R R'", 1),
        ("R2,U2", 12),
        ("x,y", 24),
        ("R U", 105),
        ("R L', U D', F B'", 768),
        ("R L, U D, F B", 6_144),
        ("U,R2", 14_400),
        ("M,U", 184_320),
        ("U2,D2,R2,L2,F2,B2", 663_552),
        ("R,U", 73_483_200),
        ("U,D,R2,L2,F2,B2", 19_508_428_800),
        ("R,U,L", 159_993_501_696_000),
        ("R,U,F", 170_659_735_142_400),
        ("U,D,R,L,F2,B2", 21_119_142_223_872_000),
        ("U,R,F,L,B", 43_252_003_274_489_856_000),
        ("R,x,y", 24 * 43_252_003_274_489_856_000),
    ] {
        assert_eq!(group(generators).order(), order, "{generators}");
    }
    let orders = [Tracked::All, Tracked::Corners, Tracked::Edges].map(|tracked| Subgroup::whole(tracked).order());
    assert_eq!(orders, [43_252_003_274_489_856_000, 88_179_840, 980_995_276_800]);
    assert_eq!(Subgroup::new(&read_generators("U,R,F").unwrap().0, Tracked::Corners).order(), 3_674_160);
}

#[test]
fn membership_agrees_with_an_invariant() {
    let (oriented, whole) = (group("U,D,R,L,F2,B2"), Subgroup::whole(Tracked::All));
    let near = random_moves(4, 1).map(|moves| cube(&moves.to_string()));
    for cube in near.take(200).chain(random_cubes(1).take(50)) {
        assert_eq!(oriented.contains(&cube), cube.pieces().flips == [0; 12]);
        assert!(whole.contains(&cube));
    }
}

#[test]
fn membership_follows_the_grip_and_the_tracked_pieces() {
    assert!(group("M,U").contains(&cube("M U M' U2 M")));
    assert!(!group("M,U").contains(&cube("R")));
    assert!(group("Rw").contains(&cube("L")));
    let corners = Subgroup::new(&read_generators("R,U").unwrap().0, Tracked::Corners);
    assert!(corners.contains(&cube("R M2 E2 M2 E2 M2 U2 M2 U2")));
    assert!(!corners.contains(&cube("F")));
}

#[test]
fn generators_are_read_as_people_write_them() {
    let spelt = |text| read_generators(text).unwrap().0.iter().map(ToString::to_string).collect::<Vec<_>>();
    for text in ["R,U2", " <R, U2> ", "⟨R,U2⟩", "{R,U2}", "R,U2,", "\"R,U2\"", "R, // first, right\nU2"] {
        assert_eq!(spelt(text), ["R", "U2"], "{text}");
    }
    assert_eq!(spelt("[R, U], F"), ["R U R' U'", "F"]);
    assert!(matches!(read_generators("R,Q"), Err(GeneratorError::Unreadable { number: 2, .. })));
    assert_eq!(read_generators(" , "), Err(GeneratorError::Empty));
    assert_eq!(read_generators(&"R,".repeat(257)), Err(GeneratorError::TooLong));
}
