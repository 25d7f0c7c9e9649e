"""How the package behaves in a process: with threads, signals, forks and no adapter, and as a command."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs fork, /proc or Xvfb")
NO_ADAPTER = {"WGPU_BACKEND": "noop"}


def test_ctrl_c_stops_a_long_run_on_a_whole_generation_while_other_threads_run(python):
    # The other thread can send the signal only if the run has released the GIL.
    words = python("""
        import signal, threading
        board = ls.Board.soup(512, rule="B2/S", edges="torus", engine="cpu")
        start = board.copy()

        def interrupt_once_it_runs():
            while True:
                try:
                    board.generation
                except RuntimeError:
                    return signal.raise_signal(signal.SIGINT)

        try:
            threading.Timer(0.3, interrupt_once_it_runs).start()
            board.advance(10**15)
        except KeyboardInterrupt:
            print(board.generation > 0, (start.advance(board.generation).to_numpy() == board.to_numpy()).all())
    """)
    assert words == ["True", "True"]


def test_a_long_run_shows_progress_on_a_terminal(python):
    words = python("""
        import io, sys

        class Terminal(io.StringIO):
            def isatty(self):
                return True

            def write(self, text):
                if "Running" in text:
                    print(text)
                    raise KeyboardInterrupt

        sys.stderr = Terminal()
        try:
            ls.Board.soup(512, rule="B2/S", edges="torus", engine="cpu").advance(10**15)
        except KeyboardInterrupt:
            pass
    """)
    assert words[0] == "Running" and words[1].startswith("0%")


def test_with_no_adapter_it_runs_and_draws_on_the_cpu(python):
    words = python(
        """
        board = ls.Board.soup((9, 16), seed=3)
        print(((board.picture(320, 180)[10::20, 10::20].max(axis=2) > 128) == board.to_numpy()).all())
        large = ls.Board.soup(2304, vary="disc").advance(2)
        for side in [40, 400]:
            pixels = large.picture(side, side).sum(axis=2)
            print(pixels[side // 2 - 4 : side // 2 + 4, side // 2 - 4 : side // 2 + 4].mean() > 3 * pixels[0, 0])
        print(large.engine)
        try:
            ls.Board(engine="gpu")
        except OSError as error:
            print("adapter" in str(error))
        """,
        **NO_ADAPTER,
    )
    assert words == ["True", "True", "True", "cpu", "True"]


@on_linux
def test_after_a_fork_the_cpu_works_and_the_gpu_says_why_not(python):
    words = python("""
        import os, sys
        threaded = ls.Board.soup(2048, engine="cpu", threads=2).advance(5)
        on_gpu = ls.Board.soup(64, engine="gpu").advance(1)
        expected = threaded.copy().advance(5).population
        if os.fork() == 0:
            print(threaded.advance(5).population == expected)
            print(ls.Board.soup(2048, threads=2).advance(10).population == expected)
            for call in [on_gpu.advance, threaded.picture, lambda: ls.Board(engine="gpu")]:
                try:
                    call()
                except OSError as error:
                    print("fork" in str(error))
            sys.exit()
        print(os.wait()[1], on_gpu.advance(1).generation)
    """)
    assert words == ["True"] * 5 + ["0", "2"]


@on_linux
def test_a_loop_over_many_rules_and_boards_keeps_its_memory_level(python):
    words = python("""
        import resource

        def run(numbers):
            for n in numbers:
                table = f"@RULE Own{n}\\n@TABLE\\nn_states:3\\nneighborhood:vonNeumann\\nsymmetries:none\\n1,0,0,0,0,2"
                ls.Board.parse(f"x = 1, y = 1, rule = Own{n}\\nA!\\n{table}").advance(1).population
                ls.Board([[1, 1]], rule=f"R9,C{2 + n % 200},S{n // 200}-300,B50-60").advance(1).population
                if n % 20 == 0:
                    ls.Board([[1, 1, 1] + [0] * (3 + n // 20) + [1, 1, 1]], edges="open").identify(4)
            with open("/proc/self/statm") as file:
                return int(file.read().split()[1]) * resource.getpagesize()

        before = run(range(1000))
        print(run(range(1000, 7000)) - before)
    """)
    # If each rule were kept, that would take over a kilobyte a turn.
    assert int(words[0]) < 2_000_000


def test_the_wheel_brings_the_command():
    command = Path(sysconfig.get_path("scripts"), "lifeshift")
    done = subprocess.run([command, "run", "acorn", "-g", "5206", "--json"], capture_output=True, check=True)
    assert json.loads(done.stdout)["population"] == 633
    refused = subprocess.run([command, "run", "acorn", "-g", "x"], capture_output=True, text=True, check=False)
    assert refused.returncode == 2 and "--generations" in refused.stderr


@on_linux
def test_show_opens_the_window_on_the_board_and_returns_when_it_closes(tmp_path):
    show = "import lifeshift as ls; ls.Board.open('acorn').advance(5206).show(paused=True); print('closed')"
    script = """
        "$0" -c "$1" &
        window=$(timeout 120 xdotool search --sync --name 'generation 5,206 .* population 633')
        xdotool windowfocus --sync "$window" key ctrl+q
        wait $!
    """
    folders = {name: str(tmp_path) for name in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]}
    variables = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"} | folders
    command = ["xvfb-run", "--auto-servernum", "sh", "-c", script, sys.executable, show]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False, env=variables)
    assert done.stdout == "closed\n", done.stderr


@on_linux
def test_show_with_no_display_raises_the_cause(python):
    program = """
        import os
        for name in ["DISPLAY", "WAYLAND_DISPLAY"]:
            os.environ.pop(name, None)
        try:
            ls.Board.open("glider").show()
        except OSError as error:
            print(error)
    """
    assert "display" in " ".join(python(program)).lower()
