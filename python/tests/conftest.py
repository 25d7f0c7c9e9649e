"""A Life of the tests' own, in numpy, which shares nothing with the package."""

import os
import subprocess
import sys
import textwrap

import numpy as np
import pytest


def _step(cells, births, survivals, states, edges):
    padded = np.pad(cells == 1, 1, "wrap" if edges == "torus" else "constant").astype(np.uint8)
    rows, columns = cells.shape
    counts = sum(padded[y : y + rows, x : x + columns] for y in range(3) for x in range(3)) - (cells == 1)
    lives = (cells == 0) & np.isin(counts, births) | (cells == 1) & np.isin(counts, survivals)
    return np.where(lives, 1, np.where(cells == 0, 0, (cells.astype(int) + 1) % states)).astype(np.uint8)


@pytest.fixture
def life():
    def run(cells, generations=1, births=(3,), survivals=(2, 3), states=2, edges="dead"):
        for _ in range(generations):
            cells = _step(cells, births, survivals, states, edges)
        return cells

    return run


@pytest.fixture
def soup():
    def make(shape, states=2):
        return np.random.default_rng(7).integers(0, states, shape, np.uint8)

    return make


@pytest.fixture
def python(tmp_path):
    """Runs a program in an interpreter of its own, and returns the words that it prints."""

    def run(program, **variables):
        command = [sys.executable, "-c", "import lifeshift as ls\n" + textwrap.dedent(program)]
        done = subprocess.run(
            command, capture_output=True, text=True, timeout=600, check=False, cwd=tmp_path, env=os.environ | variables
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.split()

    return run
