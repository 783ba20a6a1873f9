//! Reads the lists in a stage of a method file: of pieces, and of layers.

use itertools::Itertools;
use quarterturn_cube::{Algorithm, Face, Symmetry, Turn};
use quarterturn_search::goal::{Piece, PieceSet};

use crate::error::StageProblem;
use crate::goal::Goal;
use crate::limits::MAX_UNORDERED_PARTS;
use crate::operation::Operation;
use crate::schema::{Mode, StageFile};

/// The stage's own goal: whole, or in the parts that its lists give, where `+` joins pieces into one part.
pub fn parts(file: &StageFile, mode: Mode, grip: Symmetry) -> Result<Vec<Goal>, StageProblem> {
    let read = |list: &Option<String>| {
        let list = list.as_deref().unwrap_or_default().split('+').map(str::trim).join("+");
        words(&list).map(|part| pieces(part, grip.inverse())).collect::<Result<Vec<_>, _>>()
    };
    let (solved, placed, oriented) = (read(&file.solved)?, read(&file.placed)?, read(&file.oriented)?);
    let union = |sets: &[PieceSet]| sets.iter().fold(PieceSet::NONE, |all, &set| all | set);
    let kinds = [PieceSet::CORNERS, PieceSet::EDGES, PieceSet::CENTRES];
    let oriented = kinds.into_iter().map(|kind| kind & union(&oriented)).filter(|set| !set.is_empty()).collect();
    let whole = Goal { solved: union(&solved), placed: union(&placed), oriented };
    let parts = solved.iter().chain(&placed).map(|&pieces| whole.part(pieces));
    match (mode, solved.len() + placed.len()) {
        _ if whole.pieces().is_empty() => Err(StageProblem::NoGoal),
        (Mode::All, _) => Ok(vec![whole]),
        (Mode::Each, ..=MAX_UNORDERED_PARTS) => Ok(parts.collect()),
        (Mode::Order, count) if count <= PieceSet::ALL.len() => Ok(parts.collect()),
        _ => Err(StageProblem::TooManyParts),
    }
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty())
}

fn pieces(part: &str, rotation: Symmetry) -> Result<PieceSet, StageProblem> {
    part.split('+').try_fold(PieceSet::NONE, |all, name| {
        let named = match &*name.to_ascii_lowercase() {
            "corners" => PieceSet::CORNERS,
            "edges" => PieceSet::EDGES,
            "centres" | "centers" => PieceSet::CENTRES,
            _ => Piece::named(name).ok_or_else(|| StageProblem::UnknownPiece(name.into()))?.rotated(rotation).into(),
        };
        Ok(all | named)
    })
}

/// Every turn of each of the layers that `key` lists. Only a search may turn more than faces.
pub fn single_turns(key: &'static str, list: Option<&str>, grip: Symmetry) -> Result<Vec<Operation>, StageProblem> {
    let (spans, takes, most) = match key {
        "moves" => (&[1..=1, 2..=2, 1..=2][..], "layers such as \"U R Rw M\"", usize::MAX),
        "set-up" => (&[1..=1][..], "faces such as \"U\"", usize::MAX),
        _ => (&[1..=1][..], "one face, such as \"U\"", 1),
    };
    let mut operations = Vec::new();
    for (rank, word) in words(list.unwrap_or_default()).unique().enumerate() {
        let given = word.parse::<Algorithm>().ok().filter(|_| rank < most);
        let is_given = |(face, span): &(Face, &std::ops::RangeInclusive<u8>)| {
            given.as_deref().is_some_and(|given| given == Turn::new(*face, (*span).clone(), 1).as_slice())
        };
        let unknown = || StageProblem::Layers { key, takes, given: word.into() };
        let (face, span) = Face::ALL.into_iter().cartesian_product(spans).find(is_given).ok_or_else(unknown)?;
        for quarters in [1, -1, 2] {
            let turn = Turn::new(face, span.clone(), quarters).into_iter().collect();
            operations.push(Operation { layers: Some((face.axis() as u8, rank as u8)), ..Operation::new(turn, grip) });
        }
    }
    Ok(operations)
}
