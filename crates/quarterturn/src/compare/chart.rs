//! A comparison as an SVG picture: a row for each method, with its lengths on the left and its time on the right.

use std::fmt::{self, Formatter};
use std::time::Duration;

use quarterturn_cube::one_line;

use super::summary::round_step;
use super::{Comparison, Summary};
use crate::figures::short_time;

const WIDTH: f64 = 960.0;
const MARGIN: f64 = 20.0;
const TOP: f64 = 72.0;
const ROW: f64 = 64.0;

/// The left edges and widths of the two panels.
const LENGTHS: (f64, f64) = (290.0, 400.0);
const TIMES: (f64, f64) = (730.0, 200.0);

/// The histograms have at most this many bins across the panel.
const BINS: usize = 250;

const INK: &str = "#1f2933";
const FAINT: &str = "#616e7c";
const GRID: &str = "#e4e7eb";
const BARS: &str = "#3b7dd8";
const MARK: &str = "#d9480f";

/// Places values across a panel.
struct Axis {
    panel: (f64, f64),
    least: f64,
    most: f64,
}

impl Axis {
    fn x(&self, value: f64) -> f64 {
        self.panel.0 + self.panel.1 * (value - self.least) / (self.most - self.least)
    }
}

struct Chart<'a> {
    comparison: &'a Comparison,
    longest: usize,
    lengths: Axis,
    /// In powers of ten of a second.
    times: Axis,
}

impl Comparison {
    /// The comparison as an SVG document: each method's histogram of lengths, and its mean time.
    pub fn chart(&self) -> String {
        let longest = self.methods.iter().filter_map(|method| method.histogram.keys().last()).max().map_or(1, |&n| n);
        let powers = || self.methods.iter().filter_map(|method| Some(power(method.seconds?.mean)));
        let least = powers().reduce(f64::min).unwrap_or(-3.0).floor();
        let most = powers().fold(least, f64::max).floor() + 1.0;
        let lengths = Axis { panel: LENGTHS, least: -0.5, most: longest as f64 + 0.5 };
        Chart { comparison: self, longest, lengths, times: Axis { panel: TIMES, least, most } }.to_string()
    }
}

impl fmt::Display for Chart<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (title, bottom) = (self.comparison.title(), TOP + ROW * self.comparison.methods.len() as f64);
        let height = bottom + 2.0 * MARGIN;
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" "#)?;
        writeln!(f, r#"viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12" role="img">"#)?;
        writeln!(f, "<title>Methods compared on {title}</title>")?;
        rectangle(f, [0.0, 0.0, WIDTH, height], "white")?;
        text(f, [MARGIN, 30.0], INK, r#"font-size="17" font-weight="bold""#, &title)?;
        text(f, [LENGTHS.0, TOP - 12.0], INK, "", "Cubes by length of solution, with a line at the mean")?;
        text(f, [TIMES.0, TOP - 12.0], INK, "", "Mean time, on a log scale")?;
        self.grid(f, bottom)?;
        for (index, method) in self.comparison.methods.iter().enumerate() {
            self.row(f, method, TOP + ROW * index as f64)?;
        }
        write!(f, "</svg>")
    }
}

impl Chart<'_> {
    fn grid(&self, f: &mut Formatter<'_>, bottom: f64) -> fmt::Result {
        let lengths = (0..=self.longest).step_by(round_step(self.longest, 10));
        let lengths = lengths.map(|length| (self.lengths.x(length as f64), length.to_string()));
        let powers = self.times.least as i32..=self.times.most as i32;
        let powers = powers.clone().step_by(powers.count().div_ceil(4));
        let times = powers.map(|power| (self.times.x(power.into()), time(10f64.powi(power)).replace(".0", "")));
        for (x, label) in lengths.chain(times) {
            rectangle(f, [x - 0.5, TOP, 1.0, bottom - TOP], GRID)?;
            text(f, [x, bottom + 18.0], FAINT, r#"text-anchor="middle""#, &label)?;
        }
        Ok(())
    }

    fn row(&self, f: &mut Formatter<'_>, method: &Summary, top: f64) -> fmt::Result {
        let (floor, tallest) = (top + ROW, ROW - 12.0);
        rectangle(f, [MARGIN, floor, WIDTH - 2.0 * MARGIN, 1.0], GRID)?;
        // A long name is set smaller, to keep it out of the histogram.
        let points = (420 / method.method.chars().count().max(1)).clamp(6, 14);
        text(f, [MARGIN, top + 22.0], INK, &format!(r#"font-size="{points}" font-weight="bold""#), &method.method)?;
        if method.failed > 0 {
            let failures = format!("failed on {} of {}", method.failed, method.failed + method.solved);
            text(f, [MARGIN, top + 55.0], MARK, "", &failures)?;
        }
        let (Some(length), Some(seconds)) = (method.length, method.seconds) else { return Ok(()) };
        let (mean, median, worst) = (length.mean, length.median, length.worst);
        let figures = format!("mean {mean:.1} {}, median {median}, worst {worst}", method.metric);
        text(f, [MARGIN, top + 39.0], FAINT, "", &figures)?;

        let bins = method.bins(round_step(self.longest + 1, BINS));
        let fullest = bins.iter().map(|(_, count)| *count).max().unwrap_or(1);
        for (lengths, count) in bins.into_iter().filter(|(_, count)| *count > 0) {
            let [left, right] =
                [*lengths.start() as f64 - 0.45, *lengths.end() as f64 + 0.45].map(|n| self.lengths.x(n));
            let height = (tallest * count as f64 / fullest as f64).max(1.0);
            rectangle(f, [left, floor - height, right - left, height], BARS)?;
        }
        rectangle(f, [self.lengths.x(mean) - 0.75, top + 6.0, 1.5, ROW - 6.0], MARK)?;

        rectangle(f, [TIMES.0, top + 32.0, (self.times.x(power(seconds.mean)) - TIMES.0).max(1.0), 16.0], BARS)?;
        text(f, [TIMES.0 + 4.0, top + 26.0], INK, "", &time(seconds.mean))
    }
}

/// The time axis starts no lower than a microsecond.
fn power(seconds: f64) -> f64 {
    seconds.log10().max(-6.0)
}

fn time(seconds: f64) -> String {
    short_time(Duration::from_secs_f64(seconds))
}

fn rectangle(f: &mut Formatter<'_>, [x, y, width, height]: [f64; 4], fill: &str) -> fmt::Result {
    writeln!(f, r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}"/>"#)
}

fn text(f: &mut Formatter<'_>, [x, y]: [f64; 2], fill: &str, attributes: &str, words: &str) -> fmt::Result {
    let words = html_escape::encode_text(&one_line(words)).into_owned();
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" fill="{fill}" {attributes}>{words}</text>"#)
}
