"""A real Ray, on loopback."""

import os
import signal
import threading
import time

import pytest
import quarterturn
from cubes import SCRAMBLE, TWISTED
from quarterturn import Cube

ray = pytest.importorskip("ray")
pyarrow = pytest.importorskip("pyarrow")
parquet = pytest.importorskip("pyarrow.parquet")
psutil = pytest.importorskip("psutil", reason="Ray brings it")
cluster = pytest.importorskip("quarterturn.cluster")

SMALL = {"memory": "20MB"}


@pytest.fixture(scope="module", autouse=True)
def _local_ray():
    with cluster.local(2):
        yield


def processes(title=""):
    """The processes of this test's own Ray whose titles start so."""
    found = []
    for process in psutil.Process().children(recursive=True):
        try:
            if " ".join(process.cmdline()).startswith(title):
                found.append(process)
        except psutil.NoSuchProcess:
            continue
    return found


def test_each_row_gets_its_fields_or_its_error():
    cubes = [SCRAMBLE, TWISTED, None, "R Q", "R", ""]
    dataset = ray.data.from_items(
        [{"id": index, "text": cube} for index, cube in enumerate(cubes)], override_num_blocks=3
    )
    solved = cluster.solve(dataset, column="text", max_length=5, **SMALL)
    rows = sorted(solved.take_all(), key=lambda row: row["id"])
    errors = ["none-within-length", "impossible-cube", "unreadable-row", "unreadable-cube", None, "unreadable-row"]
    assert [row["error"] for row in rows] == errors
    assert [row["text"] for row in rows] == cubes
    assert (rows[0]["lower_bound"], rows[4]["solution"], rows[4]["optimal"]) == (6, "R'", True)
    assert "twisted" in rows[1]["message"]

    [row] = cluster.solve(ray.data.from_items([{"cube": "R U"}]), method="bfs").take_all()
    assert row["nodes"] == sum(depth["nodes"] for depth in row["depths"])
    [row] = cluster.solve(ray.data.from_items([{"cube": SCRAMBLE}]), method="cfop").take_all()
    assert list(row["stages"]) == quarterturn.solve(SCRAMBLE, method="cfop").to_dict()["stages"]


def test_a_list_that_was_cut_short_says_so():
    dataset = ray.data.from_items([{"cube": "R U"}])
    for options, stopped in [({}, None), ({"max_length": 25, "time": "100ms"}, "limit-reached")]:
        [row] = cluster.solve(dataset, method="optimal", solutions="all", memory="70MB", **options).take_all()
        assert (row["solutions"][0], row["stopped"], row["error"]) == ("U' R'", stopped, None)


def test_a_block_of_several_batches_keeps_each_row_with_its_result():
    cubes = ["R", "U", "F"] * 17_000
    solved = cluster.solve(ray.data.from_arrow(pyarrow.table({"cube": cubes})), **SMALL).take_batch(60_000)
    assert sorted(solved["cube"]) == sorted(cubes)
    assert list(solved["solution"]) == [f"{cube}'" for cube in solved["cube"]]


def test_mistakes_are_refused_and_nothing_is_replaced(tmp_path):
    dataset = ray.data.from_items([{"cube": "R", "length": 1}])
    with pytest.raises(quarterturn.OptionError):
        cluster.solve(dataset, method="best")
    with pytest.raises(Exception, match=r"would replace the columns \['length'\]"):
        cluster.solve(dataset, **SMALL).take_all()
    (tmp_path / "earlier.parquet").touch()
    with pytest.raises(ValueError, match="exists"):
        cluster.solve_to_parquet(dataset, tmp_path, **SMALL)


def test_no_row_is_lost_or_repeated_when_workers_die(tmp_path):
    folder, count, killed = tmp_path / "solved", 3000, []
    cubes = quarterturn.scrambles(count, seed=1, length=30)
    dataset = ray.data.from_items(
        [{"id": index, "cube": cube} for index, cube in enumerate(cubes)], override_num_blocks=15
    )

    def kill_at_work():
        for files, title in [(1, "ray::_Solver"), (5, "ray::MapBatches")]:
            while len(list(folder.glob("*.parquet"))) < files or not (victims := processes(title)):
                time.sleep(0.02)
            os.kill(victims[0].pid, signal.SIGKILL)
            killed.append(len(list(folder.glob("*.parquet"))))

    threading.Thread(target=kill_at_work, daemon=True).start()
    cluster.solve_to_parquet(dataset, folder, **SMALL)

    assert len(killed) == 2
    assert killed[1] < len(list(folder.glob("*.parquet")))
    rows = parquet.read_table(folder).sort_by("id").to_pylist()
    assert [(row["id"], row["cube"]) for row in rows] == list(enumerate(cubes))
    assert all(Cube(row["cube"]).apply(row["solution"]).solved for row in rows)
    assert len(processes("ray::_Solver")) <= 1


def test_a_local_ray_listens_and_speaks_on_loopback_only():
    sockets = [socket for process in [psutil.Process(), *processes()] for socket in process.net_connections()]
    hosts = {
        address.ip.removeprefix("::ffff:") for socket in sockets for address in (socket.laddr, socket.raddr) if address
    }
    assert hosts
    assert hosts <= {"127.0.0.1", "::1"}


def test_a_job_on_a_local_ray_collects_no_usage_data():
    from ray.data._internal.usage.collector import usage_collection_disabled

    assert usage_collection_disabled()
