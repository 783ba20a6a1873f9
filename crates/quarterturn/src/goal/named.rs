//! The goals that have a name.

use quarterturn_cube::Metric;
use quarterturn_search::goal::{Mask, Piece, PieceSet};

use crate::MoveSet;

/// A goal that has a name. It is written for the bottom face.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Named {
    /// Its name, then others in lower case without hyphens.
    pub names: &'static [&'static str],
    solved: &'static str,
    /// Moves that must be enough to finish the cube afterwards.
    finishes_with: Option<&'static str>,
    /// Whether the colour of the bottom says anything about it.
    pub has_colour: bool,
    /// What tells its places on one colour apart: a word, and the faces that it stands for.
    pub landmark: Option<(&'static str, &'static str)>,
}

const ORIENTED: Option<&str> = Some("U,D,R,L,F2,B2");
const FRONT_BACK: Option<(&str, &str)> = Some(("axis", "FB"));

const fn pieces(names: &'static [&str], solved: &'static str, landmark: Option<(&'static str, &'static str)>) -> Named {
    Named { names, solved, finishes_with: None, has_colour: true, landmark }
}

const fn reduction(
    names: &'static [&str],
    moves: Option<&'static str>,
    landmark: Option<(&'static str, &'static str)>,
) -> Named {
    Named { names, solved: "", finishes_with: moves, has_colour: false, landmark }
}

pub(super) static NAMED: [Named; 11] = [
    pieces(&["cross"], "DF DR DB DL", None),
    pieces(&["xcross"], "DF DR DB DL FR DFR", Some(("slot", "FR"))),
    reduction(&["eo", "edgeorientation"], ORIENTED, FRONT_BACK),
    Named { finishes_with: ORIENTED, ..pieces(&["eoline"], "DF DB", FRONT_BACK) },
    Named { finishes_with: ORIENTED, ..pieces(&["eocross"], "DF DR DB DL", FRONT_BACK) },
    pieces(&["2x2x2", "222", "2x2x2block", "block2x2x2", "block222"], "DBL DB DL BL", Some(("corner", "DBL"))),
    pieces(&["2x2x3", "223", "2x2x3block", "block2x2x3", "block223"], "DBL DLF DB DL DF BL FL", Some(("edge", "DL"))),
    pieces(
        &["first-block", "fb", "roux", "rouxblock", "rouxfirstblock", "1x2x3"],
        "L DL BL FL DBL DLF",
        Some(("edge", "DL")),
    ),
    pieces(&["f2l", "firsttwolayers"], "DF DR DB DL FR FL BL BR DFR DLF DBL DRB", None),
    reduction(&["dr", "domino", "dominoreduction"], Some("U,D,R2,L2,F2,B2"), Some(("axis", "UD"))),
    reduction(&["htr", "halfturnreduction"], Some("half-turns"), None),
];

impl Named {
    pub(super) fn find(text: &str) -> Option<&'static Named> {
        let plain = |text: &str| text.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let wanted = plain(text);
        NAMED.iter().find(|named| named.names.iter().any(|name| plain(name) == wanted))
    }

    pub(super) fn mask(&self) -> Mask {
        let solved = solved(self.solved.split(' ').filter_map(Piece::named).collect());
        let Some(moves) = self.finishes_with else { return solved };
        let moves: MoveSet = moves.parse().expect("it is a set of moves");
        let mask = solved.and(&Mask::within_reach(&moves.operators(Metric::Htm).1));
        if moves == MoveSet::HALF_TURNS { mask.with_corner_planes() } else { mask }
    }
}

/// These pieces solved. All centres count, unless some are named.
pub(super) fn solved(pieces: PieceSet) -> Mask {
    Mask::of_pieces(if (pieces & PieceSet::CENTRES).is_empty() { pieces | PieceSet::CENTRES } else { pieces })
}
