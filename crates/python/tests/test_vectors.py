"""The vectors that Rust and C run too, and the examples in the documentation."""

import doctest
import inspect
import json

import numpy as np
import pytest

import tilebase


def rows_of(text):
    return [[int(tile) for tile in row.split()] for row in text.split("/")]


def test_every_vector_holds(repository):
    lines = (repository / "tests/data/vectors.tsv").read_text().splitlines()
    vectors = [line.split("\t") for line in lines if not line.startswith("#")]
    assert vectors
    for vector in vectors:
        fields = ["" if field == "-" else field for field in vector]
        metric, goal, text, distance, solution, best, error = fields
        table, board = tilebase.Table(goal, metric=metric), rows_of(text)
        if error:
            with pytest.raises(ValueError, match=error):
                tilebase.distance(board, goal)
            with pytest.raises(ValueError, match=f"row 0: {error}"):
                table.distances([board])
            continue
        distance = int(distance)
        solution = None if distance < 0 else solution
        for form in (text, board, np.array(board)):
            assert tilebase.distance(form, goal, metric=metric) == distance, vector
            assert tilebase.solve(form, goal, metric=metric) == solution, vector
            assert (table.distance(form), table.solve(form)) == (distance, solution)
        hint = tilebase.hint(board, goal, metric=metric)
        assert hint.distance == distance
        assert "".join(move.direction for move in hint.best_moves) == best
        assert tilebase.is_solvable(board, goal) == (distance >= 0)
        assert table.distances([board]).tolist() == [distance]
        assert table.best_moves([board]).tolist() == [[way in best for way in "DLRU"]]


def test_text_is_read_as_the_command_line_reads_it(repository):
    cases = json.loads((repository / "tests/data/inputs.json").read_text("utf-8"))
    single = [
        c for c in cases if len(c.get("distances", ())) == 1 and not c.get("args")
    ]
    assert len(single) > 10
    for case in single:
        assert [tilebase.distance(case["text"])] == case["distances"], case


@pytest.mark.parametrize(
    "name", ["python.md", "near.md", "search.md", "audit.md", "training.md"]
)
def test_the_manual_is_true(repository, name):
    page = (repository / "docs" / name).read_text("utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(page, {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_the_docstrings_are_true():
    failed, attempted = doctest.testmod(tilebase)
    assert attempted > 10 and not failed


def test_everything_public_has_a_docstring():
    methods = [
        v for name, v in vars(tilebase.Table).items() if not name.startswith("_")
    ]
    public = [getattr(tilebase, name) for name in tilebase.__all__]
    assert all(inspect.getdoc(item) for item in public + methods)
