from pathlib import Path

import lifeshift as ls
import matplotlib.image
import nbclient
import nbformat
import numpy as np
import pandas as pd
import pytest


def test_the_r_pentomino_leaves_its_published_ash():
    board = ls.Board.open("r-pentomino")
    assert (board.lifespan(), board.generation) == (1103, 0)
    table = pd.DataFrame(board.settle().census())
    assert list(table.columns) == ["apgcode", "name", "kind", "period", "count", "x", "y"]
    counts = dict(zip(table["name"], table["count"], strict=True))
    assert counts == {"Block": 8, "Glider": 6, "Beehive": 4, "Blinker": 4, "Boat": 1, "Loaf": 1, "Ship": 1}


def test_a_soups_lifespan_is_where_numpys_populations_begin_to_repeat(life):
    board = ls.Board.soup(24, density=0.35, seed=7)
    cells, populations = board.to_numpy(), []
    for _ in range(2000):
        populations.append(int(cells.sum()))
        cells = life(cells)
    misfits = [generation for generation in range(1970) if populations[generation] != populations[generation + 30]]
    assert board.lifespan() == misfits[-1] + 1


def test_a_board_that_has_not_settled_says_so():
    gun = ls.Board.open("gosper-gun")
    assert gun.lifespan(1000) is None
    with pytest.warns(RuntimeWarning, match="not settled by generation 1,000"):
        gun.settle(1000)
    with pytest.warns(RuntimeWarning, match="belong to no object"):
        assert ls.Board.open("r-pentomino").census().unsettled_cells == 5


def test_identify_and_search_name_what_they_find():
    found = ls.Board.open("xq4_153").identify()
    assert (found["kind"], found["period"], found["name"]) == ("spaceship", 4, "Glider")
    assert found.keys() == ls.Identification.__annotations__.keys()
    report = ls.search(200, root="k_test")
    assert report.keys() == ls.SearchReport.__annotations__.keys()
    assert report["objects"] == ls.search(200, root="k_test", threads=1)["objects"]
    assert {row["name"] for row in report["objects"][:2]} == {"Block", "Blinker"}
    longest = report["longest_lived"][0]
    assert ls.Board.open(longest["soup"]).lifespan() == longest["lifespan"]


def test_a_picture_is_bright_where_cells_live(tmp_path, soup):
    cells = soup((9, 16))
    board = ls.Board(cells)
    pixels = board.picture(320, 180)
    assert ((pixels[10::20, 10::20].max(axis=2) > 128) == cells).all()
    board.save_picture(tmp_path / "board.png", 320, 180)
    assert (np.round(255 * matplotlib.image.imread(tmp_path / "board.png")) == pixels).all()
    (tmp_path / "notebook.png").write_bytes(board._repr_png_())
    assert matplotlib.image.imread(tmp_path / "notebook.png").shape[:2] == (288, 512)


def test_a_film_has_a_frame_for_each_step_and_leaves_the_board(tmp_path):
    from PIL import Image

    board = ls.Board.open("r-pentomino")
    board.save_film(tmp_path / "film.gif", 20, every=2, width=80, height=60)
    with Image.open(tmp_path / "film.gif") as film:
        assert (film.n_frames, film.size, board.generation) == (11, (80, 60), 0)


def test_the_notebook_runs_and_ends_with_a_plot(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[1] / "examples" / "lifespans.ipynb", 4)
    nbclient.NotebookClient(notebook, timeout=900, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert "image/png" in outputs[-1].data
    assert not any("Warning" in output.get("text", "") for output in outputs)
