//! Measures the built-in methods on random cubes, on one thread.
//!
//! `lengths COUNT [MILLISECONDS [METHOD...]]`: with a time above 0, any colour may come first.

use std::env;
use std::time::{Duration, Instant};

use quarterturn_cube::{Metric, Palette, random_cubes};
use quarterturn_methods::{BuiltIn, Choices, FirstColour};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = env::args().skip(1);
    let count: u32 = args.next().ok_or("give the number of cubes")?.parse()?;
    let time = Duration::from_millis(args.next().map_or(Ok(0), |time| time.parse())?);
    let names: Vec<_> = args.collect();
    let cubes: Vec<_> = random_cubes(1).take(count as usize).collect();
    for built_in in BuiltIn::ALL.into_iter().filter(|method| names.is_empty() || names.contains(&method.name().into()))
    {
        let began = Instant::now();
        let (method, loading) = (built_in.load(), began.elapsed());
        // Slice turns are counted as one move for a method that is built on them.
        let metric = if built_in.source().contains("moves = \"U M\"") { Metric::Stm } else { Metric::Htm };
        let (mut total, mut spent) = (0, Duration::ZERO);
        for cube in &cubes {
            let began = Instant::now();
            let mut choices = Choices { metric, ..Choices::default() };
            if !time.is_zero() {
                (choices.first_colour, choices.time) = (FirstColour::Any, Some(time));
            }
            let lesson = method.teach(cube, &Palette::STANDARD, &choices);
            spent += began.elapsed();
            assert!(cube.after(lesson.moves()).is_solved());
            total += metric.length(lesson.moves());
        }
        let (name, mean) = (method.name(), total as f64 / f64::from(count));
        println!("{name:16} {mean:6.2} {metric}  {:9.1?} a cube  {loading:8.1?} to load", spent / count);
    }
    Ok(())
}
