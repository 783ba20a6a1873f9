"""Solves data sets of any size on a Ray cluster. It needs `pip install "quarterturn[ray]"`.

Ray Data cuts the rows into blocks, schedules them, and repeats those whose process or machine dies. A task hands its
rows to the one solver process on its own node, so each node holds the tables once however many cores it has.
"""

from __future__ import annotations

import os
import site
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

import pyarrow as pa
import pyarrow.json
import ray
from ray.exceptions import RayActorError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

import quarterturn
from quarterturn import _native

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ray.data import Dataset
    from typing_extensions import Unpack

    from quarterturn.options import RowOptions

__all__ = ["local", "solve", "solve_to_parquet"]

# A block of Ray's may have millions of rows, and goes to the solver this many at a time.
_BATCH_ROWS = 25_000

# The seconds that a task waits each time it loses its node's solver, whose name leads to the dead one for a moment.
# After that it fails, since something keeps killing the solver.
_PAUSES = (0.5, 1, 2, 4, 8)

# Ray ends an actor when its last handle goes, so each worker keeps one from task to task.
_in_use: list[Any] = []


def solve(
    dataset: Dataset,
    *,
    column: str = "cube",
    memory: int | str = "4GiB",
    **options: Unpack[RowOptions],
) -> Dataset:
    """Return `dataset` with the fields of a solve added to each row, and `error` and `message` for rows that fail.

    Like any step of Ray Data it runs when its rows are asked for, and it does not keep their order.

    Args:
        dataset: Rows with a cube each, as text in any form.
        column: The column that holds the cubes.
        memory: Each node uses the largest table within this size, and builds it if its cache folder lacks it.
        options: Those of `quarterturn.solve`.
    """
    settings = {**options, "memory": memory}
    # This also finds faulty options here, and not on every node.
    added = [*_native.columns(settings), "stopped", "error", "message"]
    added.remove("cube")
    return dataset.map_batches(
        _solve_block,  # type: ignore[arg-type]
        fn_args=(column, added, settings),
        batch_format="pyarrow",
        batch_size=None,
    )


def solve_to_parquet(dataset: Dataset, folder: str | os.PathLike[str], **options: Any) -> None:
    """Write the rows of `solve(dataset, **options)` as Parquet files, each row once.

    `folder` is a path that every node shares, or a URI such as `s3://bucket/solved`. It must not exist yet, since
    rows would otherwise stand beside those of an earlier run.
    """
    from ray.data import SaveMode

    solve(dataset, **options).write_parquet(os.fspath(folder), mode=SaveMode.ERROR)


@contextmanager
def local(cores: int | None = None) -> Iterator[None]:
    """Run a Ray of your own on this machine, which listens on loopback only and calls no other host.

    A plain `ray.init()` listens on the network, and asks the clouds' metadata addresses where it is even when usage
    reporting is off.
    """
    from ray._private import ray_constants

    with tempfile.TemporaryDirectory() as home:
        # With this file in its home folder, Ray does not ask which cloud it is in.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        private = {
            "HOME": home,
            "USERPROFILE": home,
            "PYTHONUSERBASE": site.getuserbase(),
            "QUARTERTURN_CACHE": os.fspath(_native.cache_folder() or home),
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        # Ray Data reads these at every job, and would otherwise ask whatever listens on Prometheus's port.
        unreported = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_USAGE_STATS_REPORT_URL": ""}
        # Ray has read that switch for this process already. Despite its name it means "loopback only" everywhere.
        with patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False), patch.dict(os.environ, unreported):
            with patch.dict(os.environ, private):
                ray.init(address="local", num_cpus=cores, include_dashboard=False)
            try:
                yield
            finally:
                ray.shutdown()


class _Solver:
    """Holds a node's tables, and solves one batch at a time on all its cores."""

    def __init__(self, node: str) -> None:
        nodes = ray.nodes()  # type: ignore[no-untyped-call]
        cores = next(entry["Resources"]["CPU"] for entry in nodes if entry["NodeID"] == node)
        self._threads = max(1, int(cores))

    def solve(self, cubes: list[str | None], settings: dict[str, Any]) -> bytes:
        return _native.solve_to_json(cubes, {**settings, "threads": self._threads})


def _ask_solver(cubes: list[str | None], settings: dict[str, Any]) -> bytes:
    node = ray.get_runtime_context().get_node_id()
    # The tasks that wait for it have reserved the cores.
    solver = ray.remote(_Solver).options(
        name=f"quarterturn-{node}",
        get_if_exists=True,
        num_cpus=0,
        scheduling_strategy=NodeAffinitySchedulingStrategy(node, soft=False),
    )

    def ask() -> bytes:
        actor: Any = solver.remote(node)
        _in_use[:] = [actor]
        # `ray.get` would give up this task's core while it waits, and a slow node would draw ever more tasks.
        lines: bytes = actor.solve.remote(cubes, settings).future().result()
        return lines

    for pause in _PAUSES:
        with suppress(RayActorError):
            return ask()
        time.sleep(pause)
    return ask()


def _arrow_type(annotation: str) -> pa.DataType:
    """The type of a column, from that of an attribute in `results`."""
    name = annotation.removesuffix(" | None")
    if name.startswith("list["):
        return pa.list_(_arrow_type(name.removeprefix("list[").removesuffix("]")))
    if fields := getattr(getattr(quarterturn, name, None), "__annotations__", None):
        return pa.struct([(field, _arrow_type(kind)) for field, kind in fields.items()])
    return {"str": pa.string(), "int": pa.int64(), "float": pa.float64(), "bool": pa.bool_()}[name]


def _solve_block(block: pa.Table, column: str, added: list[str], settings: dict[str, Any]) -> Iterator[pa.Table]:
    if column not in block.column_names:
        raise ValueError(f"there is no column {column!r}; give one of {block.column_names} as column=")
    if taken := [name for name in added if name in block.column_names]:
        raise ValueError(f"the results would replace the columns {taken}; rename or drop those first")
    # Stated, so that a batch in which no row has a field still gives it the type that it has in the others.
    types = {**quarterturn.LimitError.__annotations__, **quarterturn.Solution.__annotations__}
    schema = pa.schema([(name, _arrow_type(types.get(name, "str"))) for name in added])

    def solve_batch(start: int) -> pa.Table:
        batch = block.slice(start, _BATCH_ROWS)
        lines = _ask_solver(batch[column].cast(pa.large_string()).to_pylist(), settings)
        results = pyarrow.json.read_json(
            pa.BufferReader(lines),
            pyarrow.json.ReadOptions(use_threads=False, block_size=len(lines) + 1),
            pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="ignore"),
        )
        return pa.table([*batch.columns, *results.columns], names=[*batch.column_names, *added])

    with ThreadPoolExecutor(2) as threads:
        begun = []
        for start in range(0, block.num_rows, _BATCH_ROWS):
            begun.append(threads.submit(solve_batch, start))
            # One batch ahead and no more, so that the solver works while results are read and written.
            if len(begun) > 1:
                yield begun.pop(0).result()
        yield from (batch.result() for batch in begun)
