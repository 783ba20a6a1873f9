//! The user's files: which must not be replaced, and writing one whole.

use std::fs;
use std::path::Path;

use same_file::Handle;

use super::OutputArgs;
use crate::exit::Failure;
use crate::terminal;

pub(super) fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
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
