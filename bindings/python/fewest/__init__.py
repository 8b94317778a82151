"""Provably shortest ways through mazes, maps and sliding puzzles.

>>> import fewest
>>> walls = [[0, 1, 0],
...          [0, 1, 0],
...          [0, 0, 0]]
>>> fewest.route((0, 0), (0, 2), walls=walls).cost
6.0
>>> fewest.solve("1 2 3/4 0 6/7 5 8").moves
'DR'

Cells are (row, col). Bad input raises `Error`, which is a ValueError. "No way through" is not an error: the answer
is then false, and its `status` says why.

Every call that may take long has these budgets as keywords, releases the GIL, and stops on Ctrl-C:

max_time
    Seconds.
max_nodes
    States to expand.
max_memory
    Bytes. The default is most of what is free.
threads
    The default is every core, for the calls that can use several.
progress
    A function to call with a `Progress` ten times a second, on the calling thread. True shows a line on standard
    error, or a bar in a notebook, which has one unless this is False.
cancel
    A threading.Event, which another thread may set to stop the call.
"""

from fewest import _core, search, tables
from fewest._boards import Board, read_boards
from fewest._census import Census, census
from fewest._comparison import Comparison, Trial
from fewest._coordinates import Coordinates, Queries
from fewest._errors import Error, InputWarning, Stopped
from fewest._fields import Field
from fewest._index import Index
from fewest._jobs import Job
from fewest._maps import Map
from fewest._one_call import field, route
from fewest._reading import Reading, parse, read, read_maps
from fewest._records import Diagnostic, Progress, Remedy, Stats
from fewest._router import Router
from fewest._routes import Route, Routes
from fewest._solutions import Review, Solution
from fewest._solver import Solver, check_moves, solve

__version__: str = _core.version()

__all__ = [
    "Board",
    "Census",
    "Comparison",
    "Coordinates",
    "Diagnostic",
    "Error",
    "Field",
    "Index",
    "InputWarning",
    "Job",
    "Map",
    "Progress",
    "Queries",
    "Reading",
    "Remedy",
    "Review",
    "Route",
    "Router",
    "Routes",
    "Solution",
    "Solver",
    "Stats",
    "Stopped",
    "Trial",
    "census",
    "check_moves",
    "field",
    "parse",
    "read",
    "read_boards",
    "read_maps",
    "route",
    "search",
    "solve",
    "tables",
]
