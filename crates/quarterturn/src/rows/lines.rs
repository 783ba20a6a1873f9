//! Bytes to numbered lines, with a look-ahead that never leaves a pipe's sender waiting for long.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{iter, mem, thread};

use super::{FileError, MAX_JSON_BYTES, MAX_LINE_BYTES, Row, RowError, json};

const CHUNK_BYTES: usize = 64 << 10;
/// Long enough for a program that is printing several lines, short enough for one that waits for an answer.
const BRIEFLY: Duration = Duration::from_millis(100);
/// How much of an overlong line is kept to show in its error.
const EXCERPT_BYTES: usize = 80;

/// A line without its ending, which may be LF, CRLF or CR.
#[derive(Default)]
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
    /// If so, `text` is only its start.
    pub(super) too_long: bool,
}

impl Line {
    pub(super) fn into_bad_row(self) -> Row {
        Row::bad(self.number, self.text, RowError::TooLong)
    }

    fn extend(&mut self, text: &str) {
        if self.too_long {
            return;
        }
        // Files that were joined together have a byte-order mark in the middle.
        match self.text.is_empty() {
            true => self.text = text.trim_start_matches('\u{feff}').to_owned(),
            false => self.text.push_str(text),
        }
        if self.text.len() > MAX_LINE_BYTES && (self.text.len() > MAX_JSON_BYTES || !json::starts(&self.text)) {
            self.text = format!("{}…", &self.text[..self.text.floor_char_boundary(EXCERPT_BYTES)]);
            self.too_long = true;
        }
    }
}

/// How long to wait for a stream's next line. A file is always read on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    Never,
    Briefly,
    Forever,
}

enum Source {
    File(Box<dyn Read + Send>),
    /// Chunks from a thread that does the blocking reads.
    Stream(Receiver<io::Result<Vec<u8>>>),
}

pub(super) struct Lines {
    source: Source,
    decoder: encoding_rs::Decoder,
    ready: VecDeque<Line>,
    unfinished: Line,
    after_carriage_return: bool,
    ended: bool,
    bytes_read: u64,
    lines_read: u64,
}

impl Lines {
    pub(super) fn from_file(file: impl Read + Send + 'static) -> Lines {
        Lines::new(Source::File(Box::new(file)))
    }

    pub(super) fn from_stream(mut stream: impl Read + Send + 'static) -> io::Result<Lines> {
        let (sender, receiver) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let chunks = iter::repeat_with(|| read_chunk(&mut stream));
            chunks.take_while(|chunk| !chunk.as_ref().is_ok_and(Vec::is_empty)).try_for_each(|chunk| sender.send(chunk))
        })?;
        Ok(Lines::new(Source::Stream(receiver)))
    }

    fn new(source: Source) -> Lines {
        Lines {
            source,
            decoder: encoding_rs::UTF_8.new_decoder(),
            ready: VecDeque::new(),
            unfinished: Line::default(),
            after_carriage_return: false,
            ended: false,
            bytes_read: 0,
            lines_read: 0,
        }
    }

    /// The line that is `index` places ahead, unless the input ends first or it does not come in time.
    #[inline]
    pub(super) fn peek(&mut self, index: usize, wait: Wait) -> Result<Option<&Line>, FileError> {
        while index >= self.ready.len() && !self.ended && self.fill(wait)? {}
        Ok(self.ready.get(index))
    }

    /// A line that [`Lines::peek`] has returned.
    pub(super) fn peeked(&self, index: usize) -> &Line {
        &self.ready[index]
    }

    /// Takes the next line, which [`Lines::peek`] has returned.
    pub(super) fn pop(&mut self) -> Line {
        self.ready.pop_front().expect("the line was peeked")
    }

    /// Drops lines that [`Lines::peek`] has returned.
    pub(super) fn discard(&mut self, count: usize) {
        self.ready.drain(..count);
    }

    /// Whether this is a stream whose lines so far have all been taken.
    pub(super) fn is_drained(&self) -> bool {
        self.ready.is_empty() && matches!(self.source, Source::Stream(_))
    }

    /// The lines of a file of this size, if the rest is like what has been read.
    pub(super) fn estimate(&self, file_bytes: u64) -> u64 {
        (self.lines_read as f64 * file_bytes as f64 / self.bytes_read.max(1) as f64).round() as u64
    }

    /// Reads one more chunk, and returns whether it came in time.
    fn fill(&mut self, wait: Wait) -> Result<bool, FileError> {
        let chunk = match &mut self.source {
            Source::File(file) => read_chunk(file)?,
            Source::Stream(chunks) => match chunks.recv_timeout(match wait {
                Wait::Never if self.unfinished.text.is_empty() => Duration::ZERO,
                Wait::Never | Wait::Briefly => BRIEFLY,
                Wait::Forever => Duration::MAX,
            }) {
                Ok(chunk) => chunk?,
                Err(RecvTimeoutError::Disconnected) => Vec::new(),
                Err(RecvTimeoutError::Timeout) => return Ok(false),
            },
        };
        self.ended = chunk.is_empty();
        let mut text =
            String::with_capacity(self.decoder.max_utf8_buffer_length(chunk.len()).expect("chunks are small"));
        let _ = self.decoder.decode_to_string(&chunk, &mut text, self.ended);
        // A stray NUL further on spoils only its own row.
        if self.bytes_read == 0 && text.bytes().take(1024).filter(|&byte| byte == 0).count() > 3 {
            return Err(FileError::NotText);
        }
        self.bytes_read += chunk.len() as u64;
        self.split(&text);
        if self.ended && !self.unfinished.text.is_empty() {
            self.finish_line();
        }
        Ok(true)
    }

    fn split(&mut self, text: &str) {
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
            let (part, ending) = (&text[start..end], text.as_bytes().get(end));
            start = end + 1;
            self.unfinished.extend(part);
            self.after_carriage_return &= part.is_empty();
            if let Some(&ending) = ending {
                let completes_crlf = mem::replace(&mut self.after_carriage_return, ending == b'\r') && ending == b'\n';
                if !completes_crlf {
                    self.finish_line();
                }
            }
        }
    }

    fn finish_line(&mut self) {
        self.lines_read += 1;
        self.ready.push_back(Line { number: self.lines_read, ..mem::take(&mut self.unfinished) });
    }
}

/// Whatever one read gives; nothing at the end.
fn read_chunk(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut chunk = vec![0; CHUNK_BYTES];
    loop {
        match source.read(&mut chunk) {
            Ok(length) => chunk.truncate(length),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        }
        return Ok(chunk);
    }
}
