//! Tables that are harmed under a running process, or that it has no memory for.

use std::fs::{self, File};
use std::path::Path;

use quarterturn::random_cubes;

use crate::program::{Dialogue, command, finish, solves};

#[test]
fn harm_to_a_table_in_use_changes_no_answer() {
    let harms: [fn(&Path); 3] = [
        |path| fs::write(path, vec![0x55; fs::metadata(path).unwrap().len() as usize]).unwrap(),
        |path| File::options().write(true).open(path).unwrap().set_len(100).unwrap(),
        |path| fs::remove_file(path).unwrap(),
    ];
    let cache = tempfile::tempdir().unwrap();
    let start = || Dialogue::with(command(&["solve"]).env("QUARTERTURN_CACHE", cache.path()));
    let cubes: Vec<_> = random_cubes(11).take(10).map(|cube| cube.to_string()).collect();
    let answers = |solver: &mut Dialogue| cubes.iter().map(|cube| solver.ask(cube)).collect::<Vec<_>>();
    let expected = answers(&mut start());
    assert!(cubes.iter().zip(&expected).all(|(cube, moves)| solves(cube, moves)));
    // Each process but the first also starts on what the one before had done to it.
    for harm in harms {
        let mut solver = start();
        assert_eq!(solver.ask(&cubes[0]), expected[0]);
        harm(&cache.path().join("two-phase-small.qt-table"));
        assert_eq!(answers(&mut solver), expected);
        assert_eq!(finish(solver.child).code, 0);
    }
}

#[test]
fn a_cache_folder_that_goes_between_two_tables_is_made_again() {
    let folder = tempfile::tempdir().unwrap();
    let cache = folder.path().join("cache");
    let mut solver = Dialogue::with(command(&["solve"]).env("QUARTERTURN_CACHE", &cache));
    assert_eq!(solver.ask("R U"), "U' R'");
    fs::remove_dir_all(&cache).unwrap();
    assert_eq!(solver.ask("UFUFRRRRFDFDDBDBLLLLUBUB"), "R'");
    assert!(cache.join("2x2x2-htm.qt-table").exists());
}

/// With `-v` the program sees the limit beforehand, and with `-d` only when it is refused the memory.
#[cfg(target_os = "linux")]
#[test]
fn a_long_batch_under_a_memory_cap_keeps_to_the_small_tables() {
    for limit in ["-v", "-d"] {
        let (folder, script) = (tempfile::tempdir().unwrap(), format!("ulimit {limit} 524288; exec \"$@\""));
        std::fs::write(folder.path().join("in"), "R U\n".repeat(9000)).unwrap();
        let mut capped = std::process::Command::new("sh");
        capped.args([
            "-c",
            &script,
            "sh",
            env!("CARGO_BIN_EXE_quarterturn"),
            "solve",
            "--input",
            "in",
            "--threads",
            "1",
        ]);
        let run = capped.current_dir(&folder).env("QUARTERTURN_CACHE", folder.path()).output().unwrap();
        assert!(run.stdout == "U' R'\n".repeat(9000).as_bytes(), "{}", String::from_utf8_lossy(&run.stderr));
    }
}
