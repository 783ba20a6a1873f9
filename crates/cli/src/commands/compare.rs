//! `quarterturn compare`

use quarterturn::compare::{CompareError, Comparison, Entrant, Sample, Summary};
use quarterturn::figures::short_time;
use quarterturn::record::Record;
use quarterturn::rows::Row;
use quarterturn::{ColouredCube, Method};

use crate::engine::EngineArgs;
use crate::exit::{Failure, Status};
use crate::input::{Input, InputArgs};
use crate::options::OptionArgs;
use crate::output::{Answer, Format, Output, OutputArgs, refuse_to_replace_input};
use crate::{diagnosis, terminal};

#[derive(clap::Args)]
#[command(
    mut_arg("method", as_list),
    mut_arg("no-rotations", |arg| arg.hide(true)),
    mut_arg("cube", |arg| arg.help("One scramble or state to compare them on, in place of random cubes")),
    mut_arg("output", |arg| arg.help("Write the results to this file, or a chart to FILE.svg")),
)]
pub struct Args {
    #[command(flatten)]
    options: OptionArgs,
    /// How many cubes to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = Sample::DEFAULT_COUNT)]
    #[arg(conflicts_with_all = ["cube", "input"])]
    count: usize,
    /// The same seed gives the same cubes, which are those of `scramble`
    #[arg(long, default_value_t = Sample::DEFAULT_SEED, conflicts_with_all = ["cube", "input"])]
    seed: u64,
    /// Scramble each cube with this many random moves, in place of a uniformly random state
    #[arg(long, alias = "depth", value_name = "N", conflicts_with_all = ["cube", "input"])]
    length: Option<usize>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

fn as_list(method: clap::Arg) -> clap::Arg {
    let names: Vec<_> = Method::ALL.iter().map(|method| method.name()).collect();
    let help = format!(
        "The methods, with commas between them: {} or FILE.toml. One may have options of its own, as in \
         cfop+first-colour=any [default: {}]",
        names.join(", "),
        Entrant::DEFAULTS
    );
    let list = method.long("methods").alias("method").value_name("LIST").help(help);
    list.value_parser(clap::value_parser!(String))
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let hints = args.input.hints.get();
    let entrants = args.options.entrants(hints.layout, hints.size.unwrap_or_default())?;
    refuse_to_replace_input(&args.output, args.input.file())?;
    let (sample, status) = sample(args)?;
    let (chart, mut output) = open(&args.output)?;

    let running = args.engine.start(false);
    let comparison = running.engine.compare(&sample, &entrants)?;
    running.end_search();

    if let Some(mut chart) = chart {
        chart.write(None, &Answer::new(&comparison.chart(), &[]), true)?;
        chart.finish()?;
    }
    match output.format() {
        Format::Csv => comparison.methods.iter().try_for_each(|method| write(&mut output, method, &comparison))?,
        _ => write(&mut output, &comparison, &comparison)?,
    }
    output.finish()?;
    explain_failures(&comparison);
    Ok(match comparison.complete {
        false => Status::Interrupted,
        true if comparison.methods.iter().any(|method| method.unsuited > 0) => Status::BadCube,
        true => status,
    })
}

/// The cubes, and whether any row had to be left out.
fn sample(args: &Args) -> Result<(Sample, Status), Failure> {
    if args.input.cube.is_empty() && args.input.input.is_none() {
        let hints = args.input.hints.get();
        if hints.centres.is_some() {
            return Err(Failure::usage("--centres needs a cube or --input"));
        }
        let sample = Sample::seeded(hints.size.unwrap_or_default(), args.count, args.seed, args.length);
        return Ok((sample?, Status::Done));
    }
    let (mut cubes, mut status) = (Vec::new(), Status::Done);
    match args.input.open()? {
        Input::One(row) => cubes.push(only_cube(&row)?),
        Input::Many(rows) => {
            for row in rows {
                match row? {
                    Row { reading: Ok(reading), .. } => cubes.push(ColouredCube::from(&reading)),
                    Row { reading: Err(error), line, .. } => {
                        terminal::note(format!("line {line} is left out: {error}"));
                        status = Status::BadCube;
                    }
                }
                if cubes.len() > Sample::MAX_CUBES {
                    break;
                }
            }
        }
    }
    let refusal =
        |error: CompareError| Failure::new(if cubes.is_empty() { Status::BadCube } else { Status::Usage }, error);
    Ok((Sample::given(&cubes).map_err(refusal)?, status))
}

fn only_cube(row: &Row) -> Result<ColouredCube, Failure> {
    match &row.reading {
        Ok(reading) => Ok(reading.into()),
        Err(_) if Method::ALL.iter().any(|method| row.text.contains(method.name())) => {
            Err(Failure::usage("name the methods after --methods, with commas and no spaces between them"))
        }
        Err(error) => Err(diagnosis::failure(error)),
    }
}

/// Where the chart goes, if one is asked for, and where the figures go.
fn open(args: &OutputArgs) -> Result<(Option<Output>, Output), Failure> {
    match args.ending().as_deref() {
        Some("svg") => {
            let chart = OutputArgs { format: Some(Format::Text), output: args.output.clone(), ..*args };
            let figures = OutputArgs { output: None, ..*args };
            Ok((Some(Output::open(&chart, &[])?), Output::open(&figures, &Summary::COLUMNS)?))
        }
        Some("png" | "gif" | "jpg" | "jpeg" | "pdf") => Err(Failure::usage("the chart is SVG; give --output FILE.svg")),
        _ => Ok((None, Output::open(args, &Summary::COLUMNS)?)),
    }
}

fn write(output: &mut Output, record: &impl Record, text: &Comparison) -> Result<(), Failure> {
    record.with_fields(|fields| output.write(None, &Answer::new(text, fields), true))
}

fn explain_failures(comparison: &Comparison) {
    for Summary { method, solved, failed, unsuited, refusal, time, .. } in &comparison.methods {
        let (tried, limited) = (solved + failed, failed - unsuited);
        if limited > 0 {
            let time = time.map(|time| format!(", with {} for each (--time)", short_time(time))).unwrap_or_default();
            terminal::note(format!(
                "{method} reached a limit on {limited} of {tried} cubes{time}; its figures leave them out"
            ));
        }
        if let Some(refusal) = refusal {
            terminal::note(format!(
                "{method} cannot take {unsuited} of {tried} cubes, which its figures leave out; the first: {refusal}"
            ));
        }
    }
    if !comparison.complete {
        terminal::note("interrupted; the last method has not had every cube");
    }
}
