"""The Game of Life and its kin, on the GPU, on every core or with HashLife.

>>> import lifeshift as ls
>>> ls.Board.open("acorn").advance(5206).population
633
"""

from ._board import Board
from ._forks import guard_forks
from ._functions import next_generation, search
from ._native import VERSION
from ._results import Census, Identification, ObjectCount, SearchReport
from ._values import Rect

__version__: str = VERSION
__all__ = ["Board", "Census", "Identification", "ObjectCount", "Rect", "SearchReport", "next_generation", "search"]

guard_forks()
