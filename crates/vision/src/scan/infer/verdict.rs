//! From the candidates to what the user is told.

use std::array;

use itertools::Itertools;
use quarterturn_cube::{Colour, Face, Facelet, Layout, ReadError, Slot, Stickers, Symmetry, read};

use super::arrange::Arrangement;
use super::odds::Odds;
use super::{Findings, NO_CUBE, Question};
use crate::scan::{Doubt, Note, Scan, ScanError, ScanOptions};

/// A cube, or a sticker, is given as certain from this probability.
const SURE: f32 = 0.99;
/// A view with this many stickers that fit no colour shows something else than a face.
const MOST_MISFITS: u32 = 5;
/// A cube that needs more misfits than this in all was forced on the readings: a whole colour may have been explained away.
const MOST_MISFITS_IN_ALL: u32 = 6;

/// The first rotation that brings these colours, where given, to the top and the front.
fn grip(centres: [u8; 6], up: Option<Colour>, front: Option<Colour>) -> Option<Symmetry> {
    let brings = |rotation: Symmetry, face: Face, colour: Option<Colour>| {
        colour.is_none_or(|colour| centres[rotation.inverse().face(face).index()] == colour as u8)
    };
    Symmetry::rotations().find(|&rotation| brings(rotation, Face::U, up) && brings(rotation, Face::F, front))
}

pub(super) fn conclude(question: &Question, findings: &Findings, options: &ScanOptions) -> Result<Scan, ScanError> {
    let Some(best) = findings.candidates.first().filter(|_| findings.strain() < NO_CUBE) else {
        return Ok(no_cube(findings));
    };
    let (frame, mut notes) = (best.account.frame, Vec::new());
    let rotation = match (options.up, options.front) {
        (None, None) if frame.arrangement.is_in_order() => Symmetry::IDENTITY,
        (None, None) => grip(frame.colours, Some(Colour::White), Some(Colour::Green)).unwrap_or(Symmetry::IDENTITY),
        (Some(up), Some(front)) => grip(frame.colours, Some(up), Some(front)).ok_or(ScanError::Grip { up, front })?,
        (up, front) => grip(frame.colours, up, front).expect("one colour can be brought anywhere"),
    };
    let odds = Odds::new(question, findings, rotation);
    let Odds { ref held, probability, confidence, .. } = odds;

    let costs = best.fit.costs(&question.samples);
    let is_overruled = |facelet: &Facelet| {
        let reading = held.readings[facelet.index()];
        let own = costs[reading][usize::from(best.fit.labels[reading])];
        best.fit.is_misfit(reading) || costs[reading].iter().any(|&other| other < own)
    };
    let overruled = Facelet::ALL.into_iter().filter(is_overruled).collect_vec();
    let mut doubtful = Facelet::ALL.into_iter().filter(|facelet| confidence[facelet.index()] < SURE).collect_vec();
    let unlike_a_face = (0..6).find(|view| (best.fit.misfits >> (9 * view) & 0x1ff).count_ones() >= MOST_MISFITS);
    if unlike_a_face.is_none() && best.fit.misfits.count_ones() > MOST_MISFITS_IN_ALL {
        return Ok(no_cube(findings));
    }
    let letters: String = held.colours.iter().map(|colour| colour.letter()).collect();
    let verdict = match (unlike_a_face, read(&letters, Some(Layout::URFDLB))) {
        (Some(view), _) => {
            doubtful = Facelet::ALL.into_iter().filter(|at| held.readings[at.index()] / 9 == view).collect();
            Err(Doubt::Face(doubtful[0].face()))
        }
        _ if probability < SURE && question.blind && (options.up.is_none() || options.front.is_none()) => {
            Err(Doubt::Centres)
        }
        _ if probability < SURE => {
            if doubtful.is_empty() {
                let least = confidence.into_iter().fold(1.0, f32::min);
                doubtful =
                    Facelet::ALL.into_iter().filter(|at| 1.0 - confidence[at.index()] >= (1.0 - least) / 2.0).collect();
            }
            Err(if odds.is_arrangement_in_doubt() { Doubt::Arrangement } else { Doubt::Stickers(doubtful.clone()) })
        }
        (_, Ok(reading)) => {
            doubtful.clear();
            notes.extend(reading.remarks.into_iter().map(Note::Colours));
            Ok(reading.cube)
        }
        (_, Err(error)) => {
            if let ReadError::Impossible(diagnosis) = &error {
                doubtful = diagnosis.net.iter().flat_map(|net| net.marked.clone()).collect();
            }
            Err(Doubt::Misassembled { error, blind: question.blind })
        }
    };

    let palette = held.palette();
    if !frame.arrangement.is_in_order() {
        notes.push(Note::Reordered);
    } else if frame.arrangement != Arrangement::AS_GIVEN {
        let turned = Face::ALL.into_iter().filter(|face| frame.arrangement.turns[face.index()] != 0);
        notes.push(Note::Turned(turned.collect()));
    }
    if rotation != Symmetry::IDENTITY || frame.arrangement != Arrangement::AS_GIVEN {
        notes.push(Note::Grip { up: palette.colour(Face::U), front: palette.colour(Face::F) });
    }
    if verdict.is_ok() {
        notes.extend(odds.rests_on_habit().then_some(Note::OtherArrangement));
        notes.extend((!overruled.is_empty()).then_some(Note::Overruled(overruled)));
    }
    let rivals = if verdict.is_err() { odds.rivals() } else { Vec::new() };
    Ok(Scan { verdict, colours: held.colours, confidence, doubtful, rivals, sources: held.readings, notes })
}

/// The colours as they were clustered, with the stickers of every piece that no cube has marked.
fn no_cube(findings: &Findings) -> Scan {
    let labels = findings.free.labels;
    let face_of = |label| Face::ALL.into_iter().find(|face| labels[face.centre().index()] == label);
    let stickers = Stickers(labels.map(|label| face_of(label).expect("each colour has a centre")));
    let unreal = Slot::all().filter(|&slot| match slot {
        Slot::Corner(corner) => stickers.corner(corner).is_none(),
        Slot::Edge(edge) => stickers.edge(edge).is_none(),
    });
    Scan {
        verdict: Err(Doubt::NoCube),
        colours: labels.map(|label| Colour::ALL[usize::from(label)]),
        confidence: [0.0; 54],
        doubtful: unreal.flat_map(|slot| slot.facelets()).sorted().collect(),
        rivals: Vec::new(),
        sources: array::from_fn(|place| place),
        notes: Vec::new(),
    }
}
