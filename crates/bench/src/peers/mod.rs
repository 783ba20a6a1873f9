//! Other solvers, each a child process that stays up for the whole race.

pub mod cube20src;
pub mod line;
pub mod rob_twophase;

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{self, Path};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};

struct Process {
    child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Process {
    /// Starts `program` in its own folder, where it keeps its tables.
    fn start(program: &Path, arguments: &str) -> Result<Process> {
        let folder = path::absolute(program)?.with_file_name("");
        Process::start_in(&folder, program, arguments)
    }

    fn start_in(folder: &Path, program: &Path, arguments: &str) -> Result<Process> {
        let mut child = Command::new(path::absolute(program)?)
            .args(arguments.split_whitespace())
            .current_dir(folder)
            .env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok(Process { child, input, output: BufReader::new(output).lines() })
    }

    fn send(&mut self, line: &str) -> Result<()> {
        self.input.write_all(format!("{line}\n").as_bytes()).context("the program stopped reading")
    }

    fn receive(&mut self) -> Result<String> {
        Ok(self.output.next().context("the program ended without an answer")??)
    }

    /// The lines before the next one that starts with `mark`.
    fn receive_until(&mut self, mark: &str) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        loop {
            match self.receive()? {
                line if line.starts_with(mark) => return Ok(lines),
                line => lines.push(line),
            }
        }
    }
}

impl Drop for Process {
    /// Closing the input is not enough: rob-twophase does not exit at its end.
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
