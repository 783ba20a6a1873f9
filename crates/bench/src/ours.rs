//! Quarterturn as one side of a race.

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use quarterturn::{Cube, Engine, Event, Method, Options, Settings, SimdLevel};

use crate::race::{Answer, Side, Solver};

#[derive(clap::Args)]
pub struct Levels {
    /// The vector instructions to use; several, or `all`, run side by side [default: the fastest]
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', value_parser = level_names())]
    simd: Vec<String>,
}

fn level_names() -> PossibleValuesParser {
    PossibleValuesParser::new(SimdLevel::available().into_iter().map(SimdLevel::name).chain(["all"]))
}

impl Levels {
    /// At least one level, fastest first.
    pub fn chosen(&self) -> Vec<SimdLevel> {
        let mut levels = SimdLevel::available();
        if self.simd.is_empty() {
            levels.truncate(1);
        } else {
            levels.retain(|level| self.simd.iter().any(|name| name == "all" || name == level.name()));
        }
        levels
    }
}

/// The resources of one engine.
#[derive(Clone, Copy)]
pub struct Setup {
    pub memory: u64,
    pub threads: NonZeroUsize,
    pub simd: SimdLevel,
}

impl Setup {
    pub fn name(self) -> String {
        let plural = if self.threads.get() == 1 { "" } else { "s" };
        format!("quarterturn {}, {} thread{plural}", self.simd.name(), self.threads)
    }

    pub fn settings(self) -> Settings {
        let settings = Settings::default().with_memory(self.memory).with_threads(self.threads).with_simd(self.simd);
        settings.with_events(|event| match event {
            Event::BuildStarted { name, path: Some(_), .. } => eprintln!("building {name}"),
            Event::Remark(remark) => eprintln!("{remark}"),
            _ => {}
        })
    }

    /// An engine with the tables for `options` in memory.
    pub fn engine(self, options: &Options) -> Result<Engine> {
        let engine = Engine::new(self.settings());
        engine.build_tables(options)?;
        Ok(engine)
    }

    pub fn side(self, options: &Options) -> Result<Side> {
        Side::new(self.name(), Ours { engine: self.engine(options)?, options: options.clone() })
    }
}

struct Ours {
    engine: Engine,
    options: Options,
}

impl Solver for Ours {
    fn solve(&mut self, cubes: &[Cube]) -> Result<Vec<Answer>> {
        let answer = |cube| {
            let started = Instant::now();
            let solution = self.engine.solve(cube, &self.options)?;
            let seconds = started.elapsed().as_secs_f64();
            ensure!(solution.optimal || self.options.method != Method::Optimal, "no proof for {cube}");
            Ok(Answer { seconds, moves: solution.moves, lookups: solution.lookups })
        };
        cubes.iter().map(answer).collect()
    }
}
