//! Why a method file is refused.

use quarterturn_cube::ReadError;

use crate::limits::*;
use crate::schema::FORMAT;

/// A fault of a method file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The message is the description.
pub enum MethodError {
    #[error("{0}")]
    Syntax(String),
    #[error("the file is larger than {MAX_FILE_BYTES} bytes")]
    FileTooLarge,
    #[error("the file must start with the line `format = {FORMAT}`")]
    NoFormat,
    #[error("the file is in format {0}, and this version of Quarterturn reads format {FORMAT}")]
    Format(u32),
    #[error("a method has 1 to {MAX_STAGES} stages")]
    StageCount,
    #[error("stage \"{stage}\": {problem}")]
    Stage { stage: String, problem: StageProblem },
    #[error("the stages leave the cube unsolved: none has {0} among its `solved` pieces")]
    Unfinished(String),
}

/// A fault of one stage of a method file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The message is the description.
pub enum StageProblem {
    #[error("`from` names {0:?}, which is not a built-in method")]
    UnknownMethod(String),
    #[error("{method} has no stage of this name; it has: {}", stages.join("; "))]
    UnknownStage { method: &'static str, stages: Vec<String> },
    #[error("{0:?} is not a piece; write face letters such as UF or URF, or `edges`, `corners` or `centres`")]
    UnknownPiece(String),
    #[error("it has no goal; give `solved`, `placed` or `oriented`")]
    NoGoal,
    #[error("give either `moves` for a search, or `algorithms` and their `set-up`")]
    MovesOrAlgorithms,
    #[error("`{key}` takes {takes}, not {given:?}")]
    Layers { key: &'static str, takes: &'static str, given: String },
    #[error("`oriented` and `up-to` need mode \"all\", and so does a stage that follows one with `up-to`")]
    NeedsModeAll,
    #[error("the last stage cannot have `up-to`")]
    LooseEnd,
    #[error("mode \"each\" takes at most {MAX_UNORDERED_PARTS} parts, and mode \"order\" one for each piece")]
    TooManyParts,
    #[error("it has more than {MAX_ALGORITHMS} algorithms, counting copies")]
    TooManyAlgorithms,
    #[error("algorithm \"{algorithm}\": {error}")]
    Unreadable { algorithm: String, error: Box<ReadError> },
    #[error("algorithm \"{0}\" must have 1 to {MAX_ALGORITHM_TURNS} turns")]
    AlgorithmLength(String),
    #[error(
        "algorithm \"{algorithm}\" moves {pieces}, which earlier stages made; check its moves, or, in mode \"all\", \
         give it `disturbs = true` if using it again mends that"
    )]
    Breaks { algorithm: String, pieces: String },
    #[error("it has too many states to tabulate; split it into smaller stages, or give it fewer moves")]
    TooLarge,
    #[error("it cannot solve the case with {case}; a cube in that case is {stickers}")]
    Uncovered { case: String, stickers: String },
}
