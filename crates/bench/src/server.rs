//! The HTTP API, as a client on the same machine meets it.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use quarterturn::{Pattern, random_cubes};
use serde_json::{Value, json};

use crate::http::{Client, Server};
use crate::report::{self, duration, median, percentile_99};

const CHECKS: usize = 100_000;
const SOLVES: usize = 1000;
const LESSONS: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// A release build of the quarterturn command
    program: PathBuf,
}

/// Requests about `count` random cubes, each with these other fields.
fn requests(mut fields: Value, count: usize) -> Vec<Value> {
    let request = |cube: quarterturn::Cube| {
        fields["cube"] = cube.to_string().into();
        fields.clone()
    };
    random_cubes(1).take(count).map(request).collect()
}

/// For each solve, the seconds until all of its answer had come, and the seconds of its search.
fn solves(client: &mut Client, fields: Value, count: usize) -> Result<Vec<[f64; 2]>> {
    let solve = |request| {
        let start = Instant::now();
        let body = client.fetch("solve", request)?;
        let seconds = start.elapsed().as_secs_f64();
        Ok([seconds, serde_json::from_value(serde_json::from_slice::<Value>(&body)?["seconds"].take())?])
    };
    requests(fields, count).iter().map(solve).collect()
}

fn show_times(measure: &str, solves: Vec<[f64; 2]>, time: fn([f64; 2]) -> f64) {
    let mut times: Vec<_> = solves.into_iter().map(time).collect();
    let slow = format!("99th percentile {}", duration(percentile_99(&mut times)));
    report::row(measure, "", &duration(median(&mut times)), &slow);
}

impl Args {
    pub fn run(&self) -> Result<()> {
        let server = Server::start(&self.program)?;
        let mut client = server.connect()?;

        show_times("Time added to a solve", solves(&mut client, json!({}), SOLVES)?, |[all, search]| all - search);
        for method in ["two-phase", "beginner", "roux"] {
            let times = solves(&mut client, json!({"method": method, "playback": true}), LESSONS)?;
            show_times(&format!("{method} with playback"), times, |[all, _]| all);
        }

        let (before, checks) = (server.memory(), requests(json!({}), CHECKS));
        for connections in [1, 8] {
            let rate = CHECKS as f64 / server.load("check", &checks, connections)?;
            report::row(&format!("Checks a second, {connections} at a time"), "", &format!("{rate:.0}"), "");
            if let Some((before, after)) = before.as_ref().zip(server.memory()) {
                report::row("Memory after them", "", &after, &format!("{before} before any"));
            }
        }

        let mut long = server.connect()?;
        long.send("solve", &json!({"cube": Pattern::Superflip.to_string(), "time": "900ms"}))?;
        show_times("A short solution beside a long search", solves(&mut client, json!({}), LESSONS)?, |[all, _]| all);
        Ok(())
    }
}
