//! A state to solve to, in place of the solved one.

use std::fmt;
use std::str::FromStr;

use quarterturn_cube::{
    Alphabet, CentreHint, Centres, Cube, Face, Form, Hints, Layout, Palette, ReadError, Reading, Size, State, Symmetry,
    read,
};

use crate::{ColouredCube, Mismatch};

/// The state that [`Options::to`](crate::Options::to) asks for. It parses from any text that is a cube, and prints as
/// that text.
///
/// ```
/// use quarterturn::{Cube, Engine, Options, Pattern, Settings};
///
/// let engine = Engine::new(Settings::default().with_cache(None));
/// let cube: Cube = "R U".parse()?;
/// let solution = engine.solve(&cube, &Options::default().with_target("checkerboard".parse()?))?;
/// assert_eq!(cube.after(&solution.moves), Pattern::Checkerboard.cube());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    text: String,
    /// What the text means by itself, and then on each other size: a scramble suits them all.
    readings: Vec<Reading>,
    /// The turns of its centres, if the text gives them or is a scramble.
    centres: Option<Centres>,
}

impl Target {
    /// Reads any text that is a cube. `layout` names the order of its stickers, if it has any.
    pub fn read(text: &str, layout: Option<Layout>) -> Result<Target, ReadError> {
        let (hints, own) = (Hints::from(layout), read(text, layout)?);
        let others = Size::ALL.iter().filter(|&&size| size != own.size && !matches!(own.form, Form::Stickers(_)));
        let others: Vec<_> = others.filter_map(|&size| read(text, Hints { size: Some(size), ..hints }).ok()).collect();
        let followed = read(text, Hints { centres: Some(CentreHint::Auto), ..hints });
        let centres = followed.ok().and_then(|reading| reading.centres);
        Ok(Target { text: text.to_owned(), readings: [vec![own], others].concat(), centres })
    }

    /// How the text was read.
    pub fn reading(&self) -> &Reading {
        &self.readings[0]
    }

    /// The state that `cube` is to be brought to, in the grip that `cube` is in, and whether the target was given in
    /// another grip.
    pub(crate) fn for_cube(&self, cube: &ColouredCube) -> Result<(State, bool), Mismatch> {
        let size = cube.state.size();
        let reading = self.readings.iter().find(|reading| reading.size == size);
        let mut target = reading.ok_or(Mismatch::TargetSize { cube: size, target: self.reading().size })?.clone();
        if cube.state.centres().is_some() {
            target =
                target.with_centres(self.centres.unwrap_or(Centres::RIGHT)).map_err(|_| Mismatch::TargetCentres)?;
        } else if target.centres.is_some() {
            return Err(Mismatch::CubeCentres);
        }
        let Some(wanted) = colours_meant(&cube.palette, &target) else { return Ok((target.state(), false)) };
        let mut grips = Symmetry::rotations().map(|rotation| (target.clone().rotated(rotation), rotation));
        match grips.find(|(held, _)| Face::ALL.map(|face| held.palette.symbol(face)) == wanted) {
            Some((held, rotation)) => Ok((held.state(), rotation != Symmetry::IDENTITY)),
            // Face letters and solved cubes claim no colour scheme.
            None if target.state().is_solved() || [cube.palette, target.palette].iter().any(is_lettered) => {
                Ok((target.state(), false))
            }
            None => Err(Mismatch::TargetColours),
        }
    }
}

fn is_lettered(palette: &Palette) -> bool {
    palette.alphabet() == Alphabet::Faces
}

/// For each face of the cube, the target's symbol for its colour. `None` if the two have no names in common, so that
/// the target's faces can only be those of the cube as it is held.
fn colours_meant(cube: &Palette, target: &Reading) -> Option<[char; 6]> {
    let own = &target.palette;
    let is_meant = |face: Face, other: Face| match (cube.alphabet(), own.alphabet()) {
        _ if matches!(target.form, Form::Pattern(_)) => false,
        (Alphabet::Colours | Alphabet::Private, Alphabet::Faces) => Palette::STANDARD.colour(face) == own.colour(other),
        (Alphabet::Private, _) | (_, Alphabet::Private) => cube.symbol(face) == own.symbol(other),
        _ => cube.colour(face) == own.colour(other),
    };
    let symbol = |face| Face::ALL.into_iter().find(|&other| is_meant(face, other)).map(|other| own.symbol(other));
    Face::ALL.into_iter().map(symbol).collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl From<Cube> for Target {
    fn from(cube: Cube) -> Target {
        cube.to_string().parse().expect("a cube's own letters read back")
    }
}

impl FromStr for Target {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Target, ReadError> {
        Target::read(text, None)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
