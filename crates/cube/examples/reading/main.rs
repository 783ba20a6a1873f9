//! Measures how often the true cube leads the repairs, how long a diagnosis takes, and how fast valid cubes are read.
//!
//! `cargo run --release -p quarterturn-cube --example reading`

mod mistakes;

use std::hint::black_box;
use std::time::Instant;

use mistakes::{MISTAKES, spell, trials};
use quarterturn_cube::{Layout, random_cubes, random_moves, read};

const CUBES: usize = 1000;

fn main() {
    println!("{:26} {:>7} {:>11} {:>16} {:>8} {:>8}", "mistake", "first", "first five", "wanted", "mean ms", "max ms");
    for mistake in &MISTAKES {
        let (mut places, mut times) = (Vec::new(), Vec::new());
        for (truth, text) in trials(mistake, 2).take(CUBES) {
            let start = Instant::now();
            let result = read(&text, None);
            times.push(1e3 * start.elapsed().as_secs_f64());
            places
                .extend(result.err().and_then(|error| error.repairs().iter().position(|repair| repair.cube == truth)));
        }
        let percent = |within| 100.0 * places.iter().filter(|&&place| place < within).count() as f64 / CUBES as f64;
        println!(
            "{:26} {:6.1}% {:10.1}% {:>16} {:8.2} {:8.2}",
            mistake.name,
            percent(1),
            percent(5),
            format!("{}% in first {}", mistake.percent, mistake.within),
            times.iter().sum::<f64>() / CUBES as f64,
            times.iter().copied().fold(0.0, f64::max),
        );
    }

    println!("\n{:26} {:>14}", "valid text", "reads a second");
    let states = |symbols, layout| random_cubes(2).map(|cube| spell(&cube, symbols, layout)).take(100_000).collect();
    let kinds: [(&str, Vec<String>); 5] = [
        ("face letters", states("URFDLB", Layout::URFDLB)),
        ("colours", states("ygrwbo", Layout::URFDLB)),
        ("digits", states("012345", Layout::URFDLB)),
        ("colours, ULFRBD", states("ygrwbo", Layout::ULFRBD)),
        ("20-move scrambles", random_moves(20, 2).map(|moves| moves.to_string()).take(100_000).collect()),
    ];
    for (name, texts) in kinds {
        let start = Instant::now();
        texts.iter().for_each(|text| assert!(black_box(read(text, None)).is_ok()));
        println!("{name:26} {:14.0}", texts.len() as f64 / start.elapsed().as_secs_f64());
    }
}
