"""Checks the numbers and the options that callers give."""

import numbers
import operator
import os
from typing import NamedTuple, SupportsIndex, TypeAlias, TypedDict

from . import _native

FilePath: TypeAlias = str | os.PathLike[str]
# A count may also be a float with nothing after the point, such as 1e9.
Whole: TypeAlias = SupportsIndex | float
Shape: TypeAlias = Whole | tuple[Whole, Whole]

LARGEST_COUNT: int = 2**63
LARGEST_COORDINATE: int = 10**18
_LONGEST_SIDE: int = 2**32 - 1
_MOST_THREADS: int = 1024


class Rect(NamedTuple):
    """A rectangle of cells. x grows to the right and y downward."""

    x: int
    y: int
    width: int
    height: int


class Options(TypedDict, total=False):
    """The keywords with which a board is made. `Board` describes them."""

    rule: str | None
    edges: str | None
    engine: str
    threads: Whole
    max_memory: Whole | None
    rule_folder: FilePath | None


def whole(name: str, value: Whole, least: int = 0, most: int = LARGEST_COUNT) -> int:
    """Returns a value as an int, if it is a whole number within the limits."""
    if isinstance(value, int):
        number = int(value)
    elif isinstance(value, SupportsIndex):
        number = operator.index(value)
    elif isinstance(value, numbers.Real) and float(value).is_integer():
        number = int(value)
    else:
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    if not least <= number <= most:
        given = f", not {number:,}" if number.bit_length() < 128 else ""
        raise ValueError(f"{name} must be from {least:,} to {most:,}{given}")
    return number


def coordinate(name: str, value: Whole) -> int:
    """Returns a value as an int, if it is on the plane."""
    return whole(name, value, -LARGEST_COORDINATE, LARGEST_COORDINATE + 1)


def size_of(shape: Shape) -> tuple[int, int]:
    """Returns the width and the height of a shape, which is one side or else the rows and the columns."""
    sides = shape if isinstance(shape, tuple | list) else (shape, shape)
    if len(sides) != 2:
        raise ValueError(f"a shape must be one number, or the rows and the columns, not {shape!r}")
    return whole("the columns", sides[1], 1, _LONGEST_SIDE), whole("the rows", sides[0], 1, _LONGEST_SIDE)


def native_options(options: Options, shape: Shape | None = None, vary: str | None = None) -> _native.Options:
    """Returns the options in the form that the native half takes."""
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"there is no option called {min(unknown)!r}; they are {', '.join(Options.__annotations__)}")
    max_memory = options.get("max_memory")
    return _native.Options(
        options.get("rule"),
        options.get("rule_folder"),
        None if shape is None else size_of(shape),
        options.get("edges"),
        options.get("engine", "auto"),
        whole("threads", options.get("threads", 0), most=_MOST_THREADS),
        None if max_memory is None else whole("max_memory", max_memory, 1),
        vary,
    )
