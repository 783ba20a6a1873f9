//! Guided entry.

use crate::program::{Run, command, feed};

const COLOURS: &str = "BRGBWWORRBBYYROOOWWYYWGGWBBRYYRYYYRRWOGWOGGGGRWOGBOBBO\n";
/// Front, right, back, left and up.
const FIVE_FACES: &str = "wyywggwbb\nbby yro oow\nRWOGBOBBO\nwog\nwog\ngreen green green\nbrgbwworr\n";

fn enter(lines: &str) -> Run {
    feed(&mut command(&["enter"]), &format!("{FIVE_FACES}{lines}"))
}

#[test]
fn six_faces_make_a_cube() {
    let done = enter("ryyryyyr?\n\n");
    assert_eq!((done.code, &*done.out), (0, COLOURS));
    assert!(done.err.contains("Now the green centre is underneath") && done.err.contains("white centre on top"));
}

#[test]
fn any_sticker_can_be_corrected_without_starting_again() {
    for lines in [
        "ryyryyyrg\ndown 9 r\n\n",
        "ryyryyyrg\n1\n\n",
        "ryyryyyrg\nundo\nryyryyyrr\n\n",
        "ryyryyyrg\nbottom\nryyryyyrr\n\n",
        "f1 o\nryyryyyrr\nfront 1 white\n\n",
        "ryyryyyr\nryyryyyrrr\nxyz\nfront 0 r\né3é\nryyryyyrr\nwww\n\n",
    ] {
        assert_eq!(enter(lines).out, COLOURS, "{lines}");
    }
}

#[test]
fn nothing_is_printed_without_a_solvable_cube() {
    for (lines, code) in [("", 1), ("ryyryyyrg\n\n", 1), ("quit\n", 130)] {
        let stopped = enter(lines);
        assert_eq!((stopped.code, &*stopped.out), (code, ""));
    }
}
