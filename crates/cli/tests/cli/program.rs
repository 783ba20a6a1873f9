//! Runs the program. All tests share one cache, so each table is built once.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use quarterturn::{Cube, Sequence};
use serde_json::Value;

pub const SCRAMBLE: &str = "R U F' D2 L B";
pub const SOLUTION: &str = "B' L' D2 F U' R'";
pub const STICKERS: &str = "BRFBUULRRBBDDRLLLUUDDUFFUBBRDDRDDDRRULFULFFFFRULFBLBBL";
pub const SUPERFLIP: &str = "UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB";

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Vec<Value> {
        json_lines(&self.out)
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quarterturn"));
    command.args(args).env("QUARTERTURN_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(args: &[&str]) -> Run {
    feed(&mut command(args), "")
}

pub fn run_in(folder: impl AsRef<Path>, args: &[&str]) -> Run {
    feed(command(args).current_dir(folder), "")
}

/// Runs with this on standard input, which the program need not read.
pub fn feed(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        finish(child)
    })
}

pub fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
}

/// A process that is held open on a pipe.
pub struct Dialogue {
    pub child: Child,
    answers: BufReader<ChildStdout>,
}

impl Dialogue {
    pub fn start(args: &[&str]) -> Dialogue {
        Dialogue::with(&mut command(args))
    }

    pub fn with(command: &mut Command) -> Dialogue {
        let mut child = command.spawn().unwrap();
        Dialogue { answers: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Sends some lines, and waits for one in return.
    pub fn ask(&mut self, lines: &str) -> String {
        self.child.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
        self.answers.by_ref().lines().next().unwrap().unwrap()
    }
}

/// Sends Ctrl-C and waits for the end, with standard input still open.
#[cfg(unix)]
pub fn interrupt(mut child: Child) -> Run {
    let _open = child.stdin.take();
    press_ctrl_c(&child);
    finish(child)
}

#[cfg(unix)]
pub fn press_ctrl_c(child: &Child) {
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
}

pub fn solves(cube: &str, moves: &str) -> bool {
    cube.parse::<Cube>().unwrap().after(&moves.parse::<Sequence>().unwrap()).is_solved()
}
