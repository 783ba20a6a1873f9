//! Each interface doing a job, and the seconds that it takes.

use std::hint::black_box;
use std::io::{Seek, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use quarterturn::record::{Solved, analysis};
use quarterturn::{
    ColouredCube, Drawing, Engine, Format, Hints, Options, Parentheses, PictureFormat, Scrambles, Settings, SimdLevel,
    named, read,
};
use serde_json::{Map, Value, json};

use super::jobs::{FORM, Job, MOVES, Task};
use crate::http::Server;

/// A job on some cubes.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub job: &'a Job,
    pub inputs: &'a [String],
    pub seed: u64,
    /// A batch starts with no table in memory. Otherwise each input is a call of its own, and the first is not timed.
    pub is_batch: bool,
}

impl Trial<'_> {
    fn call_each(self, mut call: impl FnMut(&str) -> Result<()>) -> Result<f64> {
        if !self.is_batch {
            call(&self.inputs[0])?;
        }
        timed(|| self.inputs.iter().try_for_each(|text| call(text)))
    }

    /// A lesson is put into words, as it is by the other interfaces.
    pub fn library(self, simd: SimdLevel) -> Result<f64> {
        let (engine, options) = (Engine::new(Settings::default().with_simd(simd)), self.job.options()?);
        match self.job.task {
            Task::Solve if self.is_batch => {
                let texts = self.inputs.to_vec();
                let rows = texts
                    .into_iter()
                    .map(|text| ((), read(&text, Hints::default()).ok().as_ref().map(ColouredCube::from)));
                let mut solved = 0;
                timed(|| {
                    engine.solve_each_then(rows, &options, Solved::prepare, |(), answer| {
                        solved += usize::from(matches!(answer, Some(Ok(_))));
                        ControlFlow::Continue(())
                    });
                    ensure!(solved == self.inputs.len(), "only {solved} cubes were solved");
                    Ok(())
                })
            }
            Task::Scramble if self.is_batch => timed(|| scramble(&engine, self.inputs.len(), self.seed)),
            task => {
                let mut seeds = self.seed..;
                self.call_each(|text| call(&engine, task, text, &options, seeds.next().unwrap_or_default()))
            }
        }
    }

    /// The whole process, with its output as text.
    pub fn command(self, program: &Path) -> Result<f64> {
        let folder = tempfile::tempdir()?;
        let run = |input: &[&str]| {
            let mut command = Command::new(program);
            match self.job.task {
                Task::Solve => command.arg("solve").args(input),
                Task::Check => command.arg("check").args(input),
                Task::Convert => command.args(["convert", "--as", FORM]).args(input),
                Task::Analyze => command.arg("analyze").args(input),
                Task::Scramble if self.is_batch => {
                    command.args(["scramble", "--count", &self.inputs.len().to_string()])
                }
                Task::Scramble => command.arg("scramble"),
                Task::Apply => command.arg("apply").args(input).arg(MOVES),
                Task::Draw(format) => command
                    .arg(if format.shows_moves() { "solve" } else { "show" })
                    .args(input)
                    .args(["--force", "--output"])
                    .arg(folder.path().join("cube").with_extension(format.name())),
            };
            command.args(self.job.options.iter().map(|(name, value)| format!("--{name}={value}")));
            if self.job.task == Task::Draw(PictureFormat::Html) {
                command.arg("--method=beginner");
            }
            let output = command.stdout(Stdio::null()).output()?;
            ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
            Ok(())
        };
        if !self.is_batch {
            return self.call_each(|text| run(&[text]));
        }
        let file = folder.path().join("cubes.txt");
        std::fs::write(&file, self.inputs.join("\n"))?;
        timed(|| run(&["--input", &file.to_string_lossy()]))
    }

    /// In a new interpreter, whose start is not counted.
    pub fn python(self, interpreter: &Path) -> Result<f64> {
        let (task, argument) = match self.job.task {
            Task::Solve => ("solve", ""),
            Task::Check => ("check", ""),
            Task::Convert => ("convert", FORM),
            Task::Analyze => ("analyze", ""),
            Task::Scramble => ("scramble", ""),
            Task::Apply => ("apply", MOVES),
            Task::Draw(format) => ("draw", format.name()),
        };
        let mut trial = tempfile::tempfile()?;
        let (options, Trial { inputs, is_batch, .. }) = (self.fields(), self);
        let fields =
            json!({"task": task, "argument": argument, "options": options, "inputs": inputs, "is_batch": is_batch});
        trial.write_all(fields.to_string().as_bytes())?;
        trial.rewind()?;
        let output = Command::new(interpreter).args(["-c", include_str!("trial.py")]).stdin(trial).output()?;
        ensure!(output.status.success(), "Python failed: {}", String::from_utf8_lossy(&output.stderr));
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    /// On one connection, or for a batch on four, if the job has a route. The server keeps its tables between jobs.
    pub fn http(self, server: &Server) -> Result<Option<f64>> {
        let (route, fields) = match self.job.task {
            Task::Solve => ("solve", self.fields().into()),
            Task::Check => ("check", json!({})),
            Task::Convert => ("convert", json!({"as": FORM})),
            Task::Analyze => return Ok(None),
            Task::Scramble => ("scramble", json!({})),
            Task::Apply => ("apply", json!({"moves": MOVES})),
            Task::Draw(format) => ("picture", json!({"format": format.name()})),
        };
        let request = |text: &String| {
            let mut request = fields.clone();
            if self.job.task != Task::Scramble {
                request["cube"] = text.as_str().into();
            }
            request
        };
        let requests: Vec<_> = self.inputs.iter().map(request).collect();
        server.load(route, &requests[..1], 1)?;
        server.load(route, &requests, if self.is_batch { 4 } else { 1 }).map(Some)
    }

    fn fields(self) -> Map<String, Value> {
        self.job.options.iter().map(|&(name, value)| (name.replace('-', "_"), value.into())).collect()
    }
}

fn timed(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work().map(|()| start.elapsed().as_secs_f64())
}

fn scramble(engine: &Engine, count: usize, seed: u64) -> Result<()> {
    Ok(engine.scramble(&Scrambles::new(count, seed), |_| ControlFlow::Continue(()))?)
}

fn call(engine: &Engine, task: Task, text: &str, options: &Options, seed: u64) -> Result<()> {
    let reading = black_box(read(text, Hints::default())?);
    match task {
        Task::Solve => Solved::prepare(options, &mut engine.solve(&reading, options)?),
        Task::Check => {}
        Task::Convert => {
            let form = named::choose(FORM, &Format::ALL, Format::name).map_err(anyhow::Error::msg)?;
            black_box(reading.state().write(form, &reading.palette)?);
        }
        Task::Analyze => _ = black_box(analysis(text, &reading)?),
        Task::Scramble => scramble(engine, 1, seed)?,
        Task::Apply => {
            let (moves, _) = reading.read_moves(MOVES, Parentheses::Group)?;
            black_box(reading.after(&moves));
        }
        Task::Draw(format) => _ = engine.draw(&reading, &Drawing::new(format))?,
    }
    Ok(())
}
