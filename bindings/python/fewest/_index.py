"""Indexes."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fewest import _core
from fewest._budgets import Budgets, limits_of
from fewest._records import Stats
from fewest._values import StrPath, path_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Index:
    """What makes the routes on one map, under one set of rules, many times faster.

    `Router.prepare` builds one. It never changes, and any routers and threads may share it.

    >>> grid = fewest.Map.generate((65, 65), "rooms", seed=1)
    >>> fewest.Router(grid).prepare().save("rooms.fewest-index")
    >>> router = fewest.Router(grid, index="rooms.fewest-index")
    >>> router.route((0, 0), (64, 64)).algorithm
    'labels'
    """

    __slots__ = ("_core",)

    def __init__(self, core: _core.Index) -> None:
        self._core = core

    @staticmethod
    def load(path: StrPath, **budgets: Unpack[Budgets]) -> Index:
        """Reads a file that `save` or `fewest prepare` wrote. One that is damaged raises `Error`."""
        return Index(_core.Index.load(path_of(path), limits_of(budgets)))

    def save(self, path: StrPath, **budgets: Unpack[Budgets]) -> None:
        """Writes the file whole or not at all."""
        self._core.save(path_of(path), limits_of(budgets))

    @property
    def kind(self) -> str:
        """The method, such as "labels". It is "none" if no kind fits in the memory or would help."""
        return self._core.kind()

    @property
    def bytes(self) -> int:
        """The memory that it takes."""
        return self._core.bytes()

    @property
    def stats(self) -> Stats:
        """What building or loading it cost."""
        return self._core.stats()

    def __reduce__(self) -> tuple[Any, ...]:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "index")
            self.save(file)
            return _restore_index, (file.read_bytes(),)

    def __repr__(self) -> str:
        return f"<Index: {self.kind}, {self.bytes:,} bytes>"


def _restore_index(content: bytes) -> Index:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "index")
        file.write_bytes(content)
        return Index.load(file)
