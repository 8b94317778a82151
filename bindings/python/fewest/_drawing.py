"""What every answer that can be drawn shares: files, bytes, and showing itself in a notebook."""

from __future__ import annotations

import base64
import html
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from fewest import _core
from fewest._budgets import Budgets, limits_of
from fewest._errors import Error, Stopped
from fewest._values import StrPath, path_of, refuse

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from fewest._maps import Map
    from fewest._reading import Reading

PAGE_HEIGHT = 760  # In pixels: the page fits itself to any height from about this one.


class Drawing(Budgets, total=False):
    title: str
    map: Map | Reading
    world: bool
    write: Literal["distances", "sources", "directions"]


class Drawable:
    __slots__ = ()

    def save(self, path: StrPath, **options: Unpack[Drawing]) -> None:
        """Writes a file in the format that its name ends in, whole or not at all.

        Everything has png and svg. A route or a solution that was recorded has gif, html and trace.json too, a field
        has csv, npy and tif, and a route on a map with a place in the world has geojson.

        `title` names a page or an SVG file. `map` is the one to draw on, for an answer that was pickled. With `world`,
        distances are in the unit of the map's file. `write` chooses a field's distances, sources or directions.
        """
        rest: dict[str, Any] = dict(options)
        title = _title_in(rest)
        self._figure(rest).save(path_of(path), title, limits_of(rest))

    def render(self, format: str, **options: Unpack[Drawing]) -> bytes:
        """What `save` would write to a file whose name ends in `format`.

        >>> fewest.solve("1 2 3/4 0 6/7 5 8").render("png")[1:4]
        b'PNG'
        """
        rest: dict[str, Any] = dict(options)
        title = _title_in(rest)
        return self._figure(rest).render(str(format), title, limits_of(rest))

    def _figure(self, options: dict[str, Any]) -> _core.Figure:
        """Removes the options that it uses."""
        raise NotImplementedError

    def _has_page(self) -> bool:
        return False

    def _repr_png_(self) -> bytes | None:
        try:
            return self.render("png")
        except (Error, Stopped):
            return None  # The notebook shows its repr(), which says what became of it.

    def _repr_html_(self) -> str | None:
        if not self._has_page():
            return None if self else self._picture_with_its_reason()
        page = html.escape(self.render("html").decode())
        return (
            f'<iframe title="The search, step by step" sandbox="allow-scripts" srcdoc="{page}" '
            f'style="width: 100%; height: {PAGE_HEIGHT}px; border: 0"></iframe>'
        )

    def _picture_with_its_reason(self) -> str | None:
        png = self._repr_png_()
        if png is None:
            return None
        source = "data:image/png;base64," + base64.b64encode(png).decode()
        return f'<p><code>{html.escape(repr(self))}</code></p><img alt="" src="{source}">'


class OnMap(Drawable):
    """An answer that is drawn over its map, as that is by then.

    One that came from an array keeps the array and not the map, so that many of them take no more memory. One that
    was pickled has neither, so that it is small.
    """

    __slots__ = ("_map",)
    _map: Map | Callable[[], Map] | None

    def _backdrop(self, options: dict[str, Any]) -> tuple[_core.Map, bool]:
        """The map to draw on, and whether distances are in its world's unit."""
        given = options.pop("map", None)
        map: Any = self._map if given is None else given
        if map is None:
            raise Error("an answer that was pickled or copied has no map to be drawn on: give map=")
        map = map() if callable(map) else getattr(map, "map", map)  # A Reading stands for its map.
        if not isinstance(getattr(map, "_core", None), _core.Map):
            raise refuse("map", "a Map", map)
        return map._core, bool(options.pop("world", False))


def _title_in(options: dict[str, Any]) -> str:
    """A file's name may hold bytes that are no text."""
    return str(options.pop("title", "")).encode(errors="replace").decode()
