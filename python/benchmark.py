"""Times the installed package beside numpy, and beside python-lifelib if that is installed.

Run it as `python -P python/benchmark.py`, so that it imports the installed package.
"""

import importlib
import importlib.util
import itertools
import time
from collections.abc import Callable

import lifeshift as ls
import numpy as np
from numpy.typing import NDArray

ROUNDS: int = 3
R_PENTOMINO: str = "b2o$2o$bo!"


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """Returns the time of one call, in the best of a few rounds."""
    times = []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        for _ in range(repeats):
            work()
        times.append((time.perf_counter() - started) / repeats)
    return min(times)


def report(name: str, figure: str, ratio: float, other: str, target: float) -> None:
    """Prints a row, whose ratio says how many times as fast as the other thing it is."""
    verdict = "met" if ratio >= target else "MISSED"
    print(f"{name:<52} {figure:>16} {ratio:8.2f} × {other} (target {target}: {verdict})")


def random_cells(side: int) -> NDArray[np.uint8]:
    return (np.random.default_rng(1).integers(0, 100, (side, side), np.uint8) < 35).view(np.uint8)


def numpy_step(cells: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Steps a torus in the usual way, by adding up eight shifted copies."""
    counts = np.zeros_like(cells)
    for shift in [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if (y, x) != (0, 0)]:
        counts += np.roll(cells, shift, (0, 1))
    return np.asarray((counts == 3) | (cells == 1) & (counts == 2), np.uint8)


def long_run() -> None:
    generations = 1000
    cells = random_cells(4096)
    if not np.array_equal(ls.Board(cells, edges="torus", engine="cpu").advance(1).to_numpy(), numpy_step(cells)):
        raise SystemExit("lifeshift and numpy disagree")
    ours = seconds(lambda: ls.Board(cells, edges="torus", engine="cpu").advance(generations).to_numpy())
    theirs = generations * seconds(lambda: numpy_step(cells), 3)
    report("4,096² in, 1,000 generations on the CPU, and out", f"{ours:.2f} s", theirs / ours, "numpy", 30)


def in_and_out() -> None:
    cells = random_cells(16_384)
    ours = seconds(lambda: ls.Board(cells).to_numpy())
    theirs = seconds(lambda: np.unpackbits(np.packbits(cells)))
    report("16,384² in and out", f"{ours:.2f} s", theirs / ours, "packbits and unpackbits", 0.2)


def small_patterns() -> None:
    name = "A small pattern, 100 generations and its population"
    ours = seconds(lambda: ls.Board.parse(R_PENTOMINO).advance(100).population, 5000)
    report(name, f"{1 / ours:,.0f} a second", 1e-4 / ours, "10,000 a second", 1)
    if importlib.util.find_spec("lifelib") is None:
        return
    tree = importlib.import_module("lifelib").load_rules("b3s23").lifetree()
    # python-lifelib remembers every future that it has seen, so each pattern is a new one.
    texts = (ls.Board.soup(8, 0.5, seed).to_rle().splitlines()[-1] for seed in itertools.count())
    batches = [iter(list(itertools.islice(texts, ROUNDS * 2000))) for _ in range(2)]
    ours = seconds(lambda: ls.Board.parse(next(batches[0])).advance(100).population, 2000)
    theirs = seconds(lambda: tree.pattern(next(batches[1]))[100].population, 2000)
    report("The same with new soups of 8 × 8", f"{1 / ours:,.0f} a second", theirs / ours, "python-lifelib", 1)


if __name__ == "__main__":
    long_run()
    in_and_out()
    small_patterns()
