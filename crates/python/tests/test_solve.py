import gc
import json
import pickle
from datetime import timedelta
from pathlib import Path

import pytest
import quarterturn
from cubes import COLOURS, PROOF, SCRAMBLE, SOLUTION, SOLVED, STICKERS, SUPERFLIP, TWISTED
from quarterturn import Cube, check, solve, solve_many


def command(python, *words):
    return [json.loads(line) for line in python("-m", "quarterturn", *words, "--format", "json").splitlines()]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, []),
        ({"method": "cfop", "first_colour": "red"}, ["--method=cfop", "--first-colour=red"]),
        ({"method": "beginner", "no_rotations": True}, ["--method=beginner", "--no-rotations"]),
        ({"method": "bidirectional"}, ["--method=bidirectional"]),
        ({"goal": "xcross", "solutions": 2}, ["--goal=xcross", "--solutions=2"]),
        ({"solutions": "all", **PROOF}, ["--solutions=all", "--method=optimal", "--memory=70MB"]),
    ],
)
def test_results_are_those_of_the_command(python, options, words):
    found = solve(SCRAMBLE, **options)
    [expected] = command(python, "solve", SCRAMBLE, *words)
    varying = {"line": 1, "seconds": 0, "lookups": 0}
    assert {**found.to_dict(), **varying} == {**expected, **varying}
    assert f"{found}\n" == python("-m", "quarterturn", "solve", SCRAMBLE, *words)
    assert "goal" in options or Cube(SCRAMBLE).apply(found).solved
    assert isinstance(found.seconds, float)


def test_a_lesson_has_steps_that_follow_on():
    cube = Cube.random(seed=1)
    for step in solve(cube, method="beginner").stages:
        assert step.name
        assert step.explanation
        cube = cube.apply(step.moves)
    assert cube.solved


@pytest.mark.parametrize("path", [Path, str])
def test_a_method_may_be_a_file(path, tmp_path):
    file = Path(__file__).parents[2] / "methods" / "data" / "beginner.toml"
    assert solve(SCRAMBLE, method=path(file)).stages == solve(SCRAMBLE, method="beginner").stages
    with pytest.raises(FileNotFoundError):
        solve(SCRAMBLE, method=path(tmp_path / "absent.toml"))
    (tmp_path / "faulty.toml").write_text("name = 3")
    with pytest.raises(quarterturn.OptionError, match=r"faulty\.toml"):
        solve(SCRAMBLE, method=path(tmp_path / "faulty.toml"))


@pytest.mark.parametrize("time", [0.02, "20ms", timedelta(milliseconds=20)])
def test_a_time_may_be_seconds_text_or_a_timedelta(time):
    found = solve(SUPERFLIP, time=time, **PROOF)
    assert (found.stopped, found.optimal) == ("limit-reached", False)
    assert found.seconds >= 0.02
    assert found.lower_bound < 20 <= found.length


@pytest.mark.parametrize(
    "options",
    [
        {"method": "best"},
        {"max_length": -1},
        {"max_length": 19.5},
        {"max_length": True},
        {"time": float("nan")},
        {"time": -1},
        {"threads": 0},
        {"memory": "much"},
        {"memory": 1000},
        {"layout": "URF"},
        {"first_colour": "red"},
    ],
)
def test_a_wrong_option_is_an_option_error(options):
    with pytest.raises(quarterturn.OptionError):
        solve(SCRAMBLE, **options)


def test_an_unknown_keyword_is_a_type_error_that_lists_the_known_ones():
    with pytest.raises(TypeError, match=r"max_depth.*max_length.*threads"):
        solve(SCRAMBLE, max_depth=None)
    with pytest.raises(TypeError, match="method"):
        check(SCRAMBLE, method="optimal")
    assert solve(SCRAMBLE, method=None, threads=None, time=None).solution == SOLUTION


def test_exceptions_carry_the_diagnosis_through_a_pickle():
    with pytest.raises(quarterturn.ImpossibleCubeError, match="twisted") as caught:
        solve(TWISTED)
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, ValueError)
    assert (type(error), str(error)) == (caught.type, str(caught.value))
    assert (error.code, error.input) == ("impossible-cube", TWISTED)
    assert "twisted" in error.faults[0]
    assert SOLVED in [repair.cube for repair in error.repairs]
    with pytest.raises(quarterturn.UnreadableCubeError, match="`Q` is not a move"):
        solve("R Q")
    with pytest.raises(quarterturn.UnreadableCubeError):
        solve("R \udcff")


def test_a_limit_is_not_a_faulty_cube():
    with pytest.raises(quarterturn.NoneWithinLengthError) as caught:
        solve(SCRAMBLE, max_length=5)
    assert (caught.value.lower_bound, caught.value.cube) == (6, STICKERS)
    assert not isinstance(caught.value, quarterturn.CubeError)
    with pytest.raises(quarterturn.LimitReachedError):
        solve(SUPERFLIP, max_length=19, time=0.01)


def test_check_answers_and_never_raises_for_a_cube(python):
    good, bad = check(COLOURS), check(TWISTED, explain=True)
    assert good
    assert {**good.to_dict(), "line": 1} == command(python, "check", COLOURS)[0]
    assert not bad
    assert "twist" in bad.explanation
    assert json.loads(json.dumps(bad.to_dict()))["error"]["repairs"][0]["cube"] == bad.error.repairs[0].cube
    assert check("R Q").error.code == "unreadable-cube"
    assert "wide turns" in check("r u").remarks[0]


def test_analyze_gives_the_fields_of_the_command(python):
    [expected] = command(python, "analyze", "R U")
    assert {**quarterturn.analyze("R U").to_dict(), "line": 1} == {**expected, "order": 105}
    assert quarterturn.analyze(Cube("R U")).order == 105


def test_a_seed_gives_the_scrambles_of_the_command(python):
    for options, words in [({}, []), ({"length": 30}, ["--length=30"]), ({"moves": "R,U"}, ["--moves=R,U"])]:
        expected = [row["cube"] for row in command(python, "scramble", "--seed=7", "--count=3", *words)]
        assert [str(Cube(moves)) for moves in quarterturn.scrambles(3, seed=7, **options)] == expected
    assert Cube(quarterturn.scramble(seed=7)) == Cube.random(seed=7)
    assert quarterturn.scramble() != quarterturn.scramble()
    with pytest.raises(quarterturn.OptionError):
        quarterturn.scramble(length=10**12)


def test_a_batch_keeps_its_order_and_reports_to_the_end():
    cubes, events = [Cube.random(seed=seed) for seed in range(1100)], []
    found = solve_many(iter(cubes), progress=events.append)
    assert [one.cube for one in found] == [cube.facelets for cube in cubes]
    assert all(cube.apply(one).solved for cube, one in zip(cubes, found, strict=True))
    assert events[-1] == {"event": "progress", "done": 1100, "total": 1100}
    assert solve_many([]) == []


def test_a_batch_raises_or_returns_the_errors_of_its_rows():
    cubes = ["R", SCRAMBLE, "U F", TWISTED]
    found = solve_many(cubes, max_length=5, errors="return")
    assert [getattr(one, "code", None) for one in found] == [None, "none-within-length", None, "impossible-cube"]
    with pytest.raises(quarterturn.ImpossibleCubeError, match=r"^cube 3: "):
        solve_many(cubes, max_length=5)
    with pytest.raises(quarterturn.NoneWithinLengthError) as caught:
        solve_many(cubes[:3], max_length=5)
    assert (caught.value.index, [one.solution for one in caught.value.results]) == (1, ["R'"])
    with pytest.raises(quarterturn.OptionError):
        solve_many(cubes, errors="return", memory=1000)


def test_a_gap_in_a_batch_fails_alone():
    cubes = ["R", None, float("nan"), "U"]
    found = solve_many(cubes, errors="return")
    assert [getattr(one, "code", None) for one in found] == [None, "unreadable-row", "unreadable-row", None]
    with pytest.raises(quarterturn.UnreadableCubeError, match=r"^cube 1: .*NoneType"):
        solve_many(cubes)


def test_one_cube_and_many_are_not_mistaken_for_each_other():
    with pytest.raises(TypeError, match="one string"):
        solve_many("RUF")
    with pytest.raises(TypeError, match="solve_many"):
        solve(["R U", "F D"])


def test_results_pickle():
    for result in [solve(SCRAMBLE), solve(SCRAMBLE, method="cfop"), check(TWISTED), quarterturn.analyze("R U")]:
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, str(copy)) == (result, str(result))
    assert solve("R") != solve("U")


def test_costs_are_a_dict_or_a_file(tmp_path):
    (tmp_path / "robot.toml").write_text("turn = 40\nhalf-turn = 70.5")
    for costs in [{"turn": 40, "half_turn": 70.5}, tmp_path / "robot.toml"]:
        assert solve(SCRAMBLE, costs=costs).execution_ms == 5 * 40 + 70.5
    with pytest.raises(quarterturn.OptionError, match="tunr"):
        solve(SCRAMBLE, costs={"tunr": 40})


@pytest.mark.parametrize("option", ["method", "costs"])
def test_a_file_that_is_too_long_or_not_text_is_refused(option, tmp_path):
    for content, reason in [("é".encode() * 2**20, "larger than"), ("turn = 4".encode("utf-16"), "UTF-8")]:
        (tmp_path / "mine.toml").write_bytes(content)
        with pytest.raises(quarterturn.OptionError, match=rf"mine\.toml.*{reason}"):
            solve(SCRAMBLE, **{option: tmp_path / "mine.toml"})


def test_allowed_moves_are_text_or_a_list():
    assert solve("M U M'", moves=["M", "U"]).moves == solve("M U M'", moves="M,U").moves == ["M", "U'", "M'"]
    with pytest.raises(quarterturn.UnsuitedCubeError) as caught:
        solve("F", moves="R,U")
    assert caught.value.code == "outside-move-set"


@pytest.mark.parametrize("was_on", [True, False])
def test_a_batch_leaves_the_garbage_collector_as_it_was(was_on):
    (gc.enable if was_on else gc.disable)()
    try:
        assert len(quarterturn.solve_many(["R U"] * 600, method="cfop")) == 600
        assert gc.isenabled() == was_on
    finally:
        gc.enable()
