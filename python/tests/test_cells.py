import copy
import pickle

import lifeshift as ls
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8)


def trimmed(cells):
    rows, columns = np.nonzero(cells)
    return cells[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


@pytest.mark.parametrize("engine", ["auto", "cpu", "gpu"])
@pytest.mark.parametrize("edges", ["dead", "torus"])
@pytest.mark.parametrize(
    ("rule", "births", "survivals", "states"),
    [("B3/S23", (3,), (2, 3), 2), ("B36/S23", (3, 6), (2, 3), 2), ("345/2/5", (2,), (3, 4, 5), 5)],
)
def test_a_board_runs_as_numpy_does(life, soup, engine, edges, rule, births, survivals, states):
    cells = soup((67, 141), states)
    found = ls.Board(cells, rule=rule, edges=edges, engine=engine).advance(37).to_numpy()
    assert found.dtype == np.uint8 and found.flags.writeable
    assert_array_equal(found, life(cells, 37, births, survivals, states, edges))


@pytest.mark.parametrize("engine", ["auto", "hashlife"])
def test_the_open_plane_grows_as_numpy_does_with_room_around(life, soup, engine):
    cells = soup((20, 30))
    board = ls.Board(cells, edges="open", engine=engine).advance(50)
    expected = life(np.pad(cells, 60), 50)
    assert_array_equal(board[-60:80, -60:90], expected)
    assert_array_equal(board.to_numpy(), trimmed(expected))
    rows, columns = np.nonzero(expected)
    assert board.bounds == (columns.min() - 60, rows.min() - 60, np.ptp(columns) + 1, np.ptp(rows) + 1)
    assert (board.generation, board.population) == (50, expected.sum())


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", ">i2", "u8", "f2", "f4", ">f8", "O"])
def test_any_dtype_and_any_strides_give_the_same_cells(soup, dtype):
    cells = soup((90, 150))
    for view in [np.s_[:, :], np.s_[::-1, ::-2], np.s_[3::7, 5:6]]:
        given = cells.astype(dtype)[view]
        assert_array_equal(ls.Board(given).to_numpy(), cells[view])
        assert_array_equal(ls.Board(given.T).to_numpy(), cells[view].T)


def test_lists_tables_and_all_256_states_go_in_and_out(soup):
    cells = soup((9, 300), 256)
    for given in [cells, cells.tolist(), pd.DataFrame(cells), cells.astype(float)]:
        assert_array_equal(np.asarray(ls.Board(given, rule="2/13/256")), cells)


def test_subscripts_have_rows_first_and_are_coordinates():
    board = ls.Board(shape=(100, 200), rule="Brian's Brain")
    assert board.extent == (-100, -50, 200, 100)
    expected = np.zeros((100, 200), np.uint8)
    board[10:20, 30:45] = expected[60:70, 130:145] = 1
    board[12:15, 31:34] = expected[62:65, 131:134] = 2 * GLIDER
    board[-50, -100] = expected[0, 0] = 2
    board[-3, 5:8] = expected[47, 105:108] = [1, 0, 2]
    board[-9:-6, 70] = expected[41:44, 170] = [2, 0, 1]
    board[:, 99] = expected[:, 199] = 1
    board[5:5, 0:9] = 1
    assert_array_equal(board.to_numpy(), expected)
    assert_array_equal(board[:, :], expected)
    assert_array_equal(board[-9:-6, 70], [2, 0, 1])
    assert (board[-50, -100], board[1000, 1000], board[3:1, 0:4].shape) == (2, 0, (0, 4))


def test_a_vast_part_can_be_cleared():
    board = ls.Board.open("gosper-gun").advance(3e12)
    assert board.population == 36 + 5 * 10**11
    board[100:, :] = 0
    assert board.bounds.height < 200


@pytest.mark.parametrize("turn", [0, 90, 180, -90])
@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("phase", [0, 1, 6])
def test_a_pattern_is_run_then_flipped_then_turned(life, turn, flip, phase):
    pattern = np.array([[0, 1, 1, 0, 1], [1, 1, 0, 0, 1], [0, 1, 0, 0, 0]], np.uint8)
    expected = trimmed(life(np.pad(pattern, 10), phase))
    expected = np.rot90(np.fliplr(expected) if flip else expected, -turn // 90)
    for source in [pattern, ls.Board(pattern)]:
        board = ls.Board().place(source, x=-70, y=5, turn=turn, flip=flip, phase=phase)
        assert_array_equal(board.to_numpy(), expected)
        assert board.bounds[:2] == (-70, 5)


def test_placing_keeps_what_lies_under_dead_cells():
    board = ls.Board([[1]], edges="open").place(GLIDER)
    assert_array_equal(board.to_numpy(), GLIDER | [[1, 0, 0], [0, 0, 0], [0, 0, 0]])
    assert board.place(board, x=10).population == 12
    assert board.place("pulsar", y=20).population == 12 + 48


def test_next_generation_changes_an_array_a_view_or_lists_in_place(life, soup):
    cells = soup((12, 17))
    whole = np.zeros((24, 17), float)
    whole[::2] = cells
    rows = cells.tolist()
    first_row = rows[0]
    for matrix in [whole[::2], rows]:
        assert ls.next_generation(matrix) is None
        assert_array_equal(matrix, life(cells))
    assert rows[0] is first_row and not whole[1::2].any()


def test_populations_are_those_of_numpy(life, soup):
    cells = soup((30, 30))
    board = ls.Board(cells)
    assert board.populations(20, every=3).tolist() == [life(cells, generation).sum() for generation in range(0, 20, 3)]
    assert board.generation == 20


def test_copies_files_and_pickles_keep_the_whole_board(tmp_path, soup):
    board = ls.Board(soup((20, 33), 4), rule="345/2/4", edges="klein").advance(5)
    board.save(tmp_path / "board.rle")
    twins = [board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board)), ls.Board.parse(board.to_rle())]
    cells = board.to_numpy()
    board.advance(1)
    for twin in [*twins, ls.Board.open(tmp_path / "board.rle")]:
        assert (twin.rule, twin.generation) == (board.rule, 5)
        assert_array_equal(twin.to_numpy(), cells)
    with pytest.warns(UserWarning, match="rule"):
        ls.Board(GLIDER, rule="B36/S23", edges="torus").save(tmp_path / "board.cells")
