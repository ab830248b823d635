"""A real Ray with two workers, on loopback."""

import json
import os
import shutil
import signal
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import ray
from ray._common.usage import usage_lib

import paradetect
from paradetect import InputError, RayEngine, find_duplicates
from paradetect.judge import judge, ray_engine
from paradetect.judge.ray_engine import private_ray_environment
from tests import tiny


@pytest.fixture(scope="module")
def engine():
    with RayEngine("local", workers=2) as started:
        yield started
    assert not ray.is_initialized()


def test_a_local_ray_stays_on_loopback(engine):
    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]


def test_a_local_ray_reports_nothing_and_asks_no_cloud_where_it_is(tmp_path, monkeypatch):
    asked, before = [], dict(os.environ)
    monkeypatch.setattr(usage_lib, "get_cloud_from_metadata_requests", lambda: asked.append(1))
    with private_ray_environment(tmp_path):
        assert not usage_lib.usage_stats_enabled()
        usage_lib.get_cluster_config_to_report(os.path.expanduser("~/ray_bootstrap_config.yaml"))
    assert not asked and dict(os.environ) == before


def busy_workers():
    import psutil  # Ray brings it

    def is_busy(process):
        try:
            return process.cmdline()[0].startswith("ray::Map(")
        except (psutil.Error, IndexError):
            return False

    return [process.pid for process in psutil.Process().children(recursive=True) if is_busy(process)]


@contextmanager
def one_worker_killed():
    killed, finished = [], threading.Event()

    def kill_one():
        while not (killed or finished.is_set()):
            for pid in busy_workers()[:1]:
                os.kill(pid, signal.SIGKILL)
                killed.append(pid)
            time.sleep(0.02)

    threading.Thread(target=kill_one).start()
    try:
        yield
    finally:
        finished.set()
    assert killed


def test_groups_equal_the_local_engines_when_a_worker_is_killed(engine, monkeypatch):
    monkeypatch.setattr(ray_engine, "MIN_SHARED_PAIRS", 8)
    monkeypatch.setattr(judge, "_TEXTS_PER_CHUNK", 3)
    monkeypatch.setattr(judge, "_PAIRS_PER_CHUNK", 3)
    tasks = [f"{verb} my {thing}" for verb in ("lock", "unlock", "replace") for thing in ("card", "phone", "door")]
    texts = [f"{start} {task}?" for task in tasks for start in ("How do I", "How can I")]
    local = find_duplicates(texts, cache=False)
    with one_worker_killed():
        shared = find_duplicates(texts, cache=False, engine=engine)
    assert shared.groups == local.groups == [[row, row + 1] for row in range(0, len(texts), 2)]
    assert shared.scores == pytest.approx(local.scores, abs=0.05)


def test_no_row_is_lost_or_doubled_when_a_worker_is_killed(engine, cli, folders, tmp_path):
    pairs = tiny.labelled_pairs(3000).pairs
    source = tmp_path / "pairs.jsonl"
    source.write_text("\n".join(json.dumps({"id": row, "text": a, "text_pair": b}) for row, (a, b) in enumerate(pairs)))

    def scored(name, *flags):
        model = ("--model", folders["cross-encoder"], "--backend", "fp32")
        assert cli("score", "--input", source, "--output", tmp_path / name, *model, *flags)[:2] == (0, "")
        return [json.loads(line) for line in (tmp_path / name).read_text(encoding="utf-8").splitlines()]

    local = scored("local.jsonl")
    with one_worker_killed():
        shared = scored("ray.jsonl", "--engine", "ray", "--workers", 2)
    assert [row["id"] for row in shared] == list(range(3000))
    assert [row["paraphrase_label"] for row in shared] == [row["paraphrase_label"] for row in local]
    assert [row["paraphrase_score"] for row in shared] == pytest.approx(
        [row["paraphrase_score"] for row in local], abs=2e-5
    )


def test_a_worker_refuses_a_model_that_is_not_the_drivers(engine, folders, tmp_path):
    detect = paradetect.load(shutil.copytree(folders["cross-encoder"], Path(tmp_path, "model")))
    detect.model.classifier.bias.data += 1
    with pytest.raises(InputError, match="has other weights here"):
        list(engine.score(detect, [[("a", "b")] * ray_engine.MIN_SHARED_PAIRS], 0.5))


def test_workers_give_the_relation_of_a_model_whose_entailment_label_was_named(engine, tmp_path):
    for part in tiny.entailment_model(("first", "second", "third")):
        part.save_pretrained(tmp_path / "model")
    detect = paradetect.load(tmp_path / "model", backend="fp32", positive_label="second")
    pairs = tiny.labelled_pairs(2 * ray_engine.MIN_SHARED_PAIRS).pairs
    source = tmp_path / "pairs.jsonl"
    source.write_text("\n".join(json.dumps({"text": a, "text_pair": b}) for a, b in pairs))
    threshold = sorted(result["score"] for result in detect(pairs))[-3] - 1e-4
    paradetect.score_table(detect, source, tmp_path / "out.jsonl", threshold=threshold, engine=engine)
    relations = [json.loads(line)["relation"] for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert relations == [result["relation"] for result in detect(pairs, threshold=threshold)]
    assert len(set(relations)) > 1


def test_a_chunk_that_kills_every_worker_ends_the_run_and_its_rows_are_named(engine, folders, monkeypatch, tmp_path):
    run_task = ray_engine.run_task
    monkeypatch.setattr(ray_engine, "_RETRIES", 0)
    monkeypatch.setattr(
        ray_engine, "run_task", lambda row, **rest: os._exit(1) if "poison" in row["chunk"] else run_task(row, **rest)
    )
    rows = [f"the cat {row},the {'poison' if row == 5 else 'dog'}" for row in range(2, 2 + 2 * engine.appetite)]
    (tmp_path / "pairs.csv").write_text("\n".join(["text,text_pair", *rows]))
    detect = paradetect.load(folders["cross-encoder"])
    with pytest.raises(InputError, match="each worker that got the rows 4 to 5 died"):
        paradetect.score_table(detect, tmp_path / "pairs.csv", tmp_path / "out.csv", engine=engine)
