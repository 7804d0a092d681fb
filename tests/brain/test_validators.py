import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assay.brain.parsing import parse
from assay.brain.requests import Shown
from assay.brain.validators import no_new_facts, nothing_invented, right_language
from tests.brain.picking import Picked

GIVEN = (
    "Fares rose 7.8% and the ferry didn't run on 12 days, says Harbour Watch "
    "(https://harbour.example/report-2). "
    "It carried 4,200 people. See doi:10.5555/ferry.1 and www.ports.org/data. [3] "
    "통계청은 승객이 크게 늘었다고 밝혔다."
)


def codes(validator, text, language="en", given=GIVEN):
    shown = Shown(language=language, passages={"p1": given}, text=given)
    return [found.code for found in validator(lambda answer: [answer])(text, shown)]


@pytest.mark.parametrize(
    "text",
    [
        "See https://harbour.example/report-2.",
        "It is at https://doi.org/10.5555/ferry.1, and on ports.org.",
        "https://harbour.example/report-2에 나옵니다.",
        'It says "the ferry didn’t run on 12 days."',
        "It says “Fares rose … on 12 days” [p1] [3].",
        "The ferry's owners don't say what the riders' union wants.",
        'The so-called "fare shock" is not shown.',
        "원문은 “승객이 크게 늘었다”고 합니다.",
    ],
)
def test_what_was_given_may_be_repeated(text):
    assert codes(nothing_invented, text) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("See https://harbour.example/report.", "address"),
        ("See [this](https://harbour.example/report-2/more).", "address"),
        ("See ferries.org for more.", "address"),
        ("자세한 내용은 ferry.go.kr에 있습니다.", "address"),
        ("See doi:10.5555/ferry.2", "address"),
        ('It says "Fares rose 78%".', "quotation"),
        ('It says "Fares rose 7".', "quotation"),
        ("It says 'the ferry didn't sink at all'.", "quotation"),
        ("원문은 ‘승객이 크게 줄었다’고 합니다.", "quotation"),
        ("원문은 '승객이 크게 줄었다'고 합니다.", "quotation"),
        ("That is shown in [p7].", "unknown_id"),
    ],
)
def test_what_was_not_given_is_refused(text, code):
    assert codes(nothing_invented, text) == [code]


@pytest.mark.parametrize(
    ("language", "text", "is_right"),
    [
        ("ko", "New England Journal of Medicine에 실린 mRNA 연구입니다.", True),
        ("ko", "원문은 “the ferry didn't run on 12 days”라고 합니다.", True),
        ("ko", "GDP 3.2%", True),
        ("ko", "Go north", False),
        ("ko", "요금이 올랐습니다. The ferry was also late on many days.", False),
        ("ko", "요금이 올랐고 the ferry was late as well 입니다.", False),
        ("ko", "상인이 말했다. “You will never leave this place alive.”", False),
        ("ko", "요금이 올랐습니다. 渡轮也晚点了。", False),
        ("en", "Statistics Korea (통계청) gives the figure.", True),
        ("en", "It says “승객이 크게 늘었다고 밝혔다” and no more.", True),
        ("en", "승객 증가", False),
        ("en", "Fares rose by a good deal over the whole of last year. 요금이 올랐습니다.", False),
        ("en", unicodedata.normalize("NFD", "요금이 크게 올랐습니다."), False),
    ],
)
def test_language_is_held_from_start_to_end(language, text, is_right):
    assert codes(right_language, text, language) == ([] if is_right else ["language"])


@pytest.mark.parametrize(
    ("language", "source", "text", "is_new"),
    [
        ("en", GIVEN, "The 7.8% rise and 4200 riders lead Harbour Watch to 2 conclusions.", False),
        ("en", GIVEN, "Fares rose 78%.", True),
        ("en", GIVEN, "It leans on a study by Oxford.", True),
        ("en", GIVEN, "WHO figures back it.", True),
        ("en", "통계청은 승객이 늘었다고 밝혔다.", "It leans on Statistics Korea.", False),
        ("ko", "통계청은 승객이 늘었다고 밝혔다.", "통계청에 따르면 늘었습니다.", False),
        ("ko", "통계청은 승객이 늘었다고 밝혔다.", "한국은행에 따르면 늘었습니다.", True),
    ],
)
def test_a_note_brings_in_no_figure_or_name(language, source, text, is_new):
    assert codes(no_new_facts, text, language, source) == (["new_fact"] if is_new else [])


@pytest.mark.parametrize(
    "text",
    [
        '{"answer": {"ids": [], "why": "inside a cut-off object"}, "more": "and',
        '<think>{"ids": [], "why": "only a thought"}',
        '{"ids": [], "why": "a lone \\ud83d half"}',
        '{"ids": [], "why": "an escape \\u001b[2J"}',
        '{"ids":' * 50_000,
        '{"ids": [], "why": ' + "9" * 9_000 + "}",
    ],
    ids=lambda text: text[:30],
)
def test_what_only_looks_like_an_answer_is_not_read(text):
    assert isinstance(parse(text, Picked, "en"), list)


@given(
    st.text("ab {}[]`\n:가", max_size=30), st.text('ab {}"\\</think>가', max_size=40), st.text(max_size=30)
)
def test_an_answer_is_read_whatever_surrounds_it(before, why, after):
    answer = Picked(ids=["p1"], why=why)
    assert parse(f"{before}\n```json\n{answer.model_dump_json()}\n```\n{after}", Picked, "en") == answer


def test_a_thought_tag_inside_the_answer_is_text():
    answer = Picked(ids=[], why="It ends with </think> in the source.")
    assert parse(f"```json\n{answer.model_dump_json()}\n```", Picked, "en") == answer
