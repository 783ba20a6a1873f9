//! The fields that requests and answers are made of, as the table of routes describes them.

use quarterturn::Colour;

pub struct Field {
    pub name: &'static str,
    pub kind: Kind,
    pub help: &'static str,
    pub is_required: bool,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Flag,
    Count,
    Number,
    Text,
    Choice(fn() -> Vec<&'static str>),
    List(&'static Kind),
    Object(&'static [Field]),
}

pub const fn optional(name: &'static str, kind: Kind, help: &'static str) -> Field {
    Field { name, kind, help, is_required: false }
}

pub const fn required(name: &'static str, kind: Kind, help: &'static str) -> Field {
    Field { name, kind, help, is_required: true }
}

pub const TEXTS: Kind = Kind::List(&Kind::Text);
pub const INDICES: Kind = Kind::List(&Kind::Count);

pub const SIZE: Field = optional("size", Kind::Count, "2 or 3 layers; stickers give it by their number");
pub const CENTRES: Field = optional("centres", Kind::Text, "How the centres of a picture cube are turned");
pub const SEED: Field = optional("seed", Kind::Count, "The same seed gives the same cubes");
pub const STREAM: Field =
    optional("stream", Kind::Flag, "Answer with lines of JSON: news of the work, and then the result");
pub const STATE: Field = required("cube", Kind::Text, "The stickers as face letters, in URFDLB order");
pub const COLOURS: Field =
    required("colours", Kind::Text, "The stickers as held, as WRGYOB or ?, in URFDLB order. Indices count in this");
pub const REMARKS: Field = optional("remarks", TEXTS, "Choices made in reading the cube");
pub const TWIZZLE: Field = required("twizzle", Kind::Text, "The address at which Twizzle plays these moves");
pub const FAULTS: Field = optional("faults", TEXTS, "Everything that is wrong with the stickers");
pub const SUSPECTS: Field = optional("suspects", INDICES, "The stickers to look at");

pub const CUBE: &[Field] = &[
    required("cube", Kind::Text, "A scramble or a state, in any form"),
    optional("layout", Kind::Text, "The order of the stickers: URFDLB, any other order of the six faces, or net"),
    SIZE,
    CENTRES,
];

pub const TURNS: Field = required(
    "turns",
    Kind::List(&Kind::Object(&[
        required("move", Kind::Text, "In SiGN notation"),
        required("axis", Kind::Choice(|| vec!["x", "y", "z"]), "Through R, U or F"),
        required("layers", INDICES, "Counted from 0 at that face"),
        required("quarters", Kind::Number, "1, -1, 2 or -2, clockwise as seen from that face"),
        required("words", Kind::Text, "The turn as a sentence"),
    ])),
    "The moves one by one",
);

const REPAIR: Kind = Kind::Object(&[
    STATE,
    required("description", Kind::Text, "The change in words"),
    COLOURS,
    required("changes", INDICES, "The stickers that it changes"),
    required("rank", Kind::Count, "1 for the likeliest"),
]);

pub const ERROR: Kind = Kind::Object(&[
    required("code", Kind::Text, "The stable name of this kind of error"),
    required("message", Kind::Text, "One line of plain text"),
    required("repairs", Kind::List(&REPAIR), "The smallest changes that give a solvable cube, best first"),
    FAULTS,
    SUSPECTS,
    optional("advice", Kind::Text, "Whether the text or the cube is to blame"),
    optional("cause", Kind::Choice(|| vec!["entry", "assembly"]), "The same as a word"),
    optional("excerpt", Kind::Text, "The text around a character that cannot be read"),
    optional("pointer", Kind::Count, "The place of that character in the excerpt"),
]);

/// The answer with any other status than 200.
pub const REFUSAL: &[Field] = &[required("error", ERROR, "What is wrong")];

pub const STAGE: Kind = Kind::Object(&[
    required("name", Kind::Text, "The step's heading"),
    required("stage", Kind::Text, "Its stage"),
    required("moves", Kind::Text, "Its moves, from the grip that the step before left"),
    required("explanation", Kind::Text, "What to look for and do"),
]);

const STEP: Kind = Kind::Object(&[
    required("moves", Kind::Text, "As taught, with rotations, wide turns and slices"),
    COLOURS,
    TURNS,
    optional("stage", Kind::Text, "In a lesson, the step's stage"),
    optional("name", Kind::Text, "Its heading"),
    optional("explanation", Kind::Text, "Its words, of which the next three are the parts"),
    optional("introduction", Kind::Text, "The method's opening words"),
    optional("about", Kind::Text, "The stage's opening words"),
    optional("instructions", TEXTS, "What to do and to notice"),
    optional("focus", INDICES, "The stickers in play, before the step's first turn"),
    optional("relevant", INDICES, "Likewise all stickers that matter so far"),
]);

pub const PLAYBACK: Kind = Kind::Object(&[
    SIZE,
    COLOURS,
    required("steps", Kind::List(&STEP), "A lesson's steps, or one step with all moves, each with the cube before it"),
    TWIZZLE,
]);

pub const GOAL_COLOUR: Field = optional("colour", Kind::Text, "The colour that the goal is done on");
pub const SLOT: Field = optional("slot", Kind::Text, "Its slot, corner, edge or axis, in face letters");

pub const NODES: Field = optional("nodes", Kind::Number, "The nodes that a textbook search generated");
pub const BYTES: Field = optional("bytes", Kind::Count, "The memory that it took");

pub const DEPTH: Kind = Kind::Object(&[
    required("depth", Kind::Count, "The length that was tried"),
    NODES,
    optional("stored", Kind::Count, "The positions in the visited set"),
]);

const BAR: Kind = Kind::Object(&[
    required("length", Kind::Count, "A length"),
    required("count", Kind::Count, "The solves that had it"),
]);
const STAGE_MEAN: Kind =
    Kind::Object(&[required("name", Kind::Text, "A stage"), required("mean", Kind::Number, "Its mean length")]);

pub const SUMMARY: Kind = Kind::Object(&[
    required("method", Kind::Text, "As asked for"),
    required("metric", Kind::Text, "What its lengths count"),
    required("solved", Kind::Count, "The cubes that it solved, which the figures are about"),
    required("failed", Kind::Count, "Those on which it reached a limit, or which it cannot take"),
    required("unsuited", Kind::Count, "Those of the failed that it cannot take"),
    required("optimal", Kind::Count, "The solutions that are proven shortest"),
    optional("mean", Kind::Number, "The mean length"),
    optional("median", Kind::Number, "The median length"),
    optional("best", Kind::Count, "The least length"),
    optional("worst", Kind::Count, "The greatest length"),
    optional("mean_seconds", Kind::Number, "The mean time"),
    optional("median_seconds", Kind::Number, "The median time"),
    optional("worst_seconds", Kind::Number, "The longest time"),
    optional("execution_ms", Kind::Number, "With costs: the mean milliseconds that a solution takes to make"),
    optional("lookups", Kind::Number, "Reads of the main pruning table"),
    NODES,
    BYTES,
    required("histogram", Kind::List(&BAR), "How often each length came"),
    required("stages", Kind::List(&STAGE_MEAN), "The stages of a human method"),
]);

pub const LENGTH: Field =
    optional("length", Kind::Count, "The cubes are scrambles of this many moves, and not uniformly random");

pub const METHOD: Kind = Kind::Object(&[
    required("name", Kind::Text, "What `method` takes"),
    required("kind", Kind::Choice(|| vec!["short", "shortest", "human", "textbook"]), "What it is for"),
    required("about", Kind::Text, "One line on what it is"),
    required("metrics", TEXTS, "The metrics that it takes"),
    required("sizes", INDICES, "The sizes that it solves"),
]);

pub const COLOUR: Kind = Kind::Choice(|| Colour::ALL.map(Colour::name).into());
pub const NUMBERS: Kind = Kind::List(&Kind::Number);
