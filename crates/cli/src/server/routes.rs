//! The API as a table. Requests are checked against it, and the OpenAPI document is made from it.

use hyper::Method;
use quarterturn::named::{NamedOption, OPTIONS};
use quarterturn::{Format, PictureFormat, View};

use super::fields::{
    BYTES, CENTRES, COLOUR, COLOURS, CUBE, DEPTH, ERROR, FAULTS, Field, GOAL_COLOUR, INDICES, Kind, LENGTH, METHOD,
    NODES, NUMBERS, PLAYBACK, REMARKS, SEED, SIZE, SLOT, STAGE, STATE, STREAM, SUMMARY, SUSPECTS, TEXTS, TURNS,
    TWIZZLE, optional, required,
};
use super::jobs::Call;
use super::reply::Outcome;
use super::{handlers, scanning};

pub struct Route {
    /// Its path, after `api/`.
    pub name: &'static str,
    pub summary: &'static str,
    /// The fields of its request, in groups. Without any it is a GET.
    pub takes: &'static [&'static [Field]],
    /// Whether it also takes the options of a solve.
    pub takes_options: bool,
    /// The fields of its answer. Without any the answer is a file.
    pub gives: &'static [Field],
    pub max_bytes: usize,
    /// Whether it can take long whatever its options are.
    pub is_open_ended: bool,
    pub handler: fn(&Call) -> Outcome,
}

impl Route {
    const fn new(name: &'static str, summary: &'static str, handler: fn(&Call) -> Outcome) -> Route {
        Route {
            name,
            summary,
            takes: &[],
            takes_options: false,
            gives: &[],
            max_bytes: 1 << 20,
            is_open_ended: false,
            handler,
        }
    }

    pub fn method(&self) -> Method {
        if self.takes.is_empty() { Method::GET } else { Method::POST }
    }

    pub fn fields(&self) -> impl Iterator<Item = &'static Field> {
        self.takes.iter().copied().flatten()
    }

    /// The options that it takes, with their names as JSON has them. A field of its own hides an option.
    pub fn options(&self) -> impl Iterator<Item = (String, &'static NamedOption)> {
        let offered =
            OPTIONS.iter().filter(|option| self.takes_options && self.fields().all(|field| field.name != option.name));
        offered.map(|option| (option.name.replace('-', "_"), option))
    }

    pub fn names(&self) -> Vec<String> {
        self.fields().map(|field| field.name.to_owned()).chain(self.options().map(|(name, _)| name)).collect()
    }
}

pub static ROUTES: &[Route] = &[
    Route {
        takes: &[CUBE, &[optional("playback", Kind::Flag, "Add what it takes to animate the solve"), STREAM]],
        takes_options: true,
        gives: &[
            STATE,
            CENTRES,
            required("method", Kind::Text, "As asked for, but optimal for a 2x2x2, a goal or a small set of moves"),
            required("metric", Kind::Text, "As asked for"),
            required("solution", Kind::Text, "The moves, for the cube as it is held"),
            required("length", Kind::Count, "Their length in the metric"),
            required("optimal", Kind::Flag, "Whether it is proven that no solution is shorter"),
            optional("lower_bound", Kind::Count, "Otherwise: no solution is shorter than this"),
            required("seconds", Kind::Number, "The time of the search"),
            required("lookups", Kind::Count, "Reads of the main pruning table"),
            optional("execution_ms", Kind::Number, "With costs: the milliseconds that the solution takes to make"),
            optional(
                "solutions",
                TEXTS,
                "The solutions that were asked for, shortest first, or with costs quickest first",
            ),
            optional("goal", Kind::Text, "As asked for"),
            GOAL_COLOUR,
            SLOT,
            optional("places", Kind::List(&Kind::Object(&[GOAL_COLOUR, SLOT])), "The same two for each of `solutions`"),
            optional("stages", Kind::List(&STAGE), "The steps of a human method"),
            NODES,
            BYTES,
            optional("depths", Kind::List(&DEPTH), "A textbook search's work, depth by depth"),
            optional("stopped", Kind::Choice(|| vec!["limit-reached"]), "The search ended before it was done"),
            REMARKS,
            optional("playback", PLAYBACK, "What it takes to animate the solve"),
        ],
        ..Route::new("solve", "Solve a cube", handlers::solve)
    },
    Route {
        takes: &[CUBE, &[optional("explain", Kind::Flag, "Show the three laws of solvability at work")]],
        gives: &[
            required("solvable", Kind::Flag, "Whether the text is a cube that can be solved"),
            Field { is_required: false, ..STATE },
            Field { is_required: false, ..COLOURS },
            SIZE,
            CENTRES,
            optional("layout", Kind::Text, "The order that the stickers were read in"),
            optional("solved", Kind::Flag, "Whether it is solved already"),
            optional("read_as", Kind::Text, "The form of the text, in words"),
            optional("explanation", Kind::Text, "The laws at work"),
            REMARKS,
            optional("error", ERROR, "Why it cannot be solved"),
        ],
        ..Route::new("check", "Say whether a cube can be solved, why not, and how to repair it", handlers::check)
    },
    Route {
        takes: &[&[
            required("cube", Kind::Text, "24 or 54 of WRGYOB and ?, in URFDLB order"),
            optional("layout", Kind::Choice(|| vec!["URFDLB"]), "No other is taken"),
        ]],
        gives: &[
            COLOURS,
            required("forced", INDICES, "The stickers that were filled in"),
            required("possible", Kind::Flag, "Whether any solvable cube has the given stickers"),
            FAULTS,
            SUSPECTS,
        ],
        ..Route::new("fill", "Fill in the stickers that the known ones force", handlers::fill)
    },
    Route {
        takes: &[&[
            SIZE,
            SEED,
            optional("goal", Kind::Text, "Leave this goal done, such as f2l"),
            optional("moves", Kind::Text, "Stay within these turns, such as R,U"),
            optional("first_colour", Kind::Text, "The colour of the goal, or any"),
        ]],
        gives: &[required("scramble", Kind::Text, "Moves that make the cube"), STATE, COLOURS],
        ..Route::new("scramble", "Make a uniformly random cube", handlers::scramble)
    },
    Route {
        takes: &[CUBE, &[required("moves", Kind::Text, "Moves in any notation")]],
        gives: &[STATE, COLOURS, required("solved", Kind::Flag, "Whether the moves solve the cube"), TURNS, TWIZZLE],
        ..Route::new("apply", "Make moves on a cube", handlers::apply)
    },
    Route {
        takes: &[CUBE, &[required("as", Kind::Choice(|| Format::ALL.map(Format::name).into()), "The form to write")]],
        gives: &[STATE, required("text", Kind::Text, "The cube in that form")],
        ..Route::new("convert", "Write a cube in another form", handlers::convert)
    },
    Route {
        takes: &[
            CUBE,
            &[
                required(
                    "format",
                    Kind::Choice(|| PictureFormat::ALL.map(PictureFormat::name).into()),
                    "svg and png show the cube, gif plays its solve, and html is a sheet of steps to print",
                ),
                optional("view", Kind::Choice(|| View::ALL.map(View::name).into()), "How svg and png show the cube"),
                optional("letters", Kind::Flag, "Put the initial of its colour on each sticker"),
                optional("moves", Kind::Text, "Show these moves and no solution; svg and png show the cube after them"),
            ],
        ],
        takes_options: true,
        ..Route::new("picture", "Draw a cube or its solve", handlers::picture)
    },
    Route {
        takes: &[&[
            required("readings", Kind::List(&NUMBERS), "54 of [red, green, blue] or null, in URFDLB order"),
            optional("any_order", Kind::Flag, "The faces may well be in any order and any way up, as photos are"),
            optional("up", COLOUR, "The colour of the centre on top; with front, needed when no centre was read"),
            optional("front", COLOUR, "The colour of the centre in front"),
        ]],
        gives: &[
            required("solvable", Kind::Flag, "Whether the scan is surely of one cube, which can be solved"),
            Field { is_required: false, ..STATE },
            COLOURS,
            required("confidence", NUMBERS, "For each sticker, the probability that this is its colour"),
            required("doubtful", INDICES, "The stickers to look at"),
            optional(
                "candidates",
                Kind::List(&Kind::Object(&[STATE, COLOURS, required("probability", Kind::Number, "From 0 to 1")])),
                "With an error, the cubes that it may be, likeliest first",
            ),
            REMARKS,
            optional("error", ERROR, "Why there is no cube"),
        ],
        ..Route::new("scan", "Find the likeliest cube for the colours that were read", scanning::scan)
    },
    Route {
        takes: &[&[required("photo", Kind::Text, "A JPEG or PNG file in base64, or its data: URL")]],
        gives: &[
            required("found", Kind::Flag, "Whether the photo shows what may be a face of a cube"),
            optional("clear", Kind::Flag, "Whether nine separate stickers stand out"),
            optional("corners", Kind::List(&NUMBERS), "Clockwise from the top left, as shares of the width and height"),
            optional("readings", Kind::List(&NUMBERS), "The red, green and blue of the stickers, row by row"),
        ],
        max_bytes: 16 << 20,
        ..Route::new("face", "Find one face of a cube in a photo, and read its colours", scanning::face)
    },
    Route {
        takes: &[&[
            optional("methods", TEXTS, "Their names, each with any options of its own, as in cfop+first-colour=any"),
            optional("count", Kind::Count, "How many cubes to make"),
            SEED,
            LENGTH,
            SIZE,
            STREAM,
        ]],
        takes_options: true,
        is_open_ended: true,
        gives: &[
            required("cubes", Kind::Count, "How many cubes there were"),
            SEED,
            LENGTH,
            required("complete", Kind::Flag, "Whether every method had every cube before the server's time limit"),
            required("methods", Kind::List(&SUMMARY), "The figures of each method"),
        ],
        ..Route::new("compare", "Set methods side by side over random cubes", handlers::compare)
    },
    Route {
        gives: &[
            required("methods", Kind::List(&METHOD), "Every method"),
            required(
                "limits",
                Kind::Object(&[
                    required("seconds", Kind::Number, "The longest search"),
                    required("compare_count", Kind::Count, "The most cubes in a comparison"),
                ]),
                "What this server allows",
            ),
        ],
        ..Route::new("methods", "List the methods, and this server's limits", handlers::methods)
    },
    Route {
        gives: &[required("openapi", Kind::Text, "The version of the specification")],
        ..Route::new("openapi.json", "This document", handlers::openapi)
    },
];
