//! Learns the colours, the lights and the noise from labelled readings, by Gauss and Newton's method.

use std::array;

use super::model::{BALANCE, Costs, GRAIN, HUE, HUE_TAIL, Model, SHADE, SHADE_TAIL, offset, soft_log};
use super::samples::Samples;
use super::{Labels, Rgb, names, sum};
use crate::scan::linear::Normal;
use crate::scan::median;

/// How much the logarithm of the light differs between faces, between places on every face, and from one sticker of a
/// face to the next.
const EXPOSURE_SPREAD: f32 = 0.25;
const PLACE_SPREAD: f32 = 0.08;
const SLOPE_SPREAD: f32 = 0.05;
/// How far the black level is from zero.
const BLACK_SPREAD: f32 = 0.02;
/// How firmly a colour is held where it is, which settles channels that are always saturated.
const DAMPING: f32 = 20.0;
/// The least that a colour has in any channel.
const DARKEST: f32 = 0.002;
/// The noise of each kind that is expected before any is seen, and how many observations that belief is worth.
const USUAL_NOISE: [f32; 4] = [0.03, 0.015, 0.07, 0.06];
const NOISE_BELIEF: [f32; 4] = [4.0, 2.0, 6.0, 3.0];
/// The balance of a face is two numbers, and those of one face only say what the colours are.
const BALANCE_FREEDOM: f32 = 10.0;
/// The share of the readings' freedom that the unknowns leave to the noise.
const FREEDOM_LEFT: f32 = 0.8;
/// The unknowns: three channels of each colour, and from these places on, the logarithms of three gains of each light,
/// three channels of black, the logarithm of each place's gain, and two slopes of each light.
const LIGHTS: usize = 18;
const BLACK: usize = LIGHTS + 18;
const PLACES: usize = BLACK + 3;
const SLOPES: usize = PLACES + 9;
const UNKNOWNS: usize = SLOPES + 12;

/// A model, the labels that it was fitted to, and the cost of the readings under both.
#[derive(Clone)]
pub(in crate::scan) struct Fit {
    pub(super) model: Model,
    pub labels: Labels,
    pub cost: f32,
    /// A bit for each reading that does not look like a plain sticker of its colour.
    pub misfits: u64,
}

/// The inverse of the covariance of a light's logarithms.
fn light_precision(balance: f32, row: usize, column: usize) -> f32 {
    let shared = EXPOSURE_SPREAD.powi(2) / (balance.powi(2) + 3.0 * EXPOSURE_SPREAD.powi(2));
    (f32::from(row == column) - shared) / balance.powi(2)
}

impl Fit {
    /// `model` as it is, judged on these labels.
    pub(super) fn new(model: Model, samples: &Samples, labels: Labels) -> Fit {
        let (mut cost, mut misfits) = (0.0, 0);
        for (reading, _, judge) in model.judges(samples) {
            let (_, plain, other) = judge.accounts(labels[reading].into());
            cost += plain.min(other);
            misfits |= u64::from(other < plain) << reading;
            // The unknowns take up their share of the noise, so it is wider than it looks.
            cost -= (1.0 - FREEDOM_LEFT) * judge.exact;
        }
        for light in model.lights.map(|light| light.map(f32::ln)) {
            cost += sum(|row| {
                sum(|column| light[row] * light_precision(model.noise[BALANCE], row, column) * light[column])
            }) / 2.0;
        }
        cost += model.places.iter().map(|gain| (gain.ln() / PLACE_SPREAD).powi(2)).sum::<f32>() / 2.0;
        cost += sum(|k| (model.black[k] / BLACK_SPREAD).powi(2)) / 2.0;
        cost += model.slopes.as_flattened().iter().map(|slope| (slope / SLOPE_SPREAD).powi(2)).sum::<f32>() / 2.0;
        cost += FREEDOM_LEFT * BALANCE_FREEDOM * (model.noise[BALANCE] / USUAL_NOISE[BALANCE]).ln();
        for (noise, usual, belief) in itertools::izip!(model.noise, USUAL_NOISE, NOISE_BELIEF) {
            let ratio = noise / usual;
            cost += belief * (ratio.ln() + 0.5 / (ratio * ratio));
        }
        Fit { model, labels, cost, misfits }
    }

    /// The same model, judged on other labels.
    pub fn relabelled(&self, samples: &Samples, labels: Labels) -> Fit {
        Fit::new(self.model, samples, labels)
    }

    /// The model that suits these labels. It starts out tolerant, so that a reading which now looks like a stray can
    /// still draw its colour and its light towards itself.
    pub fn refined(&self, samples: &Samples) -> Fit {
        let mut model = Model { colours: array::from_fn(|colour| self.recovered(samples, colour)), ..self.model };
        model.noise[HUE] *= 2.0;
        model.noise[GRAIN] *= 2.0;
        (0..4).for_each(|_| model.improve(samples, &self.labels));
        let refined = Fit::new(model, samples, self.labels);
        if refined.cost < self.cost { refined } else { self.clone() }
    }

    /// This colour; or if most of its readings are misfits, as when it has settled on a glared one, their median.
    fn recovered(&self, samples: &Samples, colour: usize) -> Rgb {
        let own = || samples.present().filter(|&(reading, _)| usize::from(self.labels[reading]) == colour);
        if 2 * own().filter(|&(reading, _)| self.is_misfit(reading)).count() <= own().count() {
            return self.model.colours[colour];
        }
        array::from_fn(|k| {
            let unlit =
                own().map(|(reading, sample)| (sample.value[k] - self.model.black[k]) / self.model.light(reading)[k]);
            median(unlit).max(DARKEST)
        })
    }

    /// Whether this reading does not look like a plain sticker of its colour.
    pub fn is_misfit(&self, reading: usize) -> bool {
        self.misfits >> reading & 1 == 1
    }

    /// The same fit with its colours in the order of `Colour::ALL`, by the names that suit them best.
    pub fn named(&self) -> Fit {
        let names = names::of(&self.model.colours);
        let mut colours = self.model.colours;
        (0..6).for_each(|colour| colours[names[colour]] = self.model.colours[colour]);
        let labels = self.labels.map(|label| names[usize::from(label)] as u8);
        Fit { model: Model { colours, ..self.model }, labels, ..*self }
    }

    pub fn costs(&self, samples: &Samples) -> Costs {
        self.model.costs(samples)
    }
}

impl Model {
    /// One step towards the colours, lights and noise that suit these labels.
    pub(super) fn improve(&mut self, samples: &Samples, labels: &Labels) {
        let (mut normal, mut errors, mut freedom) = (Normal::<UNKNOWNS>::EMPTY, [0.0; 4], [0.0; 4]);
        for (reading, sample, judge) in self.judges(samples) {
            let (colour, face) = (usize::from(labels[reading]), reading / 9);
            let (residual, plain, other) = judge.accounts(colour);
            let trust = 1.0 / (1.0 + (plain - other).min(30.0).exp());
            let hue_weight = trust * HUE_TAIL.weight(residual.hue_error);
            let shade_weight = trust * SHADE_TAIL.weight(residual.shade_error);

            // The sticker's own shade is one more unknown. Eliminating it couples the channels.
            let shaded = judge.predict(colour).map(|value| residual.shade * value);
            let miss: Rgb = array::from_fn(|k| sample.value[k] - self.black[k] - shaded[k]);
            let weight = sample.weights(judge.precision, array::from_fn(|k| self.black[k] + shaded[k]));
            let weight = weight.map(|weight| hue_weight * weight);
            let hold = shade_weight / self.noise[SHADE].powi(2);
            let stiffness = sum(|k| weight[k] * shaded[k].powi(2)) + hold;
            let drift = sum(|k| weight[k] * shaded[k] * miss[k]) - hold * soft_log(residual.shade);

            // Each kind of noise has its share of a channel's error, and of the freedom that the shade leaves there.
            for k in 0..3 {
                let taken = weight[k] * shaded[k].powi(2) / stiffness;
                let of_hue = self.noise[HUE].powi(2) * sample.unit[k] * judge.precision[k];
                for (kind, share) in [(HUE, of_hue), (GRAIN, 1.0 - of_hue)] {
                    errors[kind] += share * weight[k] * miss[k].powi(2);
                    freedom[kind] += share * trust * sample.headroom[k] * (1.0 - taken);
                }
            }
            errors[SHADE] += shade_weight * residual.shade_error;
            freedom[SHADE] += trust * (1.0 - hold / stiffness);

            let coupling = shaded.map(|value| value / stiffness);
            let pull: Rgb = array::from_fn(|k| weight[k] * (miss[k] - coupling[k] * drift));
            let joint: [Rgb; 3] = array::from_fn(|k| {
                array::from_fn(|j| weight[k] * (f32::from(j == k) - coupling[k] * weight[j] * shaded[j]))
            });

            // Each of these moves one channel, at this rate. The place's gain and the slopes move all three.
            let light = judge.light;
            let unknowns: [(usize, usize, f32); 9] = array::from_fn(|index| match (index / 3, index % 3) {
                (0, k) => (3 * colour + k, k, residual.shade * light[k]),
                (1, k) => (LIGHTS + 3 * face + k, k, shaded[k]),
                (_, k) => (BLACK + k, k, 1.0),
            });
            for (index, &(row, k, rate)) in unknowns.iter().enumerate() {
                normal.vector[row] += rate * pull[k];
                for &(column, j, other_rate) in &unknowns[..=index] {
                    normal.matrix[row][column] += rate * other_rate * joint[k][j];
                }
            }
            let [across, down] = offset(reading);
            let gains = [(PLACES + reading % 9, 1.0), (SLOPES + 2 * face, across), (SLOPES + 2 * face + 1, down)];
            let with_gain = joint.map(|row| sum(|j| row[j] * shaded[j]));
            for (index, &(row, rate)) in gains.iter().enumerate() {
                normal.vector[row] += rate * sum(|k| shaded[k] * pull[k]);
                for (column, k, other_rate) in unknowns {
                    normal.matrix[row][column] += rate * other_rate * with_gain[k];
                }
                for &(column, other_rate) in &gains[..=index] {
                    normal.matrix[row][column] += rate * other_rate * sum(|k| shaded[k] * with_gain[k]);
                }
            }
        }
        for (index, slope) in self.slopes.as_flattened().iter().enumerate() {
            normal.pull(SLOPES + index, -slope, SLOPE_SPREAD.powi(-2));
        }
        (0..3).for_each(|k| normal.pull(BLACK + k, -self.black[k], BLACK_SPREAD.powi(-2)));
        (0..9).for_each(|place| normal.pull(PLACES + place, -self.places[place].ln(), PLACE_SPREAD.powi(-2)));
        for (index, k) in (0..LIGHTS).map(|unknown| (unknown / 3, unknown % 3)) {
            normal.pull(3 * index + k, 0.0, DAMPING);
            let first = LIGHTS + 3 * index;
            normal.vector[first + k] -=
                sum(|j| light_precision(self.noise[BALANCE], k, j) * self.lights[index][j].ln());
            (0..3).for_each(|j| normal.matrix[first + k][first + j] += light_precision(self.noise[BALANCE], k, j));
        }
        let step = normal.solve().map(|step| step.clamp(-0.5, 0.5));
        for (value, step) in self.colours.as_flattened_mut().iter_mut().zip(&step) {
            *value = (*value + step).max(DARKEST);
        }
        self.lights.as_flattened_mut().iter_mut().zip(&step[LIGHTS..]).for_each(|(gain, step)| *gain *= step.exp());
        self.black.iter_mut().zip(&step[BLACK..]).for_each(|(level, step)| *level += step);
        self.places.iter_mut().zip(&step[PLACES..]).for_each(|(gain, step)| *gain *= step.exp());
        for (slope, step) in self.slopes.as_flattened_mut().iter_mut().zip(&step[SLOPES..]) {
            *slope = (*slope + step).clamp(-0.5, 0.5);
        }
        for light in self.lights.map(|light| light.map(f32::ln)) {
            let exposure = sum(|k| light[k]) / 3.0;
            errors[BALANCE] += sum(|k| ((light[k] - exposure) / self.noise[BALANCE]).powi(2));
        }
        freedom[BALANCE] = BALANCE_FREEDOM;
        self.noise = array::from_fn(|kind| {
            let squares = errors[kind] * self.noise[kind].powi(2) + NOISE_BELIEF[kind] * USUAL_NOISE[kind].powi(2);
            (squares / (FREEDOM_LEFT * freedom[kind] + NOISE_BELIEF[kind])).sqrt()
        });
    }
}
