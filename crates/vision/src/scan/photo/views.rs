//! A set of photos, from their files' bytes to a scan.

use std::num::NonZero;
use std::{array, thread};

use itertools::Itertools;

use super::grid::Grid;
use super::{Boxes, Photo, Sighting, sample};
use crate::scan::colour::Rgb;
use crate::scan::infer::{Order, infer};
use crate::scan::{Doubt, PhotoProblem, Scan, ScanError, ScanOptions, turned_place};
use crate::threads::on_threads;

/// The most photos that are decoded at once, which bounds the memory.
const MOST_THREADS: usize = 3;
/// Two photos whose stickers all agree within this, of 255, may be of one face.
const SAME_COLOUR: f32 = 40.0;

/// Photos of one cube, and where each sticker is in them.
#[derive(Clone, Debug)]
pub struct Views {
    names: Vec<String>,
    pub(super) photos: Vec<Photo>,
    /// For each reading, its photo and its cell there.
    pub(super) cells: [Option<(usize, Grid)>; 54],
    readings: [Option<Rgb>; 54],
    /// What the search found in each photo. Sample boxes need no search.
    sightings: Vec<Sighting>,
}

impl Views {
    /// Decodes JPEG or PNG files, each given with the name that errors are to use. Without `boxes` there must be six, in
    /// any order and any way up, and the face is found in each.
    pub fn new<B: AsRef<[u8]> + Sync>(files: &[(String, B)], boxes: Option<&Boxes>) -> Result<Views, ScanError> {
        let needed = boxes.map_or(6, Boxes::photos);
        if files.len() != needed {
            return Err(ScanError::PhotoCount { found: files.len(), needed });
        }
        let fault = |photo: usize, problem| ScanError::Photo { name: files[photo].0.clone(), problem };
        let look = |(_, bytes): &(String, B)| {
            let photo = Photo::decode(bytes.as_ref())?;
            let sighting = boxes.is_none().then(|| photo.find_face().ok_or(PhotoProblem::NoFace)).transpose()?;
            Ok((photo, sighting))
        };
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
        let looked = on_threads(files.chunks(needed.div_ceil(threads)), |share| share.iter().map(look).collect_vec());
        let looked =
            looked.into_iter().flatten().enumerate().map(|(photo, it)| it.map_err(|problem| fault(photo, problem)));
        let (photos, sightings): (Vec<Photo>, Vec<_>) = looked.collect::<Result<_, _>>()?;
        let sightings: Vec<Sighting> = sightings.into_iter().flatten().collect();

        let (mut cells, mut readings) = ([None; 54], [None; 54]);
        for (place, (cell, reading)) in cells.iter_mut().zip(&mut readings).enumerate() {
            if let Some(sighting) = sightings.get(place / 9) {
                *cell = Some((place / 9, sighting.grid.sticker(place % 9)));
                *reading = Some(sighting.colours[place % 9]);
            } else if let Some(it) = boxes.and_then(|boxes| boxes.0[place]) {
                let grid =
                    it.cell(&photos[it.photo]).ok_or_else(|| fault(it.photo, PhotoProblem::BoxOutside(it.number)))?;
                *cell = Some((it.photo, grid));
                *reading = Some(sample::colour(&photos[it.photo].pixels, &grid, place % 9 == 4));
            }
        }
        Ok(Views { names: files.iter().map(|(name, _)| name.clone()).collect(), photos, cells, readings, sightings })
    }

    /// The likeliest cube.
    pub fn scan(&self, options: &ScanOptions) -> Result<Scan, ScanError> {
        let scan = infer(&self.readings, if self.sightings.is_empty() { Order::Fixed } else { Order::Loose }, options)?;
        match scan.verdict {
            Err(Doubt::NoCube | Doubt::Face(_)) => self.culprit(&scan).map_or(Ok(scan), Err),
            _ => Ok(scan),
        }
    }

    /// The photo to blame for a scan that is no cube, if one stands out.
    fn culprit(&self, scan: &Scan) -> Option<ScanError> {
        let alike = |a: Rgb, b: Rgb| (0..3).all(|channel| (a[channel] - b[channel]).abs() < SAME_COLOUR);
        let same_face = |((_, a), (_, b)): &((usize, &Sighting), (usize, &Sighting))| {
            let turned = |colours: &[Rgb; 9]| Some(array::from_fn(|place| colours[turned_place(place)]));
            let mut turns = std::iter::successors(Some(b.colours), turned).take(4);
            turns.any(|colours| colours.into_iter().zip(a.colours).all(|(one, other)| alike(one, other)))
        };
        let suspect = match scan.verdict {
            Err(Doubt::Face(face)) => Some(scan.sources[face.centre().index()] / 9),
            _ => None,
        };
        let is_faint = |&photo: &usize| self.sightings.get(photo).is_some_and(|sighting| !sighting.clear);
        match suspect.into_iter().chain(0..6).find(is_faint) {
            Some(photo) => Some(ScanError::Photo { name: self.names[photo].clone(), problem: PhotoProblem::NoFace }),
            None => {
                let ((a, _), (b, _)) = self.sightings.iter().enumerate().tuple_combinations().find(same_face)?;
                Some(ScanError::SameFace(self.names[a].clone(), self.names[b].clone()))
            }
        }
    }
}
