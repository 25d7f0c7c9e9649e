"""The board."""

import json
import os
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, SupportsIndex, TypeAlias, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arrays import States, as_matrix, as_numbers, pack, require_room, unpack
from ._results import Census, Identification
from ._values import (
    LARGEST_COORDINATE,
    FilePath,
    Options,
    Rect,
    Shape,
    Whole,
    coordinate,
    native_options,
    whole,
)
from ._window import show_file

Index: TypeAlias = SupportsIndex | slice
Area: TypeAlias = tuple[int, int, int, int]

_LONGEST_RUN: int = 1_000_000
_LONGEST_PICTURE: int = 16_384
_NOTEBOOK_PIXELS: int = 512


class Board:
    """Cells under a rule, on the open plane or a bounded grid.

    x grows to the right and y downward, and state 0 is dead. Coordinates are those of the window and of files, so a
    bounded board is centred on (0, 0). Arrays and subscripts have rows first: `board[y, x]`.

    Each way of making a board takes these keywords. A file keeps its own rule and grid unless they say otherwise.

    Args:
        rule: A rule such as "B36/S23", "HighLife", "345/2/4" or "WireWorld", or the name of a rule file.
        edges: What lies beyond the edge: "dead", "torus", "klein", "cross", "sphere", or "open" for the open plane.
        engine: "gpu", "cpu" or "hashlife". The default, "auto", moves the board to whichever is fastest.
        threads: The most threads to use. The default, 0, is one on each core.
        max_memory: The bytes that a pattern on the open plane may grow to. The default is 1 GiB.
        rule_folder: Another folder to look for rule files in.
    """

    __slots__ = ("__weakref__", "_board")
    _board: _native.Board
    # A board has no first cell to start from, so Python must not try to iterate it by subscripts.
    __iter__ = None

    def __init__(
        self, cells: ArrayLike | None = None, *, shape: Shape | None = None, **options: Unpack[Options]
    ) -> None:
        """Makes a board from any two-dimensional array of states, or an empty one.

        The board has the array's shape and dead edges. With `edges="open"` the array's first cell goes at (0, 0) on the
        open plane. With a `shape`, which is one side or the rows and columns, the array goes in the middle.
        """
        if cells is None:
            self._board = _native.Board.empty(native_options(options, shape))
            return
        array = as_matrix(cells)
        height, width = array.shape
        is_open = shape is None and str(options.get("edges")).strip().lower() == "open"
        if shape is None and not is_open:
            shape = (height, width)
        self._board = _native.Board.empty(native_options(options, shape))
        self._write(Rect(0, 0, width, height) if is_open else Rect(-(width // 2), -(height // 2), width, height), array)

    @classmethod
    def _around(cls, native: _native.Board) -> Self:
        board = cls.__new__(cls)
        board._board = native
        return board

    @classmethod
    def open(cls, name: FilePath, *, shape: Shape | None = None, **options: Unpack[Options]) -> Self:
        """Opens a pattern file, a picture, a built-in pattern such as "acorn", an apgcode or a soup's name."""
        return cls._around(_native.Board.open(os.path.expanduser(name), native_options(options, shape)))

    @classmethod
    def parse(cls, text: str, *, shape: Shape | None = None, **options: Unpack[Options]) -> Self:
        """Reads a pattern from its text, such as the RLE "bo$2bo$3o!"."""
        return cls._around(_native.Board.parse(text, native_options(options, shape)))

    @classmethod
    def soup(
        cls,
        shape: Shape,
        density: float = 0.35,
        seed: Whole = 0,
        *,
        vary: str | None = None,
        **options: Unpack[Options],
    ) -> Self:
        """Fills a board with random cells. A seed gives the same cells on every computer and engine.

        Args:
            shape: One side, or the rows and the columns.
            density: The share of the cells that is alive, from 0 to 1.
            seed: Which soup.
            vary: How the density varies across the board: "clouds", "ramp", "disc" or "rings".
        """
        native = native_options(options, shape, vary)
        return cls._around(_native.Board.soup(density, whole("seed", seed, most=2**64 - 1), native))

    def copy(self) -> Self:
        """Returns a second board in the same state."""
        return self._around(self._board.copy())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, _memo: dict[int, object]) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[str], Self], tuple[str]]:
        return type(self).parse, (self.to_rle(),)

    @property
    def rule(self) -> str:
        """The rule in its usual spelling, with a suffix if the grid is bounded."""
        return self._board.rule()

    @property
    def engine(self) -> str:
        """The engine that has the cells just now."""
        return self._board.engine()

    @property
    def generation(self) -> int:
        """The present generation, which counts on from the one that the pattern's file gives."""
        return self._board.generation()

    @property
    def population(self) -> int:
        """The number of cells that are not 0."""
        return self._board.population()

    @property
    def bounds(self) -> Rect | None:
        """The smallest rectangle around the cells that are not 0, if there are any."""
        bounds = self._board.bounds()
        return None if bounds is None else Rect(*bounds)

    @property
    def extent(self) -> Rect:
        """The part that `to_numpy` gives: all of a bounded board, or the `bounds` on the open plane."""
        return Rect(*self._board.extent())

    def advance(self, generations: Whole = 1) -> Self:
        """Runs for some generations, and returns the board. After Ctrl+C it is exact at some earlier generation."""
        self._board.advance(whole("generations", generations))
        return self

    def settle(self, limit: Whole = _LONGEST_RUN) -> Self:
        """Runs until it is proved that the population repeats for ever, and returns the board.

        The proof comes some time after the settling itself. If it has not come after `limit` generations, the run ends
        with a RuntimeWarning.
        """
        if not self._board.settle(whole("limit", limit)):
            message = f"the board has not settled by generation {self.generation:,}; a higher limit goes further"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return self

    def lifespan(self, limit: Whole = _LONGEST_RUN) -> int | None:
        """Returns the generation from which the population repeats, or None if `limit` generations do not prove one.

        A copy is run, so the board stays as it is.
        """
        return self._board.lifespan(whole("limit", limit))

    def populations(self, generations: Whole, every: Whole = 1) -> NDArray[np.int64]:
        """Runs for some generations, and returns the population now and after each `every` of them."""
        counts = self._board.populations(whole("generations", generations), whole("every", every, 1))
        return np.frombuffer(counts, np.int64).copy()

    def to_numpy(self) -> States:
        """Returns the states of the `extent` as a new array of uint8, rows first."""
        return self._read(self.extent)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a board's cells can only be copied into an array")
        return np.asarray(self.to_numpy(), dtype)

    @overload
    def __getitem__(self, key: tuple[SupportsIndex, SupportsIndex]) -> int: ...
    @overload
    def __getitem__(self, key: tuple[slice, Index] | tuple[Index, slice]) -> States: ...
    def __getitem__(self, key: tuple[Index, Index]) -> int | States:
        """Returns `board[y, x]` or a copy of `board[top:bottom, left:right]`, in the board's coordinates.

        A negative number is a coordinate, and does not count from the end. Cells beyond an edge read as 0.
        """
        cells = self._read(self._area_at(key))
        rows, columns = (isinstance(index, slice) for index in key)
        if rows and columns:
            return cells
        return cells.ravel() if rows or columns else int(cells[0, 0])

    def __setitem__(self, key: tuple[Index, Index], cells: ArrayLike) -> None:
        """Gives `board[y, x]` or `board[top:bottom, left:right]` one state, or an array of states."""
        area = self._area_at(key)
        array = as_numbers(cells)
        is_column = array.ndim == 1 and not isinstance(key[1], slice)
        self._write(area, array[:, np.newaxis] if is_column else array)

    def _area_at(self, key: tuple[Index, Index]) -> Rect:
        if not isinstance(key, tuple) or len(key) != 2:
            raise ValueError("a board takes two subscripts, rows and then columns, as in board[0:10, 0:20]")
        is_open_ended = any(isinstance(index, slice) and (index.start is None or index.stop is None) for index in key)
        extent = self.extent if is_open_ended else Rect(0, 0, 0, 0)
        y, height = _span("y", key[0], extent.y, extent.height)
        x, width = _span("x", key[1], extent.x, extent.width)
        return Rect(x, y, width, height)

    def _read(self, area: Rect) -> States:
        require_room(area)
        return unpack(self._board.read_bits(area), area)

    def _write(self, area: Rect, array: NDArray[Any]) -> None:
        self._board.write_bits(area, pack(array, self._board.states(), area))

    def place(
        self,
        pattern: "Board | FilePath | ArrayLike",
        *,
        x: Whole = 0,
        y: Whole = 0,
        turn: Whole = 0,
        flip: bool = False,
        phase: Whole = 0,
    ) -> Self:
        """Paints the live cells of a pattern over this board's, and returns the board.

        Args:
            pattern: A board, an array, or anything that `open` takes. It is run, then flipped, and then turned.
            x: The column in which its leftmost live cell goes.
            y: The row in which its topmost live cell goes.
            turn: The degrees to turn it clockwise, a multiple of 90.
            flip: Whether to swap its left and right.
            phase: The generations to run it alone, under this board's rule.
        """
        quarter_turns, rest = divmod(coordinate("turn", turn), 90)
        if rest != 0:
            raise ValueError(f"turn is in degrees, and must be a multiple of 90, not {turn}")
        if isinstance(pattern, Board):
            source = self.copy() if pattern is self else pattern
        elif isinstance(pattern, str | os.PathLike):
            source = Board.open(pattern)
        else:
            # Only the cells are used, and this rule has room for any state.
            source = Board(pattern, rule="//256", edges="open")
        corner = (coordinate("x", x), coordinate("y", y))
        self._board.place(source._board, corner, quarter_turns % 4, bool(flip), whole("phase", phase))
        return self

    def identify(self, limit: Whole = 5_000) -> Identification:
        """Finds any cycle that ends within `limit` generations, or proves that a small pattern settles or grows.

        A copy is run, so the board stays as it is.
        """
        text, description = self._board.identify(whole("limit", limit, 1))
        found: Identification = json.loads(text)
        found["description"] = description
        return found

    def census(self) -> Census:
        """Counts the still lifes, oscillators and spaceships on the board as it is now.

        If some live cells belong to no object, as before a soup has settled, it gives a RuntimeWarning.
        """
        report = json.loads(self._board.census())
        for row in report["objects"]:
            row["x"], row["y"] = row.pop("at")
        census = Census(report["objects"])
        census.generation = report["generation"]
        census.unsettled_cells = report["unsettled_cells"]
        if census.unsettled_cells > 0:
            message = f"{census.unsettled_cells:,} of the {report['population']:,} live cells belong to no object"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return census

    def save(self, path: FilePath) -> None:
        """Saves the board as .rle, .mc, .cells, .lif, .json or .pbm, each also with .gz."""
        self._board.save(os.path.expanduser(path))

    def to_rle(self) -> str:
        """Returns the text of an .rle file, with the board's rule, position and generation."""
        return self._board.to_rle()

    def picture(
        self, width: Whole = 640, height: Whole = 360, *, area: Area | None = None, theme: str | None = None
    ) -> States:
        """Draws the board as the window does, and returns rows of pixels, each as red, green and blue.

        Args:
            width: The picture's width in pixels.
            height: Its height.
            area: The x, y, width and height of the cells to show. By default it shows them all.
            theme: "midnight", "ember", "moss", "light", "high-contrast" or "colour-blind".
        """
        look = _look(width, height, area, theme)
        pixels = np.frombuffer(self._board.picture(look), np.uint8).reshape(look[1], look[0], 4)
        return pixels[:, :, :3].copy()

    def save_picture(
        self,
        path: FilePath,
        width: Whole = 1280,
        height: Whole = 720,
        *,
        area: Area | None = None,
        theme: str | None = None,
    ) -> None:
        """Saves a `picture` as a .png."""
        self._board.save_picture(os.path.expanduser(path), _look(width, height, area, theme))

    def save_film(
        self,
        path: FilePath,
        generations: Whole = 120,
        *,
        every: Whole = 1,
        width: Whole = 640,
        height: Whole = 360,
        area: Area | None = None,
        theme: str | None = None,
    ) -> None:
        """Films the next generations as a .gif, or an .mp4 if ffmpeg is installed, with a frame after each `every`.

        A copy is run, so the board stays as it is. A film needs a graphics adapter.
        """
        look = _look(width, height, area, theme)
        self._board.save_film(
            os.path.expanduser(path), look, whole("generations", generations), whole("every", every, 1)
        )

    def show(self, *, paused: bool = False) -> None:
        """Opens the window on a copy of the board, and returns when it is closed."""
        with tempfile.TemporaryDirectory() as folder:
            # Only a macrocell file can hold all that HashLife can.
            path = Path(folder, "board.mc" if self.engine == "hashlife" else "board.rle")
            self.save(path)
            show_file(path, paused=paused)

    def __repr__(self) -> str:
        return f"<Board of {self.rule} at generation {self.generation:,}, with population {self.population:,}>"

    def _repr_png_(self) -> bytes:
        _, _, width, height = self.extent
        longer = max(width, height, 1)
        across, down = (max(_NOTEBOOK_PIXELS * side // longer, _NOTEBOOK_PIXELS // 4) for side in (width, height))
        return self._board.to_png((across, down, None, None))


def _span(axis: str, index: Index, first: int, length: int) -> tuple[int, int]:
    """Returns the start and the length of a subscript. A missing end of a slice is that of the span that is given."""
    if not isinstance(index, slice):
        return coordinate(axis, index), 1
    if index.step not in (None, 1):
        raise ValueError(f"a slice of a board takes no step, and this one has {index.step!r}")
    start = first if index.start is None else coordinate(axis, index.start)
    stop = first + length if index.stop is None else coordinate(axis, index.stop)
    return start, max(stop - start, 0)


def _look(
    width: Whole, height: Whole, area: Area | None, theme: str | None
) -> tuple[int, int, Area | None, str | None]:
    if area is not None:
        x, y, columns, rows = area
        sides = (whole("a side of the area", side, 1, 2 * LARGEST_COORDINATE) for side in (columns, rows))
        area = Rect(coordinate("x", x), coordinate("y", y), *sides)
    return whole("width", width, 1, _LONGEST_PICTURE), whole("height", height, 1, _LONGEST_PICTURE), area, theme
