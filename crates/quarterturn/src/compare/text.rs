//! A comparison for the terminal: a table of the methods, and then the histogram and the stages of each.

use std::fmt::{self, Display};
use std::time::Duration;

use quarterturn_cube::one_line;

use super::summary::round_step;
use super::{Comparison, Origin, Statistics, Summary};
use crate::figures::{grouped, short_time, size};

/// The characters in the longest bar.
const BAR: f64 = 20.0;

/// A histogram has about this many bins at most.
const BINS: usize = 8;

impl Comparison {
    /// What the cubes are, in a few words.
    pub fn title(&self) -> String {
        let (count, cubes) = (grouped(self.cubes as u64), if self.cubes == 1 { "cube" } else { "cubes" });
        match self.origin {
            Origin::Given => format!("{count} {cubes}"),
            Origin::Seeded { seed, length: None } => format!("{count} random {cubes}, seed {seed}"),
            Origin::Seeded { seed, length: Some(length) } => {
                format!("{count} {cubes} from {length}-move scrambles, seed {seed}")
            }
        }
    }

    /// A bar for each method that has this mean, unless the bars would all be alike.
    fn write_means(
        &self,
        f: &mut fmt::Formatter<'_>,
        title: &str,
        mean: fn(&Summary) -> Option<f64>,
        decimals: usize,
    ) -> fmt::Result {
        let means: Vec<_> =
            self.methods.iter().filter_map(|method| Some((method.method.clone(), mean(method)?))).collect();
        if means.iter().all(|(_, mean)| *mean == means[0].1) { Ok(()) } else { write_bars(f, title, means, decimals) }
    }

    /// A heading and a row for each method. Columns that no method has a figure for are left out.
    fn overview(&self) -> Vec<Vec<String>> {
        type Cell = fn(&Summary) -> Option<String>;
        let columns: [(&str, Cell); 13] = [
            ("method", |method| Some(method.method.clone())),
            ("metric", |method| Some(method.metric.to_string())),
            ("solved", |method| Some(grouped(method.solved as u64))),
            ("failed", |method| (method.failed > 0).then(|| grouped(method.failed as u64))),
            ("mean", |method| Some(format!("{:.2}", method.length?.mean))),
            ("median", |method| Some(method.length?.median.to_string())),
            ("best", |method| Some(method.length?.best.to_string())),
            ("worst", |method| Some(method.length?.worst.to_string())),
            ("mean time", |method| Some(short_time(Duration::from_secs_f64(method.seconds?.mean)))),
            ("mean execution", |method| Some(format!("{:.1} ms", method.execution_ms?))),
            ("nodes", |method| Some(grouped(method.nodes?.round() as u64))),
            ("lookups", |method| Some(grouped(method.lookups?.round() as u64))),
            ("memory", |method| method.bytes.filter(|&bytes| bytes > 0).map(size)),
        ];
        let used = || columns.iter().filter(|(_, cell)| self.methods.iter().any(|method| cell(method).is_some()));
        let row = |method| used().map(|(_, cell)| cell(method).unwrap_or("-".into())).collect();
        let heading = used().map(|(name, _)| name.to_string()).collect();
        [heading].into_iter().chain(self.methods.iter().map(row)).collect()
    }
}

impl Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title())?;
        for line in aligned(&self.overview()) {
            write!(f, "\n{line}")?;
        }
        self.write_means(f, "mean length", |method| Some(method.length?.mean), 2)?;
        self.write_means(f, "mean execution, in milliseconds", |method| method.execution_ms, 1)?;
        self.write_means(f, "mean nodes, in thousands", |method| Some(method.nodes? / 1e3), 1)?;
        // Methods that all find shortest solutions have one histogram between them.
        for alike in self.methods.chunk_by(|a, b| a.histogram == b.histogram) {
            write_histogram(f, alike)?;
            for method in alike {
                write_bars(f, &format!("{}: mean moves by stage", method.method), method.stages.clone(), 1)?;
            }
        }
        Ok(())
    }
}

/// The histogram that these methods share, unless it has a single length.
fn write_histogram(f: &mut fmt::Formatter<'_>, methods: &[Summary]) -> fmt::Result {
    let Some(Statistics { best, worst, .. }) = methods[0].length.filter(|length| length.best < length.worst) else {
        return Ok(());
    };
    let bins = methods[0].bins(round_step((worst - best) as usize + 1, BINS)).into_iter();
    let bins = bins.map(|(lengths, count)| match lengths.into_inner() {
        (least, most) if least == most => (least.to_string(), count as f64),
        (least, most) => (format!("{least}-{most}"), count as f64),
    });
    let names: Vec<_> = methods.iter().map(|method| method.method.as_str()).collect();
    write_bars(f, &format!("{}: cubes by length", names.join(", ")), bins.collect(), 0)
}

/// After an empty line and the title, a line for each value. Without values it writes nothing.
fn write_bars(f: &mut fmt::Formatter<'_>, title: &str, values: Vec<(String, f64)>, decimals: usize) -> fmt::Result {
    let Some(greatest) = values.iter().map(|(_, value)| *value).reduce(f64::max) else { return Ok(()) };
    write!(f, "\n\n{}", one_line(title))?;
    let rows: Vec<_> = values.iter().map(|(name, value)| vec![name.clone(), format!("{value:.decimals$}")]).collect();
    for (line, (_, value)) in aligned(&rows).zip(&values) {
        let bar = "█".repeat((BAR * value / greatest).ceil() as usize);
        write!(f, "\n{}", format!("  {line}  {bar}").trim_end())?;
    }
    Ok(())
}

/// The rows as lines, with the first column to the left and the others to the right.
fn aligned(rows: &[Vec<String>]) -> impl Iterator<Item = String> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    rows.iter().map(move |row| {
        let cells = row.iter().enumerate().map(|(column, cell)| match column {
            0 => format!("{cell:<0$}", width(column)),
            _ => format!("  {cell:>0$}", width(column)),
        });
        one_line(&cells.collect::<String>())
    })
}
