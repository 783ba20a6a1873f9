//! The cost of a reading, given its colour.
//!
//! Three accounts of a reading compete: it is the plain sticker, the sticker under glare, or a stray (a logo, a finger,
//! a failed sensor). Each is a density over the perceptual space, taken relative to the uniform one.

use std::array;

use super::samples::{Sample, Samples};
use super::{Rgb, sum};

/// Real errors have long tails, and a shade has the longest, since a shadow may fall on one sticker.
pub(super) const HUE_TAIL: Tail = Tail { freedom: 7.0, dimensions: 2.0 };
pub(super) const SHADE_TAIL: Tail = Tail { freedom: 2.0, dimensions: 1.0 };
/// The width of the perceptual space along one channel, over the square root of two pi.
const RANGE: f32 = 0.64;
/// The cost of a stray being saturated in one channel: one in five is.
const SATURATED: f32 = 1.6;
/// The cost of one reading in 25 being glared, one in 100 a stray, and one centre in 12.
const GLARE: f32 = 3.2;
const STRAY: f32 = 4.6;
const STRAY_CENTRE: f32 = 2.5;
/// The least spread of glared readings about the line from their colour to white.
const GLARE_NOISE: f32 = 0.03;
/// The further cost of glare being on only a part of the sticker.
const PARTLY_GLARED: f32 = 2.0;
/// A reading that costs less than this above an exact one is not glare.
const PLAINLY: f32 = 3.5;
/// The light has at least this in each channel, even on a cube with no white.
const PALEST: f32 = 0.7;

/// For each reading, the cost of each colour. A missing reading costs nothing.
pub(in crate::scan) type Costs = [[f32; 6]; 54];

#[derive(Clone, Copy)]
pub(super) struct Model {
    pub colours: [Rgb; 6],
    /// The gains of each face's light.
    pub lights: [Rgb; 6],
    /// The gain at each place on a face, which a fixed sensor or lamp repeats on every face.
    pub places: [f32; 9],
    /// What the sensor reads for black.
    pub black: Rgb,
    /// The share by which each face's light changes from one column to the next, and from one row to the next.
    pub slopes: [[f32; 2]; 6],
    /// The spread of each kind of noise: [`HUE`], [`GRAIN`], [`SHADE`] and [`BALANCE`].
    pub noise: [f32; 4],
}

/// Stickers of one colour differ in each channel, by a perceptual distance.
pub(super) const HUE: usize = 0;
/// The sensor adds noise that is the same at every level. It is greatest in the channel that the light is poorest in.
pub(super) const GRAIN: usize = 1;
/// A sticker has a shade of its own, the logarithm of a factor on all three channels.
pub(super) const SHADE: usize = 2;
/// Each face has a white balance of its own, the logarithm of a gain on each channel.
pub(super) const BALANCE: usize = 3;

/// The column and row of a reading, from the centre of its face.
pub(super) fn offset(reading: usize) -> [f32; 2] {
    [reading % 3, reading % 9 / 3].map(|index| index as f32 - 1.0)
}

/// How a reading differs from the plain sticker.
pub(super) struct Residual {
    /// The factor on the predicted colour that fits best.
    pub shade: f32,
    /// The squares of what is left, and of the shade's logarithm, each in units of its noise.
    pub hue_error: f32,
    pub shade_error: f32,
}

/// The logarithm near 1, and bounded towards 0.
pub(super) fn soft_log(ratio: f32) -> f32 {
    2.0 * (ratio - 1.0) / (ratio + 1.0)
}

/// Student's distribution. An `error` is the square of a distance, in units of the noise.
pub(super) struct Tail {
    freedom: f32,
    dimensions: f32,
}

impl Tail {
    fn cost(&self, error: f32) -> f32 {
        (self.freedom + self.dimensions) / 2.0 * (1.0 + error / self.freedom).ln()
    }

    /// The weight that makes least squares minimise the cost.
    pub fn weight(&self, error: f32) -> f32 {
        (self.freedom + self.dimensions) / (self.freedom + error)
    }
}

/// A model and one reading, with what the costs of all colours share worked out once.
pub(super) struct Judge<'a> {
    model: &'a Model,
    sample: &'a Sample,
    ceiling: Rgb,
    /// The colour of the light itself, as the palest sticker shows it.
    white: Rgb,
    /// The light on this sticker.
    pub light: Rgb,
    /// One over the variance of each channel.
    pub precision: Rgb,
    /// The cost of a plain sticker that is just as predicted, if shades did not vary.
    pub exact: f32,
    stray: f32,
}

impl Model {
    /// These colours in even light, with noise enough for anything.
    pub fn guess(colours: [Rgb; 6]) -> Model {
        let (lights, places, slopes) = ([[1.0; 3]; 6], [1.0; 9], [[0.0; 2]; 6]);
        Model { colours, lights, places, slopes, black: [0.0; 3], noise: [0.15, 0.02, 0.3, 0.1] }
    }

    /// The gains of the light on one sticker.
    pub fn light(&self, reading: usize) -> Rgb {
        let ([column, row], [across, down]) = (offset(reading), self.slopes[reading / 9]);
        let gain = self.places[reading % 9] * (1.0 + column * across) * (1.0 + row * down);
        self.lights[reading / 9].map(|light| gain * light)
    }

    /// A judge for each reading that is not missing.
    pub fn judges<'a>(&'a self, samples: &'a Samples) -> impl Iterator<Item = (usize, &'a Sample, Judge<'a>)> {
        let grain = samples.grain.map(|gain| (gain * self.noise[GRAIN]).powi(2));
        let darkest = |colour: &Rgb| colour[0].min(colour[1]).min(colour[2]);
        let palest = self.colours.into_iter().max_by(|a, b| darkest(a).total_cmp(&darkest(b))).expect("there are six");
        let white = palest.map(|value| value.max(PALEST));
        samples.present().map(move |(reading, sample)| {
            let variance: Rgb = array::from_fn(|k| self.noise[HUE].powi(2) * sample.unit[k] + grain[k]);
            let judge = Judge {
                model: self,
                sample,
                ceiling: samples.ceiling,
                white,
                light: self.light(reading),
                precision: variance.map(f32::recip),
                exact: narrowness(sample, variance) - SATURATED * (3.0 - sample.freedom()),
                stray: if reading % 9 == 4 { STRAY_CENTRE } else { STRAY },
            };
            (reading, sample, judge)
        })
    }

    pub fn costs(&self, samples: &Samples) -> Costs {
        let mut costs = [[0.0; 6]; 54];
        for (reading, _, judge) in self.judges(samples) {
            costs[reading] = array::from_fn(|colour| {
                let (_, plain, other) = judge.accounts(colour);
                plain.min(other)
            });
        }
        costs
    }
}

/// The cost at the peak of a bell with these variances in the channels that are not saturated.
fn narrowness(sample: &Sample, variance: Rgb) -> f32 {
    let share: Rgb = array::from_fn(|k| variance[k] / (RANGE * RANGE * sample.unit[k]));
    // One logarithm does for most readings.
    if sample.headroom == [1.0; 3] {
        return (share[0] * share[1] * share[2]).ln() / 2.0;
    }
    sum(|k| sample.headroom[k] * share[k].ln()) / 2.0
}

impl Judge<'_> {
    /// What a sticker of this colour adds to the black level.
    pub fn predict(&self, colour: usize) -> Rgb {
        array::from_fn(|k| self.model.colours[colour][k] * self.light[k])
    }

    /// The residual of the reading, its cost as the plain sticker, and its least cost as anything else.
    pub fn accounts(&self, colour: usize) -> (Residual, f32, f32) {
        let (sample, predicted) = (self.sample, self.predict(colour));
        let residual = self.residual(predicted);
        // The shade widens the bell along the line from black to the colour.
        let along = sum(|k| sample.headroom[k] * self.precision[k] * predicted[k].powi(2));
        let plain = self.exact
            + (1.0 + self.model.noise[SHADE].powi(2) * along).ln() / 2.0
            + HUE_TAIL.cost(residual.hue_error)
            + SHADE_TAIL.cost(residual.shade_error);
        // Glare is slow to price. It cannot matter where the plain account is far better, and it never darkens.
        let lit: Rgb = array::from_fn(|k| predicted[k] + self.model.black[k]);
        let darkens = (0..3).any(|k| sample.headroom[k] > 0.5 && sample.value[k] < 0.6 * lit[k] - 0.05);
        let other = if darkens || plain < self.exact + PLAINLY { self.stray } else { self.glared(lit).min(self.stray) };
        (residual, plain, other)
    }

    fn residual(&self, predicted: Rgb) -> Residual {
        let (sample, black, spread) = (self.sample, self.model.black, self.model.noise[SHADE]);
        let shaded = |shade: f32| array::from_fn(|k| black[k] + shade * predicted[k]);
        let (mut shade, mut shade_error) = (1.0, 0.0);
        // Which channels are past saturation, and how firmly the shade is held to 1, depend on the shade itself.
        for _ in 0..3 {
            let hold = SHADE_TAIL.weight(shade_error) / spread.powi(2);
            let weights = sample.weights(self.precision, shaded(shade));
            let seen = sum(|k| weights[k] * predicted[k] * (sample.value[k] - black[k]));
            shade = ((seen + hold) / (sum(|k| weights[k] * predicted[k].powi(2)) + hold)).max(0.0);
            shade_error = (soft_log(shade) / spread).powi(2);
        }
        Residual { shade, hue_error: sample.error(self.precision, shaded(shade)), shade_error }
    }

    /// Glare adds the light's own colour: to the readings of a linear sensor, and to about the squares of a camera's. On
    /// part of a sticker, it blends the reading with the ceiling.
    fn glared(&self, lit: Rgb) -> f32 {
        let sample = self.sample;
        let blur = (self.model.noise[SHADE] / 4.0).powi(2) + GLARE_NOISE.powi(2);
        let variance: Rgb = array::from_fn(|k| self.precision[k].recip() + blur * sample.unit[k]);
        let precision = variance.map(f32::recip);
        // The amount of `direction` that takes `from` nearest to `to`. A saturated channel only asks for enough.
        let amount = |from: Rgb, to: Rgb, direction: Rgb, precision: Rgb| {
            let mut amount = f32::MAX;
            for _ in 0..3 {
                let weights: Rgb = array::from_fn(|k| {
                    let is_past = from[k] + amount * direction[k] > to[k];
                    precision[k] * direction[k] * if is_past { sample.headroom[k] + 1e-4 } else { 1.0 }
                });
                amount = sum(|k| weights[k] * (to[k] - from[k])) / (sum(|k| weights[k] * direction[k]) + 1e-9);
            }
            amount.max(0.0)
        };
        let along = |direction: Rgb| {
            let amount = amount(lit, sample.value, direction, precision);
            sample.error(precision, array::from_fn(|k| lit[k] + amount * direction[k]))
        };
        let lamp: Rgb = array::from_fn(|k| self.light[k] * self.white[k]);
        let squared = |colour: Rgb| colour.map(|value| value * value);
        let (from, to, direction) = (squared(lit), squared(sample.value), squared(lamp));
        let added = amount(from, to, direction, array::from_fn(|k| precision[k] / (to[k] + 0.01)));
        let in_squares = sample.error(precision, array::from_fn(|k| (from[k] + added * direction[k]).sqrt()));
        let blended = HUE_TAIL.cost(along(array::from_fn(|k| (self.ceiling[k] - lit[k]).max(0.0)))) + PARTLY_GLARED;
        // The amount of glare takes one of the channels that are not saturated, and the bell lies across the others.
        let freedom = sample.freedom();
        let across = (freedom - 1.0).max(0.0);
        GLARE + narrowness(sample, variance) * across / freedom.max(1.0) - SATURATED * (2.0 - across)
            + HUE_TAIL.cost(in_squares.min(along(lamp))).min(blended)
    }
}
