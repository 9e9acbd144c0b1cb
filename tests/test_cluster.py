"""A real Dask scheduler and two worker processes, on loopback."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack

import joblib
import pytest

import natlog
from natlog import cluster
from natlog.corpora.journal import journal_path
from natlog.errors import InputError, NatlogError

distributed = pytest.importorskip("distributed")

ROWS = [(f"The {n} zorks bark.", f"{'No' if n % 2 else 'Some'} dogs bark.") for n in range(1_100)]


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """The scheduler's address, a client and the processes. Workers start in an empty folder of their own."""
    folder = tmp_path_factory.mktemp("dask")
    with ExitStack() as stack:

        def start(*arguments):
            common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", *arguments, *common, "--scheduler-file", "scheduler.json"]
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        processes = [start("scheduler", "--port", "0")]
        processes += [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        client = stack.enter_context(distributed.Client(scheduler_file=str(folder / "scheduler.json"), timeout=60))
        client.wait_for_workers(2, timeout=60)
        yield client.scheduler.address, client, processes


def test_joblibs_backend_in_the_library(dask):
    with joblib.parallel_config(backend="dask", client=dask[1]):
        remote = [verdict.to_dict() for verdict in natlog.infer_many(ROWS[:300], n_jobs=-1)]
    assert remote == [verdict.to_dict() for verdict in natlog.infer_many(ROWS[:300])]


def test_features_from_the_cluster_give_the_local_model(dask):
    labelled = [(*row, "not_entailment" if n % 2 else "entailment") for n, row in enumerate(ROWS[:300])]
    with cluster.on_cluster(dask[0]):
        remote = natlog.train(labelled, c=0.01, n_jobs=-1)
    assert remote.to_bytes() == natlog.train(labelled, c=0.01).to_bytes()


def test_predict_survives_a_killed_worker(dask, tmp_path):
    address, client, processes = dask
    (tmp_path / "pairs.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in ROWS))
    (tmp_path / "words.tsv").write_text("zork\t<\tdog\n")
    natlog.load("prover").model.save(tmp_path / "own.natlog")
    options = ["--model", "own.natlog", "--lexicon", "words.tsv", "--scheduler", address, "-o", "out.jsonl"]
    journal = journal_path(tmp_path / "out.jsonl")
    with subprocess.Popen([sys.executable, "-m", "natlog", "predict", "pairs.jsonl", *options], cwd=tmp_path) as run:
        while not (journal.exists() and all(client.processing().values())):
            assert run.poll() is None
            time.sleep(0.01)
        processes[1].kill()
    assert (run.returncode, len(client.nthreads())) == (0, 1)
    engine = natlog.load("prover", lexicon=tmp_path / "words.tsv")
    local = [{"id": str(n), **verdict.to_dict()} for n, verdict in enumerate(engine.infer_many(ROWS), start=1)]
    assert list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())) == local
    assert local[0]["label"] == "entailment"


def test_a_lost_scheduler_is_an_error(dask, monkeypatch):
    address, client, processes = dask
    client.close()
    monkeypatch.setattr(cluster, "_TIMEOUT", 1)
    with pytest.raises(NatlogError, match="scheduler was lost"), cluster.on_cluster(address):
        for _ in natlog.infer_many(ROWS, n_jobs=-1):
            processes[0].kill()
    with pytest.raises(InputError, match="No Dask scheduler answers"), cluster.on_cluster(address):
        pass
