//! Input that cannot be scanned.

use quarterturn_cube::{Colour, Face, counted};

use super::limits::{MAX_JSON_BYTES, MAX_PHOTO_BYTES};

/// Why there is nothing to scan. A scan that was made but gives no cube has a [`Doubt`](super::Doubt) instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The message is the description.
pub enum ScanError {
    #[error("{name}: {problem}")]
    Photo { name: String, problem: PhotoProblem },
    #[error("this scan needs {}, and got {found}", counted(*needed, "photo"))]
    PhotoCount { found: usize, needed: usize },
    #[error("{0} and {1} show the same face")]
    SameFace(String, String),
    #[error("this is not valid JSON: {0}")]
    Json(String),
    #[error("the text is longer than {MAX_JSON_BYTES} bytes")]
    TooLong,
    #[error("readings are a list of 54 [red, green, blue] in URFDLB order, or an object of them numbered from 1 to 54")]
    NotReadings,
    #[error("a scan has 54 readings, and this has {0}; write null for one that is missing")]
    ReadingCount(usize),
    #[error("a face has 9 readings, and the {} face has {found}", face.name())]
    FaceCount { face: Face, found: usize },
    #[error("the readings or lines {0} and {1} are labelled as the same sticker")]
    SameSticker(usize, usize),
    #[error("reading {0} must be null, or red, green and blue as numbers, none negative, in the same form as the rest")]
    Reading(usize),
    #[error("line {0} must have red, green and blue as numbers, none negative, in the same form as the rest")]
    Line(usize),
    #[error(
        "each reading has {0} numbers, and it is not clear which are red, green and blue; name them r, g and b in a \
         header or as keys, or leave the others out"
    )]
    Channels(usize),
    #[error("the header or the keys must name red, green and blue, and none is called {channel} or {}", &channel[..1])]
    Unnamed { channel: &'static str },
    #[error("both {:?} and {:?} may be {channel}; rename the one that is not", names[0], names[1])]
    NamedTwice { channel: &'static str, names: [String; 2] },
    #[error("only {found} stickers were read, and learning the colours takes {needed}")]
    TooFewReadings { found: usize, needed: usize },
    #[error("sample boxes are a list of 9, for every photo alike, or of 54, in URFDLB order")]
    NotBoxes,
    #[error("box {0} must be null, [x, y, width, height] in pixels, or that followed by a photo's number from 1 to 6")]
    Box(usize),
    #[error("no way of holding this cube has {} on top and {} in front", up.name(), front.name())]
    Grip { up: Colour, front: Colour },
}

/// What is wrong with one photo.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The message is the description.
pub enum PhotoProblem {
    #[error("the file is larger than {} MiB", MAX_PHOTO_BYTES >> 20)]
    TooManyBytes,
    #[error("the picture has {width} x {height} pixels, and the limit is {} million", limit / 1_000_000)]
    TooManyPixels { width: u32, height: u32, limit: u64 },
    #[error("this is not a JPEG or PNG picture; save it as one of those")]
    Format,
    #[error("the picture is damaged: {0}")]
    Damaged(String),
    #[error("found no face of a 3x3x3 cube; show one face, with all nine stickers in view")]
    NoFace,
    #[error("sample box {0} does not lie inside the picture")]
    BoxOutside(usize),
}

impl ScanError {
    /// The stable name of this kind of error, for scripts: `input-too-large` or `unreadable-cube`.
    pub fn code(&self) -> &'static str {
        match self {
            ScanError::Photo { problem, .. } => problem.code(),
            ScanError::TooLong => "input-too-large",
            _ => "unreadable-cube",
        }
    }
}

impl PhotoProblem {
    /// The same as [`ScanError::code`].
    pub fn code(&self) -> &'static str {
        match self {
            PhotoProblem::TooManyBytes | PhotoProblem::TooManyPixels { .. } => "input-too-large",
            _ => "unreadable-cube",
        }
    }
}
