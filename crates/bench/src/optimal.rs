//! The measures of the optimal method.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use quarterturn::{Cancel, Cube, Engine, Event, Method, Metric, Options, Solution, TableInfo};

use crate::ours::{Levels, Setup};
use crate::peers::line;
use crate::race::{Run, Side, race};
use crate::report::{self, compare, duration, mean, median, millions, row, series};
use crate::workload::Workload;
use crate::{awkward, bare_read};

/// A table's file is longer than the table by less than this.
const FILE_OVERHEAD: u64 = 1 << 16;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    workload: Workload,
    #[command(flatten)]
    levels: Levels,
    /// Use the largest table within this size, and build it if need be. Each of our sides holds its own copy
    #[arg(long, value_name = "SIZE")]
    memory: ByteSize,
    /// What counts as one move
    #[arg(long, default_value = "htm", value_parser = metrics())]
    metric: Metric,
    /// The threads on each cube. Further counts, as in `2,1`, run side by side with the first
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "1")]
    threads: Vec<NonZeroUsize>,
    /// A program that runs nissy-core's H48 solver behind the line protocol (HTM only)
    #[arg(long, value_name = "PROGRAM")]
    nissy: Option<PathBuf>,
    /// Instead, count the lookups of one complete depth-17 iteration, on those cubes that need 18 moves or more
    #[arg(long, conflicts_with_all = ["metric", "nissy", "awkward", "superflip"])]
    depth_17: bool,
    /// Instead, solve a list of cubes in or near the subgroup that the table cannot see into
    #[arg(long, conflicts_with_all = ["count", "input"])]
    awkward: bool,
    /// Instead, solve superflip
    #[arg(long, conflicts_with_all = ["count", "input"])]
    superflip: bool,
}

fn metrics() -> impl TypedValueParser<Value = Metric> {
    let metrics = Method::Optimal.metrics();
    let named = |name: String| metrics.iter().copied().find(|metric| metric.name() == name).expect("it is listed");
    PossibleValuesParser::new(metrics.iter().map(|metric| metric.name())).map(named)
}

impl Args {
    pub fn run(&self) -> Result<()> {
        ensure!(self.nissy.is_none() || self.metric == Metric::Htm, "nissy-core solves in HTM only");
        let cubes = self.workload.cubes(15)?;
        let table = self.table()?;
        if self.depth_17 {
            self.iteration(17, &cubes)
        } else if self.awkward || self.superflip {
            let mut named = if self.awkward { awkward::cubes(self.workload.seed) } else { Vec::new() };
            named.extend(self.superflip.then(awkward::superflip));
            self.one_by_one(&named)
        } else {
            self.on_average(&cubes, table.bytes)
        }
    }

    fn options(&self) -> Options {
        Options::new(Method::Optimal).with_metric(self.metric)
    }

    /// The first of our sides.
    fn setup(&self) -> Setup {
        Setup { memory: self.memory.as_u64(), threads: self.threads[0], simd: self.levels.chosen()[0] }
    }

    /// Makes sure that the table is in the cache, and says which it is.
    fn table(&self) -> Result<TableInfo> {
        let started = Instant::now();
        let engine = self.setup().engine(&self.options())?;
        let ready = duration(started.elapsed().as_secs_f64());
        let (prefix, limit) = (format!("optimal-{}-", self.metric), self.memory.as_u64().saturating_add(FILE_OVERHEAD));
        let fits = |table: &TableInfo| table.current && table.name.starts_with(&prefix) && table.bytes <= limit;
        let table = engine.tables()?.into_iter().filter(fits).max_by_key(|table| table.bytes);
        let table = table.context("the cache holds no table for the optimal method")?;
        println!("{}, loaded or built in {ready}", table.name);
        Ok(table)
    }

    /// Our first side, its variants in level and threads, and the peer.
    fn sides(&self) -> Result<Vec<Side>> {
        let first = self.setup();
        let levels = self.levels.chosen().into_iter().map(|simd| Setup { simd, ..first });
        let setups = levels.chain(self.threads[1..].iter().map(|&threads| Setup { threads, ..first }));
        let nissy = self.nissy.iter().map(|path| line::side("nissy-core", path, 20, first.threads));
        setups.map(|setup| setup.side(&self.options())).chain(nissy).collect()
    }

    /// A race in which all sides must find the same lengths.
    fn agreed(&self, sides: &mut [Side], cubes: &[Cube]) -> Result<Vec<Run>> {
        let runs = race(sides, cubes, &self.options())?;
        for (place, cube) in cubes.iter().enumerate() {
            let lengths: Vec<_> = runs.iter().map(|run| self.metric.length(&run.answers[place].moves)).collect();
            ensure!(lengths.iter().all(|&length| length == lengths[0]), "the sides disagree on {cube}: {lengths:?}");
        }
        Ok(runs)
    }

    fn on_average(&self, cubes: &[Cube], table_bytes: u64) -> Result<()> {
        // The array and the tables are never in memory together, so that the largest table can be measured too.
        let mut bare_reads = bare_read::seconds(table_bytes)?;
        let runs = self.agreed(&mut self.sides()?, cubes)?;
        bare_reads.extend(bare_read::seconds(table_bytes)?);

        let lengths = runs[0].answers.iter().map(|answer| self.metric.length(&answer.moves).to_string());
        println!("{} cubes, of lengths {}", cubes.len(), lengths.collect::<Vec<_>>().join(" "));
        report::heading();
        let mut times = series(&runs, |answer| answer.seconds);
        let mut lookups = series(&runs[..runs.len() - self.nissy.iter().len()], |answer| answer.lookups as f64);
        compare("Mean time per cube", &times, mean, duration);
        compare("Median time per cube", &times, median, duration);
        compare("Mean lookups per cube", &lookups, mean, millions);

        let per_lookup = mean(&mut times[0].1) * self.threads[0].get() as f64 / mean(&mut lookups[0].1);
        let bare = median(&mut bare_reads);
        bare_reads.sort_by(f64::total_cmp);
        let [ratio, low, high] = [bare, bare_reads[bare_reads.len() - 1], bare_reads[0]].map(|bare| per_lookup / bare);
        row("Time per lookup, on each thread", "bare prefetched read, 1 thread", &duration(bare), "");
        row("", &runs[0].name, &duration(per_lookup), &format!("{ratio:.3}x ({low:.3} to {high:.3} over all rounds)"));
        Ok(())
    }

    fn one_by_one(&self, named: &[(String, Cube)]) -> Result<()> {
        let mut sides = self.sides()?;
        row("Cube", "Side", "Time", "Length, lookups");
        for (name, cube) in named {
            for Run { name: side, answers } in self.agreed(&mut sides, &[*cube])? {
                let answer = &answers[0];
                let lookups = (answer.lookups > 0).then(|| format!(", {}", millions(answer.lookups as f64)));
                let note = format!("{}{}", self.metric.length(&answer.moves), lookups.unwrap_or_default());
                row(name, &side, &duration(answer.seconds), &note);
            }
        }
        Ok(())
    }

    fn iteration(&self, depth: usize, cubes: &[Cube]) -> Result<()> {
        let mut lookups = Vec::new();
        for cube in cubes {
            let through = self.search_through(depth, cube)?;
            if through.lower_bound > depth {
                lookups.push(through.lookups as f64 - self.search_through(depth - 1, cube)?.lookups as f64);
            }
        }
        ensure!(!lookups.is_empty(), "none of the cubes needs more than {depth} moves");
        println!("{} of {} cubes need more than {depth} moves", lookups.len(), cubes.len());
        report::heading();
        let measure = format!("Mean lookups through depth {depth}, less {}", depth - 1);
        compare(&measure, &[(self.setup().name(), lookups)], mean, millions);
        Ok(())
    }

    /// Searches until every length up to `depth` is ruled out. A greatest length would end in an error, which has no
    /// count of lookups, so this cancels the engine at that point instead.
    fn search_through(&self, depth: usize, cube: &Cube) -> Result<Solution> {
        let cancel = Cancel::default();
        let settings = self.setup().settings().with_cancel(cancel.clone()).with_events(move |event| {
            if matches!(event, Event::Bounds { lower_bound, .. } if lower_bound > depth) {
                cancel.cancel();
            }
        });
        Ok(Engine::new(settings).solve(cube, &self.options())?)
    }
}
