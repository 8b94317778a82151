"""Shows how far a long call has come."""

from __future__ import annotations

import html
import sys
from collections.abc import Callable
from typing import Any

from fewest._records import Progress

QUIET_SECONDS = 0.5  # A call that is shorter than this shows nothing.


def _is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _Line:
    """A line of standard error that is written over."""

    def __init__(self) -> None:
        self._width = 0

    def show(self, progress: Progress | None) -> None:
        text = str(progress) if progress else ""
        if text or self._width:
            print(f"\r{text:{self._width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self._width = len(text)


class _Bar:
    """An output of a notebook's cell that is updated, and emptied at the end."""

    def __init__(self) -> None:
        self._output: Any = None

    def show(self, progress: Progress | None) -> None:
        content = {"text/plain": "", "text/html": ""}
        if progress:
            value = "" if progress.fraction is None else f' value="{progress.fraction:.3f}"'
            text = str(progress)
            content = {"text/plain": text, "text/html": f"<progress{value}></progress> {html.escape(text)}"}
        if self._output:
            self._output.update(content, raw=True)
        elif progress:
            self._output = sys.modules["IPython.display"].display(content, raw=True, display_id=True)


class Reporter:
    """Receives one call's progress from the extension, and then None."""

    def __init__(self, progress: Callable[[Progress], object] | bool | None) -> None:
        self._callback = progress if callable(progress) else None
        self._display: _Line | _Bar | None = None
        if progress is True or progress is None:
            self._display = _Bar() if _is_in_notebook() else _Line() if progress else None

    def __call__(self, progress: Progress | None) -> None:
        if self._callback and progress:
            self._callback(progress)
        if self._display and (progress is None or progress.seconds >= QUIET_SECONDS):
            self._display.show(progress)
