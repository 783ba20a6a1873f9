"""What the types, docstrings, pages and examples say is so."""

import doctest
import re
from pathlib import Path

import numpy as np
import pytest
import quarterturn
from quarterturn import _native, arrays, kociemba, options

EXAMPLES = Path(__file__).parents[1] / "examples"
DOCS = Path(__file__).parents[3] / "docs"


def test_the_types_list_every_option():
    with pytest.raises(TypeError) as caught:
        quarterturn.solve("R", unheard_of=1)
    listed = set(str(caught.value).split("the options are ")[1].split(", "))
    assert listed == set(options.Options.__annotations__)
    of_the_call = {"layout", "size", "centres", "threads", "memory", "progress"}
    assert listed - of_the_call == set(options.SolveOptions.__annotations__)


def test_the_types_list_every_field():
    solves = [{"method": method} for method in quarterturn.METHODS] + [{"method": "optimal", "solutions": 2}]
    solves += [{"costs": {"turn": 1}}, {"goal": "cross", "solutions": 2}]
    assert {name for one in solves for name in _native.columns(one)} <= {
        *quarterturn.Solution.__annotations__,
        *quarterturn.LimitError.__annotations__,
    }
    lesson = quarterturn.solve("R u", method="beginner")
    for result in [lesson, lesson.stages[0], quarterturn.check("R u", explain=True), quarterturn.analyze("R u")]:
        assert set(result.to_dict()) <= set(type(result).__annotations__)


@pytest.mark.parametrize("module", [quarterturn, arrays, kociemba])
def test_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted > 0 == failed
    public = [getattr(module, name) for name in module.__all__]
    public += [member for name, member in vars(quarterturn.Cube).items() if not name.startswith("_")]
    assert all(item.__doc__ for item in public)


def test_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert attempted > 0 == failed


def test_the_page_on_clusters(python, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    pytest.importorskip("ray")
    [script] = re.findall(r"```python\n(.*?)```", (DOCS / "cluster.md").read_text(encoding="utf-8"), re.DOTALL)
    python("-c", script)
    assert parquet.read_table(tmp_path / "solved")["length"].null_count == 0
    printed = python(EXAMPLES / "on_ray.py", "cubes.parquet", "again", "--memory=20MB")
    assert printed.endswith("wrote 1000 rows to again\n")


def test_the_robot_repairs_its_scan_and_turns_its_motors(python):
    lines = python(EXAMPLES / "robot.py").splitlines()
    assert lines[2:4] == ["motor B: -90 degrees", "motor L: -90 degrees"]


def test_the_data_set_leads_to_solved(python, tmp_path):
    python(EXAMPLES / "data_set.py")
    with np.load(tmp_path / "pairs.npz") as pairs:
        last = pairs["left"] == 1
        assert last.sum() == 500
        assert (arrays.apply(pairs["states"][last], pairs["move"][last]) == arrays.SOLVED).all()
