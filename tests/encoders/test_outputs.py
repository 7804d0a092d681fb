"""Fitting texts to the window, and the cache of outputs."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sqlalchemy import func, select

from assay.encoders import models, outputs
from assay.encoders.network import Network
from assay.store.tables.caches import encoder_outputs
from tests.encoders import tiny


@pytest.fixture
def runs(monkeypatch):
    """The token ids of everything that a graph is run on."""
    seen, run = [], Network.run
    monkeypatch.setattr(Network, "run", lambda network, ids: seen.append(ids) or run(network, ids))
    return seen


def test_only_new_content_is_computed(model, using, database, runs):
    first = using(model, database=database).entailment.judge(tiny.PAIRS)
    runs.clear()
    again = using(model, database=database).entailment.judge([("a", "c"), *tiny.PAIRS, ("a", "c")])
    assert len(runs) == 1
    assert np.array_equal(again[1:-1], first)
    assert np.array_equal(again[0], again[-1])


def test_a_text_that_another_thread_is_computing_is_not_run_again(model, using, database, runs, monkeypatch):
    judge = using(model, database=database).entailment.judge
    answers = []

    def ask_again_before_it_is_stored(*_):
        monkeypatch.setattr(models, "remember", outputs.remember)
        with ThreadPoolExecutor(1) as pool:
            answers.append(pool.submit(judge, tiny.PAIRS).result())

    monkeypatch.setattr(models, "remember", ask_again_before_it_is_stored)
    runs.clear()
    assert np.array_equal(judge(tiny.PAIRS), answers[0])
    assert len(runs) == len(tiny.PAIRS)


def test_pairs_that_join_into_the_same_text_are_kept_apart(model, using, database):
    one, other = using(model, database=database).entailment.judge([("ab", "c"), ("a", "bc")])
    assert not np.array_equal(one, other)


def test_changed_weights_or_precision_are_another_version(model, using, database):
    def judged(precision):
        return using(model, precision, database=database).entailment.judge(tiny.PAIRS).tobytes()

    seen = {judged("float32"), judged("int8")}
    tiny.classifier(model, seed=1)
    assert len(seen | {judged("float32")}) == 3


def test_the_cache_stays_near_its_limit(database, monkeypatch):
    monkeypatch.setattr(outputs, "MAX_ROWS", 500)
    outputs.remember(database, {outputs.output_key("v", [str(n)]): b"x" for n in range(2000)})
    with database.read() as connection:
        assert connection.scalar(select(func.count()).select_from(encoder_outputs)) == 450


def test_nothing_and_empty_texts(model, using):
    entailment = using(model).entailment
    assert entailment.judge([]).shape == (0, 3)
    assert np.allclose(entailment.judge([("", ""), ("a", ""), (" ", "\x00")]).sum(axis=1), 1)


def test_a_long_premise_is_cut_before_the_hypothesis_is(model, using, runs):
    entailment = using(model).entailment
    for pair in (("the " * 500, "cat " * 20), ("the " * 500, "cat " * 500)):
        entailment.judge([pair])
    the, cat = runs[-1][1], runs[-1][-2]
    assert [len(ids) for ids in runs[-2:]] == [tiny.POSITIONS] * 2
    assert runs[-2].count(cat) == 20
    assert runs[-1].count(the) == (tiny.POSITIONS - 3) // 4


def test_a_shortlist_crosses_languages_without_the_graph(encoders, runs):
    texts = ["The bridge was painted red.", "", "Rice prices fell in spring.", "The library closes at ten."]
    texts += [f"Committee {number} met again." for number in range(20)]
    embedder = encoders.embedder
    runs.clear()
    assert embedder.shortlist("봄에 쌀 가격이 내렸다.", texts, 1) == [2]
    assert 3 in embedder.shortlist("도서관은 열 시에 문을 닫는다.", texts, 3)
    assert len(embedder.shortlist("", texts, 5)) == 5
    assert embedder.shortlist("쌀", texts[:2], 5) == [0, 1]
    assert not runs
