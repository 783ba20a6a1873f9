//! Random cubes to scan: their states, plastics and light. Colours are linear reflectances.

use std::array;

use quarterturn_cube::{Colour, Cube, Face, Palette, Symmetry, random_moves};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

pub type Random = ChaCha8Rng;
pub type Rgb = [f32; 3];

/// Makers' colours in the order of `Colour::ALL`, as sRGB: classic, deep, fluorescent and pastel.
const PAINTS: [[[u8; 3]; 6]; 4] = [
    [[240, 240, 235], [183, 18, 52], [0, 155, 72], [245, 210, 10], [245, 88, 10], [0, 70, 173]],
    [[225, 225, 215], [165, 30, 28], [20, 125, 70], [220, 190, 30], [215, 75, 25], [20, 55, 135]],
    [[240, 240, 240], [230, 35, 45], [50, 210, 70], [225, 240, 45], [250, 120, 25], [15, 115, 225]],
    [[240, 238, 230], [235, 95, 125], [120, 215, 150], [240, 230, 115], [245, 160, 85], [95, 170, 235]],
];
const PATTERNS: [&str; 5] = [
    "",
    "R2 L2 U2 D2 F2 B2",
    "U D' R L' F B' U D'",
    "F L F U' R U F2 L2 U' L' B D' B' L2 U",
    "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2",
];

pub struct Subject {
    pub cube: Cube,
    /// The colour of each face's centre.
    pub centres: [Colour; 6],
    pub paints: [Rgb; 6],
}

pub fn linear(colour: [u8; 3]) -> Rgb {
    colour.map(|value| (f32::from(value) / 255.0).powf(2.2))
}

/// A factor between `1 / most` and `most`.
pub fn factor(random: &mut Random, most: f32) -> f32 {
    most.powf(random.random_range(-1.0..1.0))
}

/// Nearly normal, with a standard deviation of 1.
pub fn noise(random: &mut Random) -> f32 {
    (random.random::<[u8; 4]>().map(f32::from).iter().sum::<f32>() - 510.0) / 147.8
}

/// The gains of a light that is up to `most` too warm or too cold, and a little green or magenta.
pub fn cast(random: &mut Random, most: f32) -> Rgb {
    let warmth = factor(random, most);
    [warmth, factor(random, most.powf(0.3)), 1.0 / warmth]
}

impl Subject {
    /// Mostly a random state, else a pattern or a few moves; mostly the usual colours, else any scheme; in any grip.
    pub fn new(random: &mut Random) -> Subject {
        let cube = match random.random_range(0..10) {
            0 => PATTERNS.choose(random).expect("there are patterns").parse().expect("they are moves"),
            1 => Cube::SOLVED.after(&random_moves(random.random_range(1..6), random.random()).next().expect("endless")),
            _ => Cube::random(random),
        };
        Subject::of(cube, random)
    }

    pub fn of(cube: Cube, random: &mut Random) -> Subject {
        let rotations: Vec<_> = Symmetry::rotations().collect();
        let palette = Palette::STANDARD.rotated(*rotations.choose(random).expect("there are rotations"));
        let mut centres = Face::ALL.map(|face| palette.colour(face));
        if random.random_bool(0.1) {
            centres.shuffle(random);
        }
        let paints = PAINTS.choose(random).expect("there are paints");
        let paints = centres.map(|colour| linear(paints[colour as usize]));
        let paints = paints.map(|paint| array::from_fn(|k| (paint[k] + 0.008) * factor(random, 1.1)));
        Subject { cube, centres, paints }
    }
}
