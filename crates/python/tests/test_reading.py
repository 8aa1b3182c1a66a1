"""Text reads as it does on the command line."""

import json
import subprocess
import sys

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
    with pytest.raises(ValueError, match="comes with the goal 1 2 3/4 5 6/7 8 0"):
        tilebase.Table().distance(text)


def test_a_keyword_of_files_is_named_as_one():
    with pytest.raises(ValueError, match=r"board_field= .*read_boards"):
        tilebase.distance({"a": "123405786", "b": "312475680"})


@pytest.mark.parametrize(("goal", "count"), [(None, 1), ("first", 0)])
def test_the_logger_suggests_the_usual_goal_once(goal, count):
    call = f"tilebase.distance([*range(1, 15), 0, 15], {goal!r})"
    program = f"import tilebase; print({call}, {call})"
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert (run.stdout, run.stderr.count('goal="last"')) == ("-1 -1\n", count)
