//! `quarterturn group`

use quarterturn::figures::grouped;
use quarterturn::record::{Facts, Problem, Record};
use quarterturn::rows::Row;
use quarterturn::{Census, CensusError, CensusOptions, Hints, Layout, Size, Steps, Subgroup, Tracked, read_generators};
use serde_json::json;

use crate::engine::EngineArgs;
use crate::exit::{Failure, Status};
use crate::options::by_name;
use crate::output::{Answer, Format, Output, OutputArgs};
use crate::terminal;

#[derive(clap::Args)]
#[command(mut_arg("memory", |arg| arg.help("The most memory that a census may use [default: 2GB]")))]
pub struct Args {
    /// Sequences of moves with commas between them, such as R,U or "R U R' U', F2" [default: the six faces]
    generators: Vec<String>,
    /// The pieces that tell positions apart
    #[arg(long, default_value = "all", value_parser = by_name(&[Tracked::All, Tracked::Corners, Tracked::Edges], Tracked::name))]
    pieces: Tracked,
    /// 2 for the 2x2x2 cube, held by its down-back-left corner
    #[arg(long, value_name = "2|3", default_value = "3")]
    size: Size,
    /// Say whether the generators can solve this scramble or state
    #[arg(long, value_name = "CUBE")]
    contains: Option<String>,
    /// The order of its stickers: URFDLB, ULFRBD, any other order of the six faces, or net
    #[arg(long, requires = "contains")]
    layout: Option<Layout>,
    /// Count the positions at each distance from solved
    #[arg(long)]
    census: bool,
    /// Stop the census at this distance
    #[arg(long, value_name = "N", requires = "census")]
    depth: Option<usize>,
    /// What one step of the census is
    #[arg(long, default_value = "htm", ignore_case = true, requires = "census")]
    metric: Metric,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Metric {
    /// Any power of a generator
    Htm,
    /// A generator or its inverse
    Qtm,
}

const COLUMNS: [&str; 10] =
    ["generators", "pieces", "order", "cube", "contains", "metric", "counts", "total", "mean", "complete"];

pub fn run(args: &Args) -> Result<Status, Failure> {
    let list = list(args)?;
    let mut output = Output::open(&args.output, &COLUMNS)?;
    let cube = args
        .contains
        .clone()
        .map(|text| Row::pasted(text, Hints { layout: args.layout, size: Some(args.size), centres: None }));
    match facts(args, &list, cube.as_ref()) {
        Ok((facts, status)) => {
            facts.with_fields(|fields| output.write(None, &Answer { status, ..Answer::new(&facts, fields) }, true))?
        }
        Err(problem) if output.format() == Format::Json => output.write(None, &Answer::failed(problem, &[]), true)?,
        Err(problem) => return Err(Failure::new(Status::from(&problem), problem.message)),
    }
    Ok(output.finish()?.status)
}

/// The generators as one text. Without quotes, the shell splits `R, U` into words.
fn list(args: &Args) -> Result<String, Failure> {
    if args.size == Size::Two && args.pieces == Tracked::Edges {
        return Err(Failure::usage("a 2x2x2 has no edges"));
    }
    match &args.generators[..] {
        [] => Ok(if args.size == Size::Two { "U,R,F" } else { "U,R,F,D,L,B" }.into()),
        words if words.windows(2).all(|pair| pair[0].ends_with(',') || pair[1].starts_with(',')) => Ok(words.join(" ")),
        _ => {
            Err(Failure::usage(r#"put commas between generators, as in R,U, and quotes round a sequence, as in "R U""#))
        }
    }
}

fn facts<'a>(args: &Args, list: &str, cube: Option<&'a Row>) -> Result<(Facts, Status), Problem<'a>> {
    let (generators, remarks) = read_generators(list).map_err(|error| Problem::new(error.code(), error))?;
    remarks.iter().for_each(terminal::note);
    if generators.len() == 1
        && generators[0].len() > 1
        && list.chars().all(|c| c.is_ascii_uppercase() || "<>".contains(c))
    {
        terminal::note("read as one generator; for several, put commas between them, as in R,U");
    }
    let unheld = || Problem::new("unsuited-cube", "a 2x2x2 is held by its down-back-left corner; use U, R and F");
    let (tracked, group) = match args.size {
        Size::Two => (Tracked::Corners, Subgroup::of_two_by_two(&generators).ok_or_else(unheld)?),
        _ => (args.pieces, Subgroup::new(&generators, args.pieces)),
    };

    let mut facts = Facts::default();
    let names: Vec<_> = generators.iter().map(ToString::to_string).collect();
    facts.data("generators", json!(names), names.join(", "));
    facts.text("pieces", tracked.name());
    facts.data("order", group.order().to_string().into(), grouped(group.order()));
    if let Some(row) = cube {
        let reading = row.reading.as_ref()?;
        reading.remarks.iter().for_each(terminal::note);
        let contains = group.contains(&reading.cube);
        facts.text("cube", reading);
        facts.data("contains", contains.into(), if contains { "yes" } else { "no" });
    }
    let status = if args.census { add_census(&mut facts, args, &group)? } else { Status::Done };
    Ok((facts, status))
}

fn add_census(facts: &mut Facts, args: &Args, group: &Subgroup) -> Result<Status, Problem<'static>> {
    let (steps, metric, step) = match args.metric {
        Metric::Htm => (Steps::Powers, "htm", "any power of a generator"),
        Metric::Qtm => (Steps::Generators, "qtm", "a generator or its inverse"),
    };
    let mut options = CensusOptions::default();
    (options.steps, options.depth) = (steps, args.depth);
    let census = args.engine.start(false).engine.census(group, &options).map_err(refusal)?;
    facts.data("metric", metric.into(), format!("{metric}: a step is {step}"));
    facts.data("counts", json!(census.counts), table(&census));
    facts.data("total", census.total().into(), grouped(census.total()));
    facts.data("mean", census.mean().into(), format!("{:.4}", census.mean()));
    facts.data("complete", census.complete.into(), if census.complete { "yes" } else { "no" });
    if census.cancelled {
        terminal::note("interrupted; the counts shown are exact");
        return Ok(Status::Interrupted);
    }
    Ok(Status::Done)
}

fn refusal(error: CensusError) -> Problem<'static> {
    let advice = match error {
        CensusError::Memory { depth, .. } => format!("give --depth {depth}, or more with --memory"),
        _ => "give fewer, or --metric qtm".to_owned(),
    };
    Problem::new("limit-reached", format!("{error}; {advice}"))
}

/// A line for each distance, with the counts aligned.
fn table(census: &Census) -> String {
    let width = grouped(census.total()).len();
    let line = |(distance, &count): (usize, &u64)| format!("{distance:>2}  {:>width$}", grouped(count));
    census.counts.iter().enumerate().map(line).collect::<Vec<_>>().join("\n")
}
