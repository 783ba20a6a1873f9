//! Whole scans of a random cube, and how they came out.

use quarterturn_cube::{Face, Symmetry};
use quarterturn_vision::scan::{Doubt, Scan, ScanError};
use rand::Rng;
use rand::seq::SliceRandom;

use super::camera::{Build, photo};
use super::subject::{Random, Subject};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Right,
    /// No cube was given, and the user was told why.
    Declined,
    Wrong,
}

/// How the scan of a misassembled cube came out: it is right to say how to mend it.
pub fn outcome_of_misassembled(scan: &Result<Scan, ScanError>) -> Outcome {
    match scan.as_ref().map(|scan| &scan.verdict) {
        Ok(Ok(_)) => Outcome::Wrong,
        Ok(Err(Doubt::Misassembled { error, .. })) if !error.repairs().is_empty() => Outcome::Right,
        _ => Outcome::Declined,
    }
}

/// Six photos of the subject. If `jumbled`, they are in any order and any way up.
pub fn photos(subject: &Subject, jumbled: bool, size: [usize; 2], random: &mut Random) -> Vec<(String, Vec<u8>)> {
    let (build, mut faces) = (Build::new(random), Face::ALL);
    if jumbled {
        faces.shuffle(random);
    }
    let shot = |face: Face| {
        let quarters = if jumbled { random.random_range(0..4) } else { 0 };
        (format!("{face}.jpg"), photo(subject, &build, face, quarters, size, random))
    };
    faces.map(shot).into()
}

/// Whether the scan gave the subject's cube: in the same grip, or if `regripped`, in the grip that its colours say.
pub fn outcome(subject: &Subject, scan: &Result<Scan, ScanError>, regripped: bool) -> Outcome {
    let Ok(scan @ Scan { verdict: Ok(cube), .. }) = scan else { return Outcome::Declined };
    let is_held_so = |rotation: &Symmetry| match regripped {
        true => [Face::U, Face::F]
            .into_iter()
            .all(|face| subject.centres[rotation.inverse().face(face).index()] == scan.palette().colour(face)),
        false => *rotation == Symmetry::IDENTITY,
    };
    let grip = Symmetry::rotations().find(is_held_so);
    if grip.unwrap_or(Symmetry::IDENTITY).cube(&subject.cube) == *cube { Outcome::Right } else { Outcome::Wrong }
}
