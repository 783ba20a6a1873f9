//! Finds the order of 54 stickers by which reading is legal.
//!
//! A well-scrambled cube is legal in one order only. A nearly solved one can be legal in several, as different cubes;
//! then the colours of the centres and the spacing decide, and if they cannot, the user must.

use std::array;
use std::cmp::Reverse;

use itertools::Itertools;

use super::symbols::{Shape, Written};
use crate::palette::Scheme;
use crate::validity::{Entry, Legal, diagnose};
use crate::{Ambiguity, Cube, Face, Facelet, Form, Layout, Palette, ReadError, Reading, Remark, Stickers};

const USUAL: [Layout; 3] = [Layout::URFDLB, Layout::ULFRBD, Layout::NET];

/// The common case: 54 letters or digits that are a legal cube, with nothing between them or a space after each face.
///
/// In URFDLB order or the given one, and in the usual colours, nothing is allocated.
#[inline]
pub(super) fn read_plain(text: &str, given: Option<Layout>) -> Option<Reading> {
    let text = text.trim_ascii().as_bytes();
    let (bytes, shape): ([u8; 54], _) = match text.try_into() {
        Ok(bytes) => (bytes, Shape::Open),
        Err(_) if text.len() == 59 && (1..6).all(|face| text[10 * face - 1] == b' ') => {
            (array::from_fn(|place| text[place + place / 9]), Shape::FaceByFace)
        }
        Err(_) => return None,
    };
    let mut ordered = bytes;
    for (facelet, byte) in given.iter().flat_map(|layout| layout.facelets()).zip(bytes) {
        ordered[facelet.index()] = byte;
    }
    if let Some((cube, palette)) = in_usual_colours(&ordered) {
        return Some(Reading {
            cube,
            form: Form::Stickers(given.unwrap_or(Layout::URFDLB)),
            palette,
            remarks: Vec::new(),
        });
    }
    let entry = bytes.iter().all(u8::is_ascii_alphanumeric).then(|| Entry::typed(bytes.map(char::from).into()))?;
    let candidates = likely_layouts(&entry, given).into_iter().filter_map(|layout| Candidate::new(&entry, layout));
    let legal = candidates.collect_vec();
    legal.iter().any(Candidate::is_credible).then(|| decide(legal, &entry, shape, given.is_some()).ok())?
}

#[inline]
fn in_usual_colours(bytes: &[u8; 54]) -> Option<(Cube, Palette)> {
    let centres = Face::ALL.map(|face| bytes[face.centre().index()]);
    let palette = if centres == *b"URFDLB" { Palette::STANDARD } else { Palette::new(centres.map(char::from)) };
    if palette.scheme() != Scheme::Usual {
        return None;
    }
    let mut faces = [None; 256];
    Face::ALL.into_iter().for_each(|face| faces[usize::from(centres[face.index()])] = Some(face));
    let mut stickers = Stickers::SOLVED;
    for (sticker, &byte) in stickers.0.iter_mut().zip(bytes) {
        *sticker = faces[usize::from(byte)]?;
    }
    Some((stickers.cube()?, palette))
}

fn likely_layouts(entry: &Entry, fixed: Option<Layout>) -> Vec<Layout> {
    let unusual = || spelled(entry).filter(|layout| !USUAL.contains(layout));
    fixed.map_or_else(|| USUAL.into_iter().chain(unusual()).collect(), |layout| vec![layout])
}

/// One legal way to read the stickers.
struct Candidate {
    layout: Layout,
    legal: Legal,
    palette: Palette,
    /// A facelet that another legal completion fills differently.
    open: Option<Facelet>,
}

impl Candidate {
    fn new(entry: &Entry, layout: Layout) -> Option<Candidate> {
        let mut completions = entry.completions(layout).into_iter();
        let legal = completions.next()?;
        let open = completions.next().and_then(|other| legal.differences(&other.draft()).next());
        Some(Candidate { layout, legal, palette: entry.palette(&legal), open })
    }

    fn is_credible(&self) -> bool {
        self.palette.scheme() != Scheme::Unreal
    }

    /// The evidence for this reading, strongest part first.
    fn credit(&self, shape: Shape) -> impl Ord + use<> {
        let scheme = self.palette.scheme();
        (
            self.layout == Layout::URFDLB && scheme >= Scheme::Mirrored,
            scheme,
            Face::ALL.iter().all(|&face| self.palette.symbol(face).to_ascii_uppercase() == face.letter()),
            USUAL.contains(&self.layout),
            shape != Shape::FaceByFace || self.layout != Layout::NET,
            // That a scrambled cube should spell a solved one in another order is the greater coincidence.
            self.legal.cube.is_solved(),
        )
    }
}

pub(super) fn read_stickers(written: &Written, given: Option<Layout>) -> Result<Reading, ReadError> {
    let (entry, shape) = (&written.entry, written.shape);
    let fixed = given.or(if let Shape::Fixed(layout) = shape { Some(layout) } else { None });
    let layouts = likely_layouts(entry, fixed);
    if let Some(centre) = layouts.iter().find_map(|&layout| entry.undecidable_centre(layout)) {
        return Err(Ambiguity::Unknown(centre).into());
    }
    let mut legal = layouts.iter().filter_map(|&layout| Candidate::new(entry, layout)).collect_vec();
    let doubtful = !legal.iter().any(Candidate::is_credible);
    if legal.is_empty() || doubtful && fixed.is_none() {
        // A small slip in a usual order is likelier than a rare order, or a legal reading in impossible colours.
        let illegal =
            layouts.into_iter().filter(|&layout| legal.iter().all(|other| other.layout != layout)).collect_vec();
        let diagnosis = (illegal.first() == fixed.as_ref().or(USUAL.first())).then(|| diagnose(entry, &illegal));
        let convincing = |palette: Palette| legal.is_empty() || palette.scheme() == Scheme::Usual;
        let repaired =
            diagnosis.as_ref().and_then(|found| found.repairs.first()).is_some_and(|best| convincing(best.palette));
        if !repaired && fixed.is_none() && entry.unknowns() == 0 && entry.misfit() == 0 {
            let others =
                Face::ALL.into_iter().permutations(6).filter_map(|faces| Layout::of_faces(faces.try_into().ok()?));
            let found = others.filter_map(|layout| Candidate::new(entry, layout));
            legal.extend(found.filter(|other| convincing(other.palette)).collect_vec());
        }
        if let Some(diagnosis) = diagnosis.filter(|_| repaired || legal.is_empty()) {
            return Err(diagnosis.into());
        }
    }
    decide(legal, entry, shape, given.is_some())
}

/// The order that face letters at the centres spell.
///
/// Not so if it is a usual order with two faces exchanged. That may as well be a slip, and is offered as a repair.
fn spelled(entry: &Entry) -> Option<Layout> {
    let centres = Face::ALL.map(|face| Face::from_letter(entry.symbol(face.centre().index())?.to_ascii_uppercase()));
    let layout = Layout::of_faces(centres.into_iter().flatten().collect_array()?)?;
    let moved = |usual: &Layout| usual.facelets().into_iter().zip(layout.facelets()).filter(|(a, b)| a != b).count();
    USUAL[..2].iter().all(|usual| moved(usual) != 18).then_some(layout)
}

fn decide(mut legal: Vec<Candidate>, entry: &Entry, shape: Shape, given: bool) -> Result<Reading, ReadError> {
    let credit = |candidate: &Candidate| candidate.credit(shape);
    legal.sort_by_key(|candidate| Reverse(credit(candidate)));
    let best = &legal[0];
    let rivals = legal.iter().filter(|other| other.legal.cube != best.legal.cube).collect_vec();
    if let Some(facelet) = best.open {
        return Err(Ambiguity::Unknown(facelet).into());
    }
    let tied = rivals.iter().filter(|rival| credit(rival) == credit(best)).map(|rival| rival.layout).collect_vec();
    if !tied.is_empty() {
        return Err(Ambiguity::Layouts([vec![best.layout], tied].concat()).into());
    }
    let scheme = best.palette.scheme();
    let rival = rivals.first().filter(|_| best.layout != Layout::URFDLB || scheme < Scheme::Mirrored);
    let remarks = [
        (!given && (best.layout != Layout::URFDLB || rival.is_some())).then_some(Remark::Layout(best.layout)),
        rival.map(|rival| Remark::AlsoLegal(rival.layout)),
        (scheme == Scheme::Mirrored).then_some(Remark::MirroredColours),
        (scheme == Scheme::Unreal).then_some(Remark::UnusualColours),
        Some(entry.unknowns()).filter(|&count| count > 0).map(Remark::Filled),
    ];
    let remarks = remarks.into_iter().flatten().collect();
    Ok(Reading { cube: best.legal.cube, form: Form::Stickers(best.layout), palette: best.palette, remarks })
}
