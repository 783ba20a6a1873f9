//! Runs a human method.

use std::time::Instant;

use quarterturn_cube::Palette;
use quarterturn_methods::Choices;
use quarterturn_search::Stopped;

use super::{Findings, Job};
use crate::Method;

pub(super) fn solve(job: &mut Job, palette: &Palette) -> Findings {
    let options = job.options;
    let method = match options.method {
        Method::Human(built_in) => built_in.load(),
        _ => options.custom.as_ref().expect("the options are valid"),
    };
    // The first use of a built-in method builds its tables, which is not on the clock.
    job.started = Instant::now();
    let is_cancelled = || job.cancel.is_cancelled();
    let choices = Choices {
        first_colour: options.first_colour,
        metric: options.metric,
        time: options.time,
        is_cancelled: Some(&is_cancelled),
    };
    let lesson = method.teach(job.cube, palette, &choices);
    Findings {
        best: Some(lesson.moves().clone()),
        lesson: Some(Box::new(lesson)),
        stopped: (options.time.is_some() && is_cancelled()).then_some(Stopped::Cancelled),
        ..Findings::default()
    }
}
