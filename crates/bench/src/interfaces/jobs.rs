//! The jobs that every interface is timed on.

use anyhow::Result;
use quarterturn::{BuiltIn, Cube, Move, Options, PictureFormat, Size, random_cubes, random_moves};

/// What `apply` is given, and the form that `convert` is asked for.
pub const MOVES: &str = "R U F' D2 L B";
pub const FORM: &str = "reid";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Solve,
    Check,
    Convert,
    Analyze,
    Scramble,
    Apply,
    Draw(PictureFormat),
}

#[derive(Clone, Copy)]
enum Cubes {
    Random,
    Pocket,
    /// This many random moves from solved.
    Near(usize),
    /// Scrambled with R and U alone.
    TwoFaces,
}

pub struct Job {
    pub name: String,
    pub task: Task,
    /// By their names in [`quarterturn::named`].
    pub options: Vec<(&'static str, &'static str)>,
    cubes: Cubes,
    /// The size of a batch: about a second's work.
    pub count: usize,
}

pub fn all() -> Vec<Job> {
    let plain = |name: &str, task, count| Job { name: name.into(), task, options: vec![], cubes: Cubes::Random, count };
    let solve = |options: &[_], cubes, count| {
        let name = options.iter().map(|&(_, value)| value).collect::<Vec<_>>().join(" ");
        let name = match cubes {
            Cubes::Near(moves) => format!("{name}, {moves} moves"),
            Cubes::Pocket => "2x2x2".into(),
            Cubes::Random | Cubes::TwoFaces => name,
        };
        Job { name, task: Task::Solve, options: options.to_vec(), cubes, count }
    };
    let method = |name, cubes, count| solve(&[("method", name)], cubes, count);
    let mut jobs = vec![method("two-phase", Cubes::Random, 20_000)];
    jobs.extend(["qtm", "stm", "axial", "axial-qtm"].map(|metric| solve(&[("metric", metric)], Cubes::Random, 100)));
    jobs.extend([
        method("optimal", Cubes::Near(15), 200),
        solve(&[("method", "optimal"), ("metric", "qtm")], Cubes::Near(11), 200),
        solve(&[], Cubes::Pocket, 200_000),
        solve(&[("goal", "cross")], Cubes::Random, 100_000),
        solve(&[("goal", "xcross")], Cubes::Random, 40_000),
        solve(&[("moves", "R,U")], Cubes::TwoFaces, 20_000),
    ]);
    jobs.extend(BuiltIn::ALL.iter().map(|human| method(human.name(), Cubes::Random, 10_000)));
    let textbook = [("bfs", 5), ("bidirectional", 9), ("iddfs", 6), ("manhattan", 10), ("korf", 12)];
    jobs.extend(textbook.map(|(name, moves)| method(name, Cubes::Near(moves), 100)));
    jobs.extend([
        plain("check", Task::Check, 500_000),
        plain("convert", Task::Convert, 200_000),
        plain("analyze", Task::Analyze, 20_000),
        plain("scramble", Task::Scramble, 20_000),
        plain("apply", Task::Apply, 20_000),
    ]);
    jobs.extend(PictureFormat::ALL.map(|format| plain(format.name(), Task::Draw(format), 100)));
    jobs
}

impl Job {
    pub fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        self.options.iter().try_for_each(|(name, text)| options.set(name, text))?;
        Ok(options)
    }

    /// The stickers of each cube.
    pub fn inputs(&self, count: usize, seed: u64) -> Vec<String> {
        let after = |moves: &[Move]| Cube::SOLVED.after(moves).to_string();
        let texts: Box<dyn Iterator<Item = String>> = match self.cubes {
            Cubes::Random => Box::new(random_cubes(seed).map(|cube| cube.to_string())),
            Cubes::Pocket => Box::new(Size::Two.random_states(seed).map(|state| state.to_string())),
            Cubes::Near(length) => Box::new(random_moves(length, seed).map(|moves| after(&moves))),
            // The moves of U and R come first.
            Cubes::TwoFaces => Box::new(
                random_moves(100, seed)
                    .map(|moves| after(&moves.iter().map(|turn| Move::ALL[turn.index() % 6]).collect::<Vec<_>>())),
            ),
        };
        texts.take(count).collect()
    }
}
