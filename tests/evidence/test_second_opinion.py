import pytest

from assay.brain.asking import Brain
from assay.evidence.opinions import Opinion
from assay.evidence.second_opinion import second_opinion

CLAIM = "The tonic lowers blood pressure."
PASSAGES = ["The tonic is made from kelp.", "In mice, the tonic lowered blood pressure."]


def test_there_is_none_without_a_model():
    assert second_opinion(Brain().start()) is None


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(
    ("finding", "ids", "opinion"),
    [
        ("supported", ["p2"], Opinion(status="verified", reason=None, passages=(1,))),
        (
            "scope_dropped",
            ["p2", "p1", "p2"],
            Opinion(status="context_missing", reason="scope_dropped", passages=(1, 0)),
        ),
        ("contradicted", ["p1"], Opinion(status="distorted", reason="contradicted", passages=(0,))),
        ("not_in_source", [], Opinion(status="unverifiable", reason="not_in_source", passages=())),
    ],
)
def test_a_finding_becomes_an_opinion(model_server, language, finding, ids, opinion):
    model_server.script({"finding": finding, "passages": ids})
    assert second_opinion(Brain().start(language))(CLAIM, PASSAGES) == opinion
    [call] = model_server.calls
    assert (call.inputs, list(call.passages.values())) == ({"claim": CLAIM}, PASSAGES)


@pytest.mark.parametrize(
    "reply",
    [
        {"finding": "supported", "passages": []},
        {"finding": "supported", "passages": ["p3"]},
        {"finding": "number_mismatch", "passages": ["p1"]},
    ],
)
def test_no_opinion_stands_without_a_real_passage_or_on_what_code_compares(model_server, reply):
    model_server.script(reply)
    run = Brain().start()
    assert second_opinion(run)(CLAIM, PASSAGES) is None
    assert [(problem.code, problem.subject) for problem in run.problems] == [
        ("model_invalid", "second_opinion")
    ]


def test_an_opinion_on_part_of_the_evidence_is_not_used(model_server, monkeypatch):
    monkeypatch.setenv("ASSAY_MODEL_WINDOW", "1024")
    model_server.script({"finding": "supported", "passages": ["p1"]})
    assert second_opinion(Brain().start())(CLAIM, [CLAIM, "That was only in mice. " * 200]) is None
    assert len(model_server.calls) == 1
