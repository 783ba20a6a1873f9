"""The keywords of `solve` and its relatives, for type checkers. `None` always means the default."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, Literal, TypedDict

from quarterturn import Cube, Scan, Solution

CubeLike = Cube | Scan | str | Sequence[Any] | dict[str, Any]
"""A cube or a scan; text in any form; stickers or moves as a list, perhaps nested; cubing.js's or cubejs's object."""

MovesLike = str | Sequence[str] | Solution
"""Moves as text in any notation, as a list, or as the solution that has them."""


class SolveOptions(TypedDict, total=False):
    """What to find: the options of `quarterturn solve`, with `_` for `-`."""

    method: str | os.PathLike[str] | None
    """`two-phase`, `optimal`, a human method such as `beginner` or `cfop`, any other of `METHODS`, or a method file."""
    metric: str | None
    """What counts as one move: `htm`, `qtm`, `stm`, `axial` or `axial-qtm`."""
    moves: str | Sequence[str] | None
    """Use only these turns, such as `R,U` or `["M", "U"]`."""
    to: CubeLike | None
    """Reach this cube, or a pattern such as `superflip`, in place of the solved one."""
    goal: str | None
    """Solve only this part of the cube: a name such as `cross` or `f2l`, pieces, or a mask of stickers."""
    max_length: int | None
    """Search until a solution this short is found, or proven not to exist."""
    time: float | timedelta | str | None
    """How long to spend on each cube: seconds, or text such as `10ms`."""
    solutions: int | Literal["all"] | None
    """List this many solutions."""
    costs: str | os.PathLike[str] | dict[str, float] | None
    """A robot's milliseconds for a `turn`, a `half_turn` and an `axis_change`, or its cost file."""
    first_colour: str | None
    """The colour that a human method or a goal starts on, or `any`."""
    no_rotations: bool | None
    """Write a human method's steps as face turns of a cube that is never rotated."""
    redundant_moves: bool | None
    """Make a textbook search try every move after every move."""


class ReadOptions(TypedDict, total=False):
    """How to read a cube."""

    layout: str | None
    """The order of the stickers: `URFDLB`, `ULFRBD`, any other order of the six faces, or `net`."""
    size: int | None
    """2 for a 2x2x2. By default 24 stickers are a 2x2x2, and a scramble is for the 3x3x3."""
    centres: str | Sequence[int | None] | None
    """Of a picture cube: the clockwise quarter turns by which the URFDLB centres are off, or `auto`."""


class Resources(TypedDict, total=False):
    """What a call may use, and whom it tells."""

    threads: int | None
    """By default, one for each core."""
    memory: int | str | None
    """Use the largest table within this size, in bytes or as text such as `4GiB`, and build it if need be."""
    progress: Callable[[dict[str, Any]], object] | None
    """Called on the caller's thread with news of the work. An exception from it ends the call."""


class ScrambleOptions(Resources, total=False):
    """Which scrambles to make: the options of `quarterturn scramble`."""

    size: int | None
    goal: str | None
    moves: str | Sequence[str] | None
    first_colour: str | None


class RowOptions(SolveOptions, ReadOptions, total=False):
    """All that bears on a cube's answer."""


class Options(RowOptions, Resources, total=False):
    """Every keyword of `solve`."""
