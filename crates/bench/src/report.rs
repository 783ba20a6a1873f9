//! Figures, ratios and their spread, printed as the rows of one table.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::race::{Answer, Run};

const RESAMPLES: usize = 1000;

/// One side's name, and its value for each cube or round.
pub type Series = (String, Vec<f64>);

pub fn series(runs: &[Run], value: impl Fn(&Answer) -> f64) -> Vec<Series> {
    runs.iter().map(|run| (run.name.clone(), run.answers.iter().map(&value).collect())).collect()
}

/// Sums up some values, and may reorder them.
type Statistic = fn(&mut [f64]) -> f64;

pub fn mean(values: &mut [f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn median(values: &mut [f64]) -> f64 {
    let count = values.len();
    let mut nth = |place| *values.select_nth_unstable_by(place, f64::total_cmp).1;
    nth((count - 1) / 2).midpoint(nth(count / 2))
}

pub fn percentile_99(values: &mut [f64]) -> f64 {
    *values.select_nth_unstable_by((values.len() * 99).div_ceil(100) - 1, f64::total_cmp).1
}

pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    // Three significant figures.
    let places = 2usize.saturating_sub((seconds / size).log10() as usize);
    format!("{:.places$} {unit}", seconds / size)
}

pub fn millions(count: f64) -> String {
    format!("{:.2} M", count / 1e6)
}

pub fn moves(length: f64) -> String {
    format!("{length:.3}")
}

pub fn heading() {
    row("Measure", "Side", "Figure", "Ratio (95% interval)");
}

pub fn row(measure: &str, side: &str, figure: &str, note: &str) {
    println!("{}", format!("{measure:<42} {side:<32} {figure:>10}  {note}").trim_end());
}

/// Prints each side's figure, and its ratio to the first side's. Values at the same place belong together.
pub fn compare(measure: &str, sides: &[Series], statistic: Statistic, unit: fn(f64) -> String) {
    let (name, first) = &sides[0];
    let base = statistic(&mut first.clone());
    row(measure, name, &unit(base), "");
    for (name, values) in &sides[1..] {
        let figure = statistic(&mut values.clone());
        let spread = interval(values, first, statistic).map(|[low, high]| format!(" ({low:.3} to {high:.3})"));
        row("", name, &unit(figure), &format!("{:.3}x{}", figure / base, spread.unwrap_or_default()));
    }
}

/// The paired bootstrap's 95% interval for the ratio of the two statistics. One pair has none.
fn interval(above: &[f64], below: &[f64], statistic: Statistic) -> Option<[f64; 2]> {
    if above.len() < 2 {
        return None;
    }
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let resample = |_| {
        let places = (0..above.len()).map(|_| rng.random_range(0..above.len()));
        let (mut above, mut below): (Vec<_>, Vec<_>) = places.map(|place| (above[place], below[place])).unzip();
        statistic(&mut above) / statistic(&mut below)
    };
    let mut ratios: Vec<_> = (0..RESAMPLES).map(resample).collect();
    ratios.sort_by(f64::total_cmp);
    Some([ratios[RESAMPLES / 40], ratios[RESAMPLES - 1 - RESAMPLES / 40]])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statistics() {
        assert_eq!(mean(&mut [9.0, 1.0, 2.0]), 4.0);
        assert_eq!(median(&mut [9.0, 1.0, 2.0]), 2.0);
        assert_eq!(median(&mut [9.0, 1.0, 4.0, 2.0]), 3.0);
    }

    #[test]
    fn resampling_keeps_pairs_together() {
        let ours = [1.0, 100.0, 7.0, 20.0];
        assert_eq!(interval(&ours.map(|time| 2.0 * time), &ours, mean), Some([2.0, 2.0]));
        let [low, high] = interval(&[2.0, 4.0, 2.0, 4.0], &[1.0; 4], mean).unwrap();
        assert!((2.0..3.0).contains(&low) && high > 3.0 && high <= 4.0);
    }
}
