"""Threads, signals, forks and the wheel's command."""

import multiprocessing
import os
import signal
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import pytest
import quarterturn
from cubes import PROOF, SCRAMBLE, SOLUTION, SUPERFLIP, TWISTED
from quarterturn import Cube, solve, solve_many

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")
PROGRAM = Path(sysconfig.get_path("scripts"), "quarterturn")


@pytest.fixture
def ctrl_c_soon():
    """Sends SIGINT from another thread, which can run only if the search has let go of the interpreter."""
    quarterturn.build_tables(**PROOF)
    # A shell starts a background job with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    yield
    timer.cancel()
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c_soon")
@pytest.mark.parametrize(
    "search",
    [
        lambda: solve(SUPERFLIP, **PROOF),
        lambda: solve(SUPERFLIP, time="1h", threads=1, memory="70MB"),
        lambda: solve(SUPERFLIP, method="cfop", time="1h"),
        lambda: solve(SUPERFLIP, method="iddfs", time="1h"),
        lambda: quarterturn.scrambles(10**12, memory="70MB"),
        lambda: quarterturn.scrambles(10**12, length=20),
    ],
)
def test_ctrl_c_ends_a_search_and_the_next_one_works(search):
    with pytest.raises(KeyboardInterrupt):
        search()
    assert solve(SCRAMBLE, **PROOF).solution == SOLUTION


@pytest.mark.usefixtures("ctrl_c_soon")
def test_an_interrupted_batch_keeps_what_it_had_finished():
    with pytest.raises(KeyboardInterrupt) as caught:
        solve_many(["R", "U", SUPERFLIP, "F"], **PROOF)
    assert [found.solution for found in caught.value.results] == ["R'", "U'"]


@pytest.mark.usefixtures("ctrl_c_soon")
def test_a_handler_that_raises_nothing_lets_the_search_go_on():
    heard = []
    signal.signal(signal.SIGINT, lambda *_: heard.append(True))
    assert solve(SUPERFLIP, time=0.6, **PROOF).seconds >= 0.6
    assert heard


def test_progress_comes_on_the_callers_thread_and_can_end_the_search():
    def stop_at_a_bound(event):
        assert threading.current_thread() is threading.main_thread()
        if event["event"] == "bounds":
            raise TimeoutError(event)

    with pytest.raises(TimeoutError) as caught:
        solve(SUPERFLIP, progress=stop_at_a_bound, **PROOF)
    [event] = caught.value.args
    assert Cube(SUPERFLIP).apply(event["solution"]).solved
    assert event["lower_bound"] < event["length"]
    with pytest.raises(RuntimeError, match="another search"):
        solve(SUPERFLIP, progress=lambda _: solve(SCRAMBLE), **PROOF)


def test_a_table_build_is_reported_and_the_table_saved(python, tmp_path):
    script = """
import quarterturn
events = []
quarterturn.solve("R U", progress=events.append)
print(*[event["done"] for event in events if event["event"] == "table"])
"""
    shares = [float(share) for share in python("-c", script, QUARTERTURN_CACHE=tmp_path).split()]
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert python("-c", script, QUARTERTURN_CACHE=tmp_path) == "\n"


def test_a_remark_is_logged_when_nobody_follows_progress(monkeypatch, tmp_path, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("QUARTERTURN_CACHE", str(tmp_path / "file" / "cache"))
    quarterturn.release_tables()
    assert solve(SCRAMBLE).solution == SOLUTION
    quarterturn.release_tables()
    assert [(record.name, record.levelname) for record in caplog.records] == [("quarterturn", "WARNING")]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("start", multiprocessing.get_all_start_methods())
def test_cubes_results_and_errors_cross_processes(start):
    cubes = [Cube.random(seed=seed) for seed in range(20)]
    expected = [found.solution for found in solve_many(cubes)]
    with multiprocessing.get_context(start).Pool(2) as pool:
        assert [found.solution for found in pool.map(solve, cubes)] == expected
        with pytest.raises(quarterturn.ImpossibleCubeError) as caught:
            pool.apply(solve, [TWISTED])
    assert caught.value.repairs


@posix_only
def test_a_child_that_is_forked_during_a_table_build_can_solve(python, tmp_path):
    script = """
import os, signal, threading, quarterturn
from pathlib import Path

builder = threading.Thread(target=quarterturn.solve, args=["R U"])
builder.start()
while not list(Path.cwd().glob("*lock")):
    pass
if os.fork() == 0:
    signal.alarm(60)
    print(quarterturn.solve("R U"))
else:
    print(os.wait()[1])
"""
    assert python("-c", script, QUARTERTURN_CACHE=tmp_path) == "U' R'\n0\n"


@posix_only
def test_a_child_that_is_forked_while_a_method_loads_can_use_it(python):
    script = """
import os, signal, threading, quarterturn

def solve():
    return quarterturn.solve("R U", method="roux")

# Loading gives no news, so children are forked all through it. They wait, and the middle one is then let go.
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
loader, children = threading.Thread(target=solve), []
loader.start()
while not children or (loader.is_alive() and len(children) < 64):
    children.append(os.fork())
    if children[-1] == 0:
        signal.alarm(60)
        signal.sigwait([signal.SIGUSR1])
        os._exit(solve().length == 0)
middle = children.pop(len(children) // 2)
for child in children:
    os.kill(child, signal.SIGKILL)
os.kill(middle, signal.SIGUSR1)
print(os.waitpid(middle, 0)[1])
"""
    assert python("-c", script) == "0\n"


@posix_only
def test_a_forked_child_has_its_parents_tables_and_its_own_random_cubes(python, tmp_path):
    script = """
import os, shutil, quarterturn
quarterturn.solve("R"), quarterturn.Cube.random()
shutil.rmtree("cache")
if os.fork():
    os.wait()
print(quarterturn.solve("R", progress=print), quarterturn.Cube.random())
"""
    child, parent = python("-c", script, QUARTERTURN_CACHE=tmp_path / "cache").splitlines()
    assert child[:2] == parent[:2] == "R'"
    assert child != parent


def test_a_daemon_thread_in_a_search_does_not_spoil_the_exit(python):
    script = f"""
import threading, quarterturn
heard = threading.Event()
options = dict({PROOF}, progress=lambda _: heard.set())
threading.Thread(target=quarterturn.solve, args=["{SUPERFLIP}"], kwargs=options, daemon=True).start()
print(heard.wait())
"""
    assert python("-c", script) == "True\n"


def test_importing_loads_nothing_slow(python):
    script = "import sys; before = set(sys.modules); import quarterturn; print(*set(sys.modules) - before)"
    loaded = {name.split(".")[0] for name in python("-c", script).split()}
    assert loaded <= {"quarterturn", "atexit", "__future__"}


def test_the_wheel_installs_the_command():
    def run(*words):
        return subprocess.run([PROGRAM, *words], capture_output=True, text=True)

    assert run("solve", SCRAMBLE).stdout == f"{SOLUTION}\n"
    assert run("--version").stdout == f"quarterturn {quarterturn.__version__}\n"
    assert run("solve", "--no-such-option").returncode == 2
    refused = run("solve", TWISTED, "--method", "cfop")
    assert refused.returncode == 1
    assert "--method cfop" in refused.stderr


@posix_only
def test_ctrl_c_makes_the_command_print_its_best():
    words = [sys.executable, "-m", "quarterturn", "solve", SUPERFLIP, "--method=optimal", "--memory=70MB"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "best so far" in line)
        process.send_signal(signal.SIGINT)
        moves = process.communicate(timeout=60)[0]
    assert process.returncode == 130
    assert Cube(SUPERFLIP).apply(moves).solved
