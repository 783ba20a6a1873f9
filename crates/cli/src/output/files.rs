//! The user's files: which must not be replaced, and replacing one no sooner than is needed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::mem;
use std::path::Path;

use same_file::Handle;

use super::OutputArgs;
use crate::exit::Failure;
use crate::terminal;

pub(super) fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// A file that keeps its content until it is first written or flushed, so that a run which fails before that loses nothing.
pub(super) struct Replaced {
    file: File,
    has_old_content: bool,
}

impl Replaced {
    pub(super) fn open(path: &Path) -> io::Result<Replaced> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        Ok(Replaced { file, has_old_content: has_content(path) })
    }

    fn emptied(&mut self) -> io::Result<&mut File> {
        if mem::take(&mut self.has_old_content) {
            self.file.set_len(0)?;
        }
        Ok(&mut self.file)
    }
}

impl Write for Replaced {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.emptied()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.emptied()?.flush()
    }
}

/// Writes a whole file, and says so.
pub fn write_picture(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    fs::write(path, bytes).map_err(|error| Failure::system(format!("write {}", path.display()), error))?;
    terminal::say(format!("wrote {}", path.display()));
    Ok(())
}

/// Without a path, the input is standard input.
pub fn refuse_to_replace_input(args: &OutputArgs, input: Option<&Path>) -> Result<(), Failure> {
    if let Some(path) = args.output.as_deref().filter(|path| path.is_file()) {
        let input = input.map_or_else(Handle::stdin, Handle::from_path);
        if input.is_ok_and(|input| Handle::from_path(path).is_ok_and(|output| input == output)) {
            return Err(Failure::usage(format!("{} is the input too; write to another file", path.display())));
        }
    }
    Ok(())
}

pub fn refuse_to_replace(path: &Path, force: bool, resumable: bool) -> Result<(), Failure> {
    if has_content(path) && !force {
        let resume = if resumable { "--resume to continue it or " } else { "" };
        return Err(Failure::usage(format!("{} exists; give {resume}--force to replace it", path.display())));
    }
    Ok(())
}
