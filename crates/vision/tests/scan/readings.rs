use std::array;

use itertools::Itertools;
use quarterturn_cube::{Colour, Cube, Edge, Face, Facelet, Pieces, Stickers, Symmetry};
use quarterturn_vision::scan::{Doubt, Note, Readings, Scan, ScanError, ScanOptions};
use rand::{Rng, SeedableRng};

use crate::subject::{Random, Rgb, Subject};
use crate::trial::{Outcome, outcome, outcome_of_misassembled};
use crate::{scrambled, sensor};

pub const PAINTS: [Rgb; 6] =
    [[230., 225., 210.], [170., 20., 25.], [20., 150., 70.], [220., 200., 30.], [225., 85., 20.], [15., 60., 160.]];

fn cube() -> Cube {
    scrambled(1).0.cube
}

fn plain(stickers: &Stickers) -> [Option<Rgb>; 54] {
    stickers.0.map(|face| Some(PAINTS[face.index()]))
}

fn scan(readings: [Option<Rgb>; 54]) -> Scan {
    scan_held(readings, None, None).unwrap()
}

fn scan_held(readings: [Option<Rgb>; 54], up: Option<Colour>, front: Option<Colour>) -> Result<Scan, ScanError> {
    Readings::new(readings)?.scan(&ScanOptions { up, front })
}

fn glared_scan(seed: u64) -> (Subject, Result<Scan, ScanError>) {
    let random = &mut Random::seed_from_u64(seed);
    let subject = Subject::new(random);
    let scan = scan_held(sensor::readings(&subject, &subject.cube.stickers(), 3, random), None, None);
    (subject, scan)
}

fn glared(seed: u64) -> Outcome {
    let (subject, scan) = glared_scan(seed);
    outcome(&subject, &scan, false)
}

#[test]
fn glare_on_a_pattern_does_not_pass_for_moved_pieces() {
    for seed in [10434, 10876, 13043, 14141, 16137, 24464, 28957] {
        assert_ne!(glared(seed), Outcome::Wrong, "seed {seed}");
    }
}

#[test]
fn glare_that_looks_like_other_stickers_is_read_right_or_they_are_named() {
    for seed in [5845, 34659, 38208, 41040, 41237, 49500, 105636, 108773, 110538, 113023, 113683, 116873] {
        let (subject, scan) = glared_scan(seed);
        let is_named = matches!(&scan, Ok(Scan { verdict: Err(Doubt::Stickers(named)), .. }) if !named.is_empty());
        assert!(is_named || outcome(&subject, &scan, false) == Outcome::Right, "seed {seed}");
    }
}

#[test]
fn a_colour_does_not_settle_on_its_one_glared_sticker() {
    for seed in [101060, 103627, 106343, 125251] {
        assert_eq!(glared(seed), Outcome::Right, "seed {seed}");
    }
}

#[test]
fn a_thousand_glared_scans_are_nearly_all_right_and_none_wrong() {
    let mut tally = [0; 3];
    (0..1000).for_each(|seed| tally[glared(seed) as usize] += 1);
    assert!(tally[Outcome::Right as usize] >= 990 && tally[Outcome::Wrong as usize] == 0, "{tally:?}");
}

#[test]
fn colours_are_named_and_need_not_be_the_usual_six() {
    let stickers = cube().stickers();
    assert_eq!(scan(plain(&stickers)).colours, stickers.0.map(|face| Colour::ALL[face.index()]));
    let (black, purple, pink) = ([25., 25., 28.], [120., 40., 160.], [240., 130., 170.]);
    for paints in [
        [black, PAINTS[1], PAINTS[2], PAINTS[3], PAINTS[4], PAINTS[5]],
        [PAINTS[0], pink, PAINTS[2], PAINTS[3], purple, PAINTS[5]],
    ] {
        assert_eq!(scan(stickers.0.map(|face| Some(paints[face.index()]))).verdict, Ok(cube()));
    }
}

#[test]
fn a_missing_or_stray_reading_is_filled_in_and_a_stray_one_is_named() {
    let mut readings = plain(&cube().stickers());
    (readings[0], readings[Face::F.centre().index()], readings[28]) = (None, None, Some([200., 0., 255.]));
    let scan = scan(readings);
    assert_eq!((scan.verdict, scan.notes), (Ok(cube()), vec![Note::Overruled(vec![Facelet::ALL[28]])]));
}

#[test]
fn a_sensors_overflow_spoils_only_its_own_reading() {
    let mut readings = plain(&cube().stickers());
    readings[3] = Some([65535.; 3]);
    assert_eq!(scan(readings).verdict, Ok(cube()));
}

#[test]
fn stickers_that_could_be_two_ways_are_named_with_both_cubes() {
    let hidden = [Edge::UF, Edge::DB].map(Edge::facelets).concat();
    let mut readings = plain(&cube().stickers());
    hidden.iter().for_each(|facelet| readings[facelet.index()] = None);
    let scan = scan(readings);
    assert!(matches!(scan.verdict, Err(Doubt::Stickers(_))));
    assert!(scan.doubtful.len() == 4 && hidden.iter().all(|facelet| scan.doubtful.contains(facelet)));
    assert!(scan.rivals.len() == 2 && scan.rivals.iter().any(|rival| rival.cube == cube()));
    assert!((scan.confidence[hidden[0].index()] - 0.5).abs() < 0.02 && scan.confidence[0] > 0.99);
}

#[test]
fn unseen_centres_leave_twelve_cubes_until_the_grip_is_given() {
    for centre in [None, Some([40., 40., 40.])] {
        let mut readings = plain(&cube().stickers());
        Face::ALL.iter().for_each(|face| readings[face.centre().index()] = centre);
        let asked = scan(readings);
        assert_eq!((asked.verdict, asked.rivals.len()), (Err(Doubt::Centres), 12));
        let told = |front| scan_held(readings, Some(Colour::White), Some(front)).unwrap().verdict;
        assert_eq!(told(Colour::Green), Ok(cube()));
        assert!(matches!(told(Colour::Red), Err(Doubt::Misassembled { blind: true, .. })));
    }
}

#[test]
fn a_grip_turns_a_cube_whose_centres_were_seen() {
    let readings = plain(&cube().stickers());
    let turned = scan_held(readings, Some(Colour::White), Some(Colour::Red)).unwrap();
    assert_eq!(turned.verdict, Ok(Symmetry::rotation(Face::U).cube(&cube())));
    let refused = scan_held(readings, Some(Colour::White), Some(Colour::Yellow));
    assert_eq!(refused, Err(ScanError::Grip { up: Colour::White, front: Colour::Yellow }));
}

#[test]
fn a_misassembled_cube_is_never_passed_as_legal_and_is_nearly_always_called_so() {
    let mut tally = [0; 3];
    for (seed, fault) in (0..300).map(|seed| (seed, 2)).chain(itertools::iproduct!(0..30, 0..2)) {
        let (subject, mut random) = scrambled(seed);
        let mut pieces = *subject.cube.pieces();
        match fault {
            0 => pieces.twists[3] = (pieces.twists[3] + 1) % 3,
            1 => pieces.flips[5] ^= 1,
            // Exchanging red and orange on two edges would mend this.
            _ => pieces.edges.swap(2, 9),
        }
        let scan = scan_held(sensor::readings(&subject, &Stickers::from(&pieces), 0, &mut random), None, None);
        tally[outcome_of_misassembled(&scan) as usize] += 1;
    }
    assert!(tally[Outcome::Right as usize] >= 324 && tally[Outcome::Wrong as usize] == 0, "{tally:?}");
}

#[test]
fn a_face_that_a_robot_read_upside_down_is_turned() {
    let mut readings = plain(&cube().stickers());
    readings[27..36].reverse();
    let scan = scan(readings);
    assert_eq!((scan.verdict, &scan.notes[0]), (Ok(cube()), &Note::Turned(vec![Face::D])));
}

#[test]
fn faces_in_any_order_are_ambiguous_only_if_they_make_two_cubes() {
    let jumbled = |moves: &str| {
        let readings = plain(&moves.parse::<Cube>().unwrap().stickers());
        let readings = array::from_fn(|place| readings[9 * [2, 5, 0, 1, 4, 3][place / 9] + 8 - place % 9]);
        Readings::new(readings).unwrap().scan_in_any_order(&ScanOptions::default()).unwrap().verdict
    };
    for moves in ["", "R2 L2 U2 D2 F2 B2", "R U F' D2 L B"] {
        assert_eq!(jumbled(moves), Ok(moves.parse().unwrap()), "{moves}");
    }
    // These faces also fit with the two pairs of edges exchanged elsewhere.
    assert_eq!(jumbled("R2 U2 R2 U2 R2 U2"), Err(Doubt::Arrangement));
}

#[test]
fn the_given_order_settles_a_cube_with_three_pieces_moved() {
    for (one, other) in (1..12).tuple_combinations() {
        let (mut edges, mut corners) = (Pieces::SOLVED, Pieces::SOLVED);
        for place in [one, other] {
            edges.edges.swap(0, place);
            corners.corners.swap(0, 1 + place % 7);
        }
        for cube in [edges, corners].map(|pieces| Cube::new(pieces).unwrap()) {
            let scan = Readings::new(plain(&cube.stickers())).unwrap().scan_in_any_order(&ScanOptions::default());
            assert_eq!(scan.unwrap().verdict, Ok(cube));
        }
    }
}

#[test]
fn a_face_shown_twice_is_never_passed_off_as_a_few_doubtful_stickers() {
    let stickers = "R U F' D2 L B".parse::<Cube>().unwrap().stickers();
    for (twice, absent) in [(3, 4), (0, 1), (1, 4), (2, 5), (5, 0), (4, 3)] {
        let mut readings = plain(&stickers);
        readings.copy_within(9 * twice..9 * twice + 9, 9 * absent);
        readings.rotate_left(27);
        let verdict = Readings::new(readings).unwrap().scan_in_any_order(&ScanOptions::default()).unwrap().verdict;
        assert!(matches!(verdict, Err(Doubt::NoCube | Doubt::Face(_))), "{twice} for {absent}: {verdict:?}");
    }
}

#[test]
fn what_is_no_cube_gives_none() {
    let mut random = Random::seed_from_u64(0);
    let mut shuffled = plain(&cube().stickers());
    rand::seq::SliceRandom::shuffle(&mut shuffled[..], &mut random);
    let noise = array::from_fn(|_| Some(random.random()));
    for readings in [shuffled, noise, [Some([0.0; 3]); 54], [Some([9.0; 3]); 54]] {
        assert!(scan(readings).verdict.is_err());
    }
    assert!(matches!(scan_held([None; 54], None, None), Err(ScanError::TooFewReadings { found: 0, .. })));
}
