"""A real Dask cluster, on this machine's loopback address."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor

import pytest

import gamekit
from gamekit.lab import cluster as lab_cluster
from tests.lab.games import DASH, game, steady

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.slow
RUN = {"bots": "bold,random", "seed": 3, "detail": True}


def local_cluster(workers, tmp_path):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        local_directory=str(tmp_path),
    )


def test_a_worker_killed_in_mid_run_changes_nothing(tmp_path, cli):
    games, killed = 400_000, []
    with local_cluster(2, tmp_path) as cluster:
        address = cluster.scheduler_address

        def kill_a_busy_worker(done, total):
            if killed or not 0 < done < total:
                return
            for nanny in cluster.workers.values():
                worker = cluster.scheduler.workers.get(nanny.worker_address)
                if worker and worker.processing and not killed:
                    killed.append(nanny.worker_address)
                    os.kill(nanny.pid, getattr(signal, "SIGKILL", signal.SIGTERM))

        with lab_cluster.connected(address) as (executor, jobs):
            result = gamekit.simulate(
                game(DASH), games, executor=executor, jobs=jobs, progress=kill_a_busy_worker, **RUN
            )
        assert killed and killed[0] not in cluster.scheduler.workers
        words = "compare", "sixes.yaml", "--set", "sides=4", "--seed", 1, "--json"
        assert steady(cli(*words, "--cluster", address).json()) == steady(cli(*words).json())
    assert steady(result) == steady(gamekit.simulate(game(DASH), games, jobs=1, **RUN))


def test_a_scheduler_that_stops_leaves_partial_results(tmp_path):
    with local_cluster(1, tmp_path) as cluster:

        def stop_it(done, total):
            if done:
                cluster.close()

        with lab_cluster.connected(cluster.scheduler_address) as (executor, jobs):
            result = gamekit.simulate(
                game(DASH), 10**12, executor=executor, jobs=jobs, progress=stop_it
            )
    assert result["partial"] and result["games"] and "lost" in result["notes"][0]


@pytest.fixture
def scheduler(tmp_path):
    """`dask scheduler` and one `dask worker`, each a process that can be killed."""
    file, processes = tmp_path / "scheduler.json", []
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    for words in (["scheduler", "--port", "0"], ["worker", "--no-nanny", "--nthreads", "1"]):
        command = [sys.executable, "-m", "dask", *words, *shared, "--scheduler-file", file]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
    try:
        with distributed.Client(scheduler_file=str(file), set_as_default=False) as client:
            client.wait_for_workers(1)
            address = client.scheduler.address
        yield address, processes[0]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_a_result_on_its_way_is_given_up_when_the_scheduler_stops(scheduler, tmp_path, stop):
    address, process = scheduler
    marker = tmp_path / "sending"

    class NeverArrives:
        def __reduce__(self):
            marker.touch()
            time.sleep(600)

    with lab_cluster.connected(address) as (executor, _):
        future = executor.submit(NeverArrives)
        while not marker.exists():
            time.sleep(0.01)
        getattr(process, stop)()
        assert isinstance(future.exception(timeout=60), BrokenExecutor)


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_a_callers_own_executor_is_given_up_when_the_scheduler_stops(scheduler, stop):
    address, process = scheduler

    def stop_it(done, total):
        if done:
            getattr(process, stop)()

    with distributed.Client(address, set_as_default=False, timeout=3) as client:
        executor = client.get_executor(pure=False)
        result = gamekit.simulate(game(DASH), 10**12, executor=executor, jobs=1, progress=stop_it)
    assert result["partial"] and result["games"] and "lost" in result["notes"][0]


def test_the_command_tells_a_lost_scheduler_from_ctrl_c(scheduler):
    address, process = scheduler
    words = f"-m gamekit simulate pig --games {10**12} --json --cluster {address}".split()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *words], **pipes) as command:
        try:
            assert "games" in command.stderr.readline()
            process.kill()
            out, err = command.communicate(timeout=60)
        finally:
            command.kill()
    assert command.returncode == 1 and json.loads(out)["partial"]
    assert "workers were lost" in err and "Traceback" not in err


@pytest.mark.parametrize(
    "words",
    [
        "tune dash.yaml --set player.steps=0,4 --target strength.leap=..1% --games 200",
        "simulate dash.yaml --strength --games 500",
        "simulate --from game.json --as p0 --games 100",
        "ladder dash.yaml --bots random,greedy --games 4",
    ],
)
def test_every_command_gives_the_same_on_a_cluster(scheduler, cli, tmp_path, words):
    (tmp_path / "game.json").write_text(game(DASH).start(seed=1).save(), "utf-8")
    words = [*words.split(), "--seed", 1, "--json"]
    distant = cli(*words, "--cluster", scheduler[0]).json()
    (tmp_path / "tuned.yaml.progress").unlink(missing_ok=True)
    assert steady(distant) == steady(cli(*words).json())


def test_an_error_on_a_worker_is_not_taken_for_a_lost_cluster(scheduler, tmp_path):
    with lab_cluster.connected(scheduler[0]) as (executor, _):
        missing = executor.submit(os.stat, tmp_path / "missing")
        assert isinstance(missing.exception(timeout=60), FileNotFoundError)


def test_a_cluster_that_cannot_work_is_explained(tmp_path, cli, monkeypatch):
    monkeypatch.setattr(lab_cluster, "PATIENCE_SECONDS", 2)
    with local_cluster(0, tmp_path) as cluster:
        idle = cli("simulate", "sixes.yaml", "--cluster", cluster.scheduler_address)
    assert idle.code == 1 and "has no workers" in idle.err
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        absent = cli("simulate", "sixes.yaml", "--cluster", f"127.0.0.1:{deaf.getsockname()[1]}")
    assert absent.code == 1 and "no Dask scheduler answers" in absent.err
    assert cli("simulate", "sixes.yaml", "--cluster", " ").code == 2
