//! The string of nissy-core: eight corners, `=`, twelve edges, `=`, the grip. Each is one digit in base 32.

use super::reid::faces;
use crate::Corner::{self, DBL, DFR, DLF, DRB, UBR, UFL, ULB, URF};
use crate::Edge::{self, BL, BR, DB, DF, DL, DR, FL, FR, UB, UF, UL, UR};
use crate::{Face, Facelet, Pieces, Problem, Stickers, Symmetry, SyntaxError};

const DIGITS: &[u8; 32] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef";
const CORNERS: [Corner; 8] = [URF, ULB, DLF, DRB, UFL, UBR, DFR, DBL];
const EDGES: [Edge; 12] = [UF, UB, DB, DF, UR, UL, DL, DR, FR, FL, BL, BR];
/// The centres that are on top and in front.
const GRIPS: &str = "UF UR UB UL DF DR DB DL RF RD RB RU LF LD LB LU FD FR FU FL BD BR BU BL";

pub(super) fn write(pieces: &Pieces) -> String {
    fn digit<P: PartialEq>(order: &[P], piece: P, turned: u8) -> char {
        let place = order.iter().position(|other| *other == piece).expect("every piece is listed");
        DIGITS[place + usize::from(turned)].into()
    }
    let corners = CORNERS.map(|slot| digit(&CORNERS, pieces.corners[slot.index()], 8 * pieces.twists[slot.index()]));
    let edges = EDGES.map(|slot| digit(&EDGES, pieces.edges[slot.index()], 16 * pieces.flips[slot.index()]));
    format!("{}={}=A", String::from_iter(corners), String::from_iter(edges))
}

/// `None` unless `text` is one short word with two equals signs.
pub(crate) fn read(text: &str) -> Option<Result<Stickers, SyntaxError>> {
    let word = text.trim();
    let shaped = word.len() < 32 && word.matches('=').count() == 2 && !word.contains(char::is_whitespace);
    let start = text.len() - text.trim_start().len();
    shaped
        .then(|| decode(word).map_err(|(at, expected)| SyntaxError::new(Problem::Expected(expected), text, start + at)))
}

fn decode(word: &str) -> Result<Stickers, (usize, &'static str)> {
    let value = |at: usize| DIGITS.iter().position(|digit| Some(digit) == word.as_bytes().get(at));
    let equals = |at: usize, expected| (word.as_bytes().get(at) == Some(&b'=')).then_some(()).ok_or((at, expected));
    let mut stickers = Stickers::SOLVED;
    for (at, slot) in CORNERS.into_iter().enumerate() {
        let value = value(at).filter(|&value| value < 24).ok_or((at, "one of nissy's 8 corners, A to X"))?;
        stickers.put_corner(slot, CORNERS[value % 8], value as u8 / 8);
    }
    equals(8, "`=` after nissy's 8 corners")?;
    for (at, slot) in (9..).zip(EDGES) {
        let value =
            value(at).filter(|value| value % 16 < 12).ok_or((at, "one of nissy's 12 edges, A to L or Q to b"))?;
        stickers.put_edge(slot, EDGES[value % 16], value as u8 / 16);
    }
    equals(21, "`=` after nissy's 12 edges")?;
    let grip = value(22).filter(|_| word.len() == 23).and_then(|grip| GRIPS.split(' ').nth(grip));
    let grip = faces(grip.ok_or((22, "one letter for nissy's grip, A to X"))?);
    let holds = |turn: &Symmetry| turn.face(grip[0]) == Face::U && turn.face(grip[1]) == Face::F;
    let back = Symmetry::rotations().find(holds).expect("each grip is a rotation").inverse();
    Ok(Stickers(Facelet::ALL.map(|facelet| stickers[back.facelet(facelet)])))
}
