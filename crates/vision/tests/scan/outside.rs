//! Real scans, from the folder that `QUARTERTURN_DATA` names.

use std::path::PathBuf;
use std::{array, env, fs, iter};

use itertools::Itertools;
use quarterturn_cube::{Edge, Face};
use quarterturn_vision::scan::{Readings, ScanOptions, Views};

/// The file or folder of each scan, and its cube.
fn answers() -> Vec<(PathBuf, String)> {
    let folder = PathBuf::from(env::var_os("QUARTERTURN_DATA").unwrap()).join("scans");
    let table = fs::read_to_string(folder.join("answers.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|line| line.split_once('\t').unwrap());
    let answers = rows.map(|(name, cube)| (folder.join(name), cube.to_owned())).collect_vec();
    assert!(answers.len() > 10);
    answers
}

#[test]
#[ignore = "reads published data"]
fn outside_readings_with_two_edges_exchanged_give_no_cube() {
    for (path, _) in answers().into_iter().filter(|(path, _)| path.is_file()) {
        let triples: Vec<[f32; 3]> = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        for (one, other) in Edge::ALL.into_iter().tuple_combinations() {
            let mut readings = array::from_fn(|place| Some(triples[place]));
            iter::zip(one.facelets(), other.facelets()).for_each(|(a, b)| readings.swap(a.index(), b.index()));
            let verdict = Readings::new(readings).unwrap().scan(&ScanOptions::default()).unwrap().verdict;
            assert!(verdict.is_err(), "{path:?}: {one:?} and {other:?}");
        }
    }
}

#[test]
#[ignore = "reads published data"]
fn outside_scans_are_exactly_right() {
    for (path, cube) in answers() {
        let options = ScanOptions::default();
        let scan = if path.is_dir() {
            let files = Face::ALL.map(|face| (face.to_string(), fs::read(path.join(format!("{face}.jpg"))).unwrap()));
            Views::new(&files, None).unwrap().scan(&options)
        } else {
            fs::read_to_string(&path).unwrap().parse::<Readings>().unwrap().scan(&options)
        };
        assert_eq!(scan.unwrap().verdict.map(|cube| cube.to_string()), Ok(cube), "{path:?}");
    }
}
