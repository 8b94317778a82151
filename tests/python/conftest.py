"""The tests run against the installed package, each in an empty folder that has the examples."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FEWEST_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def root():
    return ROOT
