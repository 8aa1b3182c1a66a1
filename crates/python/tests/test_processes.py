"""Table files, worker processes, threads and signals."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import tilebase

FIVE_AWAY = [[4, 1, 2], [5, 0, 3]]


def test_a_table_is_generated_once_and_logged(tmp_path, caplog):
    assert tilebase.distance("214/530", "last", tables=tmp_path) == -1
    assert list(tmp_path.iterdir()) == []
    for _ in range(2):
        assert tilebase.distance(FIVE_AWAY, "last", tables=tmp_path) == 5
    [file], [record] = tmp_path.glob("*.tbl"), caplog.records
    assert record.name == "tilebase" and str(file) in record.getMessage()
    assert tilebase.generate("last", shape="2x3", tables=tmp_path) == file


def test_a_folder_that_cannot_be_made_still_answers(tmp_path, caplog):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "tables"
    assert tilebase.distance(FIVE_AWAY, "last", tables=folder) == 5
    assert "answering from memory" in caplog.text
    with pytest.raises(tilebase.TableError, match="cannot write.*with tables="):
        tilebase.generate(shape="2x2", tables=folder)


def test_a_damaged_file_is_named_and_the_remedy_works(tmp_path):
    file = tilebase.generate("last", shape="2x3", tables=tmp_path)
    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(tilebase.TableError, match=f"{file.name}: .*delete it"):
        tilebase.distance(FIVE_AWAY, "last", tables=tmp_path)
    file.unlink()
    assert tilebase.distance(FIVE_AWAY, "last", tables=tmp_path) == 5


def test_a_table_pickles_as_its_description(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = pickle.dumps(tilebase.Table("snail", metric="multi", tables="here"))
    assert len(data) < 300 + len(str(tmp_path))
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setenv("TILEBASE_GOAL", "last")
    table = pickle.loads(data)
    assert (table.goal, table.metric) == ([[1, 2, 3], [8, 0, 4], [7, 6, 5]], "multi")
    assert not Path("here").exists()


def answer_and_list_maps(table, boards):
    return table.distances(boards).tolist(), Path("/proc/self/maps").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_the_workers_of_a_pool_map_the_one_file(tmp_path, method):
    table = tilebase.Table("last", shape="2x5", tables=tmp_path)
    [file] = tmp_path.glob("*.tbl")
    inode = file.stat().st_ino
    levels = [table.boards_at(distance) for distance in range(4)]
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        results = list(pool.map(answer_and_list_maps, [table] * 4, levels))
    for distance, (distances, maps) in enumerate(results):
        assert set(distances) == {distance} and str(file) in maps
    assert file.stat().st_ino == inode


# The signal is sent by a Python thread, which runs only if the call has released the GIL.
INTERRUPTED = """
import os, signal, threading, tilebase
HOPELESS = [0, *range(24, 0, -1)]
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    tilebase.{call}
except KeyboardInterrupt:
    print("stopped, then", tilebase.distance("312475680"))
"""


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
@pytest.mark.parametrize(
    "call",
    [
        "solve(HOPELESS, timeout=None)",
        "solutions(HOPELESS, timeout=None)",
        "distances([HOPELESS] * 3, timeout=None)",
        "best_moves([HOPELESS], timeout=None)",
        "grade(HOPELESS, 'R', timeout=None)",
        "search(HOPELESS, algorithm='idastar', max_nodes=2**60)",
        "scramble(300, shape='5x5', timeout=None)",
        "audit(lambda board: sum(range(10**6)))",
        "generate(shape='4x4')",
        "Table(shape='2x6', metric='multi')",
    ],
)
def test_a_long_call_releases_the_gil_and_stops_on_ctrl_c(call, tmp_path):
    child = subprocess.run(
        [sys.executable, "-c", INTERRUPTED.format(call=call)],
        env={**os.environ, "TILEBASE_TABLES": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert child.stdout == "stopped, then 4\n", child.stderr
    assert list(tmp_path.glob("*.tbl")) == []


@pytest.mark.skipif(os.name != "posix", reason="needs a timer signal")
def test_what_a_signal_handler_raises_comes_out():
    def give_up(*_):
        raise TimeoutError("alarm")

    previous = signal.signal(signal.SIGALRM, give_up)
    try:
        with pytest.raises(TimeoutError, match="alarm"):
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            tilebase.solve([0, *range(24, 0, -1)])
    finally:
        signal.signal(signal.SIGALRM, previous)


def test_the_package_holds_the_command():
    command = [sys.executable, "-m", "tilebase", "check", "--format", "plain"]
    run = subprocess.run(
        command, input="021345678\n", capture_output=True, text=True, check=False
    )
    assert (run.stdout, run.returncode) == ("unsolvable\n", 1)
