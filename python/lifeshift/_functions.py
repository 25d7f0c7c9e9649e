"""The functions that need no board."""

import json
import secrets
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import as_matrix, highest_state
from ._results import SearchReport
from ._values import Whole, native_options, whole


def next_generation(matrix: NDArray[Any] | list[list[int]]) -> None:
    """Advances an array or a list of lists by one generation of Life, in place.

    The cells must be 0 or 1, and those outside the matrix are dead. This is the plainest algorithm, and `Board` is far
    faster.
    """
    if isinstance(matrix, list) and not matrix:
        return
    cells = as_matrix(matrix)
    if not isinstance(matrix, np.ndarray):
        if not isinstance(matrix, list) or not all(isinstance(row, list | np.ndarray) for row in matrix):
            raise ValueError("only an array or a list of lists can be changed in place")
        if len({id(row) for row in matrix}) < len(matrix):
            raise ValueError("two rows of the matrix are the same list, as `[[0] * n] * m` makes them")
    highest_state(cells, 2)
    stepped = _native.next_generation(cells.astype(np.uint8, copy=False).tobytes(), cells.shape[1])
    result = np.frombuffer(stepped, np.uint8).reshape(cells.shape)
    if isinstance(matrix, np.ndarray):
        matrix[...] = result
    else:
        for row, new in zip(matrix, result.astype(cells.dtype).tolist(), strict=True):
            row[:] = new


def search(
    soups: Whole, *, root: str | None = None, symmetry: str = "C1", rule: str | None = None, threads: Whole = 0
) -> SearchReport:
    """Runs Catagolue's 16 × 16 soups on the open plane until each has settled, and adds up their objects.

    Args:
        soups: How many soups to run.
        root: What their seeds start with. The same root gives the same soups, and by default it is new each time.
        symmetry: One of Catagolue's, such as "C1" or "D2_+1".
        rule: A rule with two states and range 1. The default is Life.
        threads: The most threads to use, or 0 for one on each core.
    """
    root = f"k_{secrets.token_hex(6)}" if root is None else root
    options = native_options({"rule": rule, "threads": threads})
    report: SearchReport = json.loads(_native.search(root, symmetry, whole("soups", soups), options))
    return report
