//! Inputs from public bug reports, in the folder that `QUARTERTURN_DATA` names.

use std::path::PathBuf;
use std::{env, fs};

use quarterturn_cube::{Cause, Layout, ReadError, read};

#[test]
#[ignore = "needs QUARTERTURN_DATA"]
fn outside_user_inputs_are_all_read_rightly() {
    let folder = PathBuf::from(env::var_os("QUARTERTURN_DATA").expect("QUARTERTURN_DATA is set"));
    let table = fs::read_to_string(folder.join("user-inputs.tsv")).unwrap();
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))));
    assert!(rows.len() >= 20);
    for row in rows {
        match (read(row[0], None), row[1]) {
            (Err(ReadError::Impossible(found)), "") if row[2].contains("twisted") => {
                assert_eq!((found.layout, found.cause), (Some(Layout::NET), Cause::Assembly));
                assert_eq!((found.equally_good, found.repairs.len()), (8, 8));
            }
            (Err(ReadError::Impossible(found)), "") => {
                let text = found.to_string();
                let count =
                    |noun: &str| found.faults.iter().map(|f| f.facelets().len()).filter(|&n| n == noun.len()).count();
                assert!(found.repairs.is_empty() && text.contains("no simple repair"), "{text}");
                assert_eq!((count("URF"), count("UR")), (6, 2), "{text}");
            }
            (reading, expected) => assert_eq!(reading.map(|reading| reading.cube.to_string()), Ok(expected.into())),
        }
    }
}
