"""Arrays of states, and the planes of packed bits in which they travel."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._values import Rect

States: TypeAlias = NDArray[np.uint8]

_MOST_CELLS: int = 2**35


def as_numbers(cells: ArrayLike) -> NDArray[Any]:
    """Returns cells as an array of booleans or real numbers, with no copy if they already are one."""
    if np.ma.is_masked(cells):
        raise ValueError("some of the cells are masked; give them states with filled()")
    try:
        array = np.asarray(cells)
        # A table of mixed columns gives objects.
        array = array.astype(np.float64) if array.dtype == object else array
    except (TypeError, ValueError) as error:
        raise ValueError(f"the cells must be rows of numbers, all of one length: {error}") from None
    if array.dtype.kind not in "biuf":
        advice = "; Board.open and Board.parse take names and text" if isinstance(cells, str) else ""
        raise ValueError(f"the cells must be booleans or whole numbers, not {array.dtype}{advice}")
    return array


def as_matrix(cells: ArrayLike) -> NDArray[Any]:
    """Does what `as_numbers` does, and requires rows and columns."""
    array = as_numbers(cells)
    if array.ndim != 2:
        raise ValueError(f"the cells must have two dimensions, rows and columns, not the shape {array.shape}")
    return array


def highest_state(array: NDArray[Any], states: int) -> int:
    """Returns the highest state in an array, and refuses any cell that is not one of so many states."""
    if array.size == 0:
        return 0
    highest = array.max()
    is_whole = array.dtype.kind != "f" or bool((np.floor(array) == array).all())
    if not (is_whole and float(highest) < states and (array.dtype.kind in "bu" or array.min() >= 0)):
        place = np.argwhere(~np.isin(np.atleast_2d(array), np.arange(states)))[0]
        value = np.atleast_2d(array)[tuple(place)]
        allowed = "0 or 1" if states == 2 else f"a whole number from 0 to {states - 1}"
        raise ValueError(f"the cell in row {place[-2]}, column {place[-1]} is {value}, and must be {allowed}")
    return int(highest)


def pack(array: NDArray[Any], states: int, area: Rect) -> list[bytes]:
    """Returns the planes that fill an area with an array, which is broadcast to it."""
    highest = highest_state(array, states)
    if highest > 0:
        require_room(area)
    if array.dtype.kind == "f" or highest > 1:
        array = array.astype(np.uint8, copy=False)
    shape = (area.height, area.width)
    if any(given not in (1, wanted) for given, wanted in zip(array.shape[::-1], shape[::-1], strict=False)) or (
        array.ndim > 2
    ):
        raise ValueError(f"cells of the shape {array.shape} do not fit a part of the board of the shape {shape}")
    digits = (array if highest == 1 else array & (1 << digit) for digit in range(highest.bit_length()))
    return [np.packbits(np.broadcast_to(bits, shape), axis=1, bitorder="little").tobytes() for bits in digits]


def unpack(planes: list[bytes], area: Rect) -> States:
    """Returns the states that some planes hold."""
    if not planes:
        return np.zeros((area.height, area.width), np.uint8)
    rows = (np.frombuffer(plane, np.uint8).reshape(area.height, -1) for plane in planes)
    digits = (np.unpackbits(packed, axis=1, count=area.width, bitorder="little") for packed in rows)
    states = next(digits)
    for digit, bits in enumerate(digits, 1):
        bits <<= digit
        states |= bits
    return states


def require_room(area: Rect) -> None:
    """Raises MemoryError unless an array of an area would fit."""
    if max(area.width, 1) * max(area.height, 1) > _MOST_CELLS:
        raise MemoryError(
            f"{area.width:,} × {area.height:,} cells are too many for an array; take a slice of the board"
        )
    # The system refuses this if it could never supply the memory, and otherwise it costs nothing.
    np.empty((area.height, area.width), np.uint8)
