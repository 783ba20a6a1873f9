//! Standard output or a file, written in whole records.
//!
//! A system call for each record would cost more than checking a cube, so records gather in a buffer. It is written when it is
//! full, when someone may be waiting for the record, and by a timer so that a slow cube does not hold up the one before it.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;
use std::{fs, mem, thread};

use quarterturn::rows::Row;

use super::files::{Replaced, has_content, refuse_to_replace, refuse_to_replace_input};
use super::journal::{Job, Journal, Progress, row_hash};
use super::{Answer, OutputArgs};
use crate::exit::Failure;
use crate::{interrupt, terminal};

const BUFFER_BYTES: usize = 64 << 10;
const LONGEST_DELAY: Duration = Duration::from_millis(10);

pub struct Destination {
    state: Arc<Mutex<State>>,
    timer: OnceLock<SyncSender<()>>,
    other_fields: bool,
}

struct State {
    name: String,
    sink: Sink,
    buffer: Vec<u8>,
    /// What has been written or is in the buffer.
    progress: Progress,
    /// After a failed write nothing more is written, so that the output has no gap.
    failure: Option<Failure>,
    has_ended: bool,
}

enum Sink {
    Plain(Box<dyn Write + Send>),
    Batch(Journal),
}

impl Destination {
    pub fn open(args: &OutputArgs) -> Result<Destination, Failure> {
        let Some(path) = args.output.as_deref().filter(|&path| path != "-") else {
            return Ok(Destination::new(
                "standard output".into(),
                Sink::Plain(Box::new(io::stdout())),
                Progress::default(),
            ));
        };
        refuse_to_replace(path, args.force, false)?;
        let file = Replaced::open(path).map_err(|error| Failure::system(format!("write {}", path.display()), error))?;
        Ok(Destination::new(path.display().to_string(), Sink::Plain(Box::new(file)), Progress::default()))
    }

    /// Like [`Destination::open`], but a regular file gets a journal. Resuming takes the answered rows from `rows`, which
    /// gives each row's [`row_hash`].
    pub fn open_for_batch(
        args: &OutputArgs,
        job: Job,
        rows: &mut dyn Iterator<Item = Result<u64, Failure>>,
    ) -> Result<Destination, Failure> {
        let is_regular = |path: &Path| path != "-" && fs::symlink_metadata(path).map_or(true, |file| file.is_file());
        refuse_to_replace_input(args, job.input)?;
        let Some(path) = args.output.as_deref().filter(|path| is_regular(path)) else {
            return match job.resume {
                true => Err(Failure::usage("--resume needs --output to be a regular file")),
                false => Ok(Destination::open(args)?.with_other_fields(job.other_fields)),
            };
        };
        let (journal, progress) = if job.resume && has_content(path) {
            Journal::resume(path, &job, rows)?
        } else {
            refuse_to_replace(path, args.force, has_content(&Journal::path(path)))?;
            Journal::start(path, &job)?
        };
        let other_fields = journal.other_fields;
        Ok(Destination::new(path.display().to_string(), Sink::Batch(journal), progress).with_other_fields(other_fields))
    }

    fn new(name: String, sink: Sink, progress: Progress) -> Destination {
        let state =
            Arc::new(Mutex::new(State { name, sink, buffer: Vec::new(), progress, failure: None, has_ended: false }));
        let shared = Arc::downgrade(&state);
        interrupt::respond(move || {
            let state = shared.upgrade();
            // The lock is held to the end, so that no record is begun after this.
            let mut state = state.as_deref().map(lock);
            state.iter_mut().for_each(|state| state.abandon());
            interrupt::exit();
        });
        Destination { state, timer: OnceLock::new(), other_fields: false }
    }

    fn with_other_fields(mut self, other_fields: bool) -> Destination {
        self.other_fields = other_fields;
        self
    }

    /// Whether a CSV here has the column `other_fields`.
    pub(super) fn has_other_fields(&self) -> bool {
        self.other_fields
    }

    pub fn progress(&self) -> Progress {
        lock(&self.state).progress
    }

    pub(super) fn write(&self, record: &[u8], row: Option<&Row>, answer: &Answer, urgent: bool) -> Result<(), Failure> {
        let mut state = lock(&self.state);
        let was_empty = state.buffer.is_empty();
        state.buffer.extend(record);
        let hash = row.filter(|_| matches!(state.sink, Sink::Batch(_))).map_or(0, row_hash);
        state.progress.add(hash, answer);
        if urgent || state.buffer.len() >= BUFFER_BYTES || state.failure.is_some() {
            return state.flush();
        }
        if was_empty {
            // A full channel means that the timer is about to run anyway.
            let _ = self.timer.get_or_init(|| self.start_timer()).try_send(());
        }
        Ok(())
    }

    /// Writes `rest`, which is no record, and marks the output as complete.
    pub(super) fn finish(self, rest: &[u8]) -> Result<Progress, Failure> {
        let mut state = lock(&self.state);
        state.buffer.extend(rest);
        // Even if it is nothing, since no results replace the old ones too.
        state.write_buffer()?;
        state.has_ended = true;
        if let Sink::Batch(journal) = &state.sink {
            journal.finish();
        }
        Ok(state.progress)
    }

    fn start_timer(&self) -> SyncSender<()> {
        let (sender, alarms) = mpsc::sync_channel(1);
        let state = Arc::clone(&self.state);
        thread::spawn(move || {
            for () in alarms {
                thread::sleep(LONGEST_DELAY);
                // A failure is kept for the next record to report.
                let _ = lock(&state).flush();
            }
        });
        sender
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        lock(&self.state).abandon();
    }
}

impl State {
    fn flush(&mut self) -> Result<(), Failure> {
        if self.buffer.is_empty() { self.failure.clone().map_or(Ok(()), Err) } else { self.write_buffer() }
    }

    fn write_buffer(&mut self) -> Result<(), Failure> {
        if self.failure.is_none() {
            self.progress.bytes += self.buffer.len() as u64;
            let written = match &mut self.sink {
                Sink::Plain(writer) => writer.write_all(&self.buffer).and_then(|()| writer.flush()),
                Sink::Batch(journal) => journal.write(self.progress, &self.buffer),
            };
            self.failure = written.err().map(|error| Failure::system(format!("write {}", self.name), error));
        }
        self.buffer.clear();
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Keeps what there is of an unfinished run, whose own failure is the one to report.
    fn abandon(&mut self) {
        let _ = self.flush();
        match &self.sink {
            _ if mem::replace(&mut self.has_ended, true) => {}
            Sink::Batch(journal) if self.progress.rows == 0 => journal.finish(),
            Sink::Batch(_) => {
                terminal::note(format!("{} is unfinished; the same command with --resume continues it", self.name))
            }
            Sink::Plain(_) => {}
        }
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().expect("no holder panics")
}
