//! The store under each fault that it promises to survive. Tests that need another process run this binary again.

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use quarterturn_tables::{LoadError, Notice, Spec, Store, Table};

/// Large enough for two threads, and no multiple of any piece.
fn spec() -> Spec {
    Spec { name: "test".into(), version: 1, bytes: 9_000_001 }
}

fn store(folder: impl AsRef<Path>) -> Store {
    Store::new(Some(folder.as_ref().into()), 2)
}

fn contents() -> Vec<u8> {
    let mut contents = (0..251).collect::<Vec<u8>>().repeat(spec().bytes / 251 + 1);
    contents.truncate(spec().bytes);
    contents
}

fn fill(table: &mut Table) -> io::Result<()> {
    table.copy_from_slice(&contents());
    Ok(())
}

/// Obtains the right table, and returns whether it had to be built and what was noticed.
fn obtain(store: &Store) -> (bool, Vec<Notice>) {
    let (mut built, notices) = (false, RefCell::new(Vec::new()));
    let table = store.obtain(&spec(), &|| false, &|notice| notices.borrow_mut().push(notice), |table| {
        built = true;
        fill(table)
    });
    assert!(*table.unwrap() == contents());
    (built, notices.into_inner())
}

fn file_names(folder: impl AsRef<Path>) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Starts a process that builds the table in `folder`, and that stays inside the build until its input is closed.
fn start_builder(mut command: Command, folder: &Path) -> Child {
    command.args(["--exact", "builder_process", "--nocapture"]).env("BUILDER_FOLDER", folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert_eq!(line, "building\n");
    child
}

fn this_program() -> Command {
    Command::new(env::current_exe().unwrap())
}

/// The other process of the tests below. Run by itself, it builds in a folder of its own.
#[test]
fn builder_process() {
    let (given, own) = (env::var_os("BUILDER_FOLDER"), tempfile::tempdir().unwrap());
    let store = store(given.as_ref().map_or(own.path(), Path::new));
    let own = given.is_none().then_some(own);
    let table = store.obtain(&spec(), &|| false, &|notice| eprintln!("{notice}"), |table| {
        if own.is_none() {
            eprintln!("building");
            io::read_to_string(io::stdin())?;
        }
        fill(table)
    });
    assert!(*table.unwrap() == contents());
}

#[test]
fn a_table_is_built_once_and_then_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let cache = folder.path().join("new/cache");
    let store = store(&cache);
    assert!(matches!(store.load(&spec()), Err(LoadError::Missing)));
    assert!(store.list().unwrap().is_empty() && store.free_disk().is_some() && !cache.exists());
    assert!(matches!(obtain(&store), (true, notices) if notices.is_empty()));
    assert!(matches!(obtain(&store), (false, notices) if notices.is_empty()));
    assert!(store.contains(&spec()) && store.verify("test").is_ok());
    assert!(*Store::new(Some(cache), 1).load(&spec()).unwrap() == contents());
}

#[test]
fn without_a_folder_nothing_is_kept() {
    let store = Store::new(None, 1);
    assert!(obtain(&store).0 && obtain(&store).0);
    assert!(store.path(&spec()).is_none() && store.list().unwrap().is_empty());
}

#[test]
fn a_failed_build_leaves_no_table() {
    let folder = tempfile::tempdir().unwrap();
    let error = store(&folder).obtain(&spec(), &|| false, &|_| {}, |_| Err(io::Error::other("failed"))).unwrap_err();
    assert_eq!(error.to_string(), "failed");
    assert_eq!(file_names(&folder), ["test.qt-lock"]);
}

#[test]
fn damage_of_any_kind_is_noticed_and_repaired() {
    let folder = tempfile::tempdir().unwrap();
    let store = store(&folder);
    obtain(&store);
    let path = store.path(&spec()).unwrap();
    let damages: [fn(&mut Vec<u8>); 9] = [
        |file| file[0] ^= 1,
        |file| file[33] ^= 1,
        |file| file[63] ^= 1,
        |file| file[5_000_000] ^= 1,
        |file| *file.last_mut().unwrap() ^= 128,
        |file| file[64..][..512 << 10].rotate_left(256 << 10),
        |file| file.truncate(1_000_000),
        |file| file.push(0),
        |file| file.clear(),
    ];
    for damage in damages {
        let (in_use, mut file) = (store.load(&spec()).unwrap(), fs::read(&path).unwrap());
        damage(&mut file);
        fs::write(&path, file).unwrap();
        assert!(*in_use == contents());
        assert!(matches!(store.verify("test"), Err(LoadError::Damaged)));
        let (built, notices) = obtain(&store);
        assert!(built && matches!(notices[..], [Notice::Rebuilding { cause: LoadError::Damaged, .. }]));
    }
}

#[test]
fn another_version_size_or_table_is_never_taken() {
    let folder = tempfile::tempdir().unwrap();
    let store = store(&folder);
    for other in [Spec { version: 2, ..spec() }, Spec { bytes: 10, ..spec() }] {
        store.obtain(&other, &|| false, &|_| {}, |_| io::Result::Ok(())).unwrap();
        assert!(matches!(store.load(&spec()), Err(LoadError::Stale)) && !store.contains(&spec()));
        assert!(obtain(&store).0);
    }
    let renamed = Spec { name: "renamed".into(), ..spec() };
    fs::rename(store.path(&spec()).unwrap(), store.path(&renamed).unwrap()).unwrap();
    assert!(matches!(store.load(&renamed), Err(LoadError::Damaged)));
}

#[test]
fn the_second_process_waits_for_the_first_and_loads_its_table() {
    let folder = tempfile::tempdir().unwrap();
    let builder = RefCell::new(start_builder(this_program(), folder.path()));
    let let_it_finish = |notice| {
        assert!(matches!(notice, Notice::Waiting { .. }));
        builder.borrow_mut().stdin.take().unwrap();
    };
    let table = store(&folder).obtain(&spec(), &|| false, &let_it_finish, |_| Err(io::Error::other("built twice")));
    assert!(*table.unwrap() == contents());
    assert!(builder.into_inner().wait().unwrap().success());
}

#[test]
fn waiting_can_be_cancelled_and_a_killed_builder_blocks_nobody() {
    let folder = tempfile::tempdir().unwrap();
    let mut builder = start_builder(this_program(), folder.path());
    let waiting = Cell::new(false);
    let error = store(&folder).obtain(&spec(), &|| waiting.get(), &|_| waiting.set(true), fill).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::Interrupted);
    builder.kill().unwrap();
    builder.wait().unwrap();
    assert!(obtain(&store(&folder)).0);
}

#[test]
fn a_cancelled_load_keeps_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(Some(folder.path().into()), 1);
    obtain(&store);
    assert_eq!(store.obtain(&spec(), &|| true, &|_| {}, fill).unwrap_err().kind(), io::ErrorKind::Interrupted);
    assert!(!obtain(&store).0);
}

#[test]
fn only_dead_builders_lose_their_partial_files() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["dead.x1.qt-partial", "alive.x2.qt-partial"] {
        fs::write(folder.path().join(name), "half").unwrap();
    }
    let alive = fs::File::create(folder.path().join("alive.qt-lock")).unwrap();
    alive.lock().unwrap();
    obtain(&store(&folder));
    let partial: Vec<_> = file_names(&folder).into_iter().filter(|name| name.ends_with("partial")).collect();
    assert_eq!(partial, ["alive.x2.qt-partial"]);
}

/// A limit on file size stands in for a disk that fills up half-way through the write.
#[cfg(unix)]
fn build_with_little_space(shell_setup: &str, folder: &Path) -> std::process::Output {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{shell_setup}; ulimit -f 1000; exec \"$0\" \"$@\"")).arg(env::current_exe().unwrap());
    start_builder(shell, folder).wait_with_output().unwrap()
}

#[cfg(unix)]
#[test]
fn a_full_disk_still_gives_the_table_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let output = build_with_little_space("trap '' XFSZ", folder.path());
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("could not save"));
    assert_eq!(file_names(&folder), ["test.qt-lock"]);
}

#[cfg(unix)]
#[test]
fn a_builder_killed_while_writing_is_cleaned_up_after() {
    let folder = tempfile::tempdir().unwrap();
    // Unless it is ignored, the limit's signal kills the process in the middle of the file.
    assert_eq!(build_with_little_space("ulimit -c 0", folder.path()).status.code(), None);
    assert!(file_names(&folder).iter().any(|name| name.ends_with(".qt-partial")));
    assert!(obtain(&store(&folder)).0);
    assert_eq!(file_names(&folder), ["test.qt-lock", "test.qt-table"]);
}

#[test]
fn a_folder_that_cannot_be_written_still_gives_the_table() {
    // Permissions do not stop the superuser, but nobody can make a folder inside a file.
    let file = tempfile::NamedTempFile::new().unwrap();
    let (built, notices) = obtain(&store(file.path().join("cache")));
    assert!(built && matches!(notices[..], [Notice::NotSaved { .. }]));
}

#[test]
fn removing_touches_only_tables_in_the_folder() {
    let outer = tempfile::tempdir().unwrap();
    let cache = outer.path().join("cache");
    obtain(&store(&outer));
    obtain(&store(&cache));
    fs::write(cache.join("notes.txt"), "mine").unwrap();
    let store = store(&cache);
    assert_eq!(store.list().unwrap().iter().map(|entry| &entry.name).collect::<Vec<_>>(), ["test"]);
    for name in ["notes.txt", "notes", "../test", ""] {
        assert_eq!(store.remove(name).unwrap_err().kind(), io::ErrorKind::NotFound);
    }
    store.remove("test").unwrap();
    assert_eq!(file_names(&cache), ["notes.txt", "test.qt-lock"]);
    assert!(outer.path().join("test.qt-table").exists());
}
