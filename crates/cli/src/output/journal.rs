//! The record beside a batch's output that lets `--resume` continue it. docs/batches.md gives its format.
//!
//! Each piece of output is noted in the journal, written, and then confirmed. A write that fails is taken back. So only a kill
//! leaves a part of a piece, and only of a last one that is not confirmed, which resuming cuts off. Anything else in the output
//! is someone's edit, and is left alone.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use quarterturn::rows::Row;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::Answer;
use super::files::has_content;
use crate::exit::{Failure, Status};
use crate::terminal;

const VERSION: u32 = 1;

/// What a batch was asked to do.
pub struct Job<'a> {
    /// An object with each option that changes the output.
    pub options: serde_json::Value,
    /// The input, if it is a regular file.
    pub input: Option<&'a Path>,
    pub resume: bool,
    /// Whether a new CSV needs the column `other_fields`.
    pub other_fields: bool,
}

/// The first line.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    #[serde(default)]
    options: serde_json::Value,
    input_hash: Option<u64>,
    #[serde(default)]
    other_fields: bool,
}

/// The totals of an output so far.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Progress {
    pub rows: u64,
    pub failed: u64,
    pub status: Status,
    pub bytes: u64,
    /// A hash of the rows answered, which is all that is known of an input that comes through a pipe.
    rows_hash: u64,
}

/// A later line.
#[derive(Serialize, Deserialize)]
struct Checkpoint {
    #[serde(flatten)]
    progress: Progress,
    /// A hash of the output since the checkpoint before.
    piece_hash: u64,
}

impl Progress {
    pub(super) fn add(&mut self, row_hash: u64, answer: &Answer) {
        self.rows += 1;
        self.failed += u64::from(answer.problem.is_some());
        self.status = self.status.max(answer.status);
        self.rows_hash = chain(self.rows_hash, row_hash);
    }
}

/// A hash of all that a row brings to its answer.
pub fn row_hash(row: &Row) -> u64 {
    let hash = XxHash3_64::oneshot_with_seed(row.line, row.text.as_bytes());
    row.fields.iter().fold(hash, |hash, (name, value)| {
        let hash = XxHash3_64::oneshot_with_seed(hash, name.as_bytes());
        match value.as_str() {
            Some(text) => XxHash3_64::oneshot_with_seed(hash, text.as_bytes()),
            None => XxHash3_64::oneshot_with_seed(hash, value.to_string().as_bytes()),
        }
    })
}

fn chain(hash: u64, next: u64) -> u64 {
    XxHash3_64::oneshot_with_seed(hash, &next.to_le_bytes())
}

/// A batch's output file, with its journal.
pub(super) struct Journal {
    output: File,
    path: PathBuf,
    /// Locked, so that two runs never write one output.
    file: File,
    /// With `--resume` it outlives the batch, so that the same command is safe to run once more.
    keep: bool,
    /// The header of a new batch, until its first piece comes. Till then both files are as they were.
    unwritten: Option<Header>,
    /// That of the [`Job`] that began the batch, and so wrote the header of its CSV.
    pub(super) other_fields: bool,
}

impl Journal {
    pub(super) fn path(output: &Path) -> PathBuf {
        output.with_added_extension("qt-resume")
    }

    /// For a new batch, whose first piece replaces the output and its journal.
    pub(super) fn start(output: &Path, job: &Job) -> Result<(Journal, Progress), Failure> {
        let header = Header {
            version: VERSION,
            options: job.options.clone(),
            input_hash: input_hash(job)?,
            other_fields: job.other_fields,
        };
        Ok((Journal { unwritten: Some(header), ..Journal::open(output, job, false)? }, Progress::default()))
    }

    /// Checks that this is the batch that was begun, takes the answered rows from `rows`, and cuts off a half-written piece.
    pub(super) fn resume(
        output: &Path,
        job: &Job,
        rows: &mut dyn Iterator<Item = Result<u64, Failure>>,
    ) -> Result<(Journal, Progress), Failure> {
        let refusal = |reason: &str| {
            Failure::usage(format!(
                "cannot resume {}: {reason}; to start again, give --force instead",
                output.display()
            ))
        };
        if !has_content(&Journal::path(output)) {
            return Err(refusal("it is complete, or is not the output of a batch"));
        }
        let mut journal = Journal::open(output, job, true)?;
        let mut lines = BufReader::new(&journal.file);
        let (header, header_bytes) =
            read_line::<Header>(&mut lines).ok_or_else(|| refusal("its journal is damaged"))?;
        if let Some(difference) = header.difference(job, input_hash(job)?) {
            return Err(refusal(&difference));
        }
        let whole = whole_pieces(&mut lines, &mut journal.output).map_err(cannot_write(output))?;
        let (progress, checkpoint_bytes) = whole.ok_or_else(|| refusal("it has been changed since it was written"))?;
        if rows.take(progress.rows as usize).try_fold(0, |hash, row| row.map(|row| chain(hash, row)))?
            != progress.rows_hash
        {
            return Err(refusal("the input has changed"));
        }
        journal.other_fields = header.other_fields;
        let kept = journal.cut(progress.bytes, header_bytes + checkpoint_bytes);
        kept.and_then(|()| journal.note(progress, &[])).map_err(cannot_write(output))?;
        terminal::note(format!("resuming {} after row {}", output.display(), progress.rows));
        Ok((journal, progress))
    }

    /// Writes `piece`, which brings the output to `progress`.
    pub(super) fn write(&mut self, progress: Progress, piece: &[u8]) -> io::Result<()> {
        if let Some(header) = self.unwritten.take() {
            self.cut(0, 0)?;
            self.append(&header)?;
        }
        if piece.is_empty() {
            return Ok(());
        }
        let journal_bytes = self.file.stream_position()?;
        let written = self.note(progress, piece).and_then(|()| self.output.write_all(piece));
        written.and_then(|()| self.note(progress, &[])).inspect_err(|_| {
            // If this fails too, the files are as a kill leaves them.
            let _ = self.cut(progress.bytes - piece.len() as u64, journal_bytes);
        })
    }

    /// Ends a batch that is complete, or that wrote nothing and so leaves the journal of an earlier one.
    pub(super) fn finish(&self) {
        let is_wanted = if self.unwritten.is_some() { has_content(&self.path) } else { self.keep };
        if !is_wanted {
            // One that stays does no harm.
            let _ = fs::remove_file(&self.path);
        }
    }

    fn open(output: &Path, job: &Job, reads: bool) -> Result<Journal, Failure> {
        let open = |path: &Path, reads| {
            File::options()
                .read(reads)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)
                .map_err(cannot_write(output))
        };
        let path = Journal::path(output);
        let journal = Journal {
            output: open(output, reads)?,
            file: open(&path, true)?,
            path,
            keep: job.resume,
            unwritten: None,
            other_fields: job.other_fields,
        };
        if let Err(TryLockError::WouldBlock) = journal.file.try_lock() {
            return Err(Failure::usage(format!("another run is writing {}", output.display())));
        }
        Ok(journal)
    }

    /// Notes that `piece` is about to be written. An empty one confirms the piece before it.
    fn note(&mut self, progress: Progress, piece: &[u8]) -> io::Result<()> {
        self.append(&Checkpoint { progress, piece_hash: XxHash3_64::oneshot(piece) })
    }

    /// In this order, the output is never ahead of the journal.
    fn cut(&mut self, output_bytes: u64, journal_bytes: u64) -> io::Result<()> {
        [(&mut self.output, output_bytes), (&mut self.file, journal_bytes)].into_iter().try_for_each(|(file, bytes)| {
            file.set_len(bytes)?;
            file.seek(io::SeekFrom::Start(bytes)).map(drop)
        })
    }

    fn append(&mut self, line: &impl Serialize) -> io::Result<()> {
        self.file.write_all((serde_json::to_string(line)? + "\n").as_bytes())
    }
}

impl Header {
    /// How `job` differs from the one that was begun.
    fn difference(&self, job: &Job, input_hash: Option<u64>) -> Option<String> {
        if self.version != VERSION {
            return Some("another version of this program began it".into());
        }
        let mut names = [&job.options, &self.options].into_iter().filter_map(|options| options.as_object()).flatten();
        if let Some((name, _)) = names.find(|(name, _)| self.options[name] != job.options[name]) {
            let was = &self.options[name];
            let was = was.as_str().map_or_else(|| was.to_string(), str::to_owned);
            return Some(match name.as_str() {
                "command" => format!("it was begun by `{was}`"),
                _ if self.options[name].is_null() => format!("it was begun without --{name}"),
                _ => format!("it was begun with --{name} {was}"),
            });
        }
        self.input_hash.zip(input_hash).filter(|(was, is)| was != is).map(|_| "the input has changed".into())
    }
}

/// The last checkpoint that the output has all of, and the bytes of the checkpoints up to it. `None` if the output has anything
/// that the journal does not account for.
fn whole_pieces(checkpoints: &mut impl BufRead, output: &mut File) -> io::Result<Option<(Progress, u64)>> {
    let (mut progress, mut checkpoint_bytes, mut piece) = (Progress::default(), 0, Vec::new());
    while let Some((next, bytes)) = read_line::<Checkpoint>(checkpoints) {
        let length = next.progress.bytes.saturating_sub(progress.bytes);
        piece.clear();
        if (output.take(length).read_to_end(&mut piece)? as u64) < length {
            // A later line shows that the piece was once whole, so what stands in its place may be anyone's.
            let may_be_cut = piece.is_empty() || read_line::<Checkpoint>(checkpoints).is_none();
            return Ok(may_be_cut.then_some((progress, checkpoint_bytes)));
        }
        if XxHash3_64::oneshot(&piece) != next.piece_hash {
            return Ok(None);
        }
        (progress, checkpoint_bytes) = (next.progress, checkpoint_bytes + bytes);
    }
    Ok((output.metadata()?.len() == progress.bytes).then_some((progress, checkpoint_bytes)))
}

/// The next line and its length, unless it is torn.
fn read_line<T: serde::de::DeserializeOwned>(lines: &mut impl BufRead) -> Option<(T, u64)> {
    let mut line = String::new();
    let bytes = lines.read_line(&mut line).ok()?;
    Some((serde_json::from_str(line.strip_suffix('\n')?).ok()?, bytes as u64))
}

fn input_hash(job: &Job) -> Result<Option<u64>, Failure> {
    let hash = |path: &Path| {
        let (mut file, mut hasher) = (BufReader::with_capacity(256 << 10, File::open(path)?), XxHash3_64::new());
        while let bytes @ [_, ..] = file.fill_buf()? {
            let length = bytes.len();
            std::hash::Hasher::write(&mut hasher, bytes);
            file.consume(length);
        }
        Ok(std::hash::Hasher::finish(&hasher))
    };
    job.input
        .map(|path| hash(path).map_err(|error| Failure::system(format!("read {}", path.display()), error)))
        .transpose()
}

fn cannot_write(output: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::system(format!("write {}", output.display()), error)
}
