"""Times the Python package. Install a release build first: `pip install ".[ray]" kociemba`."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import quarterturn

LARGE = "700MB"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def random_cubes(count: int) -> list[str]:
    return [quarterturn.Cube.random(seed=seed).facelets for seed in range(count)]


def call(count: int) -> None:
    """All that a call takes beyond the search's own clock, which counts whole microseconds: half of one is added."""
    cubes = random_cubes(count)
    easy = [quarterturn.Cube(moves).facelets for moves in quarterturn.scrambles(count, seed=1, length=3)]
    quarterturn.solve("R")
    for name, texts in [("3 moves from solved", easy), ("random", cubes)]:
        added = []
        for text in texts:
            start = time.perf_counter()
            found = quarterturn.solve(text, method="two-phase", threads=1)
            added.append((time.perf_counter() - start - found.seconds) * 1e6 - 0.5)
        print(f"{name}: a call adds {statistics.median(added):.1f} µs (median), {statistics.mean(added):.1f} µs (mean)")


def start(count: int) -> None:
    """`import quarterturn`, in new interpreters."""
    script = "import time; start = time.perf_counter(); import quarterturn; print(time.perf_counter() - start)"
    times = [float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(count)]
    print(f"import takes {statistics.median(times) * 1e3:.1f} ms (median)")


def drop_in(count: int) -> None:
    """The two packages take turns on each cube."""
    import kociemba
    import quarterturn.kociemba

    solvers = {"kociemba": kociemba.solve, "quarterturn": quarterturn.kociemba.solve}
    times, moves = dict.fromkeys(solvers, 0.0), dict.fromkeys(solvers, 0)
    for index, cube in enumerate(random_cubes(count + 1)):
        for name, solve in solvers.items():
            began = time.perf_counter()
            solution = solve(cube)
            # The first call loads tables.
            if index > 0:
                times[name] += time.perf_counter() - began
                moves[name] += len(solution.split())
            assert quarterturn.Cube(cube).apply(solution).solved
    for name in solvers:
        print(f"{name}: {times[name] / count * 1e3:.2f} ms, {moves[name] / count:.2f} moves")
    print(f"ratio {times['kociemba'] / times['quarterturn']:.1f}")


def batch(count: int) -> None:
    """Whole processes that solve the same file with the large tables, in turn. The command writes JSON."""
    script = f"import sys, quarterturn; quarterturn.solve_many(open(sys.argv[1]), memory='{LARGE}')"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "cubes.txt")
        file.write_text("\n".join(random_cubes(count)))
        ways = {
            "command": ["-m", "quarterturn", "solve", "--input", str(file), "--format", "json", "--memory", LARGE],
            "solve_many": ["-c", script, str(file)],
        }

        def run(words: list[str]) -> float:
            return seconds(lambda: subprocess.run([sys.executable, *words], stdout=subprocess.DEVNULL, check=True))

        rounds = [[run(words) for words in ways.values()] for _ in range(6)][1:]
    for name, times in zip(ways, zip(*rounds, strict=True), strict=True):
        print(f"{name}: {statistics.median(times):.2f} s (median)")
    print("ratios", *(f"{ours / command:.3f}" for command, ours in rounds))


def on_ray(count: int) -> None:
    """From Parquet to Parquet on a local Ray, after a small job that starts its workers and loads the tables."""
    import pyarrow
    import pyarrow.parquet
    import ray
    from quarterturn import arrays, cluster

    cubes = random_cubes(count)
    states = arrays.from_cubes(cubes[: count // 10])
    quarterturn.build_tables(memory=LARGE)

    def native() -> float:
        return len(states) / seconds(lambda: arrays.solve(states, memory=LARGE))

    def job(name: str, rows: list[str]) -> float:
        source = Path(folder, f"{name}.parquet")
        pyarrow.parquet.write_table(pyarrow.table({"cube": rows}), source)
        read = ray.data.read_parquet
        return seconds(lambda: cluster.solve_to_parquet(read(str(source)), Path(folder, name), memory=LARGE))

    before, began = native(), time.perf_counter()
    with tempfile.TemporaryDirectory() as folder, cluster.local(os.cpu_count()):
        job("first", cubes[:100])
        print(f"starting Ray and a first job of 100 cubes: {time.perf_counter() - began:.1f} s")
        rate = count / job("timed", cubes)
    after = native()
    print(f"native {before:.0f} and {after:.0f} cubes a second; Ray {rate:.0f}: {2 * rate / (before + after):.1%}")


MEASURES = {
    "call": (call, 2000),
    "import": (start, 30),
    "kociemba": (drop_in, 500),
    "batch": (batch, 40_000),
    "ray": (on_ray, 500_000),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("--count", type=int)
    args = parser.parse_args()
    measure, usual_count = MEASURES[args.measure]
    measure(args.count or usual_count)
