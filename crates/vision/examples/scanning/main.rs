//! Measures scanning on seeded synthetic input, and lists the seeds that are not read right:
//! `cargo run -p quarterturn-vision --example scanning -- KIND COUNT [FIRST_SEED]`.
//!
//! The kinds `swapped` and `swapped-glared` are readings of a scrambled cube with two edges exchanged.

mod camera;
mod sensor;
mod subject;
mod trial;

use std::env;
use std::error::Error;
use std::time::Instant;

use quarterturn_cube::{Cube, Stickers};
use quarterturn_vision::scan::{Readings, ScanOptions, Views};
use rand::SeedableRng;

use self::subject::{Random, Subject};
use self::trial::Outcome;

#[derive(Clone, Copy)]
enum Input {
    Readings,
    Swapped { glared: usize },
    Photos { jumbled: bool, size: [usize; 2] },
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = env::args().skip(1).collect();
    let [kind, count, rest @ ..] = &words[..] else { return Err("give a kind of input and a count".into()) };
    let (count, first): (u64, u64) = (count.parse()?, rest.first().map_or(Ok(0), |seed| seed.parse())?);
    let input = match kind.as_str() {
        "readings" => Input::Readings,
        "swapped" => Input::Swapped { glared: 0 },
        "swapped-glared" => Input::Swapped { glared: 3 },
        "photos" => Input::Photos { jumbled: false, size: [640, 480] },
        "jumbled" => Input::Photos { jumbled: true, size: [640, 480] },
        "1080p" => Input::Photos { jumbled: true, size: [1920, 1080] },
        _ => return Err("the kinds are readings, swapped, swapped-glared, photos, jumbled and 1080p".into()),
    };
    let (options, mut tally, mut times) = (ScanOptions::default(), [0; 3], Vec::new());
    for seed in first..first + count {
        let random = &mut Random::seed_from_u64(seed);
        let subject = match input {
            Input::Swapped { .. } => Subject::of(Cube::random(random), random),
            _ => Subject::new(random),
        };
        let mut read = |stickers, glared| {
            let readings = Readings::new(sensor::readings(&subject, &stickers, glared, random));
            (Instant::now(), readings.and_then(|readings| readings.scan(&options)))
        };
        let (start, scan) = match input {
            Input::Readings => read(subject.cube.stickers(), 3),
            Input::Swapped { glared } => {
                let mut pieces = *subject.cube.pieces();
                pieces.edges.swap(2, 9);
                read(Stickers::from(&pieces), glared)
            }
            Input::Photos { jumbled, size } => {
                let photos = trial::photos(&subject, jumbled, size, random);
                (Instant::now(), Views::new(&photos, None).and_then(|views| views.scan(&options)))
            }
        };
        times.push(start.elapsed());
        let outcome = match input {
            Input::Swapped { .. } => trial::outcome_of_misassembled(&scan),
            _ => trial::outcome(&subject, &scan, matches!(input, Input::Photos { jumbled: true, .. })),
        };
        tally[outcome as usize] += 1;
        if outcome != Outcome::Right {
            let said = scan.map_or_else(
                |error| error.to_string(),
                |scan| match scan.verdict {
                    Ok(cube) => format!("{cube} for {}", subject.cube),
                    Err(doubt) => doubt.to_string(),
                },
            );
            eprintln!("seed {seed}: {outcome:?}: {said}");
        }
    }
    times.sort();
    let ([right, declined, wrong], at) = (tally, |percent: usize| times[(times.len() - 1) * percent / 100]);
    println!("{right} right, {declined} declined, {wrong} wrong");
    println!("median {:.2?}, 99th percentile {:.2?}, slowest {:.2?}", at(50), at(99), at(100));
    Ok(())
}
