"""Check and solve Rubik's cubes: a short solution at once, a proven shortest one, or a lesson.

>>> import quarterturn
>>> print(quarterturn.solve("R U F' D2 L B"))
B' L' D2 F U' R'

A cube is a `Cube`, or a scramble or a state in any form that the `quarterturn` command reads. The submodules `arrays`
(NumPy), `cluster` (Ray) and `kociemba` (that package's interface) are imported only on request.
"""

from __future__ import annotations

import atexit
import os

from quarterturn import _native
from quarterturn._native import METHODS, Cube, __version__
from quarterturn.errors import (
    AmbiguousCubeError,
    CubeError,
    Error,
    ImpossibleCubeError,
    LimitError,
    LimitReachedError,
    NoneWithinLengthError,
    OptionError,
    UnreadableCubeError,
    UnsuitedCubeError,
    _make,
)
from quarterturn.picture import Picture
from quarterturn.results import Analysis, Check, Depth, Place, Repair, Result, Scan, Solution, Step

# Importing `typing` would take longer than all the rest.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Literal, overload

    from typing_extensions import Unpack

    from quarterturn.options import CubeLike, MovesLike, Options, ReadOptions, ScrambleOptions

__all__ = [
    "METHODS",
    "AmbiguousCubeError",
    "Analysis",
    "Check",
    "Cube",
    "CubeError",
    "Depth",
    "Error",
    "ImpossibleCubeError",
    "LimitError",
    "LimitReachedError",
    "NoneWithinLengthError",
    "OptionError",
    "Picture",
    "Place",
    "Repair",
    "Result",
    "Scan",
    "Solution",
    "Step",
    "UnreadableCubeError",
    "UnsuitedCubeError",
    "__version__",
    "analyze",
    "build_tables",
    "check",
    "draw",
    "release_tables",
    "scan",
    "scramble",
    "scrambles",
    "solve",
    "solve_many",
]


def solve(cube: CubeLike, **options: Unpack[Options]) -> Solution:
    """Solve a cube, by default in at most 20 moves.

    The keywords are the options of `quarterturn solve` with `_` for `-`, and `progress`: see `quarterturn.options`.
    Other threads run meanwhile, and Ctrl-C ends the search.

    >>> solve("R U R' U' R' F R2 U' R' U' R U R' F'", method="optimal").length
    11
    >>> solve("R U F' D2 L B", method="beginner").stages[0].stage
    'white cross'

    Raises:
        CubeError: It is no cube, or not one that can be solved.
        LimitError: There is no solution within `max_length`, or none was found within `time`.
        OptionError: An option is wrong.
    """
    return _native.solve(cube, options)


if TYPE_CHECKING:

    @overload
    def solve_many(
        cubes: Iterable[CubeLike], *, errors: Literal["raise"] = "raise", **options: Unpack[Options]
    ) -> list[Solution]: ...
    @overload
    def solve_many(
        cubes: Iterable[CubeLike], *, errors: Literal["return"], **options: Unpack[Options]
    ) -> list[Solution | Error]: ...


def solve_many(cubes: Iterable[CubeLike], *, errors: str = "raise", **options: Unpack[Options]) -> list[Any]:
    """Solve many cubes on all cores, with the options of `solve`, and return the solutions in their order.

    With `errors="return"`, a cube that is missing or faulty, or meets a limit, has its exception in the list. Otherwise
    that is raised, with the cube's `index`; faulty cubes are found before any is solved. An exception that ends the
    search, even Ctrl-C, has the solutions so far as `results`.

    >>> [found.length for found in solve_many(["R", "R U", "R U F"])]
    [1, 2, 3]
    """
    return _native.solve_many(cubes, errors, options)


def check(cube: CubeLike, *, explain: bool = False, **options: Unpack[ReadOptions]) -> Check:
    """Say whether a cube can be solved, and if not, why not and how to repair it. A faulty cube raises nothing.

    >>> twisted = check("UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB")
    >>> bool(twisted), twisted.error.code
    (False, 'impossible-cube')
    """
    return _native.check(cube, explain, options)


def analyze(cube: CubeLike, **options: Unpack[ReadOptions]) -> Analysis:
    """Give the order, cycles, parity, symmetries, inverse, mirror and lengths of moves or a state.

    >>> analyze("R U").order
    105
    """
    return _native.analyze(cube, options)


def scan(source: Any, *, up: str | None = None, front: str | None = None, boxes: Any = None) -> Scan:
    """Read a cube from six photos, or from a colour sensor's 54 readings. It needs no calibration.

    Args:
        source: A list of JPEG or PNG photos, each a path or bytes, in any order and any way up. Or the readings,
            `[red, green, blue]` or `None` for each sticker, as a list, an array, a dict or a JSON or CSV file's path.
        up: The colour of the centre on top. It and `front` are needed if the centres are not seen.
        front: The colour of the centre in front.
        boxes: For a fixed camera, `[x, y, width, height]` for each sticker, as a list or the path of a JSON file.

    Raises:
        CubeError: No cube is at least 99% likely. Its `scan` has what was seen, if it got that far.
    """
    import json

    files = (str, bytes, os.PathLike)

    def as_file(data: Any) -> Any:
        return data if isinstance(data, files) else json.dumps(data, default=_as_list).encode()

    are_photos = isinstance(source, (list, tuple)) and any(isinstance(item, files) for item in source)
    if boxes is not None and not are_photos:
        raise _make("wrong-usage", "boxes are for photos; give those as a list, even if there is only one")
    places = None if boxes is None else as_file(boxes)
    return _native.scan(list(source) if are_photos else [as_file(source)], not are_photos, places, [up, front])


def _as_list(array: Any) -> Any:
    if not hasattr(array, "tolist"):
        raise TypeError(f"give photos or readings as a list, not {type(array).__name__}")
    # Boxes are the longest list, with five numbers for each sticker. A camera's frame would take gigabytes as one.
    if getattr(array, "nbytes", 0) > 54 * 5 * 16:
        raise TypeError('give a photo as a path or as bytes, such as cv2.imencode(".png", frame)[1].tobytes()')
    return array.tolist()


def draw(
    cube: CubeLike,
    format: Literal["svg", "png", "gif", "html"] = "svg",
    *,
    view: str | None = None,
    letters: bool = False,
    play: MovesLike | None = None,
    **options: Unpack[Options],
) -> Picture:
    """Draw a cube (svg, png), animate its solution (gif), or make a printable lesson (html).

    Args:
        cube: What to draw.
        format: The kind of file.
        view: For svg and png: `net` or `3d`.
        letters: Put the initial of its colour on each sticker.
        play: Moves to show in place of a solution. An svg or png shows the cube after them.
        options: How to solve it. Without any, a gif plays a short solution and html teaches the beginner method.
    """
    return Picture(format.lower(), _native.draw(cube, format, view, letters, play, options))


def scramble(*, seed: int | None = None, length: int | None = None, **options: Unpack[ScrambleOptions]) -> str:
    """Return the moves that make a uniformly random state, or with `length` that many random moves.

    `size=2` is for a 2x2x2, `goal="f2l"` leaves that part done, and `moves="R,U"` stays within those turns.
    """
    return scrambles(1, seed=seed, length=length, **options)[0]


def scrambles(
    count: int, *, seed: int | None = None, length: int | None = None, **options: Unpack[ScrambleOptions]
) -> list[str]:
    """Return `count` scrambles, as `scramble` makes them. A seed gives the same cubes on every machine."""
    return _native.scrambles(count, seed, length, options)


def build_tables(**options: Unpack[Options]) -> None:
    """Build, save and load the largest tables that `solve` would use with these options, so that it need not wait."""
    _native.build_tables(options)


def release_tables() -> None:
    """Free the memory of the tables, once the searches that use them have ended. They load again when needed."""
    _native.release_tables()


# A table that is being built in the background then leaves no half-written file.
atexit.register(release_tables)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.after_fork)
