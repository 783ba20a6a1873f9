//! Every job through every interface, as two Markdown tables. The library is the floor for the others.

mod jobs;
mod ways;

use std::path::PathBuf;

use anyhow::{Context, Result};
use quarterturn::SimdLevel;

use self::jobs::{Job, Task};
use self::ways::Trial;
use crate::http::Server;
use crate::report::duration;

/// A process, and a request, take far longer than the quickest jobs, so they get no more inputs than this.
const MOST_CALLS: usize = 200;
const MOST_REQUESTS: usize = 20_000;

#[derive(clap::Args)]
pub struct Args {
    /// A release build of the quarterturn command
    program: PathBuf,
    /// A Python interpreter that has a release build of the package
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
    /// The seed of the random cubes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Only the jobs whose names have one of these in them
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        let mut jobs = jobs::all();
        jobs.retain(|job| self.only.is_empty() || self.only.iter().any(|name| job.name.contains(name)));
        let (server, levels) = (Server::start(&self.program)?, SimdLevel::available());

        heading(&["One input"], &[]);
        for job in &jobs {
            let times = self.times(job, (job.count / 10).min(MOST_CALLS), false, &server, &[]);
            row(&[&job.name], &times.with_context(|| job.name.clone())?);
        }
        println!();
        heading(&["A batch, for each input", "Inputs"], &levels[1..]);
        for job in jobs.iter().filter(|job| !matches!(job.task, Task::Apply | Task::Draw(_))) {
            let times = self.times(job, job.count, true, &server, &levels[1..]);
            row(&[&job.name, &job.count.to_string()], &times.with_context(|| job.name.clone())?);
        }
        Ok(())
    }

    /// The mean seconds for an input: through each interface, and then through the library at the other levels.
    fn times(
        &self,
        job: &Job,
        count: usize,
        is_batch: bool,
        server: &Server,
        levels: &[SimdLevel],
    ) -> Result<Vec<Option<f64>>> {
        let inputs = job.inputs(count, self.seed);
        let trial = Trial { job, inputs: &inputs, seed: self.seed, is_batch };
        let requests = Trial { inputs: &inputs[..count.min(MOST_REQUESTS)], ..trial };
        // This builds the tables, and brings their files into the page cache.
        trial.library(SimdLevel::default())?;
        let each = |seconds: f64| seconds / count as f64;
        let mut times = vec![
            Some(each(trial.library(SimdLevel::default())?)),
            Some(each(trial.command(&self.program)?)),
            self.python.as_ref().map(|python| trial.python(python)).transpose()?.map(each),
            requests.http(server)?.map(|seconds| seconds / requests.inputs.len() as f64),
        ];
        for &level in levels {
            times.push(Some(each(trial.library(level)?)));
        }
        Ok(times)
    }
}

fn heading(first: &[&str], levels: &[SimdLevel]) {
    let levels = levels.iter().map(|level| level.name());
    let names: Vec<_> = first.iter().copied().chain(["Library", "Command", "Python", "HTTP"]).chain(levels).collect();
    println!("| {} |\n|{}", names.join(" | "), " --- |".repeat(names.len()));
}

fn row(first: &[&str], times: &[Option<f64>]) {
    let times: Vec<_> = times.iter().map(|time| time.map(duration).unwrap_or_default()).collect();
    println!("| {} | {} |", first.join(" | "), times.join(" | "));
}
