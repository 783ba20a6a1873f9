//! The fields of a solve, and its text.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use quarterturn_methods::Script;
use serde_json::json;

use super::{Field, Record, Value};
use crate::costs::milliseconds;
use crate::{Colour, Depth, FirstColour, Method, Options, Reading, Route, Solution, SolveError, Stop, Work};

/// A cube with its solution. It prints as a line of moves, a line for each listed solution, or a line for each step.
pub struct Solved<'a> {
    reading: &'a Reading,
    options: &'a Options,
    solution: &'a Solution,
    script: Option<Cow<'a, Script>>,
    /// Whether `remarks` is among the fields, and a cancelled search counts as `stopped`.
    has_notes: bool,
}

impl<'a> Solved<'a> {
    /// The record of a solution that these options gave.
    pub fn new(reading: &'a Reading, options: &'a Options, solution: &'a Solution) -> Solved<'a> {
        let script = solution.lesson.as_ref().map(|lesson| lesson.script(options.grips));
        Solved { reading, options, solution, script, has_notes: false }
    }

    /// Does the slow part of [`Solved::new`] beforehand: it puts a lesson into words. Give it to
    /// [`Engine::solve_each_then`](crate::Engine::solve_each_then), so that the workers of a batch do that.
    pub fn prepare(options: &Options, solution: &mut Solution) {
        solution.lesson.iter_mut().for_each(|lesson| lesson.prepare_script(options.grips));
    }

    /// Adds the field `remarks`, and gives a cancelled search `stopped` too, for a front end that has no other way to
    /// tell of them.
    pub fn with_notes(self) -> Solved<'a> {
        Solved { has_notes: true, ..self }
    }

    /// The names of the fields that these options can give.
    pub fn columns(options: &Options) -> Vec<&'static str> {
        let mut columns =
            vec!["cube", "method", "metric", "solution", "length", "optimal", "lower_bound", "seconds", "lookups"];
        columns.extend(options.costs.map(|_| "execution_ms"));
        columns.extend(options.solutions.map(|_| "solutions"));
        if options.goal.is_some() {
            columns.extend(["goal", "colour", "slot"].into_iter().chain(options.solutions.map(|_| "places")));
        }
        columns.extend(options.method.is_human().then_some("stages"));
        if matches!(options.method, Method::Textbook(_)) {
            columns.extend(["nodes", "bytes", "depths", "instead"]);
        }
        columns
    }
}

impl Solved<'_> {
    /// The solution with this number, in the turns that it is to be made with.
    fn written(&self, index: usize) -> impl fmt::Display {
        let Solution { moves, solutions, routes, .. } = self.solution;
        fmt::from_fn(move |f| match routes.get(index).filter(|_| !self.options.moves.has_only_faces()) {
            Some(route) => write!(f, "{}", route.turns),
            None => write!(f, "{}", self.options.metric.write(solutions.get(index).unwrap_or(moves))),
        })
    }

    /// Where the goal is done, if the search had a choice.
    fn comment(&self, index: usize) -> Option<String> {
        let (goal, Route { colour, slot, .. }) = (self.options.goal.as_ref()?, self.solution.routes.get(index)?);
        let any_colour = self.options.first_colour == FirstColour::Any || !self.options.moves.has_only_faces();
        let had_choice = slot.is_some() || colour.is_some() && any_colour;
        had_choice.then(|| goal.describe(*colour, slot.as_deref()))
    }
}

impl Record for Solved<'_> {
    fn with_fields<T>(&self, read: impl FnOnce(&[Field]) -> T) -> T {
        let Solved { reading, options, solution, script, has_notes } = self;
        let route = solution.routes.first();
        let (colour, slot) = (route.and_then(|it| it.colour).map(Colour::name), route.and_then(|it| it.slot.as_ref()));
        let listed = &solution.routes[..solution.solutions.len().min(solution.routes.len())];
        let solutions = match options.moves.has_only_faces() {
            true => Value::Sequences(&solution.solutions, options.metric),
            false => Value::Routes(listed),
        };
        let work = solution.work.as_deref();
        let stopped =
            solution.stopped.filter(|&stop| *has_notes || stop == Stop::LimitReached).map(|_| "limit-reached");
        let remarks = (*has_notes && !reading.remarks.is_empty())
            .then(|| serde_json::Value::from_iter(reading.remarks.iter().map(ToString::to_string)));
        read(&[
            ("cube", Value::Text(reading)),
            ("centres", Value::centres(reading)),
            ("method", Value::Text(&method(reading, options))),
            ("metric", Value::Text(&options.metric)),
            ("solution", Value::Text(&self.written(0))),
            ("length", Value::Literal(&solution.length)),
            ("optimal", Value::Literal(&solution.optimal)),
            ("lower_bound", if solution.optimal { Value::Absent } else { Value::Literal(&solution.lower_bound) }),
            ("seconds", Value::Literal(&seconds(solution.elapsed))),
            ("lookups", Value::Literal(&solution.lookups)),
            ("execution_ms", Value::optional(&solution.execution.map(milliseconds))),
            ("solutions", options.solutions.map_or(Value::Absent, |_| solutions)),
            ("goal", Value::optional_text(&options.goal)),
            ("colour", Value::optional_text(&colour)),
            ("slot", Value::optional_text(&slot)),
            ("places", Value::optional(&options.goal.as_ref().and(options.solutions).map(|_| places(listed)))),
            ("stages", script.as_deref().map_or(Value::Absent, Value::Steps)),
            ("nodes", Value::optional(&work.map(Work::nodes))),
            ("bytes", Value::optional(&work.map(|work| work.bytes))),
            ("depths", Value::optional(&work.map(depths))),
            ("stopped", Value::optional_text(&stopped)),
            ("remarks", Value::optional(&remarks)),
        ])
    }
}

impl fmt::Display for Solved<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Solution { moves, length, solutions, .. }, metric) = (self.solution, self.options.metric);
        match self.script.as_deref().map(Script::text) {
            Some("") => write!(f, "// The cube is solved already."),
            Some(lines) => {
                let moves = metric.write(moves);
                write!(f, "{lines}// Merged, for the cube as first held, {length} {metric}: {moves}")
            }
            None => (0..solutions.len().max(1)).try_for_each(|index| {
                write!(f, "{}{}", if index > 0 { "\n" } else { "" }, self.written(index))?;
                self.comment(index).map_or(Ok(()), |comment| write!(f, " // {comment}"))
            }),
        }
    }
}

/// A cube that got no solution. The error's [`Problem`](super::Problem) goes beside this.
pub struct Unsolved<'a> {
    reading: &'a Reading,
    options: &'a Options,
    lower_bound: Option<usize>,
    work: Option<&'a Work>,
    instead: Option<Method>,
}

impl<'a> Unsolved<'a> {
    /// The record of an error that is this cube's own. Any other, such as a full disk, would meet the next cube too.
    pub fn new(reading: &'a Reading, options: &'a Options, error: &'a SolveError) -> Option<Unsolved<'a>> {
        let (lower_bound, instead) = match error {
            SolveError::NoneWithinLength { max_length, .. } => (Some(max_length + 1), None),
            SolveError::LimitReached { lower_bound } => (Some(*lower_bound), None),
            SolveError::GaveUp(gave_up) => (Some(gave_up.lower_bound), Some(gave_up.search.stronger())),
            SolveError::Mismatch(_) | SolveError::OutOfReach { .. } => (None, None),
            _ => return None,
        };
        Some(Unsolved { reading, options, lower_bound, work: error.work(), instead })
    }
}

impl Record for Unsolved<'_> {
    fn with_fields<T>(&self, read: impl FnOnce(&[Field]) -> T) -> T {
        read(&[
            ("cube", Value::Text(self.reading)),
            ("method", Value::Text(&method(self.reading, self.options))),
            ("metric", Value::Text(&self.options.metric)),
            ("lower_bound", Value::optional(&self.lower_bound)),
            ("seconds", Value::optional(&self.work.map(|work| seconds(work.elapsed)))),
            ("nodes", Value::optional(&self.work.map(Work::nodes))),
            ("bytes", Value::optional(&self.work.map(|work| work.bytes))),
            ("depths", Value::optional(&self.work.map(depths))),
            ("instead", Value::optional_text(&self.instead)),
        ])
    }
}

/// The 2×2×2 and the goal search look for a shortest solution, whichever of the two searching methods was asked for.
fn method<'a>(reading: &Reading, options: &'a Options) -> &'a str {
    let proves = options.method == Method::TwoPhase && !options.runs_two_phase(reading.size);
    if proves { Method::Optimal.name() } else { options.method_name() }
}

fn places(routes: &[Route]) -> serde_json::Value {
    let place = |route: &Route| -> serde_json::Value {
        let fields = [("colour", route.colour.map(Colour::name)), ("slot", route.slot.as_deref())];
        fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    };
    routes.iter().map(place).collect()
}

fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

fn depths(work: &Work) -> serde_json::Value {
    let depth = |&Depth { depth, nodes, stored }: &Depth| match stored {
        Some(stored) => json!({"depth": depth, "nodes": nodes, "stored": stored}),
        None => json!({"depth": depth, "nodes": nodes}),
    };
    work.depths.iter().map(depth).collect()
}
