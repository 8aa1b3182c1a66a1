"""Bounded distances, one proof on many workers, and partitions of one's own."""

import runpy

import pytest
from distributed import Client, LocalCluster

import tilebase

# Korf's board 55, 1985, which needs 41 moves.
KORF = [[13, 8, 14, 3], [9, 1, 0, 7], [15, 5, 4, 10], [12, 2, 6, 11]]
# Russell and Norvig's board, which needs 26.
BOOK, HALVES = "724/506/831", ".aa/aab/bbb"


def test_at_most_gives_the_distance_or_a_bound_above_it():
    assert tilebase.distance(KORF, "first", at_most=41) == 41
    assert tilebase.distance("021345678", at_most=0) == -1
    with pytest.raises(tilebase.LimitError) as beyond:
        tilebase.distance(KORF, "first", at_most=39)
    assert beyond.value.lower_bound == 41
    with pytest.raises(ValueError, match="at_most must be an integer"):
        tilebase.distance(BOOK, at_most=-1)


def test_the_dask_example_proves_a_distance_though_a_worker_is_lost(repository, capsys):
    example = runpy.run_path(repository / "crates/python/examples/prove_with_dask.py")
    with LocalCluster(
        n_workers=2, threads_per_worker=1, dashboard_address=None
    ) as cluster:
        example["prove"](cluster, BOOK, "first")
        assert capsys.readouterr().out == "26\n"
        with Client(cluster) as client:
            bounds = example["bounds"](client, KORF, "first", depth=5)
            proved = [next(bounds), next(bounds)]
            client.sync(cluster.workers[0].kill)
            proved.extend(bounds)
    assert proved == sorted(set(proved))
    assert proved[-1] == 41


def test_a_partition_serves_each_function(tmp_path):
    own = {"partition": HALVES, "tables": tmp_path}
    path = tilebase.generate(**own)
    assert tilebase.distance(BOOK, **own) == 26
    assert tilebase.solve(BOOK, **own) == tilebase.solve(BOOK)
    assert list(tmp_path.glob("*.tbl")) == [path]

    # With a tile in each pattern, the sum is the Manhattan distance.
    single = {"partition": [".a/bc/de"], "tables": tmp_path}
    patterns = tilebase.search("45/32/10", "first", heuristic="patterns", **single)
    plain = tilebase.search("45/32/10", "first")
    assert (patterns.expanded, patterns.expanded_max) == (
        plain.expanded,
        plain.expanded_max,
    )
    assert tilebase.audit("patterns", "01/23/45", **single).admissible
    with pytest.raises(ValueError, match='is for the heuristic "patterns"'):
        tilebase.search(BOOK, **own)
    with pytest.raises(ValueError, match="is 3x3, but the goal is 4x4"):
        tilebase.distance(KORF, "first", **own)


def test_a_search_stops_at_its_timeout():
    hopeless = tilebase.scramble(shape="6x6", goal="last", seed=1)
    with pytest.raises(tilebase.LimitError) as late:
        tilebase.search(hopeless, "last", algorithm="rbfs", timeout=0.01)
    assert late.value.report.generated > 0
