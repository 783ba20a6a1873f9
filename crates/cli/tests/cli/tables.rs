//! `tables`, and the cache under several processes.

use std::fs;

use crate::program::{SCRAMBLE, SOLUTION, command, feed, finish};

#[test]
fn a_table_is_built_listed_verified_repaired_and_removed() {
    let cache = tempfile::tempdir().unwrap();
    let run = |args: &[&str]| feed(command(args).env("QUARTERTURN_CACHE", cache.path()), "");
    assert_eq!(run(&["tables", "list"]).out, "");
    assert_eq!(run(&["tables", "build", "--memory", "20MB"]).code, 0);
    let table = run(&["tables", "list", "--format", "json"]).json().remove(0);
    let (name, path) = (table["name"].as_str().unwrap(), table["path"].as_str().unwrap());
    assert_eq!(run(&["tables", "verify", name]).code, 0);

    let mut bytes = fs::read(path).unwrap();
    bytes[1000] ^= 1;
    fs::write(path, bytes).unwrap();
    let verified = run(&["tables", "verify"]);
    assert!(verified.code == 4 && verified.out.contains("damaged"));
    let solved = run(&["solve", SCRAMBLE]);
    assert!(solved.out.trim() == SOLUTION && solved.err.contains("damaged"));
    assert_eq!(run(&["tables", "verify"]).code, 0);

    assert_eq!((run(&["tables", "remove"]).code, run(&["tables", "remove", "other"]).code), (2, 2));
    assert_eq!(run(&["tables", "remove", "--all"]).code, 0);
    assert_eq!(run(&["tables", "list"]).out, "");
}

#[test]
fn eight_processes_on_an_empty_cache_build_once() {
    let cache = tempfile::tempdir().unwrap();
    let start = |_| command(&["solve", SCRAMBLE]).env("QUARTERTURN_CACHE", cache.path()).spawn().unwrap();
    let runs = [(); 8].map(start).map(finish);
    assert!(runs.iter().all(|run| run.out.trim() == SOLUTION));
    assert_eq!(runs.iter().filter(|run| run.err.contains("building small tables")).count(), 1);
}
