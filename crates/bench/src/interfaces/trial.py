"""The Python side of `bench interfaces`: does the trial on standard input, and prints its seconds."""

import json
import sys
import time
from collections.abc import Callable

import quarterturn

trial = json.load(sys.stdin)
task, argument, options, inputs = trial["task"], trial["argument"], trial["options"], trial["inputs"]

calls: dict[str, Callable[[str], object]] = {
    "solve": lambda cube: quarterturn.solve(cube, **options),
    "check": quarterturn.check,
    "convert": lambda cube: quarterturn.Cube(cube).convert(argument),
    "analyze": quarterturn.analyze,
    "scramble": lambda _: quarterturn.scramble(),
    "apply": lambda cube: quarterturn.Cube(cube).apply(argument),
    "draw": lambda cube: quarterturn.draw(cube, argument),
}
call = calls[task]

if not trial["is_batch"]:
    call(inputs[0])
start = time.perf_counter()
if trial["is_batch"] and task == "solve":
    results = quarterturn.solve_many(inputs, **options)
elif trial["is_batch"] and task == "scramble":
    scrambles = quarterturn.scrambles(len(inputs))
else:
    for cube in inputs:
        call(cube)
print(time.perf_counter() - start)
