//! `--resume`, after each way that a batch can stop.

use std::io::Write;
use std::process::Child;
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;

use crate::program::{Run, command, feed, json_lines, run_in, solves};

const ROWS: usize = 30;
const SOLVE: [&str; 3] = ["solve", "--output", "out.json"];

/// A folder with the file `in`, whose second row is bad.
struct Batch {
    folder: TempDir,
    rows: Vec<String>,
}

impl Batch {
    fn new() -> Batch {
        let mut rows: Vec<_> = quarterturn::random_cubes(9).take(ROWS).map(|cube| format!("{cube}\n")).collect();
        rows[1] = "junk\n".into();
        let batch = Batch { folder: tempfile::tempdir().unwrap(), rows };
        batch.write("in", &batch.rows.concat());
        batch
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap_or_default()
    }

    /// Feeds ten rows through a pipe, one at a time, and returns the process waiting for more.
    fn begin(&self) -> Child {
        let mut child = command(&SOLVE).current_dir(&self.folder).spawn().unwrap();
        for (index, row) in self.rows[..10].iter().enumerate() {
            child.stdin.as_mut().unwrap().write_all(row.as_bytes()).unwrap();
            while self.read("out.json").matches('\n').count() <= index {
                assert!(child.try_wait().unwrap().is_none());
                thread::sleep(Duration::from_millis(2));
            }
        }
        child
    }

    fn killed() -> Batch {
        let batch = Batch::new();
        let mut child = batch.begin();
        child.kill().unwrap();
        child.wait().unwrap();
        batch
    }

    /// Leaves the files as a kill does that comes `missing` bytes before the end of the last piece.
    fn tear(&self, missing: usize) {
        let (output, journal) = (self.read("out.json"), self.read("out.json.qt-resume"));
        let lines = json_lines(&journal);
        let noted = lines.iter().position(|line| line["bytes"] == output.len()).unwrap();
        self.write("out.json.qt-resume", &journal.split_inclusive('\n').take(noted + 1).collect::<String>());
        self.write("out.json", &output[..output.len() - missing]);
    }

    fn resume(&self, args: &[&str]) -> Run {
        run_in(&self.folder, &[&SOLVE[..], &["--input", "in", "--resume"], args].concat())
    }

    /// The bad row came before the interruption, and still decides the exit code.
    fn assert_complete(&self, run: Run) {
        assert_eq!(run.code, 1, "{}", run.err);
        let answers = json_lines(&self.read("out.json"));
        assert!(answers.iter().map(|answer| answer["line"].as_u64().unwrap()).eq(1..=ROWS as u64));
        let solved = |(row, answer): (&String, &serde_json::Value)| solves(row, answer["solution"].as_str().unwrap());
        assert!(self.rows.iter().zip(&answers).skip(2).all(solved));
    }

    fn assert_refused(&self, args: &[&str], reason: &str) {
        let before = self.read("out.json");
        let run = self.resume(args);
        assert!(run.code == 2 && run.err.contains(reason), "{}", run.err);
        assert_eq!(self.read("out.json"), before);
    }
}

#[test]
fn after_a_kill_no_row_is_lost_or_repeated() {
    let batch = Batch::killed();
    let before = batch.read("out.json");
    batch.assert_complete(batch.resume(&[]));
    let complete = batch.read("out.json");
    assert!(complete.starts_with(&before));
    batch.assert_complete(batch.resume(&[]));
    assert_eq!(batch.read("out.json"), complete);
}

#[cfg(unix)]
#[test]
fn after_ctrl_c_a_pipe_resumes_too() {
    let batch = Batch::new();
    let run = crate::program::interrupt(batch.begin());
    assert!(run.code == 130 && run.err.contains("--resume"));
    batch.assert_complete(feed(command(&SOLVE).arg("--resume").current_dir(&batch.folder), &batch.rows.concat()));
}

#[test]
fn torn_writes_are_cut_off() {
    let batch = Batch::killed();
    let (output, journal) = (batch.read("out.json"), batch.read("out.json.qt-resume"));
    for (missing, torn_journal) in [(1, ""), (100, ""), (0, ""), (0, "{\"rows\":10")] {
        batch.write("out.json", &output);
        batch.write("out.json.qt-resume", &journal);
        batch.tear(missing);
        batch.write("out.json.qt-resume", &(batch.read("out.json.qt-resume") + torn_journal));
        batch.assert_complete(batch.resume(&[]));
    }
}

#[cfg(unix)]
#[test]
fn an_edit_that_shortens_the_output_is_refused() {
    let (complete, interrupted) = (Batch::new(), Batch::new());
    complete.assert_complete(complete.resume(&[]));
    assert_eq!(crate::program::interrupt(interrupted.begin()).code, 130);
    for batch in [complete, interrupted] {
        let output = batch.read("out.json");
        for edited in ["mine\n".to_owned(), output[..output.len() - 20].to_owned() + "mine\n"] {
            batch.write("out.json", &edited);
            batch.assert_refused(&[], "it has been changed");
        }
    }
}

/// A limit on the size of files stands in for a full disk. Unless its signal is ignored, it kills in the middle of a write.
#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_halfway_is_resumed() {
    let input = "R U F\n".repeat(2000);
    for (ignore, code) in [("trap '' XFSZ", 4), (":", -1)] {
        let batch = Batch::new();
        batch.write("in", &input);
        let args = ["check", "--input", "in", "--output", "out.json", "--resume"];
        let script = format!("{ignore}; ulimit -c 0; ulimit -f 150; exec \"$@\"");
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_quarterturn")]).args(args).current_dir(&batch.folder);
        assert_eq!(limited.output().unwrap().status.code().unwrap_or(-1), code);
        let stopped = batch.read("out.json");
        assert_eq!(stopped.ends_with('\n'), code == 4);
        assert_eq!(run_in(&batch.folder, &args).code, 0);
        let answers = json_lines(&batch.read("out.json"));
        assert!(answers.iter().map(|answer| answer["line"].as_u64().unwrap()).eq(1..=2000));
    }
}

#[test]
fn a_changed_input_option_or_output_is_refused() {
    let batch = Batch::killed();
    batch.assert_refused(&["--max-length", "21"], "without --max-length");
    batch.assert_refused(&["--format", "csv"], "with --format json");
    batch.write("in", &batch.rows[1..].concat());
    batch.assert_refused(&[], "the input has changed");
    batch.write("in", &batch.rows.concat());
    let output = batch.read("out.json");
    for edited in [output.replacen("junk", "JUNK", 1), output.clone() + "my notes\n"] {
        batch.write("out.json", &edited);
        batch.assert_refused(&[], "it has been changed");
    }
    batch.write("out.json", &output);
    batch.write("out.json.qt-resume", "{\"version\":2}\n");
    batch.assert_refused(&[], "another version");
}

#[test]
fn a_file_may_not_change_even_after_the_rows_that_are_done() {
    let batch = Batch::new();
    batch.assert_complete(batch.resume(&[]));
    batch.write("in", &(batch.rows.concat() + "R\n"));
    batch.assert_refused(&[], "the input has changed");
}

#[test]
fn a_forced_run_that_fails_at_once_leaves_the_batch_to_be_resumed() {
    let batch = Batch::killed();
    assert_eq!(
        run_in(&batch.folder, &[&SOLVE[..], &["--input", "in", "--force", "--solutions", "all"]].concat()).code,
        2
    );
    let run = batch.resume(&[]);
    assert!(run.err.contains("resuming") && !run.err.contains("after row 0"), "{}", run.err);
    batch.assert_complete(run);
}

#[test]
fn two_runs_never_write_one_output() {
    let batch = Batch::new();
    let first = batch.begin();
    batch.assert_refused(&[], "another run");
    assert_eq!(crate::program::finish(first).code, 1);
}

#[test]
fn a_resumed_csv_has_one_header() {
    let batch = Batch::new();
    batch.resume(&["--format", "csv"]);
    for missing in [10, 0] {
        batch.tear(missing);
        assert_eq!(batch.resume(&["--format", "csv"]).code, 1);
        let output = batch.read("out.json");
        assert_eq!((output.matches("line,input").count(), output.lines().count()), (1, ROWS + 1));
    }
}

/// An output without the column `other_fields`, and its journal, which has no confirmations.
const OLD_CSV: &str = concat!(
    r#"line,input_cube,cube,solvable,layout,error,message"#,
    "\n",
    r#"1,R,UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB,true,,,"#,
    "\n",
);
const OLD_JOURNAL: &str = concat!(
    r#"{"version":1,"options":{"command":"check","explain":false,"format":"csv","column":null,"layout":null,"size":null,"centres":null},"input_hash":null}"#,
    "\n",
    r#"{"rows":1,"failed":0,"status":"done","bytes":118,"rows_hash":18390860528893608336,"piece_hash":1131719704494547252}"#,
    "\n",
);

#[test]
fn a_resumed_csv_keeps_to_the_columns_that_it_was_begun_with() {
    let batch = Batch::new();
    let check =
        |input| feed(command(&["check", "--output", "out.csv", "--resume"]).current_dir(&batch.folder), input).code;
    batch.write("out.csv", OLD_CSV);
    batch.write("out.csv.qt-resume", OLD_JOURNAL);
    assert_eq!(check("{\"cube\":\"R\"}\n{\"cube\":\"U\"}\n"), 0);
    let cells: Vec<_> = batch.read("out.csv").lines().map(|row| row.split(',').count()).collect();
    assert_eq!(cells, [7; 3]);
}
