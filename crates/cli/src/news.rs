//! An engine's events, as lines and bars on standard error.

use std::path::Path;

use indicatif::ProgressBar;
use quarterturn::Event;
use quarterturn::figures::{counted, grouped, size};

use crate::terminal;

const BAR_STEPS: u64 = 1000;
/// Without a terminal, a build reports this many times.
const REPORTS: u64 = 5;

#[derive(Default)]
pub struct News {
    shows_bounds: bool,
    told_of_small_tables: bool,
    build: Option<Build>,
    search: Option<ProgressBar>,
}

struct Build {
    name: String,
    bar: ProgressBar,
    reports: u64,
}

impl News {
    /// With `shows_bounds` it also tells of an optimal search's best solution so far.
    pub fn new(shows_bounds: bool) -> News {
        News { shows_bounds, ..News::default() }
    }

    pub fn end_search(&mut self) {
        self.search = None;
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::BuildStarted { name, bytes, path } => self.start_build(name, bytes, path.as_deref()),
            Event::BuildProgress(done) => self.build.iter_mut().for_each(|build| build.advance(done)),
            Event::BuildFinished => self.build = None,
            Event::Remark(remark) => terminal::note(remark),
            Event::Counted { distance, count } => {
                self.show_line(format!("{count} positions at distance {distance}"));
            }
            Event::Searching { length, nodes } => {
                self.show_line(format!("{}; {} nodes so far", at_least(length), grouped(nodes)));
            }
            Event::Compared { done, total } => self.show_line(format!("{done} of {total} solves")),
            Event::Bounds { best, length, lower_bound } if self.shows_bounds => {
                let bounds = format!("{}; best so far {length}: {best}", at_least(lower_bound));
                if terminal::has_bars() {
                    self.show_line(bounds);
                } else {
                    terminal::say(bounds);
                }
            }
            _ => {}
        }
    }

    /// Replaces the line that says how far a search is.
    fn show_line(&mut self, text: String) {
        self.search.get_or_insert_with(|| terminal::bar("{elapsed:>4} {wide_msg}", None)).set_message(text);
    }

    fn start_build(&mut self, name: String, bytes: u64, path: Option<&Path>) {
        let place = path.and_then(Path::parent).map_or("in memory".into(), |folder| format!("in {}", folder.display()));
        if bytes >= Event::SMALL_TABLE_BYTES {
            terminal::say(format!("building the table {name} ({}) {place}", size(bytes)));
            let bar = terminal::bar("[{bar:30}] {percent}% in {elapsed}", Some(BAR_STEPS));
            self.build = Some(Build { name, bar, reports: 0 });
        } else if !std::mem::replace(&mut self.told_of_small_tables, true) {
            terminal::say(format!("building small tables {place}"));
        }
    }
}

impl Build {
    fn advance(&mut self, done: f64) {
        self.bar.set_position((done * BAR_STEPS as f64) as u64);
        let reports = (done * REPORTS as f64) as u64;
        if !terminal::has_bars() && reports > self.reports {
            self.reports = reports;
            terminal::say(format!("building the table {}: {:.0}%", self.name, 100.0 * done));
        }
    }
}

fn at_least(moves: usize) -> String {
    format!("at least {}", counted(moves, "move"))
}
