"""Models that cannot be used, builds that stop, and caches that were damaged."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from assay.encoders import building, built
from assay.errors import InputError, OutsideError
from tests.encoders import tiny

# Prints each build that it makes. With "die", it ends as a killed process does, with the graph half written.
BUILDER = """
import os, sys
from assay.config.settings import Settings
from assay.encoders import building, graph
from assay.encoders.loading import Encoders

build = building.build
building.build = lambda *arguments: print("building") or build(*arguments)
if "die" in sys.argv:
    graph.Graph.serialize = lambda *_: os._exit(9)
encoders = Encoders(Settings(entailment_model=sys.argv[1], cache_dir=sys.argv[2]), precision="float32")
print("ready", flush=True)
sys.stdin.read()
print(encoders.entailment.judge([("a", "b")]))
"""


def start_builder(*arguments):
    command = [sys.executable, "-c", BUILDER, *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def folders(cache):
    return [path for path in cache.glob("encoders/*") if path.is_dir()]


def change_weights(model, change):
    tensors = load_file(model / "model.safetensors")
    change(tensors)
    save_file(tensors, model / "model.safetensors")


SPOILED = {
    "no_such_folder": shutil.rmtree,
    "missing_files": lambda model: (model / "tokenizer.json").unlink(),
    "damaged_file config": lambda model: (model / "config.json").write_text("[]"),
    "damaged_file tokenizer": lambda model: (model / "tokenizer.json").write_text("{}"),
    "damaged_file weights": lambda model: os.truncate(model / "model.safetensors", 20_000),
    "damaged_file nan": lambda model: change_weights(model, lambda t: t["classifier.bias"].fill(np.nan)),
    "missing_tensor": lambda model: change_weights(model, lambda tensors: tensors.pop("classifier.bias")),
    "mismatched_files": lambda model: tiny.classifier(model, num_attention_heads=5),
    "unsupported type": lambda model: tiny.classifier(model, model_type="roberta"),
    "unsupported convolution": lambda model: tiny.classifier(model, conv_kernel_size=3),
    "unknown_labels": lambda model: tiny.classifier(model, ("LABEL_0", "LABEL_1")),
}


@pytest.mark.parametrize("precision", ["float32", "int8"])
@pytest.mark.parametrize("fault", SPOILED)
def test_an_unusable_model_is_named_and_leaves_nothing(fault, precision, model, using, cache):
    SPOILED[fault](model)
    with pytest.raises(InputError) as caught:
        using(model, precision).entailment.judge(tiny.PAIRS)
    assert caught.value.code == fault.split()[0]
    assert str(model) in caught.value.describe("ko")
    assert not folders(cache)


@pytest.mark.parametrize(
    ("stop", "code"), [(KeyboardInterrupt(), "interrupted"), (OSError(28, "No space left"), "disk_failed")]
)
def test_a_stopped_build_leaves_nothing_and_can_be_run_again(stop, code, model, using, cache, monkeypatch):
    def fail(*_):
        raise stop

    encoders = using(model)
    with monkeypatch.context() as patch, pytest.raises(OutsideError) as caught:
        patch.setattr(building.Graph, "serialize", fail)
        encoders.entailment.judge(tiny.PAIRS)
    assert caught.value.code == code
    assert not folders(cache)
    assert encoders.entailment.judge(tiny.PAIRS).shape == (3, 3)


def test_what_a_killed_build_left_is_cleared(model, using, cache, recorded):
    start_builder(model, cache, "die").communicate()
    assert [folder.suffix for folder in folders(cache)] == [".draft"]
    assert np.allclose(using(model).entailment.judge(tiny.PAIRS), recorded["three"], atol=5e-4)
    assert [folder.suffix for folder in folders(cache)] == [""]


def test_two_processes_build_once(model, cache):
    with start_builder(model, cache) as one, start_builder(model, cache) as other:
        assert one.stdout.readline() == other.stdout.readline() == "ready\n"
        one.stdin.close()
        other.stdin.close()
        answer, built_and_answer = sorted([one.stdout.read(), other.stdout.read()], key=len)
    assert one.returncode == other.returncode == 0
    assert built_and_answer == "building\n" + answer


def overwrite_later(path):
    path.write_bytes(bytes(path.stat().st_size))
    os.utime(path, (path.stat().st_mtime + 5,) * 2)


@pytest.mark.parametrize("name", [built.TENSOR_FILE, built.WORDS_FILE, built.MANIFEST_FILE])
@pytest.mark.parametrize("damage", [os.remove, lambda path: os.truncate(path, 9), overwrite_later])
def test_a_damaged_cache_is_built_again(name, damage, model, using, cache):
    before = using(model).entailment.judge(tiny.PAIRS)
    damage(folders(cache)[0] / name)
    assert np.array_equal(using(model).entailment.judge(tiny.PAIRS), before)


def test_a_copied_cache_is_not_built_again(model, using, cache, monkeypatch):
    before = using(model).entailment.judge(tiny.PAIRS)
    os.utime(folders(cache)[0] / built.MANIFEST_FILE, (0, 0))
    monkeypatch.delattr(building, "build")
    assert np.array_equal(using(model).entailment.judge(tiny.PAIRS), before)


def test_damage_that_kept_its_date_names_the_folder(model, using, cache):
    using(model).entailment.judge(tiny.PAIRS)
    graph = folders(cache)[0] / built.GRAPH_FILE
    overwrite_later(graph)
    os.utime(graph, (0, 0))
    with pytest.raises(OutsideError, match=graph.parent.name):
        using(model).entailment.judge(tiny.PAIRS)


def test_a_cache_that_cannot_be_written_is_named(model, using, cache):
    cache.write_text("a file, not a folder")
    with pytest.raises(OutsideError, match="could not be set up at"):
        using(model).entailment.judge(tiny.PAIRS)
