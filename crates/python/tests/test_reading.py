"""Text reads as it does on the command line."""

import json
from collections import OrderedDict

import numpy as np
import pytest

import tilebase

LAST = [[1, 2, 3], [4, 5, 6], [7, 8, 0]]


def keywords(flags):
    found, flags = {}, iter(flags)
    for flag in flags:
        name = flag.removeprefix("--").replace("-", "_")
        found[name] = True if name in ("pairs", "positions") else next(flags)
    return found


def test_the_sample_questions_get_their_answers(repository, caplog):
    cases = json.loads((repository / "tests/data/questions.json").read_text())
    cases = [c for c in cases if c["command"] == "distance" and "status" not in c]
    assert len(cases) > 30
    for case in cases:
        text, flags = (case["text"], case["args"])
        if not text:
            text, flags = flags[0], []
        given = keywords(flags)
        if "files" in case:
            given["goal"] = case["files"][given["goal"]]
        if "error" in case:
            word = case["error"][0].removeprefix("--")
            with pytest.raises(ValueError, match=f"(?i){word}"):
                tilebase.read_boards(text, **given)
            continue
        caplog.clear()
        questions = tilebase.read_boards(text, **given)
        distances = [str(tilebase.distance(*question)) for question in questions]
        assert distances == case["prints"], case["name"]
        for word in case.get("warns", []):
            assert word.removeprefix("--") in caplog.text, case["name"]
        if len(questions) == 1 and set(given) <= {"goal"}:
            assert [str(tilebase.distance(text, **given))] == distances, case["name"]


def test_a_file_is_read_from_its_path(tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text("Goal: last\n123456780\n123456788\n", encoding="utf-16")
    with pytest.raises(ValueError, match=r"boards\.txt:3: tile 8 appears twice"):
        tilebase.read_boards(path)


def test_the_argument_outranks_the_text_which_outranks_the_environment(monkeypatch):
    monkeypatch.setenv("TILEBASE_GOAL", "snail")
    for board in ["Start: 123405786\nGoal: last", {"board": "123405786", "goal": LAST}]:
        assert tilebase.distance(board) == 2
        assert tilebase.distance(board, goal="123405786") == 0
        assert tilebase.grade(board, "RD").verdict == "optimal"


def test_a_table_refuses_a_board_with_another_goal():
    text = "Start: 123405786 Goal: last"
    assert tilebase.Table(goal="last").distance(text) == 2
    with pytest.raises(ValueError, match="has the goal 1 2 3/4 5 6/7 8 0"):
        tilebase.Table().distance(text)


def test_a_keyword_of_files_is_named_as_one():
    with pytest.raises(ValueError, match=r"board_field= .*read_boards"):
        tilebase.distance({"a": "123405786", "b": "312475680"})


def test_only_3x3_has_a_default_goal(no_goal):
    solved = [*range(1, 16), 0]
    for call in [tilebase.distance, tilebase.is_solvable, tilebase.solve]:
        with pytest.raises(ValueError, match='goal="last" is the usual puzzle'):
            call(solved)
    with pytest.raises(ValueError, match="no goal was given"):
        tilebase.scramble(shape="4x4")
    assert tilebase.distance(solved, "last") == 0
    assert tilebase.distance("312475680") == 4
    assert tilebase.step([solved], "L").tolist() == [[*range(1, 15), 0, 15]]


def test_a_second_board_may_be_the_goal(no_goal):
    record = {"board": "123405786", "after": "123456780"}
    with pytest.raises(ValueError, match='"after" holds a second board'):
        tilebase.distance(record)
    assert tilebase.distance(record, "last") == 2


def test_a_mapping_is_read_by_its_keys():
    record = OrderedDict(board=np.arange(9), note=b"\xff", other=object(), p=-np.inf)
    assert tilebase.distance(record) == 0


def test_records_may_state_the_goal_that_they_share():
    records = [{"board": board, "goal": "last"} for board in ["123405786", "123456708"]]
    assert tilebase.distances(records).tolist() == [2, 1]
    with pytest.raises(ValueError, match="row 2"):
        tilebase.distances([*records, {"board": "123405786", "goal": "snail"}])


def test_a_masked_cell_is_not_read():
    with pytest.raises(ValueError, match="mask"):
        tilebase.distances(np.ma.masked_equal([range(9)], 3))


def test_a_file_is_decoded_as_it_is_told(tmp_path):
    path = tmp_path / "boards.txt"
    path.write_bytes("初始: 123405786\n目标: 123456780\n".encode("gbk"))
    assert tilebase.read_boards(path, encoding="gbk")[0][1] == LAST
