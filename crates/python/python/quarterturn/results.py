"""What Quarterturn returns. The attributes are the fields of the command's JSON, and one that is absent is `None`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from quarterturn.errors import CubeError


class Result:
    """Named fields. It prints as the command would print it."""

    _text: str

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as plain values, fit for `json.dumps` or a data frame."""
        return {name: _plain(value) for name, value in self._fields().items()}

    def _fields(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __eq__(self, other: object) -> bool:
        """Compare the fields, but for those that measure the work and vary from run to run."""
        if not isinstance(other, Result) or type(other) is not type(self):
            return False
        work = {"seconds": None, "lookups": None}
        return other.to_dict() | work == self.to_dict() | work

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._fields().items())
        return f"{type(self).__name__}({fields})"

    def __str__(self) -> str:
        return getattr(self, "_text", repr(self))


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, Exception):
        return {"message": str(value), **{name: _plain(field) for name, field in vars(value).items()}}
    return value.to_dict() if isinstance(value, Result) else value


class Step(Result):
    """One step of a human method."""

    name: str
    """What it achieves, such as `Cross, white-green edge`."""
    stage: str
    """The stage that it belongs to."""
    moves: str
    """Its moves, which follow on from the step before, rotations included."""
    explanation: str
    """What to look for and to do, in the cube's own colours."""


class Depth(Result):
    """The work of a textbook search at one depth."""

    depth: int
    nodes: int
    stored: int | None = None
    """The positions that it kept, if it keeps any."""


class Place(Result):
    """Where one solution does its goal."""

    colour: str | None = None
    slot: str | None = None


class Solution(Result):
    """A solution that has been replayed on its cube."""

    cube: str
    """The stickers in URFDLB order, relabelled so that the centres read URFDLB."""
    centres: str | None = None
    """Of a picture cube: how its centres are turned."""
    method: str
    metric: str
    solution: str
    """The moves for the cube as it was given, with neighbouring turns merged. It is empty for a solved cube."""
    length: int
    """Their length in the metric."""
    optimal: bool
    """Whether it is proven that no solution is shorter."""
    lower_bound: int | None = None
    """Unless `optimal` is true: no solution is shorter than this."""
    seconds: float
    """The time of the search, without loading or building tables."""
    lookups: int
    """Reads of the main pruning table."""
    execution_ms: float | None = None
    """With `costs=`: the milliseconds that the solution takes to make."""
    solutions: list[str] | None = None
    """With `solutions=`: the list, shortest first, or with `costs=` quickest first."""
    stages: list[Step] | None = None
    """With a human method: the steps of the lesson."""
    goal: str | None = None
    colour: str | None = None
    """With `goal=`: the colour that it is done on, if it has one."""
    slot: str | None = None
    """With `goal=`: the slot, corner, edge or axis that it takes, if it has a choice."""
    places: list[Place] | None = None
    """With `goal=` and `solutions=`: the same for each solution."""
    nodes: int | None = None
    """With a textbook search: the nodes that it generated."""
    bytes: int | None = None
    """With a textbook search: the memory that it took."""
    depths: list[Depth] | None = None
    """With a textbook search: its work at each depth."""
    stopped: str | None = None
    """`limit-reached` if a limit ended the search before it had done all that was asked."""
    remarks: Sequence[str] = ()
    """Choices made in reading the cube."""

    @property
    def moves(self) -> list[str]:
        """The moves of `solution`, one by one, without the brackets around those that a robot makes together."""
        return [move.strip("()") for move in self.solution.split()]

    def __str__(self) -> str:
        return getattr(self, "_text", self.solution)


class Repair(Result):
    """A change that makes an impossible cube solvable."""

    cube: str
    """The stickers afterwards."""
    description: str
    """What to change."""


class Check(Result):
    """Whether a cube can be solved. It is true if so."""

    solvable: bool
    cube: str | None = None
    """The stickers, if it is solvable."""
    centres: str | None = None
    """Of a picture cube: how its centres are turned."""
    layout: str | None = None
    """The order that the stickers were read in."""
    explanation: str | None = None
    """With `explain=True`: the three laws of solvability at work on the cube."""
    error: CubeError | None = None
    """If it is not solvable: why, and the repairs."""
    remarks: Sequence[str] = ()
    """Choices made in reading the cube."""

    def __bool__(self) -> bool:
        return self.solvable

    def __str__(self) -> str:
        return "solvable" if self.error is None else str(self.error)


class Scan(Result):
    """What photos or readings show. It is taken wherever a cube is, in its real colours."""

    cube: str | None = None
    """The stickers, relabelled so that the centres read URFDLB. It is `None` only in the `scan` of an exception."""
    solvable: bool
    colours: str
    """The initial of each sticker's colour, in URFDLB order."""
    confidence: list[float]
    """For each sticker, the probability of that colour."""
    doubtful: list[int]
    """The places of the stickers to look at."""
    candidates: list[dict[str, Any]] | None = None
    """If it is in doubt: the likeliest cubes, each with its `cube`, `colours` and `probability`."""
    remarks: Sequence[str] = ()
    """Choices made in scanning."""

    def __str__(self) -> str:
        return self.cube or self.colours


class Analysis(Result):
    """The structure of a state, and of the moves that make it if those were given."""

    cube: str
    order: int
    """How often the moves must be made to bring every sticker home."""
    corners: str
    """The cycles of the corners; and likewise of the edges, centres and facelets."""
    edges: str
    centres: str
    facelets: str
    parity: dict[str, str]
    """`odd` or `even`, for `corners` and `edges`."""
    twists: list[int]
    flips: list[int]
    symmetries: list[str]
    """For each symmetry, where it takes the faces URFDLB."""
    antisymmetries: list[str]
    inverse: str
    mirror: str
    simplified: str | None = None
    face_turns: str | None = None
    """The same effect with no slices or rotations."""
    lengths: dict[str, int] | None = None
    """By metric."""
    simplified_lengths: dict[str, int] | None = None
    remarks: Sequence[str] = ()
    """Choices made in reading the cube."""
