import lifeshift as ls
import numpy as np
import pytest


def glider():
    return ls.Board.open("glider")


@pytest.mark.parametrize(
    ("call", "exception", "words"),
    [
        (lambda: ls.Board([[0, 1], [1, 2]]), ValueError, "row 1, column 1 is 2"),
        (lambda: ls.Board([[0, -1]]), ValueError, "column 1 is -1"),
        (lambda: ls.Board([[256, 0]], rule="2/13/256"), ValueError, "from 0 to 255"),
        (lambda: ls.Board([[0.5]]), ValueError, "is 0.5"),
        (lambda: ls.Board([[1, np.nan]]), ValueError, "is nan"),
        (lambda: ls.Board([[1, None]]), ValueError, "column 1"),
        (lambda: ls.Board([[1, 0], [1]]), ValueError, "all of one length"),
        (lambda: ls.Board([1, 0]), ValueError, "two dimensions"),
        (lambda: ls.Board("glider"), ValueError, "Board.open"),
        (lambda: ls.Board(np.zeros((0, 3))), ValueError, "rows must be from 1"),
        (lambda: ls.Board(np.ones((3, 3)), shape=2), ValueError, "pass the edge"),
        (lambda: ls.Board(rule="B9/S23"), ValueError, "B9/S23"),
        (lambda: ls.Board(edges="donut"), ValueError, "torus"),
        (lambda: ls.Board(edges="torus"), ValueError, "size"),
        (lambda: ls.Board(shape=8, engine="hashlife"), ValueError, "open plane"),
        (lambda: ls.Board(edge="torus"), TypeError, "edges"),
        (lambda: ls.Board.open("no-such-thing.rle"), FileNotFoundError, "no-such-thing"),
        (lambda: ls.Board.parse("x = 3, y = 1\n3o?!"), ValueError, "line 2"),
        (lambda: ls.Board.soup(8, density=35), ValueError, "from 0 to 1"),
        (lambda: ls.Board.soup(8, density=float("nan")), ValueError, "from 0 to 1"),
        (lambda: ls.Board.soup(8, seed=-1), ValueError, "seed"),
        (lambda: ls.Board.soup(10**7), MemoryError, "large"),
        (lambda: glider().advance(-1), ValueError, "generations must be from 0"),
        (lambda: glider().advance(1.5), ValueError, "whole number"),
        (lambda: glider().advance(10**5000), ValueError, "generations must be from 0"),
        (lambda: glider().advance(2**63), ValueError, "from the origin"),
        (lambda: glider().populations(10**12), MemoryError, "too many"),
        (lambda: glider().populations(5, every=0), ValueError, "every"),
        (lambda: glider()[3], ValueError, "two subscripts"),
        (lambda: glider()[::2, :], ValueError, "no step"),
        (lambda: glider()[0 : 10**9, 0 : 10**9], MemoryError, "too many"),
        (lambda: glider().place("glider", turn=45), ValueError, "multiple of 90"),
        (lambda: glider().place([[2]]), ValueError, "states"),
        (lambda: glider().place("glider", x=10**18), ValueError, "origin"),
        (lambda: glider().save("/no/such/folder/glider.rle"), OSError, "glider.rle"),
        (lambda: glider().save("glider.txt"), ValueError, "glider.txt"),
        (lambda: glider().picture(0, 5), ValueError, "width"),
        (lambda: glider().picture(theme="pink"), ValueError, "pink"),
        (lambda: glider().save_film("glider.png"), ValueError, ".gif"),
        (lambda: ls.Board.open("gosper-gun").advance(10**9).to_numpy(), MemoryError, "too many"),
        (
            lambda: ls.Board(
                [[1, 1, 0, 1], [0, 1, 1, 1]], rule="B2/S", edges="open", max_memory=50_000, engine="cpu"
            ).advance(10**5),
            MemoryError,
            "outgrown",
        ),
        (lambda: ls.Board(rule="WireWorld").census(), ValueError, "two-state"),
        (lambda: ls.search(1, symmetry="C9"), ValueError, "symmetries"),
        (lambda: ls.next_generation([[0, 2]]), ValueError, "column 1 is 2"),
        (lambda: ls.next_generation([[0] * 3] * 3), ValueError, "same list"),
        (lambda: ls.next_generation(((0, 1),)), ValueError, "in place"),
    ],
)
def test_bad_input_raises_an_exception_that_names_the_cause(call, exception, words):
    with pytest.raises(exception) as raised:
        call()
    assert words in str(raised.value)


@pytest.mark.parametrize(
    ("key", "cells", "words"),
    [(np.s_[0:9, 0:2], 1, "pass the edge"), (np.s_[0:2, 0:2], np.ones((3, 3)), "do not fit"), (np.s_[0, 0], 7, "is 7")],
)
def test_a_refused_write_leaves_the_board_as_it_was(soup, key, cells, words):
    before = soup((8, 8))
    board = ls.Board(before)
    with pytest.raises(ValueError, match=words):
        board[key] = cells
    assert (board.to_numpy() == before).all()
