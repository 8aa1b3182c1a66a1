import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True, scope="session")
def private_environment(tmp_path_factory):
    """No test reads the user's settings or writes to the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(
            os.environ, "TILEBASE_TABLES", str(tmp_path_factory.mktemp("tables"))
        )
        patch.setenv("TILEBASE_GOAL", "first")
        yield


@pytest.fixture
def no_goal(monkeypatch):
    """As for a user who has not set a goal, where most tests have the blank first."""
    monkeypatch.delenv("TILEBASE_GOAL")


@pytest.fixture
def repository():
    return Path(__file__).parents[3]
