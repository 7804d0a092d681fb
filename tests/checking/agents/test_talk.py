"""`assay check --talk`, with the answers piped in."""

import io
import json
import sys

import pytest

from assay.runtime import Runtime


@pytest.fixture
def talk(command, runtime, folder, monkeypatch):
    monkeypatch.setattr(Runtime, "encoders", runtime.encoders)

    def talk(answers, *flags):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(answers.encode()), "utf-8"))
        sources = folder / "sources"
        return command("check", folder / "article.md", "-s", sources, "--offline", "--talk", *flags)

    return talk


def test_each_part_is_shown_only_after_its_question(talk):
    status, out, err = talk(
        "The 40% \x1b[2Jseems high. 4\n\nThat is misleading.\nview 1\nI changed my mind. 2\n"
    )
    out = " ".join(out.split())
    marks = [
        "least believable",
        "rose by 4%",
        "original data",
        "We oppose",
        "Which opposing",
        "Urgency",
        "last question",
        "After: 2/5",
    ]
    assert [out.index(mark) for mark in marks] == sorted(out.index(mark) for mark in marks)
    assert (status, "Write an answer" in err, "\x1b" in out) == (0, True, False)


def test_leaving_early_shows_everything(talk):
    status, out, _ = talk("", "--fail-on", "distorted")
    assert (status, "We oppose" in out, "Urgency" in out) == (1, True, True)


def test_with_json_the_dialogue_goes_to_standard_error(talk):
    _, out, err = talk("3\n", "--json")
    assert (json.loads(out)["status"], "3 out of 5" in err) == ("done", True)


def test_the_text_cannot_come_from_standard_input_too(command):
    status, _, err = command("check", "-", "--talk")
    assert (status, "standard input" in err) == (2, True)
