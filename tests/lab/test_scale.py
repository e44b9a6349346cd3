"""Results do not depend on where games are played, and a long run can be stopped."""

import io
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import tracemalloc
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import gamekit
from gamekit.cli.lab_progress import ProgressLine
from gamekit.lab import processes, workers
from gamekit.lab.chunks import Brake, Job, Stopped, play_chunk
from gamekit.lab.plans import make_plan
from tests.lab.games import DASH, SIXES, game, steady

RUN = {"bots": "bold,random", "players": 3, "seed": 9, "detail": True}
# One game would take hours, with no fault: it keeps within every limit.
ENDLESS = """
gamekit: 1
players: 2
turn_limit: 100000
table: {count: 0}
turn: |
  for n in 1 to 1000:
    ask me to wait
actions:
  wait: |
    for a in 1 to 300:
      for b in 1 to 300:
        table.count = (table.count * 7 + a + b) % 1000
"""


def test_any_number_of_jobs_gives_the_same_results_and_rows(tmp_path):
    paths = [tmp_path / f"{jobs}.csv" for jobs in (1, 3)]
    one, three = (
        gamekit.simulate(game(DASH), 20_000, jobs=int(p.stem), csv=p, **RUN) for p in paths
    )
    assert steady(one) == steady(three)
    assert paths[0].read_bytes() == paths[1].read_bytes()


def test_any_executor_gives_the_same_results():
    games = game(SIXES), game(SIXES, unlucky=12)
    expected = steady(gamekit.compare(*games, 3_000, seed=1, jobs=1))
    spawn = multiprocessing.get_context("spawn")
    for pool in (ThreadPoolExecutor(3), ProcessPoolExecutor(1, spawn)):
        with pool:
            assert steady(gamekit.compare(*games, 3_000, seed=1, executor=pool)) == expected


@pytest.mark.slow
def test_python_bots_move_to_processes_with_the_same_results(monkeypatch):
    pools, process_pool = [], processes.process_pool
    monkeypatch.setattr(workers, "_PROCESS_SECONDS", 0)
    monkeypatch.setattr(processes, "process_pool", lambda n: pools.append(n) or process_pool(n))
    one, two = (
        gamekit.simulate(game(DASH), 20, bots="greedy,random", seed=1, jobs=n) for n in (1, 2)
    )
    assert pools == [2]
    assert steady(one) == steady(two)


@pytest.mark.slow
def test_workers_do_not_run_the_callers_script_again(tmp_path):
    script = tmp_path / "study.py"
    script.write_text(
        "import gamekit, gamekit.lab.workers\n"
        "gamekit.lab.workers._PROCESS_SECONDS = 0\n"
        "print(gamekit.simulate('tic_tac_toe', 50, engine='python', jobs=2)['games'])\n",
        "utf-8",
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (ran.stdout, ran.stderr) == ("50\n", "")


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        gamekit.simulate(game(SIXES), games, seed=1, jobs=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(3_000_000) < peak(30_000) + 200_000


def press_ctrl_c(done, total):
    if done:
        signal.raise_signal(signal.SIGINT)


@pytest.fixture
def ctrl_c():
    """A test runner in the background may have been started with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield press_ctrl_c
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


def test_ctrl_c_gives_exactly_the_first_games(ctrl_c, tmp_path):
    paths = tmp_path / "cut.csv", tmp_path / "whole.csv"
    cut = gamekit.simulate(game(DASH), 10**12, progress=ctrl_c, csv=paths[0], **RUN)
    whole = gamekit.simulate(game(DASH), cut["games"], csv=paths[1], **RUN)
    assert cut["partial"] and not whole["partial"]
    assert steady(cut) == steady(whole) | {"partial": True, "requested": 10**12}
    assert paths[0].read_bytes() == paths[1].read_bytes()


def test_ctrl_c_ends_a_whole_sweep(ctrl_c):
    result = gamekit.sweep(game(SIXES), {"sides": [2, 3]}, 10**12, players=[2, 3], progress=ctrl_c)
    assert result["partial"] and len(result["settings"]) == 1


@pytest.mark.parametrize("engine", ["native", "python"])
def test_a_chunk_is_stopped_in_mid_game(engine):
    job, brake = Job((make_plan(game(ENDLESS), 2, "random", 1, engine, False),)), Brake()
    threading.Timer(0.1, brake.pull).start()
    with pytest.raises(Stopped):
        play_chunk(job, 0, 1, brake)


@pytest.mark.slow
def test_processes_give_up_their_chunks_and_the_pool_stays_whole():
    job = Job((make_plan(game(ENDLESS), 2, "random", 1, "python", False),))
    with processes.process_pool(1) as pool:
        pool.submit(int).result()
        endless = pool.submit(processes.play_in_worker, job, 0, 1)
        while not endless.running():
            time.sleep(0.01)
    assert isinstance(endless.exception(), Stopped)


def test_losing_the_workers_keeps_the_games_so_far():
    class Failing(ThreadPoolExecutor):
        def submit(self, function, job, first, count):
            if first > 1_000:
                raise BrokenExecutor
            return super().submit(function, job, first, count)

    with Failing() as pool:
        result = gamekit.simulate(game(SIXES), 10**9, jobs=1, executor=pool)
    assert result["partial"] and result["games"] and "lost" in result["notes"][0]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
@pytest.mark.parametrize("engine", ["native", "python"])
def test_the_command_prints_partial_results_on_ctrl_c(engine, ctrl_c):
    words = f"-m gamekit simulate pig --games {10**12} --jobs 2 --engine {engine} --json".split()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *words], start_new_session=True, **pipes) as process:
        try:
            progress = process.stderr.readline()
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert "games" in progress and "Traceback" not in err
    assert process.returncode == 130 and json.loads(out)["partial"]


def test_progress_waits_and_then_gives_the_time_left():
    stream = io.StringIO()
    line = ProgressLine(stream, iter([0, 1, 4, 5]).__next__)
    for done in (0, 250, 1_000, 1_250):
        line(done, 10_000)
    assert stream.getvalue() == "10%  1,000 of 10,000 games, about 36 s left\n"
