//! The likeliest accounts of a scan under one model of its colours.

use std::array;

use itertools::Itertools;
use quarterturn_cube::constant::Constant;
use quarterturn_cube::{Colour, Face, Facelet, Palette, Pieces, Stickers, Symmetry};

use super::arrange::{self, Arrangement};
use super::{Question, WINDOW, assemble};
use crate::scan::colour::{Costs, Fit, Labels};

/// The cost of one given scheme of colours, other than the usual one.
const UNUSUAL_SCHEME: f32 = 5.5;
/// The search widens by these steps above the cost of giving every reading its nearest colour.
const SLACKS: [f32; 3] = [WINDOW + 10.0, WINDOW + 24.0, WINDOW + 45.0];
/// The most accounts that are listed, and the most frames that are assembled to find them.
pub(super) const MOST_ACCOUNTS: usize = 24;
const MOST_FRAMES: usize = 300;

/// How many of the likeliest ways to colour the centres are tried: with the views as given, and with all arrangements.
const MOST_COLOURINGS: [usize; 2] = [24, 4];

/// Every way to give the six colours to six centres.
static COLOURINGS: Constant<Vec<[u8; 6]>> =
    Constant::new(|| (0..6).permutations(6).map(|colours| array::from_fn(|face| colours[face])).collect());

/// The centres of the usual cube, in each grip.
static USUAL_SCHEME: Constant<Vec<[u8; 6]>> = Constant::new(|| {
    Symmetry::rotations()
        .map(|rotation| Face::ALL.map(|face| Palette::STANDARD.rotated(rotation).colour(face) as u8))
        .collect()
});

/// Everything about a cube but its pieces.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    pub arrangement: Arrangement,
    /// The colour of each face's centre.
    pub colours: [u8; 6],
    /// Its cost before anything is seen.
    pub prior: f32,
}

/// One complete account of the readings.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Account {
    pub frame: Frame,
    pub pieces: Pieces,
}

impl Account {
    pub fn labels(&self) -> Labels {
        let (stickers, mut labels) = (Stickers::from(&self.pieces), [0; 54]);
        for facelet in Facelet::ALL {
            labels[self.frame.arrangement.reading(facelet)] = self.frame.colours[stickers[facelet].index()];
        }
        labels
    }

    pub fn prior(&self) -> f32 {
        self.frame.prior + assemble::prior(&self.pieces)
    }
}

/// The cheapest accounts, best first. Unless `rearrange` is set, the views are taken as they were given.
pub(super) fn explore(question: &Question, fit: &Fit, rearrange: bool) -> Vec<Account> {
    let costs = fit.costs(&question.samples).map(|costs| {
        let least = costs.into_iter().fold(f32::INFINITY, f32::min);
        costs.map(|cost| cost - least)
    });
    let mut found: Vec<(f32, Account)> = Vec::new();
    for slack in SLACKS {
        found.clear();
        let mut limit = slack;
        let frames = frames(question, &costs, &fit.labels, rearrange, limit);
        for (bound, centres, frame) in frames.into_iter().k_smallest_by(MOST_FRAMES, |a, b| a.0.total_cmp(&b.0)) {
            if bound > limit {
                break;
            }
            let stickers =
                Facelet::ALL.map(|facelet| by_face(&costs[frame.arrangement.reading(facelet)], frame.colours));
            let spent = centres + frame.prior;
            let assemblies = assemble::cheapest(&stickers, MOST_ACCOUNTS, limit - spent, WINDOW);
            found.extend(assemblies.into_iter().map(|(cost, pieces)| (spent + cost, Account { frame, pieces })));
            found.sort_by(|a, b| a.0.total_cmp(&b.0));
            found.truncate(MOST_ACCOUNTS);
            limit = found.first().map_or(limit, |best| limit.min(best.0 + WINDOW));
            limit = found.get(MOST_ACCOUNTS - 1).map_or(limit, |last| limit.min(last.0));
        }
        found.retain(|(cost, _)| *cost <= limit);
        if limit < slack {
            break;
        }
    }
    found.into_iter().map(|(_, account)| account).collect()
}

fn by_face(costs: &[f32; 6], colours: [u8; 6]) -> [f32; 6] {
    colours.map(|colour| costs[usize::from(colour)])
}

/// The frames that may cost no more than `limit`, each after a lower bound on its cost and the cost of its centres.
fn frames(question: &Question, costs: &Costs, labels: &Labels, rearrange: bool, limit: f32) -> Vec<(f32, f32, Frame)> {
    let distinct = if rearrange { arrange::distinct_turns(labels) } else { [1; 6] };
    // Views that are not as given may be any way at all, each as likely as another.
    let turned = question.disorder + (distinct.iter().product::<usize>() as f32).ln();
    let reordered = turned + 30f32.ln();
    let agrees = |colours: &[u8; 6], face: Face, told: Option<Colour>| {
        told.is_none_or(|colour| colours[face.index()] == colour as u8)
    };
    let centres = |colours: &[u8; 6]| (0..6).map(|view| costs[9 * view + 4][usize::from(colours[view])]).sum::<f32>();
    let colourings = (COLOURINGS.iter().map(|colours| (centres(colours), colours)))
        .filter(|(cost, colours)| {
            *cost <= limit && agrees(colours, Face::U, question.up) && agrees(colours, Face::F, question.front)
        })
        .sorted_by(|a, b| a.0.total_cmp(&b.0))
        .take(if question.blind { usize::MAX } else { MOST_COLOURINGS[usize::from(rearrange)] })
        .collect_vec();
    let mut frames = Vec::new();
    for views in arrange::orders().take(if rearrange { usize::MAX } else { 1 }) {
        let order = if views == Arrangement::AS_GIVEN.views { 0.0 } else { reordered };
        for &(centres, by_view) in &colourings {
            let colours = views.map(|view| by_view[view]);
            let scheme = if USUAL_SCHEME.contains(&colours) { 0.0 } else { UNUSUAL_SCHEME };
            let spent = order + scheme + centres;
            if spent > limit {
                continue;
            }
            let costs = costs.map(|costs| by_face(&costs, colours));
            for (slots, turns) in arrange::plausible_turns(&costs, views, distinct, limit - spent) {
                let prior = scheme + if turns == [0; 6] { order } else { order.max(turned) };
                let frame = Frame { arrangement: Arrangement { views, turns }, colours, prior };
                frames.push((prior + centres + slots, centres, frame));
            }
        }
    }
    frames
}
