//! The turns that a solution may use.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use quarterturn_cube::{Algorithm, Face, GeneratorError, Metric, Turn, read_generators};
use quarterturn_search::goal::Operator;

/// Layers that turn as one, counted from the face that gives the turn its direction.
type Layers = (Face, RangeInclusive<u8>);

const LAYERS: usize = 15;

/// For each axis: its two faces, its slice and its two wide turns.
fn layers(index: usize) -> Layers {
    let (near, slice) = [(Face::R, Face::L), (Face::U, Face::D), (Face::F, Face::F)][index / 5];
    match index % 5 {
        0 => (near, 1..=1),
        1 => (near.opposite(), 1..=1),
        2 => (slice, 2..=2),
        3 => (near, 1..=2),
        _ => (near.opposite(), 1..=2),
    }
}

fn turn((face, span): &Layers, quarters: i32) -> Turn {
    Turn::new(*face, span.clone(), quarters).expect("the layers exist")
}

/// The turns that a solution may use: faces, slices and wide turns, each by any amount or by half turns only.
///
/// It parses from a list in any notation, or from `half-turns`. `R` or `R'` allows all three turns of that face, and
/// `R2` only the half turn.
///
/// ```
/// use quarterturn::{Face, MoveSet};
///
/// assert_eq!("<U, M, F2>".parse::<MoveSet>()?.to_string(), "M,U,F2");
/// assert_eq!("U,R,F,D,L".parse::<MoveSet>()?.missing_face(), Some(Face::B));
/// # Ok::<(), quarterturn::MoveSetError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MoveSet([Amounts; LAYERS]);

/// How far some layers may turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Amounts {
    None,
    Half,
    Any,
}

impl Amounts {
    fn quarters(self) -> &'static [i32] {
        match self {
            Amounts::None => &[],
            Amounts::Half => &[2],
            Amounts::Any => &[1, 2, 3],
        }
    }
}

impl MoveSet {
    /// The 18 face turns, which is no restriction.
    pub const ALL_FACES: MoveSet = MoveSet::of_faces(Amounts::Any);

    /// The half turns of the six faces.
    pub const HALF_TURNS: MoveSet = MoveSet::of_faces(Amounts::Half);

    const fn of_faces(amounts: Amounts) -> MoveSet {
        let (mut set, mut index) = ([Amounts::None; LAYERS], 0);
        while index < LAYERS {
            (set[index], set[index + 1]) = (amounts, amounts);
            index += 5;
        }
        MoveSet(set)
    }

    /// The face that is left out, if this is every turn of the other five and nothing else.
    pub fn missing_face(self) -> Option<Face> {
        let mut differences = (0..LAYERS).filter(|&index| self.0[index] != MoveSet::ALL_FACES.0[index]);
        match (differences.next(), differences.next()) {
            (Some(index), None) if self.0[index] == Amounts::None => Some(layers(index).0),
            _ => None,
        }
    }

    /// Every turn that it allows.
    pub fn turns(self) -> impl Iterator<Item = Turn> {
        (0..LAYERS).flat_map(move |index| self.turns_of(index))
    }

    /// `scramble`, or if it has no moves, one of these turns and its inverse. An empty line is no row of a file.
    pub fn never_empty(self, scramble: Algorithm) -> Algorithm {
        if !scramble.is_empty() {
            return scramble;
        }
        let up = turn(&(Face::U, 1..=1), 1);
        self.turns().min_by_key(|&turn| turn != up).into_iter().flat_map(|turn| [turn, turn.inverse()]).collect()
    }

    fn turns_of(self, index: usize) -> impl Iterator<Item = Turn> {
        self.0[index].quarters().iter().map(move |&quarters| turn(&layers(index), quarters))
    }

    /// Whether it has no slices and no wide turns, so that the centres stay.
    pub fn has_only_faces(self) -> bool {
        (0..LAYERS).all(|index| self.0[index] <= MoveSet::ALL_FACES.0[index])
    }

    /// What a search may do in one go, as turns and as operators. Each costs what its face turns do.
    pub(crate) fn operators(self, metric: Metric) -> (Vec<Algorithm>, Vec<Operator>) {
        // Where two opposite faces can count as one move, all that they do together is one operator.
        let joins_faces = !matches!(metric, Metric::Htm | Metric::Qtm);
        let choices = |index: usize| {
            let partners = move |near| self.turns_of(index + 1).map(move |far| vec![near, far]);
            let pairs = self.turns_of(index).filter(move |_| joins_faces && index.is_multiple_of(5)).flat_map(partners);
            let layers = ((index / 5) as u8, (index % 5).max(joins_faces.into()) as u8);
            self.turns_of(index)
                .map(|turn| vec![turn])
                .chain(pairs)
                .map(move |turns| (Algorithm::from_iter(turns), layers))
        };
        let operator = |(turns, layers): (Algorithm, _)| {
            let cost = metric.length(&turns.face_turns().0) as u16;
            let operator = Operator { permutation: (&turns).into(), cost, layers: Some(layers) };
            (turns, operator)
        };
        (0..LAYERS).flat_map(choices).map(operator).unzip()
    }
}

impl Default for MoveSet {
    fn default() -> MoveSet {
        MoveSet::ALL_FACES
    }
}

/// Why a text is no set of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The message is the description.
pub enum MoveSetError {
    #[error("list the turns that are allowed, as in R,U or M,U or U,R2,F2, or give half-turns")]
    Empty,
    #[error(transparent)]
    Unreadable(GeneratorError),
    #[error("`{0}` is a sequence; list single turns with commas between them, as in R,U")]
    Sequence(Algorithm),
    #[error("{0} rotates the whole cube; list faces, slices or wide turns")]
    Rotation(Turn),
}

impl FromStr for MoveSet {
    type Err = MoveSetError;

    fn from_str(text: &str) -> Result<MoveSet, MoveSetError> {
        if ["half-turns", "half turns", "half"].iter().any(|name| text.trim().eq_ignore_ascii_case(name)) {
            return Ok(MoveSet::HALF_TURNS);
        }
        let items = match read_generators(text) {
            Ok((items, _)) => items,
            Err(GeneratorError::Empty) => Vec::new(),
            Err(error) => return Err(MoveSetError::Unreadable(error)),
        };
        // `RU` and `R U` can only be lists, but `R U, F` might ask for `R U` as one move.
        if let Some(sequence) = items.iter().find(|item| item.len() > 1 && items.len() > 1) {
            return Err(MoveSetError::Sequence(sequence.clone()));
        }
        let mut set = [Amounts::None; LAYERS];
        for &given in items.iter().flat_map(|item| item.iter()) {
            let is_given = |&index: &usize| (1..=3).any(|quarters| turn(&layers(index), quarters) == given);
            let index = (0..LAYERS).find(is_given).ok_or(MoveSetError::Rotation(given))?;
            set[index] = set[index].max(if given == given.inverse() { Amounts::Half } else { Amounts::Any });
        }
        if set == [Amounts::None; LAYERS] { Err(MoveSetError::Empty) } else { Ok(MoveSet(set)) }
    }
}

impl fmt::Display for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let least = |index: usize| Some(turn(&layers(index), *self.0[index].quarters().first()?).to_string());
        f.write_str(&(0..LAYERS).filter_map(least).collect::<Vec<_>>().join(","))
    }
}

impl fmt::Debug for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{self}>")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, MoveSetError> {
        text.parse::<MoveSet>().map(|set| set.to_string())
    }

    #[test]
    fn a_set_is_read_as_people_write_it() {
        for text in ["R,U", "U, R", "RU", "R U", "<R,U>", "⟨R, U⟩", "R,R',R2,U,U',U2", "R',U,"] {
            assert_eq!(read(text).as_deref(), Ok("R,U"), "{text}");
        }
        assert_eq!(read("r, U2, S, E', M").as_deref(), Ok("M,Rw,U2,E,S"));
        assert_eq!(read("Half-Turns").as_deref(), Ok("R2,L2,U2,D2,F2,B2"));
        assert_eq!("U,D,R,L,F,B".parse(), Ok(MoveSet::ALL_FACES));
    }

    #[test]
    fn what_is_no_list_of_turns_is_refused() {
        assert_eq!(read(" "), Err(MoveSetError::Empty));
        assert!(matches!(read("R,y"), Err(MoveSetError::Rotation(_))));
        assert!(matches!(read("R U, F"), Err(MoveSetError::Sequence(_))));
        assert!(matches!(read("R,Q"), Err(MoveSetError::Unreadable(_))));
    }

    #[test]
    fn only_five_whole_faces_have_a_missing_one() {
        let missing = |text: &str| text.parse::<MoveSet>().unwrap().missing_face();
        assert_eq!(missing("R,F,D,L,B"), Some(Face::U));
        for text in ["U,R,F,D", "U,R,F,D,L,B", "U,R,F,D,L,B2", "U,R,F,D,L2", "U,R,F,D,L,M"] {
            assert_eq!(missing(text), None, "{text}");
        }
    }
}
